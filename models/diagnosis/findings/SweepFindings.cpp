#include "models/diagnosis/findings/SweepFindings.h"

#include "models/calibration/sweeps/ImpossibleSweep.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"

#include <cmath>

namespace scalewright {
namespace {

constexpr std::size_t mostSizesScored = 16;

/// For each size after the first, the share of its efficiency that the sweep loses in a doubling on the way there.
std::vector<double> lossesOf(std::span<const SweepSize> sizes) {
    std::vector<double> losses;
    for (std::size_t index = 1; index < sizes.size(); ++index) {
        const double doublings = std::max(1.0, std::log2(real(sizes[index].size) / real(sizes[index - 1].size)));
        losses.push_back(1 - std::pow(sizes[index].efficiency / sizes[index - 1].efficiency, 1 / doublings));
    }
    return losses;
}

/// Any sweep loses more with each doubling. So away from a boundary, a stair must stand out from both sides.
std::optional<Finding> findStep(const ScalingSweep& sweep, std::span<const SweepSize> sizes, std::size_t from,
                                std::span<const double> losses, std::span<const SweepBoundary> boundaries,
                                const ReviewRules& rules) {
    const auto crossed = std::ranges::find_if(boundaries, [&](const SweepBoundary& boundary) {
        return real(sizes[from].size) <= boundary.size && boundary.size < real(sizes[from + 1].size);
    });
    const auto standsOutFrom = [&](std::size_t other) {
        return other < losses.size() && losses[from] > std::max(0.0, losses[other]) + rules.efficiencyStep;
    };
    const bool isAtBoundary = crossed != boundaries.end();
    const bool standsOut = isAtBoundary ? standsOutFrom(from > 0 ? from - 1 : 1)
                                        : from > 0 && standsOutFrom(from - 1) && standsOutFrom(from + 1);
    if (!standsOut) {
        return std::nullopt;
    }
    const std::string fall = fmt::format("Efficiency falls from {} on {} to {} on {}",
                                         percentText(sizes[from].efficiency), sweepSizeText(sweep, sizes[from].size),
                                         percentText(sizes[from + 1].efficiency), countText(sizes[from + 1].size));
    if (isAtBoundary && crossed->isOfNode) {
        return Finding{FindingKind::Bend, fall + ", where the job leaves one node. That points to the NICs.",
                       "Run the job's collective alone on one node and on two."};
    }
    return Finding{FindingKind::Stair,
                   fall + (isAtBoundary ? ", where the job first crosses a tier of switches."
                                        : ", more than on either side: perhaps a tier of switches."),
                   "Run that size again with the ranks reordered; a gain points to oversubscription."};
}

void addFirstOfKind(std::vector<Finding>& findings, Finding finding) {
    if (std::ranges::count(findings, finding.kind, &Finding::kind) == 0) {
        findings.push_back(std::move(finding));
    }
}

} // namespace

std::string sweepSizeText(const ScalingSweep& sweep, Count size) {
    return counted(size, sweep.countsNodes ? "node" : "GPU");
}

std::vector<Finding> sweepFindings(const ScalingSweep& sweep, std::span<const SweepBoundary> boundaries,
                                   const ReviewRules& rules) {
    const std::vector<SweepSize> sizes = sizesOf(sweep);
    if (const auto cause = whyImpossible(sizes)) {
        return {{FindingKind::Impossible,
                 fmt::format("{}. One of the runs stopped early, or did other work.", capitalised(*cause)),
                 "Check how each run ended, and add a column with its status or take out its row."}};
    }
    const std::vector<double> losses = lossesOf(sizes);
    std::vector<Finding> findings;
    for (std::size_t from = 0; from < losses.size(); ++from) {
        const SweepSize& before = sizes[from];
        const SweepSize& after = sizes[from + 1];
        if (after.speedup < before.speedup) {
            addFirstOfKind(
                findings,
                {FindingKind::Slowdown,
                 fmt::format("It gets less done on {} than on {}: a speedup of {:.3g} against {:.3g}.",
                             sweepSizeText(sweep, after.size), countText(before.size), after.speedup, before.speedup),
                 "Trace both sizes, and time a zero-byte collective on each."});
        } else if (after.efficiency > before.efficiency * (1 + rules.likePartsBand)) {
            addFirstOfKind(
                findings,
                {FindingKind::Superlinear,
                 fmt::format("Efficiency rises from {} on {} to {} on {}, as when the data begins to fit a cache.",
                             percentText(before.efficiency), sweepSizeText(sweep, before.size),
                             percentText(after.efficiency), countText(after.size)),
                 "Check that the smaller size was not short of memory, and that both did the same work."});
        }
        if (auto step = findStep(sweep, sizes, from, losses, boundaries, rules)) {
            findings.push_back(std::move(*step));
        }
    }
    const SweepSize& widest =
        *std::ranges::max_element(sizes, {}, [](const SweepSize& each) { return each.slowest / each.median; });
    if (widest.slowest > widest.median * (1 + rules.repeatSpread)) {
        findings.push_back(
            {FindingKind::Spread,
             fmt::format("On {}, the slowest of {} takes {}, which is {} over their median. A deadline must count it.",
                         sweepSizeText(sweep, widest.size), counted(widest.repeats, "repeat"), text(widest.slowest),
                         percentText(widest.slowest / widest.median - 1)),
             "Repeat that size, noting each run's nodes and what else ran beside it."});
    }
    return findings;
}

void describeSweep(StoredResult& result, const ReviewRules& rules, const CalibrationConstants& constants) {
    const ScalingSweep& sweep = result.source->sweeps[result.index];
    const std::span<const SweepSize> sizes = result.fit.emplace(sweep, constants).sizes();
    result.title = fmt::format("{}, {} scaling", sweep.name, sweep.isWeak ? "weak" : "strong");
    result.add(kpi::efficiency, sizes.back().efficiency,
               fmt::format("on {} against {}", sweepSizeText(sweep, sizes.back().size), countText(sizes.front().size)));
    for (const SweepSize& each : sizes.last(std::min(sizes.size(), mostSizesScored))) {
        result.add(kpi::sweepTime, each.median.value, "on " + sweepSizeText(sweep, each.size));
    }
    const std::vector<SweepBoundary> oneNode(sweep.countsNodes ? 1 : 0, {1, true});
    result.findings = sweepFindings(sweep, oneNode, rules);
    result.isHeldToStandard = sizes.size() >= 3;
}

} // namespace scalewright
