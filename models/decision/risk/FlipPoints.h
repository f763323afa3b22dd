#pragma once

#include "models/decision/risk/Risk.h"
#include "models/decision/risk/Scenario.h"

namespace scalewright {

/// Moves one input at a time: each that has a range, and the main prices, limits and lead times even if they have none.
/// An input that changes the job's time stays within its range. Any other moves by up to the factor that the design's
/// rules give, or over its range if that is wider. The nearest plausible way for each rival to win comes first. Where
/// the error is in how fast a history's jobs are on a rival's GPU, the input's label names that GPU.
std::vector<FlipPoint> findFlipPoints(Scenario& scenario, std::span<const MovableInput> ranged,
                                      const std::stop_token& stop = {});

} // namespace scalewright
