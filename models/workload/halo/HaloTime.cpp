#include "models/workload/halo/HaloTime.h"

#include "models/workload/halo/FaceRouter.h"

#include <algorithm>

namespace scalewright {
namespace {

/// The boxes along each axis that one scale-up domain holds. Where it holds a run of blocks, they are those of the rows
/// that the run reaches.
Triple boxesInUnit(const HaloLayout& layout) {
    Triple boxes = layout.blocks[0];
    Count left = divideRoundingUp(layout.unitRanks, volumeOf(boxes));
    for (std::size_t axis = 0; axis < gridAxes; ++axis) {
        const Count row = layout.boxes.counts.at(axis) / boxes.at(axis);
        boxes.at(axis) *= std::min(row, left);
        left = divideRoundingUp(left, row);
    }
    return boxes;
}

/// The time on the scale-up links of the busiest GPU. In a mesh, each neighbour is reached over a link of its own.
Seconds timeInsideUnit(const HaloLayout& layout, const FabricModel& fabric, const Profile& profile,
                       const Correction& correction, Bytes leavingUnit) {
    const BoxGrid& grid = layout.boxes;
    const Triple boxes = boxesInUnit(layout);
    Bytes sum = layout.unitRanks > 1 ? leavingUnit * fabric.forwardedShare / real(layout.unitRanks) : Bytes();
    Bytes toOne;
    for (std::size_t axis = 0; axis < gridAxes; ++axis) {
        const Count length = boxes.at(axis);
        const Count neighbours = neighboursInRow(length, grid.isPeriodic && length == grid.counts.at(axis));
        sum += grid.faces.at(axis) * real(neighbours);
        toOne = std::max(toOne, grid.faces.at(axis) * real(length > 2 ? 1 : neighbours));
    }
    if (sum.value == 0) {
        return {};
    }
    const GpuRates& gpu = fabric.gpu;
    if (gpu.interconnect == Interconnect::Mesh) {
        sum = std::max(sum, toOne * real(gpu.meshPeers));
    }
    return sum / (gpu.scaleUp * scaleUpShare(gpu, profile, correction));
}

void noteLayout(const BoxGrid& boxes, const Derivation& derivation) {
    derivation.note("boxes along x", "of the split among the ranks", real(boxes.counts[0]));
    derivation.note("boxes along y", "of the split among the ranks", real(boxes.counts[1]));
    derivation.note("boxes along z", "of the split among the ranks", real(boxes.counts[2]));
    derivation.note("boxes", "the ranks, or a few less if they factor badly", real(volumeOf(boxes.counts)));
    derivation.note("a rank's faces", "their cells × depth × bytes a cell", boxes.sentByOne());
}

} // namespace

CollectiveTime timeHalo(const HaloLayout& layout, const FabricModel& fabric, const Profile& profile,
                        const Correction& correction, const Derivation& derivation) {
    if (volumeOf(layout.boxes.counts) == 1) {
        return {};
    }
    noteLayout(layout.boxes, derivation);
    const FaceRouter router(layout, fabric);
    const Bytes leaving =
        derivation.note("a node's faces", "that leave the busiest scale-up domain", router.leavingUnit());

    CollectiveTime call{.algorithm = "direct"};
    call.scaleUpBusy = derivation.note("inside a node", "the busiest GPU's faces there / its scale-up rate",
                                       timeInsideUnit(layout, fabric, profile, correction, leaving));
    std::ranges::transform(router.busy(), call.cutBusy.begin(),
                           [&](Seconds busy) { return busy / payloadShare(fabric, correction); });
    if (layout.simulated != nullptr) {
        call.cutBusy = {};
        call.cutBusy.at(layout.simulated->waitsAbove ? 1 : 0) =
            layout.simulated->time / payloadShare(fabric, correction);
    }
    const Seconds between =
        derivation.note("between nodes", "the faces on the busiest link / its rate", std::ranges::max(call.cutBusy));
    call.transfer =
        derivation.note("transfer of one call", "the slower of the two", std::max(call.scaleUpBusy, between));
    if (between > call.scaleUpBusy) {
        // If a tier ties with the NICs, the NICs are named as the bottleneck. A cable between neighbours counts as a
        // NIC.
        const bool waitsAbove = !layout.rings && between > call.cutBusy[0] * (1 + 1e-9);
        call.bottleneck = waitsAbove ? Bottleneck::Uplinks : Bottleneck::Nics;
    }

    const double inNode = correction.scaleUpLatency;
    const Seconds hop =
        leaving.value > 0 ? networkHop(fabric, profile, correction, router.detour()) : profile.scaleUpHop * inNode;
    call.latency = derivation.note("latency of one call", "start-up + one hop to the farthest neighbour",
                                   profile.startUp * inNode + hop);
    return call;
}

} // namespace scalewright
