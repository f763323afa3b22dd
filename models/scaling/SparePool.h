#pragma once

#include "models/scaling/Goodput.h"

namespace scalewright {

/// The mean number of nodes that would be under repair if the job never had to wait for one.
double repairLoad(const RunSetup& setup);

/// The time that the job waits for a node, divided by all its other time. A waiting job suffers no failure, so the pool
/// is Erlang's loss system with one server more than there are spares, whatever the distribution of repair times.
double spareWaitRatio(Count spareNodes, double load);

/// The fewest spares with which the job waits for a node at most the share `tolerableWait` of its wall time.
Count enoughSpares(double load, double tolerableWait);

} // namespace scalewright
