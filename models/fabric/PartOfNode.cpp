#include "models/fabric/PartOfNode.h"

#include <algorithm>

namespace scalewright {

DomainRun egressOfPart(const FabricModel& fabric, DomainRun node, Count gpus) {
    // This many GPUs are enough to use every link.
    const Count enough = std::max<Count>(1, std::min({fabric.nicsPerNode, node.links, fabric.gpusPerNode}));
    const Count used = std::min(gpus, enough);
    node.egress = std::min(node.egress * real(used) / real(enough), fabric.gpu.toNics * real(gpus));
    node.links = divideRoundingUp(node.links * used, enough);
    return node;
}

FabricModel partlyUsed(FabricModel fabric, Count gpus) {
    if (gpus >= fabric.gpusPerNode) {
        return fabric;
    }
    if (!fabric.cuts.empty()) {
        for (DomainRun& node : fabric.cuts.front().runs) {
            node = egressOfPart(fabric, node, gpus);
        }
    }
    fabric.gpusPerNode = gpus;
    return fabric;
}

} // namespace scalewright
