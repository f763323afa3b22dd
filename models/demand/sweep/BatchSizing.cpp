#include "models/demand/sweep/BatchSizing.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace scalewright {
namespace {

/// Sizes are tried up to this many times the largest that was measured. Past it, a forecast says little.
constexpr Count farthestForecast = 8;

/// So that a large sweep is not tried node by node.
constexpr Count mostSizesTried = 512;

} // namespace

Result<MeasuredBatch> MeasuredBatch::of(const Workload& workload, const Study& study, const Profile& profile,
                                        Count gpusPerNode) {
    const auto timesIt = [&](const SharedResult& each) {
        return each->label.fileId == workload.sweep && each->fit && !each->label.isLeftOut;
    };
    const auto found = std::ranges::find_if(study.results, timesIt);
    if (found == study.results.end()) {
        return fail(
            "The file that times the workload gives no sweep. Map its columns under Evidence, or choose another.");
    }
    if (const auto sweeps = std::ranges::count_if(study.results, timesIt); sweeps > 1) {
        return fail("The file that times the workload holds {} sweeps. Leave out all but one under Evidence.", sweeps);
    }

    ScalingSweep runs = (*found)->source->sweeps[(*found)->index];
    if (runs.isWeak || runs.isOfOneStep == true) {
        return fail("The sweep that times the workload must be of whole runs of the same work, and it is {}.",
                    runs.isWeak ? "weak" : "of single steps");
    }
    if ((*found)->health() == Health::Invalid) {
        return fail("The sweep that times the workload is invalid. See its findings under Evidence.");
    }
    for (SweepPoint& point : runs.points) {
        point.size *= runs.countsNodes ? gpusPerNode : 1;
        if (point.size > maxGpus) {
            return fail("The sweep that times the workload has more GPUs than can be evaluated.");
        }
    }
    ScalingSweep slowest;
    for (const SweepSize& size : sizesOf(runs)) {
        slowest.points.push_back({size.size, size.slowest});
    }
    return MeasuredBatch({runs, profile.calibration}, {slowest, profile.calibration},
                         study.calibrationKey[found - study.results.begin()]);
}

std::vector<Count> MeasuredBatch::measuredSizes() const {
    std::vector<Count> sizes;
    std::ranges::transform(m_typical.sizes(), std::back_inserter(sizes), &SweepSize::size);
    return sizes;
}

Rung MeasuredBatch::rungAt(Count gpus) const {
    const SweepForecast typical = m_typical.at(real(gpus));
    const SweepSize& first = m_typical.sizes().front();
    const auto measured = std::ranges::find(m_typical.sizes(), gpus, &SweepSize::size);
    Rung rung{.ranks = gpus, .steps = 1, .isMeasured = measured != m_typical.sizes().end()};
    rung.slowest = rung.isMeasured ? measured->slowest : std::max(m_slowest.at(real(gpus)).high, typical.high);
    rung.range = {(rung.isMeasured ? measured->fastest : typical.low) / typical.time,
                  (rung.isMeasured ? rung.slowest : typical.high) / typical.time};
    rung.efficiency = first.median * real(first.size) / (typical.time * real(gpus));

    const auto [a, b, c] = m_typical.coefficients();
    const Seconds divided = a / real(gpus);
    const double computeShare = divided.value > 0 ? divided / (divided + b + c * std::log2(real(gpus))) : 0;
    rung.step.ranks = gpus;
    rung.step.terms[Term::Compute] = typical.time * computeShare;
    rung.step.terms[Term::Serial] = typical.time * (1 - computeShare);
    rung.bottleneck = computeShare > 0.95 ? Constraint::Compute : Constraint::Serial;
    rung.run.wallTime = rung.run.parts[RunPart::Useful] = typical.time;
    return rung;
}

Ladder MeasuredBatch::ladderTo(Count target, Count drawn, Count gpusPerNode, double efficiencyTarget) const {
    const std::vector<Count> measured = measuredSizes();
    std::set<Count> sizes(measured.begin(), measured.end());
    sizes.insert({target, 2 * target});
    for (Count gpus = 2 * measured.back(); gpus <= std::max(4 * measured.back(), 2 * target); gpus *= 2) {
        sizes.insert(gpus);
    }
    const auto holds = [&](Count gpus) { return rungAt(gpus).efficiency >= efficiencyTarget; };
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
    Ladder ladder{.drawnRanks = drawn, .efficiencyTarget = efficiencyTarget, .kneeRanks = *sizes.begin()};
    for (const Count gpus : sizes) {
        Rung& rung = ladder.rungs.emplace_back(rungAt(gpus));
        rung.isGrown = gpus > drawn;
        ladder.kneeRanks = rung.efficiency >= efficiencyTarget ? gpus : ladder.kneeRanks;
        ladder.target = gpus == target ? rung : ladder.target;
    }
    ladder.kneeIsLowerBound = ladder.kneeRanks == ladder.rungs.back().ranks;

    const Derivation derivation = Derivation(ladder.derivation).about("The sweep");
    const auto [a, b, c] = m_typical.coefficients();
    derivation.note("a", "of the fit a / n + b + c log2 n to the medians", a);
    derivation.note("b", "of the same", b);
    derivation.note("c", "of the same", c);
    const bool isMeasured = ladder.target.isMeasured;
    derivation.note("run",
                    isMeasured ? "the median of the measured runs" : "the fit, through the nearest measured medians",
                    ladder.target.run.wallTime);
    derivation.note("slowest run",
                    isMeasured ? "as measured" : "the slow end of the 80% range of the same fit to the slowest runs",
                    ladder.target.slowest);
    return ladder;
}

BatchSizing sizeBatch(const MeasuredBatch& batch, const Limits& limits, const Workload& workload, Count ranks,
                      Count gpusPerNode) {
    BatchSizing sizing{limits.window * (1 - limits.reserve)};
    const auto fits = [&](Count gpus) { return batch.rungAt(gpus).slowest <= sizing.allowed; };
    const std::vector<Count> measured = batch.measuredSizes();
    if (const auto safe = std::ranges::find_if(measured, fits); safe != measured.end()) {
        sizing.smallestMeasured = *safe;
    }
    const Count end = sizing.smallestMeasured.value_or(farthestForecast * measured.back() + 1);
    const Count stride = gpusPerNode * divideRoundingUp(end, gpusPerNode * mostSizesTried);
    for (Count gpus = divideRoundingUp(measured.front(), stride) * stride; gpus < end && !sizing.smallestIfConfirmed;
         gpus += stride) {
        sizing.smallestIfConfirmed = fits(gpus) ? std::optional(gpus) : std::nullopt;
    }
    std::set<Count> sizes(measured.begin(), measured.end());
    sizes.insert({ranks, sizing.smallestIfConfirmed.value_or(ranks)});
    for (const Count gpus : sizes) {
        sizing.sizes.push_back(batch.rungAt(gpus));
    }

    const Seconds slowest = batch.rungAt(ranks).slowest;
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

} // namespace scalewright
