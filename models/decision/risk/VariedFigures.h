#pragma once

#include "models/cost/OptionFigures.h"

namespace scalewright {

/// An option's figures after inputs, or the model's error, have moved.
struct VariedFigures : OptionFigures {
    /// Whether the option can run. One that a move has broken keeps its last needs, so that a tornado chart and an
    /// interpolation still have figures for it.
    bool runs = false;
};

/// Holds the GPUs so many times as long for the same work.
void stretchBy(Need& need, double factor);

/// Makes each step take so many times as long.
void slowBy(Need& need, double factor);

/// The figures if each step of every entry takes so many times as long.
VariedFigures slowedBy(VariedFigures figures, double factor);

/// The figures with every entry at the slow end of its range, or at the fast end.
VariedFigures atRangeEnd(VariedFigures figures, bool isSlow);

/// The figures if the model is off by so many standard deviations, the same for every entry. Its error is a two-piece
/// log-normal whose 10th and 90th percentiles are the ends of the entry's range.
VariedFigures withModelError(VariedFigures figures, double deviations);

} // namespace scalewright
