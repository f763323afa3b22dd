#pragma once

#include "reports/slides/Slide.h"

namespace scalewright {

/// Marks each figure, bar and line of the slide that differs from the same one on the baseline's slide.
void addBaseline(Slide& slide, const Slide& was);

} // namespace scalewright
