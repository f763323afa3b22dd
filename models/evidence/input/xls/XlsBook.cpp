// The records and their fields are those of Microsoft's [MS-XLS].

#include "models/evidence/input/xls/XlsBook.h"

#include "models/core/QuantityText.h"
#include "models/evidence/input/SheetText.h"
#include "models/evidence/input/xls/BiffReader.h"
#include "models/evidence/input/xls/CompoundFile.h"
#include "models/evidence/input/xls/LittleEndian.h"

#include <unicode/unistr.h>

#include <algorithm>

namespace scalewright {
namespace {

constexpr std::uint32_t biff5Version = 0x500;
constexpr std::uint32_t biff8Version = 0x600;
constexpr std::size_t mostXlsColumns = 256;
/// Of the visible sheets together, empty cells included: FreeXL holds each sheet as a full grid, at 16 bytes a cell.
constexpr std::size_t mostXlsCells = 2'000'000;
/// FreeXL takes few more.
constexpr std::size_t mostXlsStrings = 1'000'000;

std::string utf8OfUnits(std::u16string_view units) {
    std::string text;
    return icu::UnicodeString(units.data(), static_cast<std::int32_t>(units.size())).toUTF8String(text);
}

/// FreeXL refuses an empty text, and reads a zero as one.
std::string textForFreeXl(std::u16string_view text) {
    return biffText(text.empty() ? std::u16string_view(u"\0", 1) : text);
}

std::u16string_view truthOrErrorText(std::uint32_t value, bool isError) {
    static const std::map<std::uint32_t, std::u16string_view> errors{{0x00, u"#NULL!"},  {0x07, u"#DIV/0!"},
                                                                     {0x0F, u"#VALUE!"}, {0x17, u"#REF!"},
                                                                     {0x1D, u"#NAME?"},  {0x24, u"#NUM!"}};
    if (isError) {
        return errors.contains(value) ? errors.at(value) : u"#N/A";
    }
    return value == 0 ? u"FALSE" : u"TRUE";
}

class XlsChecker {
public:
    explicit XlsChecker(std::string_view stream) : m_in(stream) {}

    Result<XlsBook> read() {
        m_version = m_in.next() && m_in.type() == Biff::Bof ? m_in.number(2) : 0;
        if (m_version != biff5Version && m_version != biff8Version) {
            return damagedXls();
        }
        useCodePage(1252);
        while (m_outcome && m_in.next() && m_in.type() != Biff::Eof) {
            readGlobal();
        }
        // The open sheet is known only now.
        std::ranges::stable_partition(m_listed, [this](const Listed& each) { return each.index == m_openSheet; });
        std::map<std::size_t, std::size_t> unread;
        for (const Listed& listed : m_listed) {
            unread.emplace(listed.offset, m_book.sheets.size());
            m_book.sheets.push_back({listed.name});
        }
        const std::size_t places = unread.size();
        while (m_outcome && !unread.empty() && m_in.next()) {
            if (const auto found = unread.extract(m_in.offset())) {
                readSheet(m_book.sheets[found.mapped()]);
            }
        }
        if (m_in.isDamaged() || places < m_listed.size()) {
            return damagedXls();
        }
        return m_outcome.map([this] { return std::move(m_book); });
    }

private:
    struct Listed {
        std::size_t index = 0;
        std::size_t offset = 0;
        std::string name;
    };

    std::uint16_t word() { return static_cast<std::uint16_t>(m_in.number(2)); }

    void useCodePage(std::uint32_t page) {
        if (m_version == biff5Version && !m_in.useCodePage(page)) {
            m_outcome = fail("the workbook's text is in the unknown code page {}; save it as xlsx or CSV", page);
        }
    }

    void readGlobal() {
        switch (m_in.type()) {
        case Biff::CodePage:
            useCodePage(word());
            break;
        case Biff::FilePass:
            m_outcome = fail("the workbook has a password, or is protected; save it without that");
            break;
        case Biff::Date1904:
            m_book.countsFrom1904 = word() != 0;
            break;
        case Biff::Window1:
            m_openSheet = littleEndianAt(m_in.bytes(12), 10, 2);
            break;
        case Biff::Xf:
            word();
            m_book.formatIds.push_back(word());
            break;
        case Biff::Format: {
            const std::uint16_t id = word();
            m_book.ownFormats[id] = cellFormatOf(utf8OfUnits(m_in.text(m_version == biff5Version ? 1 : 2)));
            break;
        }
        case Biff::BoundSheet:
            listSheet();
            break;
        case Biff::Sst:
            readStrings();
            break;
        default:
            break;
        }
    }

    void listSheet() {
        const std::size_t offset = m_in.number(4);
        // One byte says that it is hidden, and one that it is a chart or a macro.
        if (word() == 0) {
            m_listed.push_back({m_sheetCount, offset, utf8OfUnits(m_in.text(1))});
        }
        if (++m_sheetCount > mostWorkbookSheets) {
            m_outcome =
                fail("the workbook has more than {} sheets; save the one to read by itself", mostWorkbookSheets);
        }
    }

