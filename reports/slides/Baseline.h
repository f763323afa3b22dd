#pragma once

#include "reports/slides/Slides.h"

namespace scalewright {

/// Marks each figure, bar, line and cell of the slide that differs from the same one on the baseline's slide.
void addBaseline(Slide& slide, const Slide& was);

} // namespace scalewright
