#include "reports/slides/SlidePainter.h"

#include "reports/memo/Blocks.h"
#include "reports/memo/Memo.h"

#include <QPdfWriter>

namespace scalewright {
namespace {

/// A slide is laid out this small and then scaled, so that the window's type scale is large on a screen.
constexpr QSizeF slideSize(832, 468);
constexpr QMarginsF slideMargins(36, 22, 36, 32);

double heightOfBlocks(const BlockList& list) {
    double height = 0;
    for (const Block& block : list.blocks()) {
        height += block.spaceBefore + block.height;
    }
    return height;
}

/// Returns the y of the bottom of the last block.
double paintBlocks(const Pen& pen, const BlockList& list, QPointF corner) {
    double top = corner.y();
    for (const Block& block : list.blocks()) {
        top += block.spaceBefore;
        block.paint(pen, {corner.x(), top, list.width(), block.height});
        top += block.height;
    }
    return top;
}

/// Paints at a scale, on an area whose corner is the origin.
template <class Paint>
void paintScaled(const Pen& pen, const QRectF& area, double scale, Paint paint) {
    pen.painter().save();
    pen.painter().translate(area.topLeft());
    pen.painter().scale(scale, scale);
    paint(QRectF({}, area.size() / scale));
    pen.painter().restore();
}

/// Paints the table as large as fits, up to the size of the body text.
void paintSlideTable(const Pen& pen, const QRectF& area, const Table& table) {
    const auto laidOut = [&](double scale) {
        BlockList list(area.width() / scale);
        list.table(table);
        return list;
    };
    double scale = 1.2;
    while (scale > 0.5 && heightOfBlocks(laidOut(scale)) * scale > area.height()) {
        scale -= 0.05;
    }
    paintScaled(pen, area, scale, [&](const QRectF&) { paintBlocks(pen, laidOut(scale), {}); });
}

/// A small diagram is enlarged.
void paintSlideDiagram(const Pen& pen, const QRectF& area, const Diagram& diagram) {
    constexpr double largestScale = 1.4;
    paintScaled(pen, area, largestScale, [&](const QRectF& room) { paintDiagramToFit(pen, room, diagram); });
}

void paintSlideFigure(const Pen& pen, const QRectF& area, const Slide& slide) {
    if (const auto* table = std::get_if<Table>(&slide.figure)) {
        paintSlideTable(pen, area, *table);
    } else if (const auto* plot = std::get_if<Plot>(&slide.figure)) {
        paintPlot(pen, area, *plot);
    } else if (const auto* bars = std::get_if<BarChart>(&slide.figure)) {
        const double needed = preferredHeight(*bars);
        paintScaled(pen, area, std::min(1.0, area.height() / needed), [&](const QRectF& room) {
            paintBarChart(pen, {0, 0, room.width(), std::min(room.height(), 1.6 * needed)}, *bars);
        });
    } else if (const auto* diagram = std::get_if<Diagram>(&slide.figure)) {
        paintSlideDiagram(pen, area, *diagram);
    } else if (const auto* map = std::get_if<HeatMap>(&slide.figure)) {
        paintHeatMap(pen, area, *map);
    }
}

/// A tall diagram can be drawn larger beside the slide's words than under them.
bool isTall(const Diagram& diagram) {
    const QRectF bounds = measure(diagram).bounds;
    return bounds.height() > 0.55 * bounds.width();
}

/// Chooses the larger type, unless that takes more than two lines, or more lines than the smaller type.
TextStyle statementStyle(const std::string& statement, double width) {
    constexpr TextStyle large{TextSize::Title, Ink::Text, QFont::DemiBold};
    constexpr TextStyle smaller{TextSize::Figure, Ink::Text, QFont::DemiBold};
    const auto linesIn = [&](const TextStyle& style) { return wrappedLines(statement, style, width).size(); };
    return linesIn(large) <= std::min<std::size_t>(2, linesIn(smaller)) ? large : smaller;
}

void paintSlideBody(const Pen& pen, const QRectF& body, const Slide& slide) {
    BlockList above(body.width());
    above.paragraph(slide.topic, {TextSize::Body, Ink::Accent, QFont::DemiBold});
    if (!slide.statement.empty()) {
        above.paragraph(slide.statement, statementStyle(slide.statement, body.width()));
    }
    if (!slide.figures.empty()) {
        above.tiles(slide.figures);
    }
    const double top = paintBlocks(pen, above, body.topLeft() - QPointF(0, gap));
    if (std::holds_alternative<Plot>(slide.figure) && !slide.figures.empty() && !slide.notes.empty()) {
        // Under the tiles there is too little height for both.
        BlockList beside(0.22 * body.width());
        for (const std::string& note : slide.notes) {
            beside.paragraph(note, {TextSize::Body});
        }
        const double left = body.right() - beside.width();
        paintBlocks(pen, beside, {left, top + gap});
        paintSlideFigure(pen, {QPointF(body.left(), top + 1.5 * gap), QPointF(left - 2 * gap, body.bottom())}, slide);
        return;
    }

    BlockList below(body.width());
    if (slide.notes.size() == 1) {
        below.paragraph(slide.notes.front(), {TextSize::Heading});
    } else {
        below.bullets(slide.notes);
    }
    const double notesTop = std::holds_alternative<std::monostate>(slide.figure)
                                ? top + gap
                                : std::max(top, body.bottom() - heightOfBlocks(below));
    paintBlocks(pen, below, {body.left(), notesTop});
    if (const QRectF room(QPointF(body.left(), top + 1.5 * gap), QPointF(body.right(), notesTop));
        room.height() > 4 * gap) {
        paintSlideFigure(pen, room, slide);
    }
}

} // namespace

void paintSlide(const Pen& pen, const QRectF& area, const Slide& slide, std::size_t index, std::size_t count) {
    pen.painter().fillRect(area, pen.colour(Ink::Surface));
    QRectF fitted({}, slideSize.scaled(area.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(area.center());
    paintScaled(pen, fitted, fitted.width() / slideSize.width(), [&](const QRectF& whole) {
        const QRectF body = whole.marginsRemoved(slideMargins);
        if (const auto* diagram = std::get_if<Diagram>(&slide.figure); diagram != nullptr && isTall(*diagram)) {
            const double words = 0.32 * body.width();
            paintSlideBody(pen, {body.topLeft(), QSizeF(words, body.height())},
                           {.topic = slide.topic, .statement = slide.statement, .notes = slide.notes});
            paintSlideDiagram(pen, body.adjusted(words + 2 * gap, 0, 0, 0), *diagram);
        } else {
            paintSlideBody(pen, body, slide);
        }
        pen.label({body.left(), body.bottom() + 2 * gap}, slide.footer, captionStyle);
        pen.label({body.right(), body.bottom() + 2 * gap}, fmt::format("{} of {}", index + 1, count), captionStyle,
                  Qt::AlignRight);
    });
}

Result<> writeSlides(const Evaluation& evaluation, QIODevice& target) {
    constexpr int pointsPerInch = 72;
    constexpr QSize widescreenPoints(960, 540);
    QPdfWriter writer(&target);
    writer.setResolution(pointsPerInch);
    writer.setPageLayout(
        QPageLayout(QPageSize(widescreenPoints, "Widescreen", QPageSize::ExactMatch), QPageLayout::Portrait, {}));
    writer.setTitle(qText(memoTitle(evaluation.design)));
    QPainter painter;
    if (!painter.begin(&writer)) {
        return fail("the PDF could not be started");
    }
    const Pen pen(painter, Theme::Light);
    const std::vector<Slide> slides = slidesOf(evaluation);
    for (std::size_t index = 0; index < slides.size(); ++index) {
        if (index > 0) {
            writer.newPage();
        }
        paintSlide(pen, {{}, widescreenPoints}, slides[index], index, slides.size());
    }
    return painter.end() ? Result<>() : fail("the PDF could not be finished");
}

} // namespace scalewright
