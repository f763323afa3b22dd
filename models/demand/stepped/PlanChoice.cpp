#include "models/demand/stepped/PlanChoice.h"

#include "models/core/QuantityText.h"
#include "models/design/cluster/Faults.h"
#include "models/workload/RankGroups.h"
#include "models/workload/search/BestPlan.h"
#include "models/workload/search/NearestPlan.h"

#include <algorithm>
#include <set>

namespace scalewright {

void PlanOffer::applyTo(Option& option) const {
    option.plan = plan;
    option.ranks = resizesJob ? ranks : option.ranks;
    option.replanning = std::min(option.replanning, Replanning::OtherSizes);
}

std::string PlanTrouble::message() const {
    if (!nearest) {
        return fmt::format("{} No other plan runs either: {}.", reason,
                           fault == PlanFault::Memory ? "use more GPUs" : "change the number of GPUs, or the batch");
    }
    return fmt::format("{} The nearest plan that runs is {}{}.", reason, planText(nearest->plan, nearest->ranks),
                       nearest->resizesJob ? ", on " + counted(nearest->ranks, "GPU") : "");
}

Count ranksAskedFor(const Option& option, const FabricModel& drawn) {
    return option.ranks == 0 ? drawn.gpus() : drawn.nodesFor(option.ranks) * drawn.gpusPerNode;
}

Count ranksWithOwnPlan(const Job& job, const Option& option, const FabricModel& drawn) {
    const Count granule = granuleOf(job, drawn);
    return granule *
           (option.ranks == 0 ? std::max<Count>(1, drawn.gpus() / granule) : divideRoundingUp(option.ranks, granule));
}

Result<PlanSite> siteOf(Count ranks, const Option& option, ClusterSizes& sizes) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    // A grown cluster has no faults, so growing must not stand in for the nodes that are down.
    if (ranks > drawn.gpus() && hasFaults(option.cluster)) {
        return fail("The job needs {}, and {} are working. Use fewer ranks, or repair the faults.",
                    counted(ranks, "GPU"), countText(drawn.gpus()));
    }
    const auto sized = sizes.holding(drawn.nodesFor(ranks));
    if (!sized) {
        return fail("The cluster cannot grow to {}: {}.", counted(ranks, "GPU"), sized.error().message);
    }
    return PlanSite{adjusted(*(*sized)->compiled.fabric, option.whatIf, option.placement), ranks,
                    ranks != ranksAskedFor(option, drawn)};
}

Result<PlanSite> searchSiteOf(const Job& job, const Option& option, ClusterSizes& sizes, const std::stop_token& stop,
                              PlanCache* plans) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    const Count asked = ranksAskedFor(option, drawn);
    std::set<Count, std::greater<>> candidates{asked};
    const Count own = ranksWithOwnPlan(job, option, drawn);
    if (option.replanning != Replanning::EverySize && planFault(job, drawn.gpu, own) == PlanFault::None) {
        candidates.insert(own);
    }
    if (option.ranks == 0 || (candidates.size() == 1 && !anyPlanRuns(job, drawn, asked))) {
        for (Count unit = 2 * drawn.gpusPerNode; unit <= asked; unit *= 2) {
            candidates.insert(asked / unit * unit);
        }
    }

    Result<PlanSite> chosen = siteOf(asked, option, sizes);
    if (!chosen || candidates.size() == 1) {
        return chosen;
    }
    std::optional<PlanPace> fastest;
    for (const Count ranks : candidates) {
        const Result<PlanSite> site = siteOf(ranks, option, sizes);
        if (const auto best = site ? bestPlanIn(plans, job, site->fabric, ranks, stop) : std::nullopt;
            best && (!fastest || best->pace < *fastest)) {
            fastest = best->pace;
            chosen = site;
        }
    }
    return chosen;
}

std::optional<PlanTrouble> troubleAt(const PlanSite& site, const Job& job, const Option& option, ClusterSizes& sizes,
                                     const std::stop_token& stop) {
    const PlanFault fault = planFault(job, site.fabric.gpu, site.ranks);
    if (fault == PlanFault::None) {
        return {};
    }
    PlanTrouble trouble{fault, explainFault(fault, job, site.fabric.gpu, site.ranks)};
    if (site.resizesJob) {
        trouble.reason.insert(trouble.reason.size() - 1,
                              fmt::format(" (the plan rounds the job to {})", counted(site.ranks, "GPU")));
    }
    if (canBeTimed(fault)) {
        timeTraining(job, site.fabric, site.ranks, &trouble.detail.emplace());
    }
    const auto offerAt = [&](const PlanSite& place) {
        if (const auto nearest = nearestPlan(job, place.fabric, place.ranks, stop)) {
            trouble.nearest = {nearest->plan, place.ranks, nearest->step, place.resizesJob};
        }
    };
    if (!site.resizesJob) {
        offerAt(site);
    }
    if (!trouble.nearest) {
        if (const auto other = searchSiteOf(job, option, sizes, stop)) {
            offerAt(*other);
        }
    }
    return trouble;
}

} // namespace scalewright
