#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"

namespace scalewright {

/// What a board speaks of as one figure, although many inputs make it up.
enum class ScaledFigure {
    /// A service's load, the number of jobs that recur, and the length of a single run or a batch.
    Work,
    /// The load of every service.
    Traffic,
    /// The length of every job that is given in tokens.
    Tokens,
    /// On demand and for a term, in the catalog and in the options' terms.
    Rent,
    /// In the catalog, in quotes and in purchases.
    HardwarePrices
};

/// The paths of the inputs that together multiply the figure, each once. It fails, with a clause, if the valid design
/// has no such figure, or a part of it cannot be scaled.
Result<std::vector<std::string>> inputsOf(const Design& design, ScaledFigure figure);

/// Whether the input at this path is a rent of GPUs.
bool isRentPath(std::string_view path);

} // namespace scalewright
