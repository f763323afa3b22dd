#pragma once

#include "models/core/ParallelFor.h"
#include "models/decision/risk/Risk.h"
#include "models/decision/risk/Scenario.h"

namespace scalewright {

/// Samples each input from a triangular distribution over its range, with the peak at its value, and each option's
/// model error from its 80% range. The seed is fixed. The result is parallel to the options, and must be discarded if
/// the work was stopped.
std::vector<SampledOutcome> sampleOutcomes(Scenario& scenario, std::span<const MovableInput> inputs, Count simulations,
                                           const Workers& workers = {});

} // namespace scalewright
