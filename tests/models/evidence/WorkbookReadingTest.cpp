#include "models/calibration/runs/RunColumns.h"
#include "models/evidence/ReadEvidence.h"
#include "models/evidence/input/Workbook.h"
#include "models/evidence/tables/CellTable.h"
#include "tests/support/Testing.h"
#include "tests/support/Workbooks.h"

namespace scalewright {
namespace {

Result<std::string> csvOfWorkbook(const QByteArray& bytes, std::vector<std::string>&& warnings = {}) {
    return workbookAsCsv(bytes.toStdString(), warnings);
}

/// The least that a workbook holds, with a prefix on every element as some libraries write it.
QByteArray bareWorkbook(const std::string& rows, const std::string& strings = "") {
    return testing::zipBytes(
        {{"xl/workbook.xml", "<x:workbook><x:sheets><x:sheet name='A' q:id='r1'/></x:sheets></x:workbook>"},
         {"xl/_rels/workbook.xml.rels", "<Relationships><Relationship Id='r1' Type='/worksheet' Target='/xl/a.xml'/>"
                                        "<Relationship Id='r2' Type='/sharedStrings' Target='s.xml'/></Relationships>"},
         {"xl/s.xml", "<x:sst>" + strings + "</x:sst>"},
         {"xl/a.xml", "<x:worksheet><x:sheetData>" + rows + "</x:sheetData></x:worksheet>"}});
}

} // namespace

class WorkbookReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void cellsKeepTheirPlaceAndMeaning() {
        // Day 46,477 is 31 March 2027, and 1.0625 days are 25.5 hours.
        const QByteArray bytes = testing::workbookBytes(testing::WrittenRows{{"Zürich, \"A\"\nhall", "", 0.1 + 0.2},
                                                                             {},
                                                                             {{0.075, "0.0%"},
                                                                              {1300, "#,##0.00 [$€-407]"},
                                                                              {46477, "dd/mm/yyyy"},
                                                                              {1.0625, "[h]:mm:ss"},
                                                                              12.345,
                                                                              {-5, "[Red]0"}}});
        QCOMPARE(csvOfWorkbook(bytes).value(),
                 std::string("\"Zürich, \"\"A\"\" hall\",,0.3\n\n7.5%,1300 €,2027-03-31,25:30:00,12.3450,-5\n"));
    }

    static void otherWritersFormsAreRead() {
        const QByteArray bytes =
            bareWorkbook("<x:row><x:c t='s'><x:v>0</x:v></x:c><x:c t='inlineStr'><x:is><x:t>b</x:t></x:is></x:c>"
                         "<x:c><x:f>1+1</x:f><x:v>2</x:v></x:c><x:c><x:f>2+2</x:f><x:v/></x:c></x:row>",
                         "<x:si><x:r><x:t>two</x:t></x:r><x:r><x:t> </x:t></x:r><x:r><x:t>runs</x:t></x:r></x:si>");
        std::vector<std::string> warnings;
        QCOMPARE(workbookAsCsv(bytes.toStdString(), warnings).value(), std::string("two runs,b,2\n"));
        VERIFY_CONTAINS(warnings.at(0), "no value is saved for 1 formula");
    }

    static void theOpenSheetIsReadUnlessItIsOnlyACover() {
        for (const bool opensLast : {false, true}) {
            const QByteArray bytes = testing::workbookBytes([&](lxw_workbook* workbook) {
                testing::addSheet(workbook, "Cover", {{"Timings"}});
                testing::addSheet(workbook, "Hidden", {{7, 7}});
                testing::addSheet(workbook, "Old", {{1, 2}});
                testing::addSheet(workbook, "New", {{3, 4}});
                worksheet_hide(workbook_get_worksheet_by_name(workbook, "Hidden"));
                worksheet_activate(workbook_get_worksheet_by_name(workbook, opensLast ? "New" : "Cover"));
            });
            std::vector<std::string> warnings;
            QCOMPARE(workbookAsCsv(bytes.toStdString(), warnings).value(), std::string(opensLast ? "3,4\n" : "1,2\n"));
            VERIFY_CONTAINS(warnings.at(0), opensLast ? "only “New” was read" : "only “Old” was read");
        }
    }

    static void everyTableReaderTakesOne() {
        const std::string sweep =
            testing::workbookBytes(testing::WrittenRows{{"GPUs", "Time (s)"}, {8, 96}, {16, 50.125}}).toStdString();
        const auto file = readEvidence(sourceOf(sweep));
        VERIFY_OK(file);
        QCOMPARE(file->reading.table->rows.at(1).cells.at(1), std::string("50.1250"));

        const auto runs = readRunTable(
            testing::workbookBytes(testing::WrittenRows{{"Runs"}, {"collective", "ranks"}, {"all_reduce", 16}})
                .toStdString());
        VERIFY_OK(runs);
        QCOMPARE(runs->table.cell(0, "ranks"), std::string_view("16"));
        QCOMPARE(runs->table.lineOf(0), 3);
    }

    static void whatIsTooLargeOrDamagedIsRefused() {
        VERIFY_FAILS_WITH(csvOfWorkbook(bareWorkbook(std::string(std::size_t{65} << 20, ' '))),
                          "expands to over 64 MiB");
        VERIFY_FAILS_WITH(csvOfWorkbook(bareWorkbook(QByteArray("<c/>").repeated(5'000'000).toStdString())),
                          "too many cells");
        const std::string sharing =
            "<x:row>" + QByteArray("<x:c t='s'><x:v>0</x:v></x:c>").repeated(400).toStdString() + "</x:row>";
        VERIFY_FAILS_WITH(
            csvOfWorkbook(bareWorkbook(sharing, "<x:si><x:t>" + std::string(100'000, 'a') + "</x:t></x:si>")),
            "over 32 MiB of text");
        VERIFY_FAILS_WITH(csvOfWorkbook(bareWorkbook("<x:row r='99999999999'/>")), "is damaged after row 0");
        VERIFY_FAILS_WITH(csvOfWorkbook(bareWorkbook("<x:row><x:c r='ZZZZZZZZZZZZZZZZ1'/></x:row>")),
                          "row 1 of the workbook is damaged");
        VERIFY_FAILS_WITH(csvOfWorkbook(bareWorkbook("<x:row><x:c t='s'><x:v>5</x:v></x:c></x:row>")),
                          "row 1 of the workbook is damaged");
        VERIFY_FAILS_WITH(csvOfWorkbook(bareWorkbook("<x:row>")), "xl/a.xml");
        VERIFY_FAILS_WITH(csvOfWorkbook(bareWorkbook("").chopped(40)), "cut short");
        VERIFY_FAILS_WITH(csvOfWorkbook(testing::zipBytes({{"run.log", "1"}})), "no xlsx workbook");
        VERIFY_FAILS_WITH(readEvidence(sourceOf("\xD0\xCF\x11\xE0\xA1\xB1")), "an xls workbook");
    }
};

REGISTER_TEST(WorkbookReadingTest);

} // namespace scalewright

#include "WorkbookReadingTest.moc"
