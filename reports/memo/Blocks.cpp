#include "reports/memo/Blocks.h"

#include "reports/memo/TableBlocks.h"

#include <QImage>

#include <algorithm>

namespace scalewright {
namespace {

/// A paragraph of up to this many lines is never split between pages.
constexpr std::size_t shortParagraphLines = 8;

constexpr double bulletIndent = 2 * gap;

/// The bullet is drawn and not written, so that text copied from the PDF has only the words.
void paintBulleted(const Pen& pen, const QRectF& area, const std::string& item, const TextStyle& style) {
    QPainter& painter = pen.painter();
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.colour(Ink::Muted));
    painter.drawEllipse(area.topLeft() + QPointF(4, heightOf("x", style, area.width()) / 2), 2, 2);
    painter.setBrush(Qt::NoBrush);
    pen.paragraph(area.adjusted(bulletIndent, 0, 0, 0), item, style);
}

} // namespace

Block& BlockList::addText(const std::string& text, const TextStyle& style, double spaceBefore) {
    return m_blocks.emplace_back(Block{heightOf(text, style, m_width),
                                       [=](const Pen& pen, const QRectF& area) { pen.paragraph(area, text, style); },
                                       spaceBefore});
}

void BlockList::title(const std::string& text, const std::string& byline, const QImage& logo) {
    constexpr TextStyle style{TextSize::Title, Ink::Text, QFont::DemiBold};
    constexpr TextStyle bylineStyle{TextSize::Body, Ink::Muted};
    const QSizeF logoSize = logo.isNull() ? QSizeF(0, 0) : QSizeF(logo.size()).scaled(160, 48, Qt::KeepAspectRatio);
    const double width = m_width - (logo.isNull() ? 0 : logoSize.width() + 2 * gap);
    const double titleHeight = heightOf(text, style, width);
    const double height = titleHeight + (byline.empty() ? 0 : heightOf(byline, bylineStyle, width));
    m_blocks.push_back({std::max(height, logoSize.height()), [=](const Pen& pen, const QRectF& area) {
                            pen.paragraph({area.left(), area.top(), width, 0}, text, style);
                            pen.paragraph({area.left(), area.top() + titleHeight, width, 0}, byline, bylineStyle);
                            if (!logo.isNull()) {
                                pen.painter().drawImage(QRectF({area.right() - logoSize.width(), area.top()}, logoSize),
                                                        logo);
                            }
                        }});
}

void BlockList::heading(const std::string& text) {
    Block& block = addText(text, {TextSize::Figure, Ink::Accent, QFont::DemiBold}, 3 * gap);
    block.keepsWithNext = true;
    block.listedAs = text;
}

void BlockList::subheading(const std::string& text) {
    addText(text, headingStyle, 2 * gap).keepsWithNext = true;
}

void BlockList::paragraph(const std::string& text, const TextStyle& style) {
    const std::vector<std::string> lines = wrappedLines(text, style, m_width);
    if (lines.size() <= shortParagraphLines) {
        addText(text, style, gap);
        return;
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        addText(lines[line], style, line == 0 ? gap : 0).keepsWithNext = line == 0 || line + 2 == lines.size();
    }
}

void BlockList::bullets(const std::vector<std::string>& items, const TextStyle& style) {
    for (const std::string& item : items) {
        m_blocks.push_back({heightOf(item, style, m_width - bulletIndent),
                            [=](const Pen& pen, const QRectF& area) { paintBulleted(pen, area, item, style); },
                            &item == &items.front() ? gap : gap / 2.0});
    }
}

void BlockList::tiles(const std::vector<Tile>& figures, std::string_view stressed) {
    constexpr TextStyle figureStyle{TextSize::Title, Ink::Text, QFont::DemiBold};
    std::vector<double> needed;
    needed.reserve(figures.size());
    for (const Tile& each : figures) {
        needed.push_back(std::max({widthOf(each.label, captionStyle), widthOf(each.text, figureStyle),
                                   widthOf(each.note, captionStyle)}) +
                         2 * gap);
    }
    figure(64, [figures, figureStyle, stressed = std::string(stressed),
                widths = fitColumns(needed, m_width, m_width)](const Pen& pen, const QRectF& area) {
        double left = area.left();
        for (std::size_t index = 0; index < figures.size(); ++index) {
            const Tile& tile = figures[index];
            const bool isStressed = tile.id == stressed;
            pen.line({left + 1, area.top() + 2}, {left + 1, area.bottom() - 2}, isStressed ? Ink::Accent : Ink::Rule,
                     2);
            pen.label({left + 1.25 * gap, area.top() + 8}, tile.label, captionStyle);
            pen.label({left + 1.25 * gap, area.top() + 32}, tile.text,
                      {figureStyle.size, isStressed ? Ink::Accent : Ink::Text, figureStyle.weight});
            pen.label({left + 1.25 * gap, area.top() + 56}, tile.note, captionStyle);
            left += widths[index];
        }
    });
}

void BlockList::callout(const std::string& sentence, const std::vector<std::string>& reasons, Ink ink) {
    constexpr TextStyle style{TextSize::Figure, Ink::Text, QFont::DemiBold};
    constexpr double padding = 2 * gap;
    const double width = m_width - 2 * padding;
    // Where the sentence ends, and then each reason.
    std::vector<double> ends{heightOf(sentence, style, width) + gap / 2.0};
    ends.reserve(reasons.size() + 1);
    for (const std::string& reason : reasons) {
        ends.push_back(ends.back() + gap / 2.0 + heightOf(reason, {}, width - bulletIndent));
    }
    figure(ends.back() + 2 * padding, [=](const Pen& pen, const QRectF& area) {
        pen.painter().fillRect(area, pen.tint(ink, 0.09));
        pen.painter().fillRect(QRectF(area.topLeft(), QSizeF(4, area.height())), pen.colour(ink));
        const QRectF inside = area.adjusted(padding, padding, -padding, 0);
        pen.paragraph(inside, sentence, style);
        for (std::size_t index = 0; index < reasons.size(); ++index) {
            paintBulleted(pen, inside.adjusted(0, ends[index] + gap / 2.0, 0, 0), reasons[index], {});
        }
    });
    m_blocks.back().spaceBefore = 2 * gap;
}

void BlockList::caption(const std::string& text) {
    m_blocks.back().keepsWithNext = true;
    addText(text, captionStyle, gap);
}

void BlockList::figure(double height, std::function<void(const Pen&, const QRectF&)> paint, double slack) {
    m_blocks.push_back({.height = height, .paint = std::move(paint), .spaceBefore = 1.5 * gap, .slack = slack});
}

void BlockList::keepTogetherFrom(std::size_t first) {
    for (std::size_t index = first; index + 1 < m_blocks.size(); ++index) {
        m_blocks[index].keepsWithNext = true;
    }
}

void BlockList::table(const Table& table) {
    std::ranges::move(tableBlocks(table, m_width), std::back_inserter(m_blocks));
    m_tables.push_back(table);
}

} // namespace scalewright
