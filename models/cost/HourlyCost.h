#pragma once

#include "models/design/Design.h"

namespace scalewright {

/// The cost of owning a cluster, for each hour that one of its GPUs runs jobs.
struct GpuHourCost {
    Money capital;
    Money energy;

    Money total() const { return capital + energy; }
};

/// What the hardware and its cooling draw in electricity over `time`.
Money energyCost(Watts rating, Seconds time, const Economics& economics);

/// Spreads the capital and the energy of the whole service life over the hours in use. It does not discount.
GpuHourCost gpuHourCost(Money capital, Watts rating, Count gpus, const Economics& economics);

} // namespace scalewright
