#include "reports/drawing/PowerScale.h"

#include "models/core/QuantityText.h"

#include <algorithm>
#include <array>

namespace scalewright {

QColor PowerScale::colourAt(Watts power, Theme theme) const {
    // Yellow through green to blue, after ColorBrewer's YlGnBu. More power is further from the surface's lightness.
    constexpr std::array<std::array<QRgb, 5>, 2> stops{
        {{0xedf8b1, 0xa1dab4, 0x41b6c4, 0x2c7fb8, 0x253494}, {0x2f4290, 0x2c7fb8, 0x41b6c4, 0xa1dab4, 0xedf8b1}}};
    const auto& own = stops.at(static_cast<std::size_t>(theme));
    const double along = std::clamp(power / top, 0.0, 1.0) * static_cast<double>(own.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), own.size() - 2);
    const auto mix = [&](int (*channel)(QRgb)) {
        const int from = channel(own.at(below));
        return qRound(from + (channel(own.at(below + 1)) - from) * (along - static_cast<double>(below)));
    };
    return {mix(qRed), mix(qGreen), mix(qBlue)};
}

PowerScale powerScaleFor(Watts most) {
    constexpr int ticks = 5;
    return {kilowatt * roundTicks(most / kilowatt, ticks).back()};
}

QColor textColourOn(const QColor& fill) {
    constexpr int middleGrey = 135;
    return qGray(fill.rgb()) < middleGrey ? Qt::white : Qt::black;
}

double paintPowerScale(const Pen& pen, QPointF start, const PowerScale& scale) {
    // Steps, since PDF/A has no smooth shading that every viewer draws alike.
    constexpr int steps = 24;
    constexpr double stepWidth = 4;
    const std::string low = "Power per rack: 0";
    const std::string high = text(scale.top);
    pen.label(start, low, captionStyle);
    const double left = start.x() + widthOf(low, captionStyle) + gap / 2.0;
    for (int step = 0; step < steps; ++step) {
        pen.painter().fillRect(QRectF(left + step * stepWidth, start.y() - 5, (steps - step) * stepWidth, 10),
                               scale.colourAt(scale.top * (step / (steps - 1.0)), pen.theme()));
    }
    const double right = left + steps * stepWidth + gap / 2.0;
    pen.label({right, start.y()}, high, captionStyle);
    return right + widthOf(high, captionStyle);
}

} // namespace scalewright
