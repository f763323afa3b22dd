#include "reports/memo/Blocks.h"

namespace scalewright {
namespace {

constexpr double cellPadding = 6;
constexpr double rowPadding = 3.5;
/// A table of up to this many rows is never split.
constexpr std::size_t shortTableRows = 9;

TextStyle styleOf(const Row& row, const Cell& cell) {
    return {TextSize::Small, cell.ink, row.isStressed ? QFont::DemiBold : QFont::Normal};
}

std::vector<double> columnWidths(const std::vector<Row>& rows, double available) {
    std::vector<double> widths(rows.front().cells.size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const Cell& cell = row.cells[column];
            widths[column] = std::max(widths[column], widthOf(cell.text, styleOf(row, cell)) + 2 * cellPadding);
        }
    }
    return fitColumns(std::move(widths), available, 0);
}

Block rowBlock(const Row& row, const std::vector<Column>& columns, const std::vector<double>& widths, Ink rule) {
    double height = 0;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        const Cell& cell = row.cells[column];
        height = std::max(height, heightOf(cell.text, styleOf(row, cell), widths[column] - 2 * cellPadding));
    }
    return {height + 2 * rowPadding, [=](const Pen& pen, const QRectF& area) {
                double left = area.left();
                for (std::size_t column = 0; column < widths.size(); ++column) {
                    const Cell& cell = row.cells[column];
                    pen.paragraph({left + cellPadding, area.top() + rowPadding, widths[column] - 2 * cellPadding, 0},
                                  cell.text, styleOf(row, cell),
                                  columns[column].isFigure ? Qt::AlignRight : Qt::AlignLeft);
                    left += widths[column];
                }
                pen.line(area.bottomLeft(), area.bottomRight(), rule, 0.75);
            }};
}

} // namespace

Block& BlockList::addText(const std::string& text, const TextStyle& style, double spaceBefore) {
    return m_blocks.emplace_back(Block{heightOf(text, style, m_width),
                                       [=](const Pen& pen, const QRectF& area) { pen.paragraph(area, text, style); },
                                       spaceBefore});
}

void BlockList::title(const std::string& text) {
    addText(text, {TextSize::Title, Ink::Text, QFont::DemiBold}, 0);
}

void BlockList::heading(const std::string& text) {
    addText(text, {TextSize::Figure, Ink::Accent, QFont::DemiBold}, 3 * gap).keepsWithNext = true;
}

void BlockList::subheading(const std::string& text) {
    addText(text, headingStyle, 2 * gap).keepsWithNext = true;
}

void BlockList::paragraph(const std::string& text, const TextStyle& style) {
    addText(text, style, gap);
}

void BlockList::callout(const std::string& text, Ink ink) {
    constexpr TextStyle style{TextSize::Heading, Ink::Text, QFont::Medium};
    constexpr double padding = 2 * gap;
    figure(heightOf(text, style, m_width - 2 * padding) + 2 * padding, [=](const Pen& pen, const QRectF& area) {
        pen.painter().fillRect(area, pen.tint(ink, 0.09));
        pen.painter().fillRect(QRectF(area.topLeft(), QSizeF(4, area.height())), pen.colour(ink));
        pen.paragraph(area.adjusted(padding, padding, -padding, 0), text, style);
    });
}

void BlockList::caption(const std::string& text) {
    m_blocks.back().keepsWithNext = true;
    addText(text, captionStyle, gap);
}

void BlockList::figure(double height, std::function<void(const Pen&, const QRectF&)> paint) {
    m_blocks.push_back({height, std::move(paint), 1.5 * gap});
}

void BlockList::table(const Table& table) {
    std::vector<Row> rows{{.isStressed = true}};
    for (const Column& column : table.columns) {
        rows.front().cells.push_back({column.heading, Ink::Muted});
    }
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    const std::vector<double> widths = columnWidths(rows, m_width);
    const auto headings = std::make_shared<const Block>(rowBlock(rows.front(), table.columns, widths, Ink::Muted));
    for (std::size_t index = 0; index < rows.size(); ++index) {
        Block& block =
            m_blocks.emplace_back(index == 0 ? *headings : rowBlock(rows[index], table.columns, widths, Ink::Rule));
        const std::size_t rowsAfter = rows.size() - 1 - index;
        block.spaceBefore = index == 0 ? gap : 0;
        block.headings = index == 0 ? nullptr : headings;
        block.keepsWithNext = rowsAfter > 0 && (table.rows.size() <= shortTableRows || index < 3 || rowsAfter < 3);
    }
}

std::vector<Page> paginate(const std::vector<Block>& blocks, double height) {
    std::vector<Page> pages(1);
    double top = 0;
    for (auto block = blocks.begin(); block != blocks.end(); ++block) {
        double together = block->height;
        for (auto last = block; last->keepsWithNext && last + 1 != blocks.end(); ++last) {
            together += (last + 1)->spaceBefore + (last + 1)->height;
        }
        const bool startsGroup = block == blocks.begin() || !(block - 1)->keepsWithNext;
        const double needed = startsGroup && together <= height ? together : block->height;
        if (!pages.back().empty() && top + block->spaceBefore + needed > height) {
            pages.emplace_back();
            top = 0;
            if (block->headings) {
                pages.back().push_back({block->headings.get(), 0});
                top = block->headings->height;
            }
        }
        top += pages.back().empty() ? 0 : block->spaceBefore;
        pages.back().push_back({&*block, top});
        top += block->height;
    }
    return pages;
}

} // namespace scalewright
