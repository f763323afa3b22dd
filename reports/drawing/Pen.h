#pragma once

#include "reports/drawing/Theme.h"

#include <QPainter>

#include <string>
#include <vector>

namespace scalewright {

struct TextStyle {
    TextSize size = TextSize::Body;
    Ink ink = Ink::Text;
    QFont::Weight weight = QFont::Normal;
};

inline constexpr TextStyle headingStyle{TextSize::Heading, Ink::Text, QFont::DemiBold};
inline constexpr TextStyle captionStyle{TextSize::Small, Ink::Muted};

/// The font shapes only text with letters that must join, or marks that must be placed. Shaping is slow, and turns "(",
/// "-" and "x" into glyphs that are lost when text is copied from a PDF.
QFont fontFor(const QString& text, const TextStyle& style);

double widthOf(std::string_view text, const TextStyle& style);

/// The text, cut short with an ellipsis if it is wider than `width`, as one line.
std::string elided(std::string_view text, const TextStyle& style, double width);

/// The height of text wrapped to `width`.
double heightOf(std::string_view text, const TextStyle& style, double width);

/// The text as it wraps to `width`.
std::vector<std::string> wrappedLines(std::string_view text, const TextStyle& style, double width);

enum class Mark { Line, Dashes, Dots, Fill, Outline, Rings, Diamonds, Hatch };

struct LegendEntry {
    std::string label;
    Mark mark = Mark::Fill;
    Ink ink = Ink::Accent;
    /// Below 1, a fill is a plain tint of its ink.
    double strength = 1;
};

/// For printing in greyscale, series differ by more than their colour.
enum class Medium { Colour, Greyscale };

/// A painter with a theme. Text is always plain: users' words are never read as markup.
class Pen {
public:
    Pen(QPainter& painter, Theme theme, Medium medium = Medium::Colour);

    QPainter& painter() const { return m_painter; }
    Theme theme() const { return m_theme; }
    QColor colour(Ink ink) const { return colourOf(ink, m_theme); }
    QColor tint(Ink ink, double strength) const { return tintOf(ink, m_theme, strength); }

    /// The hatching that is laid over a fill of this ink in greyscale. In colour it is Qt::NoBrush.
    QBrush hatchOf(Ink ink) const;
    /// The dash pattern of a line of this ink in greyscale. In colour the line is solid.
    Qt::PenStyle strokeOf(Ink ink) const;

    /// Wrapped to the area's width.
    void paragraph(const QRectF& area, std::string_view text, const TextStyle& style,
                   Qt::Alignment alignment = Qt::AlignLeft) const;
    /// One line, centred on `anchor` vertically and aligned to it horizontally.
    void label(QPointF anchor, std::string_view text, const TextStyle& style,
               Qt::Alignment alignment = Qt::AlignLeft) const;
    void line(QPointF from, QPointF to, Ink ink, double width = 1, Qt::PenStyle style = Qt::SolidLine) const;
    /// A filled or an outlined bar.
    void bar(const QRectF& area, Mark mark, Ink ink) const;

    /// One dot, ring or diamond.
    void point(QPointF centre, Mark mark, Ink ink) const;
    /// Marks an area as out of bounds: hatched in greyscale, and a flat grey in colour.
    void hatch(const QRectF& area) const;

    /// Draws a figure's title and legend at the top of `area`, and returns what is left of it.
    QRectF header(const QRectF& area, std::string_view title, const std::vector<LegendEntry>& legend) const;

private:
    void swatch(const QRectF& area, const LegendEntry& entry) const;

    QPainter& m_painter;
    Theme m_theme;
    Medium m_medium;
};

/// Round values from zero to at least `most`, about `wanted` of them.
std::vector<double> roundTicks(double most, int wanted);

} // namespace scalewright
