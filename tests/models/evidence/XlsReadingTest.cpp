// Every workbook here is made up. Its records are written as [MS-XLS] lays them out.

#include "models/evidence/ReadEvidence.h"
#include "models/evidence/input/Workbook.h"
#include "models/evidence/input/xls/BiffReader.h"
#include "models/evidence/input/xls/CompoundFile.h"
#include "models/evidence/input/xls/LittleEndian.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <bit>

namespace scalewright {
namespace {

struct MadeUpSheet {
    std::string records;
    std::string name = "A";
    bool isHidden = false;
};

std::string xlsBegin(bool isExcel95 = false) {
    return biffRecord(Biff::Bof, littleEndian(isExcel95 ? 0x500 : 0x600, 8));
}

std::string xlsOf(const std::vector<MadeUpSheet>& sheets, const std::string& globals = "", bool isExcel95 = false) {
    const std::string end = biffRecord(Biff::Eof, "");
    const std::size_t lengthAndFlags = isExcel95 ? 1 : 2;
    std::string head = xlsBegin(isExcel95) + globals;
    std::size_t first = head.size() + end.size();
    for (const MadeUpSheet& sheet : sheets) {
        first += 10 + lengthAndFlags + sheet.name.size();
    }
    std::string body;
    for (const MadeUpSheet& sheet : sheets) {
        head += biffRecord(Biff::BoundSheet, littleEndian(first + body.size(), 4) +
                                                 littleEndian(sheet.isHidden ? 1 : 0, 2) +
                                                 littleEndian(sheet.name.size(), lengthAndFlags) + sheet.name);
        body.append(xlsBegin(isExcel95)).append(sheet.records).append(end);
    }
    return compoundFileOf(isExcel95 ? "Book" : "Workbook", head + end + body);
}

std::string xlsCell(Biff type, int row, int column, const std::string& value, int style = 0) {
    return biffRecord(type, littleEndian(row, 2) + littleEndian(column, 2) + littleEndian(style, 2) + value);
}

std::string xlsDouble(double number) {
    return littleEndian(std::bit_cast<std::uint64_t>(number), 8);
}

std::string xlsNumber(int row, int column, double number, int style = 0) {
    return xlsCell(Biff::Number, row, column, xlsDouble(number), style);
}

std::string xlsStrings(std::size_t count, const std::string& first) {
    return biffRecord(Biff::Sst, littleEndian(count, 4) + littleEndian(count, 4) + first);
}

Result<std::string> csvOfXls(const std::string& bytes, std::vector<std::string>&& warnings = {}) {
    return workbookAsCsv(bytes, warnings);
}

std::string savedXls(const QString& name) {
    return testing::readFile(testing::sourcePath("tests/fixtures/xls/" + name)).toStdString();
}

} // namespace

class XlsReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void cellsKeepTheirPlaceAndMeaning() {
        std::string styles = biffRecord(Biff::Format, littleEndian(164, 2) + biffText(u"#,##0.00 [$€-407]"));
        for (const int format : {0, 9, 164, 14, 46}) {
            styles += biffRecord(Biff::Xf, littleEndian(0, 2) + littleEndian(format, 2));
        }
        // Day 46,477 is 31 March 2027, and 1.0625 days are 25.5 hours. An RK number is 4 × n + 2, or + 3 for
        // hundredths.
        const std::string cells =
            xlsNumber(2, 0, 0.075, 1) + xlsNumber(2, 1, 1300, 2) + xlsNumber(2, 2, 46477, 3) +
            xlsNumber(2, 3, 1.0625, 4) + xlsCell(Biff::Label, 0, 0, biffText(u"Zürich, \"A\"\nhall")) +
            xlsCell(Biff::Label, 0, 1, biffText(u"")) +
            xlsCell(Biff::MulRk, 0, 2, littleEndian(4 * 7 + 2, 6) + littleEndian(4 * 125 + 3, 4) + littleEndian(3, 2));
        QCOMPARE(csvOfXls(xlsOf({{cells}}, styles)).value(),
                 std::string("\"Zürich, \"\"A\"\" hall\",,7,1.25\n\n7.5%,1300 €,2027-03-31,25:30:00\n"));
        // That system's days are 1,462 fewer.
        styles += biffRecord(Biff::Date1904, littleEndian(1, 2));
        QCOMPARE(csvOfXls(xlsOf({{xlsNumber(0, 0, 46477 - 1462, 3)}}, styles)).value(), std::string("2027-03-31\n"));
    }

