#include "reports/terminal/FittedTable.h"

#include "reports/terminal/Wrapping.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace scalewright {
namespace {

constexpr std::string_view betweenColumns = "  ";
/// Starts the later lines of a row's first cell, so that the eye finds where each row begins.
constexpr std::string_view rowHanging = "  ";
/// Cells are not wrapped more narrowly than these.
constexpr std::size_t narrowestFigures = 20;
constexpr std::size_t narrowestText = 22;
/// A cell that is longer than this is a sentence, and is not wrapped to more than `mostCellLines` lines.
constexpr std::size_t longestPhrase = 60;
constexpr std::size_t mostCellLines = 4;

/// One column of a table, with its heading as the first cell.
struct TerminalColumn {
    std::vector<std::string> cells;
    bool isFigure = false;
    /// With no cell wrapped.
    std::size_t widest = 0;
    std::size_t narrowest = 0;
    bool hasSentences = false;
};

using TerminalColumns = std::vector<const TerminalColumn*>;

TerminalColumn measuredColumn(const Table& table, std::size_t index) {
    TerminalColumn column{.isFigure = table.columns[index].isFigure};
    column.cells.reserve(table.rows.size() + 1);
    column.cells.push_back(qText(table.columns[index].heading).simplified().toStdString());
    std::size_t longest = 0;
    for (const Row& row : table.rows) {
        column.cells.push_back(qText(row.cells[index].text).simplified().toStdString());
        longest = std::max(longest, columnsOf(column.cells.back()));
    }
    column.widest = std::max(longest, columnsOf(column.cells.front()));
    column.hasSentences = longest > longestPhrase && !table.isSideBySide;
    column.narrowest = std::min(longest, column.isFigure ? narrowestFigures : narrowestText);
    if (column.hasSentences) {
        column.narrowest = std::max(column.narrowest, longest / mostCellLines);
    }
    for (const std::string& cell : column.cells) {
        if (columnsOf(cell) <= column.narrowest) {
            continue;
        }
        std::size_t indent = 0;
        for (const std::string& piece : unbrokenPieces(cell)) {
            column.narrowest = std::max(column.narrowest, indent + columnsOf(piece));
            indent = index == 0 && !column.isFigure ? rowHanging.size() : 0;
        }
    }
    column.narrowest = std::min(column.narrowest, column.widest);
    return column;
}

std::size_t narrowestWidthOf(const TerminalColumns& columns) {
    return std::transform_reduce(columns.begin(), columns.end(), (columns.size() - 1) * betweenColumns.size(),
                                 std::plus(), [](const TerminalColumn* column) { return column->narrowest; });
}

/// Requires columns that fit at their narrowest. The room that is left goes to each in turn, until it needs no more.
std::vector<std::size_t> sharedWidths(const TerminalColumns& columns, std::size_t width) {
    std::vector<std::size_t> widths(columns.size());
    std::ranges::transform(columns, widths.begin(), &TerminalColumn::narrowest);
    std::size_t spare = width - narrowestWidthOf(columns);
    for (std::size_t before = 0; spare != before;) {
        before = spare;
        for (std::size_t index = 0; index < columns.size() && spare > 0; ++index) {
            if (widths[index] < columns[index]->widest) {
                ++widths[index];
                --spare;
            }
        }
    }
    return widths;
}

/// The lines of each cell of a row. Headings stand on the last line, next to their figures, and other cells start on
/// the first.
std::vector<std::vector<std::string>> wrappedRow(const TerminalColumns& columns, const std::vector<std::size_t>& widths,
                                                 std::size_t row) {
    std::vector<std::vector<std::string>> cells(columns.size());
    std::size_t height = 1;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::string& cell = columns[index]->cells[row];
        const bool hangs = index == 0 && row > 0 && !columns[index]->isFigure;
        cells[index] = columnsOf(cell) <= widths[index]
                           ? std::vector{cell}
                           : filledLines(unbrokenPieces(cell), widths[index], {}, hangs ? rowHanging : "");
        height = std::max(height, cells[index].size());
    }
    for (std::vector<std::string>& lines : cells) {
        lines.insert(row == 0 ? lines.begin() : lines.end(), height - lines.size(), std::string());
    }
    return cells;
}

