#include "models/decision/OptionScore.h"

#include "models/core/Ids.h"

namespace scalewright {

bool isComparedByStep(const Design& design) {
    return std::ranges::any_of(design.options, [&](const Option& option) {
        const Workload& workload = *findById(design.workloads, option.workload);
        return timingOf(workload) == Timing::Stepped && workload.runLength == RunLength::WallTime;
    });
}

OptionScore scoreOf(const OptionFigures& figures, const Procurement& terms, const Design& design) {
    static constexpr Need nothing{.stepShare = 0};
    const Need& need = figures.need ? *figures.need : nothing;
    if (need.fleet && (need.fleet->load != 1 || need.fleet->slowdown != 1)) {
        return scoreOf(settledFleet(figures), terms, design);
    }
    const Limits& limits = design.limits;
    OptionScore score{tcoOf(figures.basis, terms, design.economics)};
    const Tco& tco = score.tco;
    score.finish = tco.leadTime + (need.run ? figures.basis.run : Seconds());
    score.objective = tco.run * (isComparedByStep(design) ? need.stepShare : 1);
    const Seconds limiting = need.run ? need.run->limiting : Seconds();
    const std::array latencies = need.fleet ? need.fleet->latencies : std::array<LimitValue, 3>();
    const double ifRuns = figures.need ? 1 : 0;
    const double ifOnSite = buysHardware(terms.tenure) ? 1 : 0;
    // In the order of LimitKind.
    score.limits = {{{tco.capital().value, limits.budget.value},
                     {(tco.leadTime + limiting).value, limits.deadline.value * ifRuns},
                     {limiting.value, need.run ? limits.window.value * (1 - limits.reserve) : 0},
                     {tco.run.value, limits.runBudget.value * ifRuns},
                     {figures.basis.rating.value * ifOnSite, limits.power.value},
                     {real(figures.basis.racks), real(limits.racks)},
                     latencies[0],
                     latencies[1],
                     latencies[2],
                     need.sharedGpus,
                     need.sharedStorage}};
    const bool hasPrice = terms.tenure == Tenure::Own || tco.rent.value > 0;
    score.passes = figures.need && hasPrice && std::ranges::all_of(score.limits, &LimitValue::passes);
    return score;
}

std::optional<std::size_t> cheapestPassing(std::span<const OptionScore> scores) {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        if (scores[index].passes && (!best || scores[index].objective < scores[*best].objective)) {
            best = index;
        }
    }
    return best;
}

} // namespace scalewright
