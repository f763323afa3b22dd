#include "reports/memo/TableBlocks.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr double cellPadding = 6;
constexpr double rowPadding = 3.5;
/// A table of up to this height is never split.
constexpr double shortTableHeight = 230;

/// The rows at each end of a long table stay together, up to about this height.
constexpr double tableEndHeight = 60;

TextStyle styleOf(const Row& row, const Cell& cell) {
    return {TextSize::Small, cell.ink, row.isStressed ? QFont::DemiBold : QFont::Normal};
}

/// A column of words gets more padding after a column of figures, since figures are aligned to the right.
double leftPadding(const std::vector<Column>& columns, std::size_t column) {
    return column > 0 && columns[column - 1].isFigure && !columns[column].isFigure ? 3 * cellPadding : cellPadding;
}

/// Of the columns that must wrap, those with more words get more room.
std::vector<double> columnWidths(const std::vector<Row>& rows, const std::vector<Column>& columns, double available) {
    constexpr double leastWeight = 0.5;
    std::vector<double> widths(rows.front().cells.size());
    std::vector<double> weights(widths.size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const Cell& cell = row.cells[column];
            const double width = widthOf(cell.text, styleOf(row, cell)) + leftPadding(columns, column) + cellPadding;
            widths[column] = std::max(widths[column], width);
            weights[column] += width;
        }
    }
    const double fullest = std::ranges::max(weights);
    for (double& weight : weights) {
        weight = std::max(leastWeight, std::pow(weight / fullest, 0.75));
    }
    return fitColumns(std::move(widths), available, 0, std::move(weights));
}

Block rowBlock(const Row& row, const std::vector<Column>& columns, const std::vector<double>& widths, Ink rule) {
    double height = 0;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        const Cell& cell = row.cells[column];
        height = std::max(height, heightOf(cell.text, styleOf(row, cell),
                                           widths[column] - leftPadding(columns, column) - cellPadding));
    }
    return {height + 2 * rowPadding, [=](const Pen& pen, const QRectF& area) {
                double left = area.left();
                for (std::size_t column = 0; column < widths.size(); ++column) {
                    const Cell& cell = row.cells[column];
                    const double inset = leftPadding(columns, column);
                    pen.paragraph({left + inset, area.top() + rowPadding, widths[column] - inset - cellPadding, 0},
                                  cell.text, styleOf(row, cell),
                                  columns[column].isFigure ? Qt::AlignRight : Qt::AlignLeft);
                    left += widths[column];
                }
                pen.line(area.bottomLeft(), area.bottomRight(), rule, 0.75);
            }};
}

} // namespace

std::vector<Block> tableBlocks(const Table& table, double width) {
    std::vector<Row> rows{{.isStressed = true}};
    for (const Column& column : table.columns) {
        rows.front().cells.push_back({column.heading, Ink::Muted});
    }
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    const std::vector<double> widths = columnWidths(rows, table.columns, width);
    const auto headings = std::make_shared<const Block>(rowBlock(rows.front(), table.columns, widths, Ink::Muted));
    std::vector<Block> blocks;
    blocks.emplace_back(*headings).spaceBefore = gap;
    double whole = 0;
    for (const Row& row : table.rows) {
        blocks.emplace_back(rowBlock(row, table.columns, widths, Ink::Rule)).headings = headings;
        whole += blocks.back().height;
    }
    double above = 0;
    for (std::size_t index = 0; index + 1 < blocks.size(); ++index) {
        above += index == 0 ? 0 : blocks[index].height;
        blocks[index].keepsWithNext = whole <= shortTableHeight || std::min(above, whole - above) < tableEndHeight;
    }
    return blocks;
}

} // namespace scalewright
