#include "models/evidence/input/Records.h"

#include "models/core/Text.h"

#include <algorithm>

namespace scalewright {

Result<TextRecord> RecordSplitter::next() {
    TextRecord record;
    while (record.cells.empty() && !m_text.empty()) {
        record.line = m_line;
        skipPadding();
        if (m_delimiter == '|' && m_text.starts_with('|')) {
            m_text.remove_prefix(1);
        }
        for (Result<bool> goesOn = true; *goesOn;) {
            goesOn = readCell(record);
            if (!goesOn) {
                return passOn(goesOn);
            }
        }
        while (!record.cells.empty() && record.cells.back().empty()) {
            record.cells.pop_back();
        }
    }
    return record;
}

void RecordSplitter::skipPadding() {
    m_text.remove_prefix(std::min(m_text.find_first_not_of(m_delimiter == '\t' ? " " : " \t"), m_text.size()));
}

Result<> RecordSplitter::readQuoted(std::string& cell) {
    const Count firstLine = m_line;
    while (m_text.starts_with('"')) {
        const std::size_t end = m_text.find('"', 1);
        if (end == std::string_view::npos) {
            return fail("line {} opens a quote that is never closed", firstLine);
        }
        const std::string_view part = m_text.substr(1, end - 1);
        m_line += std::ranges::count(part, '\n');
        m_text.remove_prefix(end + 1);
        cell.append(part).append(m_text.starts_with('"') ? "\"" : "");
    }
    std::ranges::replace(cell, '\n', ' ');
    return {};
}

Result<bool> RecordSplitter::readCell(TextRecord& record) {
    skipPadding();
    std::string cell;
    if (const auto read = readQuoted(cell); !read) {
        return passOn(read);
    }
    const auto* const end = std::ranges::find_if(m_text, [this](char c) { return c == '\n' || isDelimiter(c); });
    cell.append(m_text.begin(), end);
    record.cells.emplace_back(trimmed(cell));
    const bool goesOn = end != m_text.end() && *end != '\n';
    m_line += goesOn ? 0 : 1;
    m_text.remove_prefix(std::min<std::size_t>(end - m_text.begin() + 1, m_text.size()));
    return goesOn;
}

std::vector<std::string> splitCells(std::string_view line, char delimiter) {
    Result<TextRecord> record = RecordSplitter(line, delimiter).next();
    if (!record) {
        record = RecordSplitter(std::string(line) + '"', delimiter).next();
    }
    return std::move(record).value_or(TextRecord()).cells;
}

} // namespace scalewright
