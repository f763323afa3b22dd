#pragma once

#include "reports/slides/Slide.h"

// The pictures that only slides have. Each fills its area, and cuts short any text that would not fit.

namespace scalewright {

void paintLanes(const Pen& pen, const QRectF& area, const Lanes& picture);
void paintStackedColumns(const Pen& pen, const QRectF& area, const StackedColumns& picture);
void paintSlideSteps(const Pen& pen, const QRectF& area, const SlideSteps& picture);

/// The text as it wraps to `width`, with an ellipsis if it has more than so many lines.
std::string clampedText(std::string_view text, const TextStyle& style, double width, std::size_t mostLines);

} // namespace scalewright
