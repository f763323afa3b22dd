#include "models/demand/stepped/RunStepped.h"

#include "models/core/QuantityText.h"
#include "models/workload/RankGroups.h"
#include "models/workload/search/BestPlan.h"

#include <bit>

namespace scalewright {
namespace {

LadderSettings ladderSettingsFor(const RunSite& site, const Option& option, const Job& job, Count target) {
    const FabricModel& drawn = site.drawn();
    const DecisionRules& rules = site.design.rules.decision;
    const Count largest = site.timed == Sizes::WholeLadder ? std::max(target, drawn.gpus()) : 0;
    return {.granule = granuleOf(job, drawn),
            .targetRanks = target,
            .topRanks = largest * rules.ladderReach,
            .kneeSearchRanks = largest * rules.kneeReach,
            .efficiencyTarget = site.design.limits.efficiencyTarget,
            .whatIf = option.whatIf,
            .placement = option.placement,
            .replanning = option.replanning,
            .plans = site.cache.plans.get()};
}

Count targetRanksOf(const RunSite& site, const Option& option, const Job& job, bool searches) {
    const FabricModel& drawn = site.drawn();
    if (searches && option.ranks == 0) {
        return searchSiteOf(job, option, site.sizes, site.stop, site.cache.plans.get())->ranks;
    }
    const Count own = ranksWithOwnPlan(job, option, drawn);
    // A plan that is far too wide is at fault, and no reason to buy a larger cluster.
    const bool isFarTooWide = job.transformer != nullptr && own / 2 >= std::max(option.ranks, drawn.gpus());
    return searches || isFarTooWide ? ranksAskedFor(option, drawn) : own;
}

bool jobRunsOn(Count ranks, const Job& job, const Option& option, const FabricModel& drawn) {
    if (job.transformer == nullptr) {
        return ranks % granuleOf(job, drawn) == 0 && job.workload.memory <= drawn.gpu.memory * real(ranks);
    }
    return searchesPlan(job, option) ? anyPlanRuns(job, drawn, ranks) : runsAsModelled(job, drawn.gpu, ranks);
}

} // namespace

Rung retimedOn(const FabricModel& fabric, const Rung& target, Job job, const Option& option) {
    const auto best = searchesPlan(job, option) ? bestPlan(job, fabric, target.ranks) : std::nullopt;
    job.plan = best ? best->plan : target.plan;
    return timeRung(job, fabric, target.ranks);
}

tl::expected<SteppedResult, SteppedFailure> runStepped(const RunSite& site, const Option& option,
                                                       const Correction& correction) {
    const Job job = jobOf(site.design, option, correction);
    const bool searches = searchesPlan(job, option);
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
    return SteppedResult{std::move(*ladder), std::move(place->fabric)};
}

Result<Rung> judgeTarget(const RunSite& site, const Option& option, const Correction& correction) {
    const Job job = jobOf(site.design, option, correction);
    const Count ranks = targetRanksOf(site, option, job, searchesPlan(job, option));
    return siteOf(ranks, option, site.sizes).and_then([&](const PlanSite& /*place*/) {
        return targetRung(site.sizes, job, ladderSettingsFor(site, option, job, ranks), site.stop);
    });
}

Result<TimedTarget> timeTarget(const RunSite& site, const Option& option, const Correction& correction) {
    Job job = jobOf(site.design, option, correction);
    const Count ranks = targetRanksOf(site, option, job, searchesPlan(job, option));
    Result<PlanSite> place = siteOf(ranks, option, site.sizes);
    if (!place) {
        return passOn(place);
    }
    const GpuRates& gpu = place->fabric.gpu;
    if (searchesPlan(job, option)) {
        const auto best = bestPlanIn(site.cache.plans.get(), job, place->fabric, ranks, site.stop);
        if (!best) {
            return fail("No plan runs on {}. Give each job another number.", counted(ranks, "GPU"));
        }
        job.plan = best->plan;
    } else if (const PlanFault fault = job.transformer ? planFault(job, gpu, ranks) : PlanFault::None;
               fault != PlanFault::None) {
        return fail("{}", explainFault(fault, job, gpu, ranks));
    } else if (job.transformer == nullptr && job.workload.memory > gpu.memory * real(ranks)) {
        return fail("Its {} do not fit {}.", text(job.workload.memory), counted(ranks, "GPU"));
    }
    return TimedTarget{timeRung(job, place->fabric, ranks), std::move(place->fabric)};
}

Count fewestRanksThatRun(const RunSite& site, const Option& option, const Correction& correction) {
    const Job job = jobOf(site.design, option, correction);
    const FabricModel& drawn = site.drawn();
    Count ranks = searchesPlan(job, option) ? drawn.gpusPerNode : granuleOf(job, drawn);
    while (ranks < drawn.gpus() && !jobRunsOn(ranks, job, option, drawn)) {
        ranks *= 2;
    }
    return std::min(ranks, drawn.gpus());
}

Count mostRanksThatRun(const RunSite& site, const Option& option, const Correction& correction) {
    const Job job = jobOf(site.design, option, correction);
    const FabricModel& drawn = site.drawn();
    const auto nodes = static_cast<Count>(std::bit_floor(static_cast<std::size_t>(drawn.nodes)));
    for (Count ranks = nodes * drawn.gpusPerNode; searchesPlan(job, option) && ranks >= drawn.gpusPerNode; ranks /= 2) {
        if (anyPlanRuns(job, drawn, ranks)) {
            return 2 * ranks > drawn.gpus() || anyPlanRuns(job, drawn, drawn.gpus()) ? 0 : ranks;
        }
    }
    return 0;
}

} // namespace scalewright
