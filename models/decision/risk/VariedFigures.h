#pragma once

#include "models/cost/OptionFigures.h"

namespace scalewright {

/// An option's figures after inputs, or the model's error, have moved.
struct VariedFigures : OptionFigures {
    /// Whether the option can run. One that a move has broken keeps its last need, so that a tornado chart and an
    /// interpolation still have figures for it.
    bool runs = false;
};

/// The figures if the GPUs are held so many times as long for the same work. Requires a need.
VariedFigures stretchedBy(VariedFigures figures, double factor);

/// The figures if each step takes so many times as long. Figures without a need are left as they are.
VariedFigures slowedBy(VariedFigures figures, double factor);

/// The figures if the model is off by so many standard deviations. Its error is a two-piece log-normal whose 10th and
/// 90th percentiles are the ends of the need's range. Requires a need.
VariedFigures withModelError(const VariedFigures& figures, double deviations);

} // namespace scalewright
