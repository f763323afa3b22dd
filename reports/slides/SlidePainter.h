#pragma once

#include "reports/slides/Slides.h"
#include "reports/slides/WhatChanged.h"

class QIODevice;

namespace scalewright {

/// Scales the slide to fill `area`. It is laid out at 16:9, or wider if the area is. It is number `index` of `count`,
/// from zero.
void paintSlide(const Pen& pen, const QRectF& area, const Slide& slide, std::size_t index, std::size_t count);

/// Paints a band along the bottom of `area`, and returns what is left above it.
QRectF paintWhatChanged(const Pen& pen, const QRectF& area, const WhatChanged& changes);

/// The same for a warning that a question was not applied.
QRectF paintRefusal(const Pen& pen, const QRectF& area, const std::string& sentence);

/// Writes the slides as a 16:9 vector PDF. It needs a QApplication, and its thread.
Result<> writeSlides(const Evaluation& evaluation, QIODevice& target);

} // namespace scalewright
