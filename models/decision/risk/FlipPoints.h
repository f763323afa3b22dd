#pragma once

#include "models/decision/risk/Risk.h"
#include "models/decision/risk/Scenario.h"

namespace scalewright {

/// Moves one input at a time: each that has a range, and the main prices, limits and lead times even if they have none.
/// An input that changes the job's time stays within its range. Any other moves by up to the factor that the design's
/// rules give, or over its range if that is wider.
std::vector<FlipPoint> findFlipPoints(Scenario& scenario, std::span<const MovableInput> ranged,
                                      const std::stop_token& stop = {});

} // namespace scalewright
