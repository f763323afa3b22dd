#include "models/decision/whatif/Remedies.h"

#include "models/decision/sizing/ApplyRules.h"
#include "models/decision/whatif/MainJob.h"

namespace scalewright {
namespace {

std::optional<LimitKind> limitBrokenBy(const OptionScore& before, const OptionScore& after) {
    const auto* broken = std::ranges::find_if(allLimitKinds, [&](LimitKind kind) {
        return !after.held(kind).passes() &&
               (before.held(kind).passes() || after.held(kind).figure > before.held(kind).figure * (1 + 1e-9));
    });
    return broken == allLimitKinds.end() ? std::nullopt : std::optional(*broken);
}

/// Empty if the lever cannot be pulled, leaves the option unable to run, or gains too little.
std::optional<Remedy> tryLever(const Lever& lever, const Design& design, std::size_t index,
                               const Assessment& assessment, const Catalog& library, AssessCache& cache,
                               const std::stop_token& stop) {
    const OptionAssessment& before = assessment.options[index];
    const Rung& was = before.work.ladder()->target;
    Design changed = design;
    if (!pull(lever, changed, before.id, library).and_then([&] { return settleEdit(design, changed, library); })) {
        return std::nullopt;
    }
    // Most levers gain nothing, which the step alone shows.
    const Option& option = changed.options[index];
    const Result<Rung> rung = timeMainJob(changed, option, *assessment.study,
                                          cache.fabrics().sizesOf(option.cluster, changed.catalog), cache.runs(), stop);
    const double gain = rung ? 1 - rung->pace() / was.pace() : 0;
    if (!(gain >= design.rules.decision.leastRemedyGain)) {
        return std::nullopt;
    }
    const OptionAssessment after =
        assessAlone(changed, index, *assessment.study, assessment.basis, Sizes::WholeLadder, cache, stop);
    if (!after.isSound()) {
        return std::nullopt;
    }
    const Ladder& ladder = *after.work.ladder();
    return Remedy{.lever = lever,
                  .gain = gain,
                  .timeGained = was.run.wallTime * gain,
                  .kneeRanks = ladder.kneeRanks(),
                  .kneeIsLowerBound = ladder.kneeIsLowerBound,
                  .addedCapital = after.cost.capital - before.cost.capital,
                  .breaks = limitBrokenBy(*before.score, *after.score)};
}

} // namespace

Result<Remedies> findRemedies(const Design& design, const Assessment& assessment, const Catalog& library,
                              AssessCache& cache, const std::stop_token& stop) {
    Remedies remedies{std::vector<std::vector<Remedy>>(design.options.size())};
    for (std::size_t index = 0; index < design.options.size(); ++index) {
        const OptionAssessment& assessed = assessment.options[index];
        if (!assessed.isSound() || assessed.work.stepped() == nullptr) {
            continue;
        }
        for (const Lever& lever : leversFor(design, design.options[index], assessed, library, cache, stop)) {
            if (stop.stop_requested()) {
                return cancelled();
            }
            if (std::optional<Remedy> remedy = tryLever(lever, design, index, assessment, library, cache, stop)) {
                remedies.options[index].push_back(std::move(*remedy));
            }
        }
        std::ranges::stable_sort(remedies.options[index], {}, [](const Remedy& remedy) {
            return std::tuple(remedy.breaks.has_value(), remedy.addedCapital.value >= 1, -remedy.gain);
        });
    }
    return stop.stop_requested() ? cancelled() : Result<Remedies>(std::move(remedies));
}

} // namespace scalewright
