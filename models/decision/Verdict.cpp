#include "models/decision/Verdict.h"

#include "models/core/Overloaded.h"

#include <cmath>

namespace scalewright {
namespace {

using Candidates = std::vector<const OptionAssessment*>;

const OptionAssessment& nearestMiss(const Candidates& failing) {
    return **std::ranges::min_element(failing, {}, [](const auto* option) { return option->tightestLimit().ratio(); });
}

Money objectiveOf(const OptionAssessment* option) {
    return option->score->objective;
}

RunnerUp runnerUpOf(const OptionAssessment& best, const OptionAssessment& next, double tieMargin) {
    const double saving = 1 - objectiveOf(&best) / objectiveOf(&next);
    if (std::isnan(saving) || saving < tieMargin) {
        return {next.id, saving, Lead::Tie};
    }
    return {next.id, saving, saving < 1 - next.work.need->range.low ? Lead::WithinError : Lead::Clear};
}

Proviso provisoOfDrawing(const OptionAssessment& option, const Ladder& ladder) {
    if (option.drawing->repaired) {
        return Proviso::Faults;
    }
    return ladder.target.isGrown ? Proviso::Grown : Proviso::None;
}

Proviso provisoOfSweep(const OptionAssessment& option, const SweepResult& swept) {
    const bool moreWouldFit = swept.sizing && !option.passes() && swept.sizing->smallest() > swept.target.gpus;
    return moreWouldFit ? Proviso::LargerBatch : provisoOfDrawing(option, swept.ladder);
}

Proviso provisoOf(const OptionAssessment& option) {
    if (option.usesWhatIf) {
        return Proviso::WhatIf;
    }
    if (option.review.hasTwoOutlooks() && option.review.mode != Calibrate::Off) {
        return option.review.mode == Calibrate::AsMeasured ? Proviso::MeasuredLinks : Proviso::RetunedLinks;
    }
    if (option.confirmation()) {
        return Proviso::Unconfirmed;
    }
    return std::visit(Overloaded{[](const Untimed&) { return Proviso::None; },
                                 [&](const SteppedResult& stepped) { return provisoOfDrawing(option, stepped.ladder); },
                                 [&](const SweepResult& swept) { return provisoOfSweep(option, swept); },
                                 [](const ServiceResult& service) {
                                     return service.fleet->degraded.passes() ? Proviso::None : Proviso::FleetMisses;
                                 }},
                      option.work.result);
}

} // namespace

Verdict verdictOn(const Design& design, std::span<const OptionAssessment> options) {
    Candidates passing;
    Candidates failing;
    for (const OptionAssessment& option : options) {
        if (option.isSound()) {
            (option.passes() ? passing : failing).push_back(&option);
        }
    }
    Verdict verdict{.isByStep = isComparedByStep(design)};
    if (passing.empty()) {
        if (!failing.empty()) {
            const OptionAssessment& nearest = nearestMiss(failing);
            verdict.nearest = nearest.id;
            verdict.proviso = provisoOf(nearest);
        }
        return verdict;
    }
    std::ranges::stable_sort(passing, {}, objectiveOf);
    const OptionAssessment& best = *passing.front();
    verdict.choice = best.id;
    verdict.proviso = provisoOf(best);
    if (passing.size() > 1) {
        verdict.runnerUp = runnerUpOf(best, *passing[1], design.rules.decision.tieMargin);
    } else if (!failing.empty()) {
        verdict.nearestRival = nearestMiss(failing).id;
    }
    verdict.mayChangeIfRetuned =
        design.calibrate == Calibrate::AsMeasured && !best.review.hasTwoOutlooks() &&
        std::ranges::any_of(options, [](const OptionAssessment& each) { return each.review.hasTwoOutlooks(); });
    return verdict;
}

} // namespace scalewright
