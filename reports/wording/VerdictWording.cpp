#include "reports/wording/VerdictWording.h"

#include "models/core/Ids.h"
#include "models/core/Text.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Overrides.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/MetricWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/SizeWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string ordersText(const Design& design, const OptionAssessment& option) {
    Count orders = 0;
    Seconds last;
    for (const Tranche& tranche : option.cost.detail.tranches) {
        orders += tranche.isSunk ? 0 : 1;
        last = std::max(last, tranche.ordered);
    }
    if (last.value == 0) {
        return "";
    }
    return orders > 1 ? fmt::format(" in {} orders", orders) : ", ordered by " + dayText(design, last);
}

std::string ownedActionText(const Design& design, const OptionAssessment& option) {
    const Count owned = std::llround(option.figures.basis.owned.gpus);
    if (option.cost.buys) {
        return fmt::format("add {} to the {} already owned{}", counted(option.score->tco.gpus - owned, "GPU"),
                           countText(owned), ordersText(design, option));
    }
    const std::string_view ifNotRetuned = option.cost.capital.value > 0 ? "improve" : "keep";
    return fmt::format("{} the {} already owned",
                       findById(design.options, option.id)->isRetuned ? "re-tune" : ifNotRetuned,
                       counted(owned, "GPU"));
}

std::string onDemandActionText(const Design& design, const OptionAssessment& option) {
    const Count peak = std::llround(std::ceil(option.schedule.timeline.peak.gpus - 1e-6));
    // Work that is not planned has no known peak.
    return fmt::format("rent {} on demand, at {} an hour each",
                       additionalWorkShareOf(option) > 0 ? "GPUs" : "up to " + counted(peak, "GPU"),
                       Formatter(design).money(option.score->tco.onDemandRent));
}

/// What choosing the option means: "buy 768 GPUs in 2 orders".
std::string actionText(const Design& design, const OptionAssessment& option) {
    const std::string gpus = counted(option.score->tco.gpus, "GPU");
    switch (option.cost.tenure) {
    case Tenure::OnDemand:
        return onDemandActionText(design, option);
    case Tenure::Committed:
        return fmt::format("commit {} to rent {} for {}", Formatter(design).money(option.score->tco.committed), gpus,
                           text(findById(design.options, option.id)->terms.commitment));
    case Tenure::Existing:
        return ownedActionText(design, option);
    case Tenure::Own:
    case Tenure::OwnAndBurst:
        break;
    }
    const Count spares = option.figures.basis.spareNodes;
    const Count replaced = std::llround(option.cost.detail.supply.presentGpus);
    return fmt::format("buy {}{}{}{}", gpus, spares > 0 ? " and " + counted(spares, "spare node") : "",
                       ordersText(design, option),
                       replaced > 0 ? fmt::format(", in place of the {} already owned", countText(replaced)) : "");
}

std::string paceSentence(const Design& design, const OptionAssessment& option) {
    if (const PlacedWork work = option.schedule.timeline.total();
        option.cost.tenure != Tenure::OnDemand && work.rented > 0) {
        return fmt::format("It does all the work, but rents GPUs on demand for {} of it.",
                           smallShareText(work.rented / work.asked()));
    }
    const Need& need = *option.work.need;
    if (design.demand.size() > 1 || (design.demand.size() == 1 && need.run && need.period.value > 0)) {
        return option.cost.tenure == Tenure::OnDemand
                   ? "It does all the work."
                   : fmt::format("It does all the work, at {} utilisation.", smallShareText(option.score->tco.use));
    }
    if (const ServiceResult* serving = option.work.service()) {
        const std::string down = nodesDownText(serving->service.nodesDown);
        return fmt::format("It meets the latency targets at peak load{}{}.", down.empty() ? "" : ", even ", down);
    }
    if (need.period.value > 0) {
        return fmt::format("A run takes {}.", text(need.run->expected));
    }
    return option.finish ? fmt::format("It finishes on {}.", dateText(option.finish->expected))
                         : fmt::format("It finishes in {}.", text(option.score->finish));
}

std::string batchProviso(const BatchSizing& sizing) {
    return fmt::format("It would fit the window on {}{}.", counted(*sizing.smallest(), "GPU"),
                       sizing.smallestMeasured ? "" : ", if a test confirms it");
}

