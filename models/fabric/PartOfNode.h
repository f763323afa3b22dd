#pragma once

#include "models/fabric/FabricModel.h"

namespace scalewright {

/// The egress of a node in the first cut if only `gpus` of its GPUs send. Each GPU has a whole NIC while there are
/// enough, or an even share where NICs outnumber GPUs, and none sends more than its PCIe link carries.
DomainRun egressOfPart(const FabricModel& fabric, DomainRun node, Count gpus);

/// The fabric as seen by a job that uses `gpus` GPUs of each node and leaves the others idle.
FabricModel partlyUsed(FabricModel fabric, Count gpus);

} // namespace scalewright