    static void formulasGiveTheirSavedValuesAndErrorsAreNoNumbers() {
        const auto other = [](int kind, int value) {
            return littleEndian(kind, 2) + littleEndian(value, 4) + "\xFF\xFF";
        };
        const std::string cells = xlsCell(Biff::Formula, 0, 0, xlsDouble(2.5)) +
                                  xlsCell(Biff::Formula, 0, 1, other(0, 0)) + biffRecord(Biff::String, biffText(u"b")) +
                                  xlsCell(Biff::Formula, 0, 2, other(3, 0)) +
                                  xlsCell(Biff::Formula, 0, 3, other(1, 1)) +
                                  xlsCell(Biff::Formula, 0, 4, other(2, 7)) + xlsCell(Biff::BoolErr, 0, 5, "\x2A\x01");
        QCOMPARE(csvOfXls(xlsOf({{cells}})).value(), std::string("2.5,b,,TRUE,#DIV/0!,#N/A\n"));
    }

    static void sharedStringsMaySpanRecordsAndHaveFonts() {
        // The first has 3 characters and 1 run of a font. It changes its width twice, and its run is split too.
        const std::string strings =
            xlsStrings(3, littleEndian(3, 2) + '\x08' + littleEndian(1, 2) + "a") +
            biffRecord(Biff::Continue, '\x01' + littleEndian(u'€', 2)) +
            biffRecord(Biff::Continue, littleEndian(0, 1) + "c..") +
            biffRecord(Biff::Continue, ".." + biffText(u"") + biffText(std::u16string{u'z', char16_t{0xD800}}));
        std::string cells;
        for (const int index : {0, 1, 2}) {
            cells += xlsCell(Biff::LabelSst, 0, index, littleEndian(index, 4));
        }
        QCOMPARE(csvOfXls(xlsOf({{cells}}, strings)).value(), std::string("a€c,,z\uFFFD\n"));
    }