std::string fleetProviso(const FleetSize& size) {
    if (!size.atPeak) {
        return size.isPastHelp() ? "More replicas will not help, since a request misses even on an idle one."
                                 : "More replicas will not help.";
    }
    return fmt::format("It would take {}.", replicasText(size.withCover(*size.atPeak)));
}

std::string unconfirmedProviso(const OptionAssessment& option) {
    const SweepResult* swept = option.work.swept();
    const bool noneIsSafe = swept != nullptr && swept->sizing && !swept->sizing->smallestMeasured;
    return fmt::format("{}To confirm it, {}.", noneIsSafe ? "No measured size is safe. " : "",
                       confirmationStep(*option.confirmation()));
}

/// Empty if there is none.
std::string provisoSentence(Proviso proviso, const OptionAssessment& option) {
    switch (proviso) {
    case Proviso::WhatIf:
        return "This rests on what-if settings that the price does not cover.";
    case Proviso::MeasuredLinks:
        return "This is as measured, on hardware that could do better.";
    case Proviso::RetunedLinks:
        return "This holds only once its network is re-tuned.";
    case Proviso::Unconfirmed:
        return unconfirmedProviso(option);
    case Proviso::LargerBatch:
        return batchProviso(*option.work.swept()->sizing);
    case Proviso::FleetMisses:
        return fleetProviso(option.work.service()->size());
    case Proviso::Faults:
        return "This is with the faults that are marked on its drawing.";
    case Proviso::Grown:
        return "This rests on a cluster grown past the drawn one.";
    case Proviso::None:
        break;
    }
    return "";
}

class VerdictWriter {
public:
    VerdictWriter(const Design& design, const Assessment& assessment)
        : m_design(design), m_assessment(assessment), m_verdict(assessment.verdict), m_format(design) {}

    VerdictWords choose(const OptionAssessment& best) {
        say(paceSentence(m_design, best));
        compareWithTheRest(best);
        say(handoverText(m_design, best));
        sayIdleIfBought(best);
        sayOtherWay(best);
        sayPartial();
        if (const std::string own = overridesText(m_design, *findById(m_design.options, best.id)); !own.empty()) {
            say(fmt::format("This rests on figures of its own ({}).", own));
        }
        say(provisoSentence(m_verdict.proviso, best));
        say(m_verdict.mayChangeIfRetuned ? "Re-tuning the measured links may change the choice." : "");
        saySmallerOptions(m_verdict.nearestRival);
        return {fmt::format("Choose {}: {}.", quotedName(best), actionText(m_design, best)), m_reasons};
    }

    VerdictWords refuse(const OptionAssessment& nearest) {
        say(fmt::format("The nearest, {}, is {}", quotedName(nearest), shortfallText(nearest)));
        say(provisoSentence(m_verdict.proviso, nearest));
        if (const auto& next = nearest.cost.advice.next; next && !nearest.largestFit && !m_design.demand.empty()) {
            say(nextPhaseText(m_design, *next));
        }
        saySmallerOptions(m_verdict.nearest);
        return {"No option passes.", m_reasons};
    }

private:
    void say(std::string sentence) {
        if (!sentence.empty()) {
            m_reasons.push_back(std::move(sentence));
        }
    }

    std::string nameWithId(const std::string& id) const { return quotedName(*findById(m_assessment.options, id)); }

    void compareWithTheRest(const OptionAssessment& best) {
        const std::string cost = m_format.money(best.score->tco.presentValue);
        if (const auto& next = m_verdict.runnerUp) {
            say(fmt::format("At a present value of {}, it costs {} the next best option, {}.", cost,
                            next->lead == Lead::Tie ? "about the same as"
                                                    : fmt::format("{:.0f}% less than", 100 * next->saving),
                            nameWithId(next->id)));
            say(next->lead == Lead::WithinError ? "That gap is within the model's error." : "");
        } else if (const OptionAssessment* rival = findById(m_assessment.options, m_verdict.nearestRival)) {
            say(fmt::format("It is the only option within the limits, at a present value of {}.", cost));
            say(fmt::format("The option {} is {}", quotedName(*rival), shortfallText(*rival)));
        } else {
            say(fmt::format("Its present value is {}, with no other working option to compare.", cost));
        }
    }

