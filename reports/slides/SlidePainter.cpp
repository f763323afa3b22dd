#include "reports/slides/SlidePainter.h"

#include "models/core/Overloaded.h"
#include "reports/memo/Logo.h"
#include "reports/memo/Memo.h"
#include "reports/slides/SlidePictures.h"

#include <QPdfWriter>

namespace scalewright {
namespace {

/// A slide is laid out this small and then scaled, so that the smallest type prints at 14 points.
constexpr QSizeF slideSize(768, 432);
constexpr QMarginsF slideMargins(36, 20, 36, 36);
constexpr double widestSlide = 1000;
constexpr TextStyle slideTopicStyle{TextSize::Small, Ink::Accent, QFont::DemiBold};
constexpr TextStyle slideFigureStyle{TextSize::Title, Ink::First, QFont::DemiBold};
constexpr double slideTileHeight = 66;
/// A band under the slide is laid out this wide.
constexpr double bandWidth = 1000;
constexpr double bandTextWidth = 940;

/// Paints at a scale, on an area whose corner is the origin.
template <class Paint>
void paintScaled(const Pen& pen, const QRectF& area, double scale, Paint paint) {
    pen.painter().save();
    pen.painter().translate(area.topLeft());
    pen.painter().scale(scale, scale);
    paint(QRectF({}, area.size() / scale));
    pen.painter().restore();
}

/// Paints at most so many lines from the corner of `area`, and returns their height.
double paintLines(const Pen& pen, const QRectF& area, std::string_view text, const TextStyle& style, std::size_t most) {
    const std::string shown = clampedText(text, style, area.width(), most);
    pen.paragraph(area.adjusted(0, 0, gap, 0), shown, style);
    return heightOf(shown, style, area.width() + gap);
}

void paintSlideTile(const Pen& pen, const QRectF& area, const Tile& tile) {
    TextStyle style = slideFigureStyle;
    style.size = widthOf(tile.text, style) <= area.width() ? style.size : TextSize::Figure;
    pen.label(area.topLeft() + QPointF(0, 8), elided(tile.label, {TextSize::Body}, area.width()), {TextSize::Body});
    pen.label(area.topLeft() + QPointF(0, 32), elided(tile.text, style, area.width()), style);
    pen.label(area.topLeft() + QPointF(0, 55), elided(tile.note, captionStyle, area.width()), captionStyle);
}

void paintTileRow(const Pen& pen, const QRectF& area, std::span<const Tile> tiles) {
    const double pitch = area.width() / static_cast<double>(tiles.size());
    double left = area.left();
    for (const Tile& tile : tiles) {
        pen.line({left + 1, area.top()}, {left + 1, area.top() + slideTileHeight - 2}, Ink::Second, 2);
        paintSlideTile(pen, {left + 1.5 * gap, area.top(), pitch - 2 * gap, slideTileHeight}, tile);
        left += pitch;
    }
}

void paintTileColumn(const Pen& pen, const QRectF& area, std::span<const Tile> tiles) {
    tiles = tiles.first(std::min<std::size_t>(tiles.size(), 3));
    pen.painter().fillRect(area, pen.tint(Ink::Variance, 0.14));
    const double pitch = area.height() / static_cast<double>(tiles.size());
    const QRectF inner = area.adjusted(1.5 * gap, 0, -gap, 0);
    double top = area.top();
    for (const Tile& tile : tiles) {
        if (&tile != tiles.data()) {
            pen.line({area.left(), top}, {area.right(), top}, Ink::Surface, 2);
        }
        const double height = slideTileHeight - (tile.note.empty() ? 18 : 2);
        paintSlideTile(pen, {inner.left(), top + (pitch - height) / 2, inner.width(), height}, tile);
        top += pitch;
    }
}

/// Rows of racks that fade towards the title.
void paintCoverMotif(const Pen& pen, const QRectF& area, const QColor& ground) {
    constexpr int columns = 7;
    constexpr int rows = 11;
    const QSizeF cell(area.width() / columns, area.height() / rows);
    const QColor lit = pen.colour(Ink::Second);
    for (int column = 0; column < columns; ++column) {
        for (int row = rows - 1 - (column + 1) * (rows - 1) / columns; row < rows - 1; ++row) {
            const auto strength = static_cast<float>(0.12 + 0.8 * column / columns * (rows - row) / rows);
            const QRectF box(area.topLeft() + QPointF(column * cell.width(), (row + 1) * cell.height()), cell);
            pen.painter().fillRect(box.adjusted(0, 0, -5, -5),
                                   QColor::fromRgbF(std::lerp(ground.redF(), lit.redF(), strength),
                                                    std::lerp(ground.greenF(), lit.greenF(), strength),
                                                    std::lerp(ground.blueF(), lit.blueF(), strength)));
        }
    }
}

void paintCover(const Pen& pen, const QRectF& whole, const Slide& slide, const SlideCover& cover) {
    constexpr double motifWidth = 190;
    const QRectF page = whole.marginsRemoved(slideMargins);
    const QImage logo = logoImage(cover.logo);
    const bool hasFoot = !slide.figures.empty() || !logo.isNull();
    const QRectF panel = whole.adjusted(0, 0, 0, hasFoot ? -126 : -slideMargins.bottom());
    // The panel is dark in either theme.
    const Pen light(pen.painter(), Theme::Light);
    const Pen dark(pen.painter(), Theme::Dark);
    pen.painter().fillRect(panel, light.colour(Ink::First));
    paintCoverMotif(light, {panel.right() - motifWidth, 0, motifWidth, panel.height()}, light.colour(Ink::First));

    const double width = page.width() - motifWidth;
    constexpr TextStyle title{TextSize::Title, Ink::Surface, QFont::DemiBold};
    constexpr TextStyle subtitle{TextSize::Figure};
    const auto linesAt = [&](double tried) { return wrappedLines(slide.statement, title, width / tried).size(); };
    const double ifLong = linesAt(1.1) <= 3 ? 1.1 : 0.85;
    const double scale = linesAt(1.5) <= 2 ? 1.5 : ifLong;
    const double titleHeight =
        scale * heightOf(clampedText(slide.statement, title, width / scale, 3), title, width / scale + gap);
    const double top = (panel.height() - titleHeight - heightOf(cover.subtitle, subtitle, width)) / 2 - gap;
    dark.label({page.left(), top - 1.5 * gap}, slide.topic, {TextSize::Heading, Ink::First, QFont::DemiBold});
    paintScaled(light, {page.left(), top, width, titleHeight}, scale,
                [&](const QRectF& room) { paintLines(light, room, slide.statement, title, 3); });
    paintLines(dark, {page.left(), top + titleHeight + gap, width, 0}, cover.subtitle, subtitle, 3);
    dark.label({page.left(), panel.bottom() - 3 * gap}, elided(cover.byline, {TextSize::Body}, width),
               {TextSize::Body, Ink::First});

    QRectF foot(page.left(), panel.bottom() + 2.5 * gap, page.width(), slideTileHeight);
    if (!logo.isNull()) {
        QRectF place({}, QSizeF(logo.size()).scaled(96, 48, Qt::KeepAspectRatio));
        place.moveCenter({foot.right() - place.width() / 2, foot.center().y()});
        pen.painter().drawImage(place, logo);
        foot.setRight(place.left());
    }
    if (!slide.figures.empty()) {
        paintTileRow(pen, foot, slide.figures);
    }
}

/// Paints them along the bottom of `area`, and returns what is left above them.
QRectF paintSlideNotes(const Pen& pen, const QRectF& area, std::span<const std::string> notes) {
    constexpr TextStyle style{TextSize::Body};
    const double width = area.width() - 1.5 * gap;
    // A note after the first is left out if it would take more than four lines in all.
    std::string shown;
    for (const std::string& note : notes) {
        const std::string longer = shown + (shown.empty() ? "" : "\n") + clampedText(note, style, width, 3);
        shown = std::ranges::count(longer, '\n') < 4 ? longer : shown;
    }
    if (notes.empty()) {
        return area;
    }
    const double top = area.bottom() - heightOf(shown, style, width + gap);
    pen.paragraph({area.left() + 1.5 * gap, top, width + gap, 0}, shown, style);
    pen.line({area.left() + 1, top + 1}, {area.left() + 1, area.bottom() - 1}, Ink::Second, 2);
    return {area.topLeft(), QPointF(area.right(), top - 1.25 * gap)};
}

void paintSlideBody(const Pen& pen, QRectF body, const Slide& slide) {
    constexpr double tileColumnWidth = 170;
    TextStyle statement{TextSize::Figure, Ink::Text, QFont::DemiBold};
    statement.size =
        wrappedLines(slide.statement, statement, body.width()).size() > 2 ? TextSize::Heading : statement.size;
    pen.label({body.left(), body.top() + gap}, slide.topic, slideTopicStyle);
    body.setTop(body.top() + 2.25 * gap);
    body.setTop(body.top() + paintLines(pen, body, slide.statement, statement, 2) + gap);
    pen.line(body.topLeft(), body.topRight(), Ink::Rule);
    body = paintSlideNotes(pen, body.adjusted(0, 1.5 * gap, 0, 0), slide.notes);
    if (!slide.figures.empty() && std::holds_alternative<SlideSteps>(slide.picture)) {
        paintTileRow(pen, body.adjusted(0, gap / 2.0, 0, 0), slide.figures);
        body.setTop(body.top() + slideTileHeight + 3 * gap);
    } else if (!slide.figures.empty()) {
        paintTileColumn(pen, body.adjusted(body.width() - tileColumnWidth, 0, 0, 0), slide.figures);
        body.setRight(body.right() - tileColumnWidth - 1.5 * gap);
    }
    if (!slide.caption.empty()) {
        body.setTop(body.top() + paintLines(pen, body, slide.caption, captionStyle, 1) + gap / 2.0);
    }
    std::visit(Overloaded{[](const SlideCover&) {}, [&](const SlideSteps& steps) { paintSlideSteps(pen, body, steps); },
                          [&](const Lanes& lanes) { paintLanes(pen, body, lanes); },
                          [&](const StackedColumns& columns) { paintStackedColumns(pen, body, columns); },
                          // A plot keeps a row for the title of its x axis.
                          [&](const Plot& plot) {
                              paintPlot(pen, body.adjusted(0, 0, 0, plot.x.title.empty() ? 2 * gap : 0), plot);
                          },
                          [&](const HeatMap& map) { paintHeatMap(pen, body, map); }},
               slide.picture);
}

void paintChangedFigure(const Pen& pen, const QRectF& cell, const ChangedFigure& figure) {
    const TextStyle style{TextSize::Heading, figure.hasChanged() ? Ink::Text : Ink::Muted,
                          figure.hasChanged() ? QFont::DemiBold : QFont::Normal};
    const TextStyle was{TextSize::Small, figure.hasChanged() ? Ink::Warning : Ink::Muted};
    const double width = cell.width() - gap / 2.0;
    pen.label(cell.topLeft() + QPointF(0, 7), elided(figure.label, captionStyle, width), captionStyle);
    pen.label(cell.topLeft() + QPointF(0, 24), elided(figure.now, style, width), style);
    pen.label(cell.topLeft() + QPointF(0, 41),
              elided(figure.hasChanged() ? "was " + figure.was : "no change", was, width), was);
}

} // namespace

void paintSlide(const Pen& pen, const QRectF& area, const Slide& slide, std::size_t index, std::size_t count) {
    pen.painter().fillRect(area, pen.colour(Ink::Surface));
    const double width = std::clamp(slideSize.height() * area.width() / area.height(), slideSize.width(), widestSlide);
    QRectF fitted({}, QSizeF(width, slideSize.height()).scaled(area.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(area.center());
    paintScaled(pen, fitted, fitted.width() / width, [&](const QRectF& whole) {
        const QRectF body = whole.marginsRemoved(slideMargins);
        if (const auto* cover = std::get_if<SlideCover>(&slide.picture)) {
            paintCover(pen, whole, slide, *cover);
        } else {
            paintSlideBody(pen, body, slide);
        }
        const double footer = body.bottom() + 2.5 * gap;
        pen.label({body.left(), footer}, slide.footer, captionStyle);
        pen.label({body.right(), footer}, fmt::format("{} of {}", index + 1, count), captionStyle, Qt::AlignRight);
    });
}

QRectF paintWhatChanged(const Pen& pen, const QRectF& area, const WhatChanged& changes) {
    constexpr std::array decisionWidths{200.0, 100.0};
    constexpr TextStyle appliedStyle{TextSize::Heading, Ink::Text, QFont::DemiBold};
    constexpr TextStyle noteStyle{TextSize::Small};
    const std::string applied = clampedText("Applied: " + changes.applied, appliedStyle, bandTextWidth, 3);
    const std::string note = clampedText(changes.note, noteStyle, bandTextWidth, 3);
    const double appliedHeight = gap + heightOf(applied, appliedStyle, bandTextWidth + gap);
    const double noteHeight = changes.note.empty() ? 0 : gap / 2.0 + heightOf(note, noteStyle, bandTextWidth + gap);
    const double scale = area.width() / bandWidth;
    const double height = scale * (appliedHeight + 82 + noteHeight);
    paintScaled(pen, {area.left(), area.bottom() - height, area.width(), height}, scale, [&](const QRectF& band) {
        pen.painter().fillRect(band, pen.tint(Ink::Third, 0.16));
        pen.line(band.topLeft(), band.topRight(), Ink::Third, 2);
        pen.paragraph({slideMargins.left(), gap, bandTextWidth + gap, 0}, applied, appliedStyle);
        pen.painter().translate(0, appliedHeight);
        const QRectF inner = band.adjusted(slideMargins.left(), 28, -2 * gap, 0);
        TextStyle heading{TextSize::Body, Ink::Text, QFont::DemiBold};
        pen.label({inner.left(), 15}, "What that changes", heading);
        double left = inner.left();
        for (std::size_t index = 0; index < decisionWidths.size(); ++index) {
            paintChangedFigure(pen, {left, inner.top(), decisionWidths.at(index), 0}, changes.decision.at(index));
            left += decisionWidths.at(index);
        }
        pen.line({left, gap}, {left, 76}, Ink::Third);
        left += 2 * gap;
        heading.ink = changes.subjectFails ? Ink::Error : Ink::Text;
        pen.label({left, 15}, elided(changes.subject, heading, inner.right() - left), heading);
        const double pitch =
            (inner.right() - left) / static_cast<double>(std::max<std::size_t>(1, changes.figures.size()));
        for (const ChangedFigure& figure : changes.figures) {
            paintChangedFigure(pen, {left, inner.top(), pitch, 0}, figure);
            left += pitch;
        }
        pen.paragraph({inner.left(), 80, bandTextWidth + gap, 0}, note, noteStyle);
    });
    return area.adjusted(0, 0, 0, -height);
}

QRectF paintRefusal(const Pen& pen, const QRectF& area, const std::string& sentence) {
    constexpr TextStyle style{TextSize::Heading, Ink::Error, QFont::DemiBold};
    const std::string shown = clampedText(sentence, style, bandTextWidth, 3);
    const double scale = area.width() / bandWidth;
    const double height = scale * (3 * gap + heightOf(shown, style, bandTextWidth + gap));
    paintScaled(pen, {area.left(), area.bottom() - height, area.width(), height}, scale, [&](const QRectF& band) {
        pen.painter().fillRect(band, pen.tint(Ink::Error, 0.12));
        pen.line(band.topLeft(), band.topRight(), Ink::Error, 2);
        pen.paragraph({slideMargins.left(), 1.5 * gap, bandTextWidth + gap, 0}, shown, style);
    });
    return area.adjusted(0, 0, 0, -height);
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
    const Pen pen(painter, Theme::Light, mediumOf(evaluation.design.memo));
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