    /// Each gets a record of its own, since FreeXL overruns its buffer on some that span records.
    void readStrings() {
        const std::string counts = m_in.bytes(8);
        m_stringCount = littleEndianAt(counts, 4, 4);
        if (m_stringCount > mostXlsStrings) {
            m_outcome = fail("the workbook has more than {} texts; keep only the rows and columns that are needed",
                             countText(mostXlsStrings));
            return;
        }
        m_book.strings = m_stringCount == 0 ? "" : biffRecord(Biff::Sst, counts);
        for (std::size_t index = 0; index < m_stringCount && !m_in.isDamaged(); ++index) {
            m_book.strings += biffRecord(Biff::Continue, textForFreeXl(m_in.text(2)));
        }
    }

    void readSheet(XlsSheet& sheet) {
        m_sheet = &sheet;
        m_outcome = m_in.type() == Biff::Bof ? Result<>() : damagedXls();
        // A chart on the sheet has a beginning, an end and cells of its own.
        Count depth = 1;
        while (m_outcome && depth > 0 && m_in.next()) {
            depth += (m_in.type() == Biff::Bof ? 1 : 0) - (m_in.type() == Biff::Eof ? 1 : 0);
            if (depth == 1) {
                readCell();
            }
        }
        m_earlierCells += sheet.rows * sheet.columns;
        const auto place = [](const XlsCell& cell) { return std::pair(cell.row, cell.column); };
        std::ranges::sort(sheet.cells, {}, place);
        if (m_outcome && std::ranges::adjacent_find(sheet.cells, {}, place) != sheet.cells.end()) {
            m_outcome = damagedXls();
        }
    }

    XlsCell cellHead() { return {word(), word(), word()}; }

    void readCell() {
        const Biff type = m_in.type();
        if (type == Biff::Number || type == Biff::Rk) {
            const XlsCell cell = cellHead();
            add(type, cell, m_in.bytes(type == Biff::Rk ? 4 : 8));
        } else if (type == Biff::LabelSst) {
            const XlsCell cell = cellHead();
            const std::uint32_t index = m_in.number(4);
            m_outcome = index < m_stringCount ? Result<>() : damagedXls();
            add(type, cell, littleEndian(index, 4));
        } else if (type == Biff::MulRk) {
            for (XlsCell cell{word(), word()}; m_outcome && m_in.bytesLeft() > 6; ++cell.column) {
                cell.style = word();
                add(Biff::Rk, cell, m_in.bytes(4));
            }
        } else if (type == Biff::Label || type == Biff::RString) {
            const XlsCell cell = cellHead();
            addText(cell, m_in.text(2));
        } else if (type == Biff::BoolErr) {
            const XlsCell cell = cellHead();
            const std::uint32_t value = m_in.number(1);
            addText(cell, truthOrErrorText(value, m_in.number(1) != 0));
        } else if (type == Biff::Formula) {
            readFormula();
        } else if (type == Biff::String && m_textFormula) {
            addText(*std::exchange(m_textFormula, std::nullopt), m_in.text(2));
        }
    }

    /// FreeXL passes over formulas. A saved value that is no number ends in two bytes of ones, and starts with its
    /// kind.
    void readFormula() {
        enum Kind { Text, Truth, Failure };
        const XlsCell cell = cellHead();
        const std::string value = m_in.bytes(8);
        const std::uint32_t kind = littleEndianAt(value, 0, 1);
        if (!value.ends_with("\xFF\xFF")) {
            add(Biff::Number, cell, value);
        } else if (kind == Text) {
            m_textFormula = cell;
        } else if (kind == Truth || kind == Failure) {
            addText(cell, truthOrErrorText(littleEndianAt(value, 2, 1), kind == Failure));
        }
    }

    void addText(const XlsCell& cell, std::u16string_view text) { add(Biff::Label, cell, textForFreeXl(text)); }

    /// The record has no style, so FreeXL gives a date or a duration as the number that it is.
    void add(Biff type, const XlsCell& cell, const std::string& value) {
        XlsSheet& sheet = *m_sheet;
        sheet.rows = std::max(sheet.rows, cell.row + std::size_t{1});
        sheet.columns = std::max(sheet.columns, cell.column + std::size_t{1});
        if (sheet.columns > mostXlsColumns || sheet.cells.size() >= sheet.rows * sheet.columns) {
            m_outcome = damagedXls();
        } else if (m_earlierCells + sheet.rows * sheet.columns > mostXlsCells) {
            m_outcome = fail("the workbook's sheets span more than {} cells; keep only the rows and columns that are "
                             "needed",
                             countText(mostXlsCells));
        } else {
            sheet.cells.push_back(cell);
            sheet.records += biffRecord(type, littleEndian(cell.row, 2) + littleEndian(cell.column, 4) + value);
        }
    }

    BiffReader m_in;
    XlsBook m_book;
    Result<> m_outcome;
    std::uint32_t m_version = 0;
    std::vector<Listed> m_listed;
    std::size_t m_sheetCount = 0;
    std::size_t m_openSheet = 0;
    std::size_t m_stringCount = 0;
    std::size_t m_earlierCells = 0;
    XlsSheet* m_sheet = nullptr;
    /// The formula whose text is in a record to come.
    std::optional<XlsCell> m_textFormula;
};

} // namespace

CellFormat XlsBook::formatOf(const XlsCell& cell) const {
    const std::uint16_t id = cell.style < formatIds.size() ? formatIds[cell.style] : 0;
    return ownFormats.contains(id) ? ownFormats.at(id) : builtInCellFormat(id);
}

Result<XlsBook> checkedXlsBook(std::string_view stream) {
    return XlsChecker(stream).read();
}

} // namespace scalewright
