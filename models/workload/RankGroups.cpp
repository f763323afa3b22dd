#include "models/workload/RankGroups.h"

#include <algorithm>
#include <numeric>

namespace scalewright {
namespace {

RankGroup groupAlong(ParallelAxis axis, const Workload& workload, const Placement& placement, Count ranks) {
    // In the order of ParallelAxis.
    const std::array sizes{workload.tensorRanks,
                           std::max<Count>(1, ranks / (workload.tensorRanks * workload.pipelineRanks)),
                           workload.pipelineRanks};
    const auto placeOf = [&](std::size_t each) {
        return std::pair{std::ranges::find(placement.axisOrder, static_cast<ParallelAxis>(each)) -
                             placement.axisOrder.begin(),
                         each};
    };
    const auto own = static_cast<std::size_t>(axis);
    RankGroup group{ranks, sizes.at(own), 1};
    for (std::size_t other = 0; other < sizes.size(); ++other) {
        group.stride *= placeOf(other) < placeOf(own) ? sizes.at(other) : 1;
    }
    return group;
}

} // namespace

RankGroup groupAmong(Among among, const Workload& workload, const FabricModel& fabric, Count ranks) {
    const Count perNode = std::min(ranks, fabric.gpusPerNode);
    switch (among) {
    case Among::EachNode:
        return {ranks, perNode, 1};
    case Among::EachRail:
        return {ranks, fabric.nodesFor(ranks), perNode};
    case Among::TensorAxis:
        return groupAlong(ParallelAxis::Tensor, workload, fabric.placement, ranks);
    case Among::DataAxis:
        return groupAlong(ParallelAxis::Data, workload, fabric.placement, ranks);
    case Among::PipelineAxis:
        return groupAlong(ParallelAxis::Pipeline, workload, fabric.placement, ranks);
    case Among::AllRanks:
        break;
    }
    return {ranks, ranks, 1};
}

Count granuleOf(const Workload& workload, const FabricModel& fabric) {
    return std::lcm(fabric.gpusPerNode, workload.tensorRanks * workload.pipelineRanks);
}

} // namespace scalewright