    /// As the TOP500 lists up to 2009 are.
    static void excel95HasCodePages() {
        const auto inCodePage = [](int page) {
            const std::string globals = biffRecord(Biff::CodePage, littleEndian(page, 2)) +
                                        biffRecord(Biff::Format, littleEndian(164, 2) + littleEndian(2, 1) + "0%") +
                                        biffRecord(Biff::Xf, littleEndian(0, 2) + littleEndian(164, 2));
            const std::string cells = xlsCell(Biff::Label, 0, 0, littleEndian(2, 2) + "a\x8E") + xlsNumber(0, 1, 0.5);
            return csvOfXls(xlsOf({{cells}}, globals, true));
        };
        QCOMPARE(inCodePage(10'000).value(), std::string("aé,50%\n"));
        QCOMPARE(inCodePage(1252).value(), std::string("aŽ,50%\n"));
        VERIFY_FAILS_WITH(inCodePage(7), "unknown code page 7");
    }

    static void theOpenSheetIsReadUnlessItIsOnlyACover() {
        const auto pair = [](double first) { return xlsNumber(0, 0, first) + xlsNumber(0, 1, first + 1); };
        const std::string chart = xlsBegin() + pair(8) + biffRecord(Biff::Eof, "");
        for (const int open : {0, 4}) {
            const std::string bytes = xlsOf({{xlsCell(Biff::Label, 0, 0, biffText(u"Timings")), "Cover"},
                                             {pair(6), "Hidden", true},
                                             {"", "Empty"},
                                             {pair(1) + chart, "Old"},
                                             {pair(3), "New"}},
                                            biffRecord(Biff::Window1, std::string(10, '\0') + littleEndian(open, 8)));
            std::vector<std::string> warnings;
            QCOMPARE(workbookAsCsv(bytes, warnings).value(), std::string(open == 4 ? "3,4\n" : "1,2\n"));
            VERIFY_CONTAINS(warnings.at(0), open == 4 ? "4 sheets, only “New”" : "4 sheets, only “Old”");
        }
        VERIFY_FAILS_WITH(csvOfXls(xlsOf({{pair(1), "Hidden", true}})), "no visible sheet");
    }

    static void whatIsTooLargeIsRefused() {
        QCOMPARE(csvOfXls(xlsOf({{xlsNumber(65'535, 0, 1)}})).value(), std::string(65'535, '\n') + "1\n");
        VERIFY_FAILS_WITH(csvOfXls(xlsOf({{xlsNumber(65'535, 255, 1)}})), "more than 2,000,000 cells");
        VERIFY_FAILS_WITH(csvOfXls(xlsOf(std::vector<MadeUpSheet>(3, {xlsNumber(9'999, 99, 1)}))), "2,000,000 cells");
        VERIFY_FAILS_WITH(csvOfXls(xlsOf(std::vector<MadeUpSheet>(257))), "more than 256 sheets");
        VERIFY_FAILS_WITH(csvOfXls(xlsOf({{}}, xlsStrings(4'000'000'000, ""))), "more than 1,000,000 texts");
        std::string sharing;
        for (int row = 0; row < 9000; ++row) {
            sharing += xlsCell(Biff::LabelSst, row, 0, littleEndian(0, 4));
        }
        VERIFY_FAILS_WITH(csvOfXls(xlsOf({{sharing}}, xlsStrings(1, biffText(std::u16string(4000, u'a'))))),
                          "over 32 MiB of text");
    }

    static void otherDocumentsAndPasswordsAreNamed() {
        VERIFY_FAILS_WITH(readEvidence(sourceOf(compoundFileOf("WordDocument", ""))), "no xls workbook");
        VERIFY_FAILS_WITH(readEvidence(sourceOf(compoundFileOf("EncryptedPackage", ""))), "has a password");
        VERIFY_FAILS_WITH(csvOfXls(xlsOf({{}}, biffRecord(Biff::FilePass, "key"))), "has a password");
    }

    static void damageIsRefused() {
        for (const std::string& cells :
             {xlsCell(Biff::LabelSst, 0, 0, littleEndian(5, 4)), xlsCell(Biff::Label, 0, 0, littleEndian(60'000, 4)),
              xlsCell(Biff::Number, 0, 0, "1"), xlsNumber(0, 256, 1), xlsNumber(1, 1, 1) + xlsNumber(1, 1, 2),
              std::string(8, '\0'), xlsBegin()}) {
            VERIFY_FAILS_WITH(csvOfXls(xlsOf({{cells}})), "damaged or cut short");
        }
        // The table is the second block of 4,096 bytes, and its third entry leads on from the stream's first sector.
        std::string looped = xlsOf({{}}, biffRecord(Biff::Continue, std::string(5000, 'a')));
        VERIFY_OK(csvOfXls(looped));
        VERIFY_FAILS_WITH(csvOfXls(looped.replace(4096 + 8, 4, littleEndian(2, 4))), "damaged or cut short");
    }

    static void aFileThatIsCutNeverGivesPartOfItsSheet() {
        for (const char* name : {"quote-made-up.xls", "top500-made-up-202506.xls"}) {
            const std::string bytes = savedXls(name);
            const std::string whole = csvOfXls(bytes).value();
            for (std::size_t size = 4; size < bytes.size(); size += 61) {
                if (const auto csv = csvOfXls(bytes.substr(0, size))) {
                    QCOMPARE(*csv, whole);
                } else {
                    VERIFY_FAILS_WITH(csv, "damaged or cut short");
                }
            }
        }
    }
};

REGISTER_TEST(XlsReadingTest);

} // namespace scalewright

#include "XlsReadingTest.moc"
