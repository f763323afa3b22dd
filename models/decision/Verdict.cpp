#include "models/decision/Verdict.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/demand/service/ServiceNeed.h"
#include "models/design/inputs/Overrides.h"

#include <cmath>

namespace scalewright {
namespace {

using Candidates = std::vector<const OptionAssessment*>;

/// The option has at least one check.
const LimitCheck& worstCheck(const OptionAssessment& option) {
    return *std::ranges::max_element(option.limits, {}, &LimitCheck::ratio);
}

const OptionAssessment& nearestMiss(const Candidates& failing) {
    return **std::ranges::min_element(failing, {}, [](const auto* option) { return worstCheck(*option).ratio; });
}

Money objectiveOf(const OptionAssessment* option) {
    return option->score->objective;
}

std::string againstTheRest(const Candidates& passing, const Candidates& failing, bool isByStep) {
    const OptionAssessment* best = passing.front();
    const std::string cost =
        fmt::format("{} {}", text(objectiveOf(best)), isByStep && !best->serving ? "a step" : best->runName());
    if (passing.size() > 1) {
        const double saving = 1 - objectiveOf(best) / objectiveOf(passing[1]);
        const bool isTie = std::isnan(saving) || saving < 0.005;
        const bool isWithinError = !isTie && saving < 1 - passing[1]->range().low;
        return fmt::format("at {} it costs {} {}{}", cost,
                           isTie ? "about the same as" : fmt::format("{:.0f}% less than", 100 * saving),
                           passing[1]->name, isWithinError ? ", a gap within the model's error" : "");
    }
    if (!failing.empty()) {
        const OptionAssessment& next = nearestMiss(failing);
        return fmt::format("it is the only option within the limits ({} is {})", next.name, worstCheck(next).margin);
    }
    return fmt::format("it costs {}, with no other working option to compare", cost);
}

/// What would mend a fleet that misses its latency targets.
std::string fleetProviso(const ServiceResult& serving) {
    const FleetSize& size = serving.size();
    if (serving.fleet->degraded.passes()) {
        return "";
    }
    if (!size.atPeak) {
        return size.isPastHelp() ? "; more replicas will not help, since a request misses even on an idle one"
                                 : "; more replicas will not help";
    }
    return fmt::format("; it would take {}", counted(*size.atPeak + size.lost, "replica"));
}

std::string proviso(const OptionAssessment& option) {
    if (option.usesWhatIf) {
        return "; this rests on what-if settings that the price does not cover";
    }
    if (option.review.hasTwoOutlooks() && option.review.mode != Calibrate::Off) {
        return option.review.mode == Calibrate::AsMeasured ? "; this is as measured, on links that could do better"
                                                           : "; this holds only once its links are re-tuned";
    }
    const std::string_view ifNoneIsSafe =
        option.sizing && !option.sizing->smallestMeasured ? "no measured size is safe" : "";
    const auto unsure = std::ranges::find(option.limits, Outcome::PassIfConfirmed, &LimitCheck::outcome);
    if (option.passes() && unsure != option.limits.end()) {
        return fmt::format("; {}{}to confirm it, {}", ifNoneIsSafe, ifNoneIsSafe.empty() ? "" : ", so ", unsure->test);
    }
    if (const std::optional<BatchSizing>& sizing = option.sizing; sizing && !option.passes()) {
        if (const auto gpus = sizing->smallestMeasured ? sizing->smallestMeasured : sizing->smallestIfConfirmed;
            gpus > option.performance->ladder.target.ranks) {
            return fmt::format("; {} would fit the window{}", counted(*gpus, "GPU"),
                               sizing->smallestMeasured ? "" : ", if a test confirms it");
        }
    }
    if (option.serving) {
        return fleetProviso(*option.serving);
    }
    if (option.repaired) {
        return "; this is with the faults that are marked on its drawing";
    }
    return option.performance->ladder.target.isGrown ? "; this rests on a cluster grown past the drawn one" : "";
}

std::string ownFiguresProviso(const Design& design, const OptionAssessment& option) {
    const std::string own = overridesText(design, *findById(design.options, option.id));
    return own.empty() ? "" : fmt::format("; this rests on figures of its own ({})", own);
}

std::string paceOf(const OptionAssessment& option, bool isByStep) {
    if (option.sharing) {
        return fmt::format("holds {} at their concurrent peak of {}",
                           counted(std::ssize(option.sharing->asked.tenants), "workload"),
                           counted(option.sharing->judged().peak.gpus, "GPU"));
    }
    if (option.serving) {
        return "meets the targets on " + fleetText(option.serving->size());
    }
    if (isByStep) {
        return fmt::format("takes {} a step", text(option.performance->ladder.target.step.total()));
    }
    return option.figures.basis.period.value > 0 ? fmt::format("takes {} a run", text(option.figures.basis.run))
                                                 : "finishes in " + text(option.score->finish);
}

std::array<double, 3> scoredFigures(const OptionAssessment& option, ScoreMethod method) {
    const OptionScore& score = *option.score;
    return {score.finish.value,
            method == ScoreMethod::CclBench
                ? real(option.serving ? option.serving->paidGpus : option.performance->ladder.target.ranks)
                : score.objective.value,
            score.tco.kilowattHours};
}

} // namespace

Verdict verdictOn(const Design& design, const std::vector<OptionAssessment>& options) {
    Candidates passing;
    Candidates failing;
    for (const OptionAssessment& option : options) {
        if (option.isSound()) {
            (option.passes() ? passing : failing).push_back(&option);
        }
    }
    if (passing.empty() && failing.empty()) {
        return {options.size() == 1 ? "There is no verdict yet: mend the design's problems first."
                                    : "There is no verdict yet: every option has a problem to mend first."};
    }
    if (passing.empty()) {
        const OptionAssessment& nearest = nearestMiss(failing);
        return {fmt::format("No option passes: the nearest, {}, is {}{}.", nearest.name, worstCheck(nearest).margin,
                            proviso(nearest)),
                "", nearest.id};
    }
    std::ranges::stable_sort(passing, {}, objectiveOf);
    const OptionAssessment& best = *passing.front();
    const bool isByStep = isComparedByStep(design);
    const Money capital = best.score->tco.capital();
    const bool anyIsMistuned =
        design.calibrate == Calibrate::AsMeasured &&
        std::ranges::any_of(options, [](const OptionAssessment& each) { return each.review.hasTwoOutlooks(); });
    return {fmt::format(
                "Choose {}: it {} {}, and {}{}{}{}.", best.name, paceOf(best, isByStep),
                capital.value > 0 ? fmt::format("for {} of capital", text(capital)) : "with no capital",
                againstTheRest(passing, failing, isByStep), ownFiguresProviso(design, best), proviso(best),
                anyIsMistuned && !best.review.hasTwoOutlooks() ? "; re-tuning the measured links may change that" : ""),
            best.id};
}

void scoreOptions(const Scoring& scoring, std::vector<OptionAssessment>& options) {
    const bool isGeometric = scoring.method == ScoreMethod::Geometric;
    const std::array weights{scoring.timeWeight, scoring.costWeight, isGeometric ? scoring.energyWeight : 0};
    const double sum = weights[0] + weights[1] + weights[2];
    std::vector<OptionAssessment*> sound;
    for (OptionAssessment& option : options) {
        if (option.isSound() && scoring.method != ScoreMethod::None && sum > 0) {
            sound.push_back(&option);
        }
    }
    for (OptionAssessment* option : sound) {
        BlendedScore& score = option->blended.emplace(BlendedScore{isGeometric ? 1.0 : 0.0});
        for (std::size_t part = 0; part < weights.size(); ++part) {
            const auto figureOf = [&](const OptionAssessment* each) {
                return scoredFigures(*each, scoring.method).at(part);
            };
            const double reference = figureOf(isGeometric ? std::ranges::min(sound, {}, figureOf) : sound.front());
            const double ratio = score.parts.at(part) = figureOf(option) > 0 ? reference / figureOf(option) : 1;
            const double weight = weights.at(part) / sum;
            score.value = isGeometric ? score.value * std::pow(ratio, weight) : score.value + weight * ratio;
        }
    }
}

} // namespace scalewright
