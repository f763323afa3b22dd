#include "models/decision/Verdict.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/design/demand/DemandPlan.h"

#include <cmath>

namespace scalewright {
namespace {

using Candidates = std::vector<const OptionAssessment*>;

const OptionAssessment& nearestMiss(const Candidates& failing) {
    return **std::ranges::min_element(failing, {}, [](const auto* option) { return option->tightestLimit().ratio(); });
}

Money objectiveOf(const OptionAssessment* option) {
    return option->score->tco.presentValue;
}

/// Those that pass.
Candidates cheapestFirst(std::span<const OptionAssessment> options) {
    Candidates passing;
    for (const OptionAssessment& option : options) {
        if (option.passes()) {
            passing.push_back(&option);
        }
    }
    std::ranges::stable_sort(passing, {}, objectiveOf);
    return passing;
}

RunnerUp runnerUpOf(const OptionAssessment& best, const OptionAssessment& next, double tieMargin) {
    const double saving = 1 - objectiveOf(&best) / objectiveOf(&next);
    if (std::isnan(saving) || saving < tieMargin) {
        return {next.id, saving, Lead::Tie};
    }
    return {next.id, saving, next.cost.presentValueIfFast < objectiveOf(&best) ? Lead::WithinError : Lead::Clear};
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

std::optional<OtherWay> otherWayOf(const Design& design, const Verdict& verdict) {
    const Option& choice = *findById(design.options, verdict.choice);
    const Option* rival = findById(design.options, verdict.runnerUp ? verdict.runnerUp->id : verdict.nearestRival);
    for (std::size_t entry = 0; entry < entryCountOf(design); ++entry) {
        if (const auto kind = rival ? differenceIn(entry, design, choice, *rival) : std::nullopt) {
            return OtherWay{*kind, entry, rival->id};
        }
        if (entryFor(design, choice, entry).workload != plannedWorkloadOf(design, entry).id) {
            return OtherWay{OtherWay::Kind::Workload, entry};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<OtherWay::Kind> differenceIn(std::size_t entry, const Design& design, const Option& one,
                                           const Option& other) {
    const Option ours = deployedFor(design, one, entry);
    const Option theirs = deployedFor(design, other, entry);
    if (ours.workload != theirs.workload) {
        return OtherWay::Kind::Workload;
    }
    const Service* service = serviceOf(design, ours);
    const bool differs = service != nullptr
                             ? service->isLanguage() && ours.serving.weights != theirs.serving.weights
                             : transformerOf(design, ours) != nullptr && ours.plan.precision != theirs.plan.precision;
    return differs ? std::optional(OtherWay::Kind::NumberFormat) : std::nullopt;
}

const OptionAssessment* choiceAmong(std::span<const OptionAssessment> options) {
    const Candidates passing = cheapestFirst(options);
    return passing.empty() ? nullptr : passing.front();
}

Verdict verdictOn(const Design& design, std::span<const OptionAssessment> options) {
    const Candidates passing = cheapestFirst(options);
    Candidates failing;
    for (const OptionAssessment& option : options) {
        if (option.isSound() && !option.passes()) {
            failing.push_back(&option);
        }
    }
    Verdict verdict;
    if (passing.empty()) {
        if (!failing.empty()) {
            const OptionAssessment& nearest = nearestMiss(failing);
            verdict.nearest = nearest.id;
            verdict.proviso = provisoOf(nearest);
        }
        return verdict;
    }
    const OptionAssessment& best = *passing.front();
    verdict.choice = best.id;
    verdict.proviso = provisoOf(best);
    if (passing.size() > 1) {
        verdict.runnerUp = runnerUpOf(best, *passing[1], design.rules.decision.tieMargin);
    } else if (!failing.empty()) {
        verdict.nearestRival = nearestMiss(failing).id;
    }
    verdict.otherWay = otherWayOf(design, verdict);
    for (const OptionAssessment* option : failing) {
        if (!option->score->held(LimitKind::Work).passes() && objectiveOf(option) < objectiveOf(&best)) {
            verdict.partial.push_back(option->id);
        }
    }
    verdict.mayChangeIfRetuned = !best.review.hasTwoOutlooks() &&
                                 std::ranges::none_of(design.options, &Option::isRetuned) &&
                                 std::ranges::any_of(options, [](const OptionAssessment& each) {
                                     return each.review.mode == Calibrate::AsMeasured && each.review.hasTwoOutlooks();
                                 });
    return verdict;
}

} // namespace scalewright
