#pragma once

#include "models/core/RandomStream.h"

#include <span>

namespace scalewright {

/// Deals `flows` among the parts at random, and makes each part the number that it got.
void hashFlows(double flows, std::span<double> parts, RandomStream& random);

} // namespace scalewright