    /// Ends a sentence about an option that fails, and adds one on its largest size if it has one.
    std::string shortfallText(const OptionAssessment& option) const {
        return fmt::format(
            "{}.{}", marginText(option.tightestLimit(), m_format),
            option.largestFit ? fmt::format(" {}.", capitalised(largestFitText(*option.largestFit, m_format))) : "");
    }

    /// Idle hardware is the usual reason why renting wins.
    void sayIdleIfBought(const OptionAssessment& best) {
        constexpr double mostlyIdle = 0.35;
        double busiest = 0;
        for (const OptionAssessment& option : m_assessment.options) {
            busiest = option.isSound() && option.cost.buys ? std::max(busiest, option.score->tco.use) : busiest;
        }
        if (!ownsHardware(best.cost.tenure) && busiest > 0 && busiest < mostlyIdle) {
            say(fmt::format("Bought GPUs would reach at most {} utilisation.", smallShareText(busiest)));
        }
    }

    void sayOtherWay(const OptionAssessment& best) {
        const std::optional<OtherWay>& way = m_verdict.otherWay;
        if (!way) {
            return;
        }
        const Option* other = findById(m_design.options, way->from);
        say(fmt::format("It does {} with {}, where {} {}.",
                        entryCountOf(m_design) > 1 ? quotedName(entryLabelOf(m_design, way->entry)) : "the work",
                        wayText(m_design, *findById(m_design.options, best.id), way->entry, way->kind),
                        other ? nameWithId(other->id) + " uses" : "the plan asks for",
                        other ? wayText(m_design, *other, way->entry, way->kind)
                              : quotedName(labelOf(plannedWorkloadOf(m_design, way->entry)))));
    }

    void sayPartial() {
        const std::vector<std::string>& partial = m_verdict.partial;
        if (!partial.empty() && partial.front() != m_verdict.nearestRival) {
            say(partial.size() == 1
                    ? fmt::format("The option {} costs less, but leaves work undone.", nameWithId(partial.front()))
                    : fmt::format("{} options cost less, but leave work undone.", partial.size()));
        }
    }

    /// Each option but `named` that would pass at a smaller size.
    void saySmallerOptions(const std::string& named) {
        for (const OptionAssessment& option : m_assessment.options) {
            if (const auto& fit = option.largestFit; fit && fit->passes() && option.id != named) {
                say(fmt::format("The option {} would pass if it were cut to {}.", quotedName(option),
                                counted(fit->nodes, "node")));
            }
        }
    }

    const Design& m_design;
    const Assessment& m_assessment;
    const Verdict& m_verdict;
    Formatter m_format;
    std::vector<std::string> m_reasons;
};

} // namespace

VerdictWords verdictWords(const Design& design, const Assessment& assessment) {
    if (const OptionAssessment* best = findById(assessment.options, assessment.verdict.choice)) {
        return VerdictWriter(design, assessment).choose(*best);
    }
    if (const OptionAssessment* nearest = findById(assessment.options, assessment.verdict.nearest)) {
        return VerdictWriter(design, assessment).refuse(*nearest);
    }
    return {"There is no verdict yet.",
            {assessment.options.size() == 1 ? "Fix the design's problems first."
                                            : "Every option has a problem to fix first."}};
}

std::string verdictText(const Design& design, const Assessment& assessment) {
    const VerdictWords words = verdictWords(design, assessment);
    return fmt::format("{} {}", words.sentence, fmt::join(words.reasons, " "));
}

double additionalWorkShareOf(const OptionAssessment& option) {
    const std::vector<Ask>& asks = option.cost.detail.asks;
    const Timeline& timeline = option.schedule.timeline;
    const double additional =
        !asks.empty() && asks.back().kind == AskKind::Further ? timeline.asks.back().work.asked() : 0;
    return additional > 0 ? additional / timeline.total().asked() : 0;
}

std::string_view costUnitText(const OptionAssessment& option) {
    return option.work.need && !option.work.need->run ? "a year" : "a run";
}

} // namespace scalewright
