#pragma once

#include "models/evidence/input/Records.h"

#include <optional>
#include <span>

namespace scalewright {

/// Without key columns, only this much of the start of a text is looked at.
inline constexpr std::size_t tableSampleBytes = std::size_t{64} * 1024;

struct TableShape {
    char delimiter = ',';
    /// They are empty strings if the table has no row of headings.
    std::vector<std::string> headings;
    /// The table's rows are the records that start on this line or later.
    Count firstLine = 0;
    /// Ranks the shapes that different delimiters give one text. Zero means that there is no table.
    double score = 0;
};

/// Finds the delimiter and the headings of a table, whatever stands above them. Empty if the text holds no table.
///
/// With `keyColumns`, the headings are the first record of several cells that names one of them, in any case and
/// punctuation, and `firstLine` is the line after the one on which they start. Without, the headings are the record
/// under which the most rows of numbers fit.
std::optional<TableShape> shapeOfTable(std::string_view text, std::span<const std::string_view> keyColumns = {});

/// Whether it starts with '#', and is not a spreadsheet's error such as "#REF!".
bool isCommentRow(const TextRecord& record);

/// Whether it is only a rule of dashes, or a Markdown fence.
bool isRuleRow(const TextRecord& record);

} // namespace scalewright
