#pragma once

#include "models/core/Result.h"
#include "models/core/Units.h"

#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

/// One row of a table. Its cells are trimmed and unquoted, and the last is not empty.
struct TextRecord {
    /// Where it starts, from 1.
    Count line = 0;
    std::vector<std::string> cells;

    bool operator==(const TextRecord&) const = default;
};

/// Cuts text into the records of CSV. A cell that starts with a quote may hold delimiters, line breaks and doubled
/// quotes. A space as the delimiter stands for any run of spaces and tabs, and a bar may also frame the rows, as in
/// Markdown.
class RecordSplitter {
public:
    /// `text` must outlive it.
    RecordSplitter(std::string_view text, char delimiter) : m_text(text), m_delimiter(delimiter) {}

    /// The next record that is not blank; one with no cells at the end. Fails if a quote is never closed.
    Result<TextRecord> next();

private:
    bool isDelimiter(char c) const { return c == m_delimiter || (m_delimiter == ' ' && c == '\t'); }
    void skipPadding();
    Result<> readQuoted(std::string& cell);
    /// Returns whether the record goes on.
    Result<bool> readCell(TextRecord& record);

    std::string_view m_text;
    char m_delimiter;
    Count m_line = 1;
};

/// The cells of one line, as RecordSplitter gives them. The end of the line closes a quote that is still open.
std::vector<std::string> splitCells(std::string_view line, char delimiter);

} // namespace scalewright
