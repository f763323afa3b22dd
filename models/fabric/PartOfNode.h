#pragma once

#include "models/fabric/FabricModel.h"

namespace scalewright {

/// What leaves a node of the first cut if only `gpus` of its GPUs send. Each has a whole NIC while there are enough, or
/// its even share where NICs outnumber GPUs, and none sends more than its PCIe link carries.
DomainRun egressOfPart(const FabricModel& fabric, DomainRun node, Count gpus);

/// The fabric as a job sees it that uses `gpus` GPUs of each node and leaves the others idle.
FabricModel partlyUsed(FabricModel fabric, Count gpus);

} // namespace scalewright
