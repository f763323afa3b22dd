#include "models/diagnosis/findings/SweepFindings.h"

#include "models/calibration/sweeps/ImpossibleSweep.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/FindingFacts.h"

#include <cmath>

namespace scalewright {
namespace {

constexpr std::size_t mostSizesScored = 16;

/// For each pair of neighbouring sizes, the share of efficiency that is lost per doubling of the size.
std::vector<double> efficiencyLosses(std::span<const SweepSize> sizes) {
    std::vector<double> losses;
    for (std::size_t index = 1; index < sizes.size(); ++index) {
        const double doublings = std::max(1.0, std::log2(real(sizes[index].size) / real(sizes[index - 1].size)));
        losses.push_back(1 - std::pow(sizes[index].efficiency / sizes[index - 1].efficiency, 1 / doublings));
    }
    return losses;
}

/// Losses normally grow with each doubling. So away from a boundary, a loss must exceed both of its neighbours to
/// count.
std::optional<Finding> findBendOrStair(const ScalingSweep& sweep, std::span<const SweepSize> sizes, std::size_t from,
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
    const SweepStep step{sweep.countsNodes, sizes[from], sizes[from + 1]};
    if (isAtBoundary && crossed->isOfNode) {
        return findingOf(found::Bend{step});
    }
    return findingOf(found::Stair{step, isAtBoundary});
}

void addFirstOfKind(std::vector<Finding>& findings, Finding finding) {
    if (std::ranges::count(findings, finding.kind, &Finding::kind) == 0) {
        findings.push_back(std::move(finding));
    }
}

} // namespace

std::string sweepSizeText(bool countsNodes, Count size) {
    return counted(size, countsNodes ? "node" : "GPU");
}

std::vector<Finding> sweepFindings(const ScalingSweep& sweep, std::span<const SweepBoundary> boundaries,
                                   const ReviewRules& rules, const CalibrationConstants& constants) {
    const std::vector<SweepSize> sizes = sizesOf(sweep);
    if (const auto cause = findImpossibility(sizes, constants.fitting)) {
        return {findingOf(found::ImpossibleTimes{*cause})};
    }
    const std::vector<double> losses = efficiencyLosses(sizes);
    std::vector<Finding> findings;
    for (std::size_t from = 0; from < losses.size(); ++from) {
        const SweepSize& before = sizes[from];
        const SweepSize& after = sizes[from + 1];
        if (after.speedup < before.speedup) {
            addFirstOfKind(findings, findingOf(found::Slowdown{{sweep.countsNodes, before, after}}));
        } else if (after.efficiency > before.efficiency * (1 + rules.likePartsBand)) {
            addFirstOfKind(findings, findingOf(found::Superlinear{{sweep.countsNodes, before, after}}));
        }
        if (auto step = findBendOrStair(sweep, sizes, from, losses, boundaries, rules)) {
            findings.push_back(std::move(*step));
        }
    }
    const SweepSize& widest =
        *std::ranges::max_element(sizes, {}, [](const SweepSize& each) { return each.slowest / each.median; });
    if (widest.slowest > widest.median * (1 + rules.repeatSpread)) {
        findings.push_back(findingOf(found::UnevenRepeats{sweep.countsNodes, widest}));
    }
    return findings;
}

void describeSweep(StoredResult& result, const ReviewRules& rules, const CalibrationConstants& constants) {
    const auto& sweep = result.measured<ScalingSweep>();
    const std::span<const SweepSize> sizes = result.fit.emplace(sweep, constants).sizes();
    result.title = fmt::format("{}, {} scaling", sweep.name, sweep.isWeak ? "weak" : "strong");
    result.add(kpi::efficiency, sizes.back().efficiency,
               fmt::format("on {} against {}", sweepSizeText(sweep.countsNodes, sizes.back().size),
                           countText(sizes.front().size)));
    for (const SweepSize& each : sizes.last(std::min(sizes.size(), mostSizesScored))) {
        result.add(kpi::sweepTime, each.median.value, "on " + sweepSizeText(sweep.countsNodes, each.size));
    }
    const std::vector<SweepBoundary> oneNode(sweep.countsNodes ? 1 : 0, {1, true});
    result.findings = sweepFindings(sweep, oneNode, rules, constants);
    result.isHeldToStandard = sizes.size() >= 3;
}

} // namespace scalewright
