// The parts and their elements are those of ECMA-376, Part 1 (SpreadsheetML).

#include "models/evidence/input/Workbook.h"

#include "models/evidence/input/CellFormat.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/input/SheetText.h"
#include "models/evidence/input/XmlArchive.h"

#include <map>

namespace scalewright {
namespace {

constexpr std::size_t mostWorkbookSheets = 256;
constexpr Count mostSheetRows = 1'048'576;
constexpr Count mostSheetColumns = 16'384;

struct SheetEntry {
    std::string name;
    std::string part;
};

/// A string is plain, or in runs with their own fonts. Its phonetic hints are left out.
std::string richTextOf(pugi::xml_node item) {
    std::string text = childNamed(item, "t").child_value();
    for (const pugi::xml_node run : childrenNamed(item, "r")) {
        text += childNamed(run, "t").child_value();
    }
    return text;
}

/// From 0, for a reference such as "AB12". It stops counting once it is past the last column.
Count columnOfReference(std::string_view reference) {
    Count column = 0;
    for (const char letter : reference) {
        if (letter < 'A' || letter > 'Z' || column > mostSheetColumns) {
            break;
        }
        column = column * 26 + (letter - 'A' + 1);
    }
    return column - 1;
}

class WorkbookReader {
public:
    explicit WorkbookReader(XmlArchive& archive) : m_archive(archive) {}

    Result<std::string> read(std::vector<std::string>& warnings) {
        if (const auto listed = readIndex(); !listed) {
            return passOn(listed);
        }
        std::vector<std::string> names;
        std::ranges::transform(m_sheets, std::back_inserter(names), &SheetEntry::name);
        return chosenSheet(names, [this](std::size_t index) { return readSheet(m_sheets[index]); }, warnings);
    }

private:
    Result<> readIndex() {
        if (!m_archive.has("xl/workbook.xml")) {
            return fail("the file is a zip archive, and no xlsx workbook; unpack it, or save the sheet as xlsx or CSV");
        }
        return m_archive.read("xl/_rels/workbook.xml.rels", [this](pugi::xml_node root) { return readLinks(root); })
            .and_then([this] {
                return m_archive.read("xl/workbook.xml", [this](pugi::xml_node root) { return listSheets(root); });
            });
    }

    Result<> readLinks(pugi::xml_node root) {
        for (const pugi::xml_node link : childrenNamed(root, "Relationship")) {
            const std::string target = link.attribute("Target").value();
            const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            const std::string_view type = link.attribute("Type").value();
            Result<> done;
            if (type.ends_with("/worksheet")) {
                m_sheetParts.emplace(link.attribute("Id").value(), part);
            } else if (type.ends_with("/sharedStrings") && m_archive.has(part)) {
                done = m_archive.read(part, [this](pugi::xml_node strings) { return readStrings(strings); });
            } else if (type.ends_with("/styles") && m_archive.has(part)) {
                done = m_archive.read(part, [this](pugi::xml_node styles) { return readStyles(styles); });
            }
            if (!done) {
                return done;
            }
        }
        return {};
    }

    Result<> readStrings(pugi::xml_node root) {
        std::ranges::transform(childrenNamed(root, "si"), std::back_inserter(m_strings), richTextOf);
        return {};
    }

    Result<> readStyles(pugi::xml_node root) {
        std::map<int, CellFormat> custom;
        for (const pugi::xml_node format : childrenNamed(childNamed(root, "numFmts"), "numFmt")) {
            custom[format.attribute("numFmtId").as_int()] = cellFormatOf(format.attribute("formatCode").value());
        }
        for (const pugi::xml_node style : childrenNamed(childNamed(root, "cellXfs"), "xf")) {
            const int id = style.attribute("numFmtId").as_int();
            m_formats.push_back(custom.contains(id) ? custom[id] : builtInCellFormat(id));
        }
        return {};
    }

