#include "models/demand/stepped/RunStepped.h"

#include "models/workload/RankGroups.h"
#include "models/workload/search/BestPlan.h"

namespace scalewright {
namespace {

LadderSettings ladderSettingsFor(const RunSite& site, const Option& option, const Job& job, Count target) {
    const FabricModel& drawn = site.drawn();
    const DecisionRules& rules = site.design.rules.decision;
    return {.granule = granuleOf(job, drawn),
            .targetRanks = target,
            .topRanks = std::max(target, drawn.gpus()) * rules.ladderReach,
            .kneeSearchRanks = std::max(target, drawn.gpus()) * rules.kneeReach,
            .efficiencyTarget = site.design.limits.efficiencyTarget,
            .whatIf = option.whatIf,
            .placement = option.placement,
            .replanning = option.replanning};
}

Count targetRanksOf(const RunSite& site, const Option& option, const Job& job, bool searches) {
    const FabricModel& drawn = site.drawn();
    if (searches && option.ranks == 0) {
        return searchSiteOf(job, option, site.sizes, site.stop)->ranks;
    }
    const Count own = ranksWithOwnPlan(job, option, drawn);
    // A plan that is far too wide is at fault, and no reason to buy a larger cluster.
    const bool isFarTooWide = job.transformer != nullptr && own / 2 >= std::max(option.ranks, drawn.gpus());
    return searches || isFarTooWide ? ranksAskedFor(option, drawn) : own;
}

} // namespace

tl::expected<SteppedResult, SteppedFailure> runStepped(const RunSite& site, const Option& option,
                                                       const Correction& correction) {
    const Job job = jobOf(site.design, option, correction);
    const bool searches = job.transformer != nullptr && option.replanning == Replanning::EverySize;
    const Count ranks = targetRanksOf(site, option, job, searches);
    Result<PlanSite> place = siteOf(ranks, option, site.sizes);
    if (!place) {
        return tl::unexpected(SteppedFailure{place.error()});
    }
    if (job.transformer != nullptr && !(searches && anyPlanRuns(job, site.drawn(), ranks))) {
        if (const auto trouble = troubleAt(*place, job, option, site.sizes, site.stop)) {
            return tl::unexpected(SteppedFailure{{trouble->message()}, trouble});
        }
    }
    Result<Ladder> ladder = buildLadder(site.sizes, job, ladderSettingsFor(site, option, job, ranks), site.stop);
    if (!ladder) {
        return tl::unexpected(SteppedFailure{ladder.error()});
    }
    const SimulatedRuns simulated = simulateFailures(ladder->target.run.setup);
    return SteppedResult{std::move(*ladder), std::move(place->fabric), simulated};
}

} // namespace scalewright
