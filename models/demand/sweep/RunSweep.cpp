#include "models/demand/sweep/RunSweep.h"

#include "models/core/Ids.h"
#include "models/demand/stepped/PlanChoice.h"
#include "models/demand/sweep/MeasuredBatch.h"

#include <cmath>
#include <ranges>
#include <set>

namespace scalewright {
namespace {

/// So that a large sweep is not tried node by node.
constexpr Count mostSizesTried = 512;

Result<ScalingSweep> inGpus(ScalingSweep runs, Count gpusPerNode) {
    for (SweepPoint& point : runs.points) {
        point.size *= runs.countsNodes ? gpusPerNode : 1;
        if (point.size > maxGpus) {
            return fail("The workload's measured run times are for more GPUs than can be evaluated.");
        }
    }
    return runs;
}

std::set<Count> sweptLadderSizes(const MeasuredBatch& batch, Count target, Count gpusPerNode, double efficiencyTarget) {
    const std::vector<Count> measured = batch.measuredSizes();
    std::set<Count> sizes(measured.begin(), measured.end());
    sizes.insert({target, 2 * target});
    for (Count gpus = 2 * measured.back(); gpus <= std::max(4 * measured.back(), 2 * target); gpus *= 2) {
        sizes.insert(gpus);
    }
    const auto holds = [&](Count gpus) { return batch.at(gpus).efficiency >= efficiencyTarget; };
    if (const auto last = std::ranges::find_if(sizes | std::views::reverse, holds);
        last != sizes.rbegin() && last != sizes.rend()) {
        Count knee = *last;
        for (Count stride = *std::prev(last) / gpusPerNode; stride > 0; stride /= 2) {
            for (const Count step = stride * gpusPerNode; knee + step < *std::prev(last) && holds(knee + step);) {
                knee += step;
            }
        }
        sizes.insert(knee);
    }
    return sizes;
}

Ladder sweptLadder(const MeasuredBatch& batch, const SweepResult& result, Count drawn, const Design& design) {
    const double efficiencyTarget = design.limits.efficiencyTarget;
    Ladder ladder{
        .baselineRanks = batch.measuredSizes().front(), .drawnRanks = drawn, .efficiencyTarget = efficiencyTarget};
    for (const SweptSize& size : result.sizes) {
        Rung& rung = ladder.rungs.emplace_back(batch.rungOf(size, design.rules.decision));
        rung.isGrown = size.gpus > drawn;
        ladder.knee = size.efficiency >= efficiencyTarget ? rung : ladder.knee;
        if (size.isMeasured) {
            ladder.measured.push_back({size.gpus, size.efficiency});
        }
        ladder.target = size.gpus == result.target.gpus ? rung : ladder.target;
    }
    ladder.kneeIsLowerBound = ladder.kneeRanks() == ladder.rungs.back().ranks;
    ladder.derivation = batch.derivationOf(result.target);
    return ladder;
}

/// Requires a design with a window.
BatchSizing sizeBatch(const MeasuredBatch& batch, const Design& design, const Workload& workload, Count ranks,
                      Count gpusPerNode) {
    const Limits& limits = design.limits;
    BatchSizing sizing{limits.window * (1 - limits.reserve)};
    const auto fits = [&](Count gpus) { return batch.at(gpus).slowest <= sizing.allowed; };
    const std::vector<Count> measured = batch.measuredSizes();
    if (const auto safe = std::ranges::find_if(measured, fits); safe != measured.end()) {
        sizing.smallestMeasured = *safe;
    }
    const Count end = sizing.smallestMeasured.value_or(design.rules.decision.farthestForecast * measured.back() + 1);
    const Count stride = gpusPerNode * divideRoundingUp(end, gpusPerNode * mostSizesTried);
    for (Count gpus = divideRoundingUp(measured.front(), stride) * stride; gpus < end && !sizing.smallestIfConfirmed;
         gpus += stride) {
        sizing.smallestIfConfirmed = fits(gpus) ? std::optional(gpus) : std::nullopt;
    }
    std::set<Count> sizes(measured.begin(), measured.end());
    sizes.insert({ranks, sizing.smallestIfConfirmed.value_or(ranks)});
    for (const Count gpus : sizes) {
        sizing.sizes.push_back(batch.at(gpus));
    }

    const Seconds slowest = batch.at(ranks).slowest;
    const auto lasts = [&](Seconds limit) {
        return workload.growth > 0 && slowest < limit
                   ? std::optional(year * std::log(limit / slowest) / std::log1p(workload.growth))
                   : std::nullopt;
    };
    sizing.largestJob = sizing.allowed / slowest;
    sizing.marginLasts = lasts(sizing.allowed);
    sizing.windowLasts = lasts(limits.window);
    return sizing;
}

} // namespace

Result<SweepResult> runSweep(const RunSite& site, const Option& option, const Result<MeasuredSweep>& sweep) {
    const FabricModel& drawn = site.drawn();
    const Limits& limits = site.design.limits;
    const Count ranks = ranksAskedFor(option, drawn);
    Result<PlanSite> place = siteOf(ranks, option, site.sizes);
    if (!place) {
        return passOn(place);
    }
    const auto runs =
        sweep.and_then([&](const MeasuredSweep& measured) { return inGpus(measured.runs, drawn.gpusPerNode); });
    if (!runs) {
        return passOn(runs);
    }
    const MeasuredBatch batch(*runs, site.design.profile.calibration);
    SweepResult result{.target = batch.at(ranks),
                       .fabric = std::move(place->fabric),
                       .repeats = batch.repeats(),
                       .isOfOtherParts = sweep->isOfOtherParts};
    for (const Count gpus : sweptLadderSizes(batch, ranks, drawn.gpusPerNode, limits.efficiencyTarget)) {
        result.sizes.push_back(batch.at(gpus));
    }
    result.ladder = sweptLadder(batch, result, drawn.gpus(), site.design);
    if (limits.window.value > 0) {
        result.sizing =
            sizeBatch(batch, site.design, *findById(site.design.workloads, option.workload), ranks, drawn.gpusPerNode);
    }
    return result;
}

} // namespace scalewright