    /// Puts the open sheet first.
    Result<> listSheets(pugi::xml_node root) {
        m_countsFrom1904 = childNamed(root, "workbookPr").attribute("date1904").as_bool();
        const unsigned open =
            childNamed(childNamed(root, "bookViews"), "workbookView").attribute("activeTab").as_uint();
        const std::vector<pugi::xml_node> sheets = childrenNamed(childNamed(root, "sheets"), "sheet");
        if (sheets.size() > mostWorkbookSheets) {
            return fail("the workbook has more than {} sheets; save the one to read by itself", mostWorkbookSheets);
        }
        for (std::size_t index = 0; index < sheets.size(); ++index) {
            const pugi::xml_node sheet = sheets[index];
            const auto part = m_sheetParts.find(attributeNamed(sheet, "id").value());
            if (part != m_sheetParts.end() &&
                std::string_view(sheet.attribute("state").as_string("visible")) == "visible") {
                m_sheets.insert(index == open ? m_sheets.begin() : m_sheets.end(),
                                {sheet.attribute("name").value(), part->second});
            }
        }
        return {};
    }

    Result<SheetText> readSheet(const SheetEntry& entry) {
        SheetText sheet;
        const auto readRows = [&](pugi::xml_node root) -> Result<> {
            Count number = 0;
            for (const pugi::xml_node row : childrenNamed(childNamed(root, "sheetData"), "row")) {
                const Count next = row.attribute("r").as_llong(number + 1);
                if (next <= number || next > mostSheetRows) {
                    return fail("the sheet “{}” is damaged after row {}; save it again", excerpt(entry.name), number);
                }
                number = next;
                if (auto added = addRow(row, number, sheet); !added) {
                    return added;
                }
            }
            return {};
        };
        return m_archive.read(entry.part, readRows).map([&] { return std::move(sheet); });
    }

    Result<> addRow(pugi::xml_node row, Count number, SheetText& sheet) {
        Count column = -1;
        for (const pugi::xml_node cell : childrenNamed(row, "c")) {
            const std::string_view reference = cell.attribute("r").value();
            const Count next = reference.empty() ? column + 1 : columnOfReference(reference);
            const std::optional<std::string> value = valueOf(cell);
            if (next <= column || next >= mostSheetColumns || !value) {
                return fail("row {} of the workbook is damaged; save it again", number);
            }
            column = next;
            if (value->empty()) {
                const bool isUnsaved = !childNamed(cell, "f").empty() && typeOf(cell) != "str";
                sheet.unsavedFormulas += isUnsaved ? 1 : 0;
                continue;
            }
            if (auto added = sheet.add(number, column, *value, typeOf(cell) == "n", m_textBytes); !added) {
                return added;
            }
        }
        return {};
    }

    static std::string_view typeOf(pugi::xml_node cell) { return cell.attribute("t").as_string("n"); }

    /// Empty if it names a string that the workbook lacks.
    std::optional<std::string> valueOf(pugi::xml_node cell) const {
        const std::string_view type = typeOf(cell);
        const std::string_view saved = trimmed(childNamed(cell, "v").child_value());
        if (type == "inlineStr") {
            return richTextOf(childNamed(cell, "is"));
        }
        if (saved.empty()) {
            return "";
        }
        if (type == "s") {
            const auto index = parseCount(saved);
            return index && *index < std::ssize(m_strings) ? std::optional(m_strings[*index]) : std::nullopt;
        }
        if (type == "b") {
            return saved == "0" ? "FALSE" : "TRUE";
        }
        const unsigned style = cell.attribute("s").as_uint();
        return type == "n"
                   ? shownNumber(saved, style < m_formats.size() ? m_formats[style] : CellFormat(), m_countsFrom1904)
                   : std::string(saved);
    }

    XmlArchive& m_archive;
    /// By the id of the link to it.
    std::map<std::string, std::string> m_sheetParts;
    std::vector<SheetEntry> m_sheets;
    std::vector<std::string> m_strings;
    /// By the index of a cell's style.
    std::vector<CellFormat> m_formats;
    bool m_countsFrom1904 = false;
    std::size_t m_textBytes = 0;
};

} // namespace

bool startsAsZip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04");
}

Result<std::string> workbookAsCsv(std::string_view bytes, std::vector<std::string>& warnings) {
    return XmlArchive::open(bytes).and_then(
        [&](XmlArchive&& archive) { return WorkbookReader(archive).read(warnings); });
}

} // namespace scalewright
