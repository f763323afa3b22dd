#include "models/evidence/tables/TableSections.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/tables/TableColumns.h"

#include <fmt/ranges.h>

namespace scalewright {

void TableSections::note(const TextRecord& record) {
    if (record.cells == m_headings) {
        // Headings that are only repeated, as on each page, go on with the table above.
        if (m_sections.empty() || !m_next.title.empty()) {
            m_sections.push_back({m_next.titleLine, m_next.title, record.line});
        }
    } else if (const bool isMarked = record.cells.front().starts_with('#');
               isMarked || record.cells.size() < m_headings.size() || std::ranges::none_of(record.cells, holdsAmount)) {
        const std::string text = fmt::format("{}", fmt::join(record.cells, " "));
        const bool isTitle = !holdsAmount(record.cells.front()) && !text.starts_with("```") && !hasText(text, "$ ");
        // Markdown's own title outranks the prose under it.
        if (isTitle && (isMarked || !m_nextIsMarked)) {
            m_next = {record.line, excerpt(text.substr(std::min(text.find_first_not_of("# "), text.size())))};
            m_nextIsMarked = isMarked;
        }
        return;
    }
    m_next = {};
    m_nextIsMarked = false;
}

void TableSections::addColumnTo(CellTable& table) const {
    constexpr std::string_view heading = "Table title";
    const auto differs = [&](const Section& each) { return each.title != m_sections.front().title; };
    if (std::ranges::none_of(m_sections, differs) || columnHeaded(table, heading)) {
        return;
    }
    std::erase_if(table.rows, [&](const TextRecord& row) {
        const auto below = std::ranges::upper_bound(m_sections, row.line, {}, &Section::headingsLine);
        return below != m_sections.end() && below->titleLine == row.line &&
               std::ranges::none_of(row.cells, holdsAmount);
    });
    for (TextRecord& row : table.rows) {
        const auto below = std::ranges::upper_bound(m_sections, row.line, {}, &Section::headingsLine);
        const std::string title = below == m_sections.begin() ? "" : below[-1].title;
        row.cells.resize(std::max(row.cells.size(), table.headings.size()));
        row.cells.push_back(title.empty() ? "untitled" : title);
    }
    table.headings.emplace_back(heading);
}

} // namespace scalewright