std::string gridText(const TerminalColumns& columns, std::size_t width) {
    const std::vector<std::size_t> widths = sharedWidths(columns, width);
    std::string text;
    for (std::size_t row = 0; row < columns.front()->cells.size(); ++row) {
        const auto cells = wrappedRow(columns, widths, row);
        for (std::size_t line = 0; line < cells.front().size(); ++line) {
            for (std::size_t index = 0; index < columns.size(); ++index) {
                const std::string& part = cells[index][line];
                const std::string padding(widths[index] - std::min(widths[index], columnsOf(part)), ' ');
                text.append(columns[index]->isFigure ? padding + part : part + padding).append(betweenColumns);
            }
            text.erase(text.find_last_not_of(' ') + 1);
            text += '\n';
        }
    }
    return text;
}

/// As few parts as fit, each starting with the first column. Empty if some column does not fit beside the first.
std::vector<TerminalColumns> partsWithin(const TerminalColumns& columns, std::size_t width) {
    std::vector<TerminalColumns> parts{{columns.front()}};
    for (std::size_t index = 1; index < columns.size(); ++index) {
        if (narrowestWidthOf({columns.front(), columns[index]}) > width) {
            return {};
        }
        if (narrowestWidthOf(parts.back()) + betweenColumns.size() + columns[index]->narrowest > width) {
            parts.push_back({columns.front()});
        }
        parts.back().push_back(columns[index]);
    }
    return parts;
}

/// As many parts as `partsWithin` gives, but of about equal width.
std::vector<TerminalColumns> evenPartsWithin(const TerminalColumns& columns, std::size_t width) {
    const std::size_t count = partsWithin(columns, width).size();
    while (count > 1 && partsWithin(columns, width - 1).size() == count) {
        --width;
    }
    return partsWithin(columns, width);
}

/// Each row as a paragraph, with a line for each cell under the first.
std::string turnedText(const TerminalColumns& columns, std::size_t width) {
    std::vector<std::string> paragraphs(columns.front()->cells.size() - 1);
    for (std::size_t row = 1; row <= paragraphs.size(); ++row) {
        for (const TerminalColumn* column : columns) {
            const std::string& heading = column->cells.front();
            const std::string& cell = column->cells[row];
            if (cell.empty()) {
                continue;
            }
            const auto pieces = unbrokenPieces(heading.empty() ? cell : fmt::format("{}: {}", heading, cell));
            const auto lines = filledLines(pieces, width, column == columns.front() ? "" : "  ", "    ");
            paragraphs[row - 1] += fmt::format("{}\n", fmt::join(lines, "\n"));
        }
    }
    return fmt::format("{}", fmt::join(paragraphs, "\n"));
}

} // namespace

std::string fittedText(const Table& table, std::size_t width) {
    if (table.columns.empty()) {
        return "";
    }
    std::vector<TerminalColumn> measured(table.columns.size());
    TerminalColumns columns(measured.size());
    for (std::size_t index = 0; index < measured.size(); ++index) {
        measured[index] = measuredColumn(table, index);
        columns[index] = &measured[index];
    }
    if (narrowestWidthOf(columns) <= width) {
        return gridText(columns, width);
    }
    const std::vector<TerminalColumns> parts = evenPartsWithin(columns, width);
    if (parts.size() < 2 || table.rows.size() == 1 || std::ranges::any_of(measured, &TerminalColumn::hasSentences)) {
        return turnedText(columns, width);
    }
    std::vector<std::string> texts(parts.size());
    std::ranges::transform(parts, texts.begin(), [&](const TerminalColumns& part) { return gridText(part, width); });
    return fmt::format("{}", fmt::join(texts, "\n"));
}

} // namespace scalewright
