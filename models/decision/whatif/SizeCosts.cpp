#include "models/decision/whatif/SizeCosts.h"

#include "models/core/ParallelFor.h"
#include "models/decision/CommonWork.h"
#include "models/decision/sizing/FitSize.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/workload/DailyProfile.h"

namespace scalewright {
namespace {

/// With no basis, the job sets its own.
std::optional<SizeCost> costOnOwnCluster(const Design& design, const Option& option, const Need& need, Count nodes,
                                         const PlanBasis* basis) {
    Result<Option> sized = withNodes(option, design, nodes);
    if (!sized) {
        return std::nullopt;
    }
    sized->ranks = need.gpus;
    const SizedCluster cluster{sized->cluster, compile(sized->cluster, design.catalog)};
    if (!cluster.compiled.fabric) {
        return std::nullopt;
    }
    const EntryNeed alone{.need = need, .byHour = hourlyShares(*findById(design.workloads, option.workload))};
    BillOfMaterials bill;
    const OptionFigures figures = figuresOf(design, *sized, {cluster, cluster}, {alone}, &bill);
    PlanBasis own{workStartOf(design)};
    if (basis == nullptr) {
        addToBasis(own, figures, *sized, design.economics);
    }
    const OptionScore score = scoreOf(figures, *sized, design, basis ? *basis : own);
    const Tco& tco = score.tco;
    return SizeCost{.power = ownsHardware(option.terms.tenure) ? tco.rating : bill.power(),
                    .capital = tco.capital(),
                    .run = score.finish <= horizonOf(design) ? tco.run : Money(),
                    .isInTime = score.held(LimitKind::Deadline).passes() && score.held(LimitKind::Window).passes()};
}

} // namespace

std::vector<std::optional<SizeCost>> costSizes(const Design& design, const Option& option, const WorkResult& result,
                                               const PlanBasis& basis, const std::stop_token& stop) {
    Design alone = withOverrides(design, option);
    alone.demand.clear();
    alone.mainWork.clear();
    Option own = option;
    own.deployments.clear();
    own.leftOut.clear();
    std::erase_if(own.purchases, [](const Purchase& purchase) { return !purchase.isDrawn; });

    const Workload& workload = *findById(design.workloads, option.workload);
    const auto* swept = std::get_if<SweepResult>(&result);
    const std::vector<const Rung*> rungs = ladderOf(result)->withKnee();
    std::vector<std::optional<SizeCost>> costs(rungs.size());
    parallelFor(rungs.size(), {stop}, [&](std::size_t task) {
        // The largest takes as long as all the others, so it starts first.
        const std::size_t index = rungs.size() - 1 - task;
        const Need need = swept ? needOf(workload, swept->sizes[index]) : needOf(workload, *rungs[index]);
        costs[index] = costOnOwnCluster(alone, own, need, targetFabricOf(result)->nodesFor(need.gpus),
                                        design.demand.empty() ? &basis : nullptr);
    });
    return costs;
}

} // namespace scalewright
