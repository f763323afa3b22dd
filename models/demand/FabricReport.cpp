#include "models/demand/FabricReport.h"

#include "models/workload/RankGroups.h"
#include "models/workload/training/PlanRules.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace scalewright {
namespace {

/// `jobRanks` is zero if no job loads the links.
FabricReport reportUnderJob(const Job& job, const Option& option, const ClusterSizes& sizes, Count jobRanks) {
    const FabricModel fabric = adjusted(*sizes.drawn().compiled.fabric, option.whatIf, option.placement);
    FabricReport report{fabric.gpus(), sizes.metrics()};
    if (const RankGroup all{fabric.gpus(), fabric.gpus()}; all.size > 1) {
        report.allReduce = ceilingBusbw(fabric, job.profile, job.correction, Collective::AllReduce, all);
        report.allToAll = ceilingBusbw(fabric, job.profile, job.correction, Collective::AllToAll, all);
    }
    const Count granule = granuleOf(job, fabric);
    const Count ranks = std::min(jobRanks, fabric.gpus()) / granule * granule;
    if (ranks > 0 && (job.transformer == nullptr || canBeTimed(divisionFault(job, fabric.gpu, ranks)))) {
        report.loads = loadLinks(job, fabric, ranks);
    }
    return report;
}

} // namespace

FabricReport reportOnFabric(const Job& job, const Option& option, const ClusterSizes& sizes, const WorkResult& result) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    const auto* stepped = std::get_if<SteppedResult>(&result);
    if (stepped == nullptr || job.transformer == nullptr) {
        return reportUnderJob(job, option, sizes, stepped ? ranksWithOwnPlan(job, option, drawn) : 0);
    }
    const Rung* held = &stepped->target();
    for (const Rung& rung : stepped->ladder.rungs) {
        held = rung.ranks <= std::min(stepped->target().ranks, drawn.gpus()) ? &rung : held;
    }
    return reportUnderJob(jobOn(*held, job), option, sizes, held->ranks);
}

std::vector<SCurve> chosenCurves(const CurveChoice& choice, const Job& job, const Option& option, ClusterSizes& sizes,
                                 Count jobRanks) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    const Count granule = choice.among < Among::TensorAxis ? drawn.gpusPerNode : granuleOf(job, drawn);
    const Count largest = choice.ranks > 0 ? choice.ranks : jobRanks;
    const bool isPartOfNode = largest < granule && choice.among < Among::TensorAxis;
    std::set<Count, std::greater<>> jobs{isPartOfNode ? largest : divideRoundingUp(largest, granule) * granule};
    if (choice.overlay == Overlay::Sizes && largest > granule) {
        // Four sizes, evenly apart in doublings.
        const double doublings = std::log2(real(largest) / real(granule));
        for (const double share : {0.0, 1.0 / 3, 2.0 / 3}) {
            jobs.insert(granule << static_cast<int>(doublings * share + 1e-9));
        }
    }

    std::vector<SCurve> curves;
    for (const Count ranks : jobs) {
        if (const auto sized = sizes.holding(drawn.nodesFor(ranks))) {
            const FabricModel fabric = adjusted(*(*sized)->compiled.fabric, option.whatIf, option.placement);
            if (const RankGroup group = groupAmong(choice.among, job.plan, fabric, ranks);
                group.size > 1 && (curves.empty() || curves.back().ranks != group.size)) {
                curves.push_back(modelSCurve(fabric, job.profile, job.correction, choice.collective, group));
            }
        }
    }
    return curves;
}

} // namespace scalewright
