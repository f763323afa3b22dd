#include "reports/content/memo/BoardContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/RecordedHistory.h"
#include "models/decision/risk/Risk.h"
#include "models/design/demand/DemandPlan.h"
#include "models/diagnosis/judge/Study.h"
#include "reports/content/decision/TrustContent.h"
#include "reports/content/evidence/AcceptanceContent.h"
#include "reports/content/memo/BoardTerms.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/HistoryWording.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/ListWording.h"
#include "reports/wording/MetricWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/VerdictWording.h"
#include "reports/wording/acceptance/SpendWording.h"
#include "reports/wording/review/ReviewWording.h"
#include "reports/wording/review/RiskWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

constexpr std::size_t mostEntriesNamed = 4;

/// The model and its tokens, for work that has them: " (Llama 3 70B, 15T tokens)".
std::string modelNote(const Workload& workload, const std::string& label) {
    const Phase* transformer = transformerOf(workload);
    const std::string& ofJob = transformer ? transformer->model.name : label;
    const std::string& model =
        workload.isService() && workload.service.isLanguage() ? workload.service.model.name : ofJob;
    std::vector<std::string> parts;
    if (label.find(model) == std::string::npos) {
        parts.push_back(model);
    }
    if (transformer != nullptr && workload.runLength == RunLength::Tokens) {
        parts.push_back(roundedText(real(workload.tokens), Unit::None) + " tokens");
    }
    return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
}

std::string oneEntryPurpose(const Design& design, const OptionAssessment& option) {
    const Workload& workload = *findById(design.workloads, findById(design.options, option.id)->workload);
    const std::string& label = design.demand.empty() ? labelOf(workload) : entryLabelOf(design, 0);
    const Seconds deadline = design.limits.deadline;
    const Seconds window = design.limits.window;
    return fmt::format("{}{}: {}{}{}.", capitalised(label), isJobHistory(design, 0) ? "" : modelNote(workload, label),
                       uncapitalised(patternText(design, 0)),
                       window.value > 0 && workload.period.value > 0 ? ", each run within " + text(window) : "",
                       deadline.value > 0 ? fmt::format(", {} by {}", workload.isService() ? "live" : "done",
                                                        dayText(design, deadline))
                                          : "");
}

std::string manyEntriesPurpose(const Design& design) {
    const std::size_t entries = entryCountOf(design);
    const std::size_t named = entries > mostEntriesNamed + 1 ? mostEntriesNamed : entries;
    std::vector<std::string> labels;
    labels.reserve(named + 1);
    for (std::size_t entry = 0; entry < named; ++entry) {
        labels.push_back(entryLabelOf(design, entry));
    }
    if (named < entries) {
        labels.push_back(fmt::format("{} more", entries - named));
    }
    return fmt::format("GPUs for {} of work: {}.", text(horizonOf(design)), listText(labels));
}

std::string limitAtRiskText(const OptionAssessment& option, const SampledOutcome& sampled) {
    const auto chanceOf = [&](const LimitCheck& check) {
        return sampled.chances.at(static_cast<std::size_t>(check.kind));
    };
    if (option.limits.empty()) {
        return fmt::format("There is {} that it cannot do the work.", aChanceText(1 - sampled.passes));
    }
    const LimitCheck& likeliest = *std::ranges::min_element(option.limits, {}, chanceOf);
    return fmt::format("There is {} that it {}{}.", aChanceText(1 - sampled.passes), missText(likeliest.kind),
                       chanceText(chanceOf(likeliest)) == chanceText(sampled.passes) ? "" : " or misses another limit");
}

/// Empty unless a rival that passes would cost less if no hardware were worth anything at the end.
std::string resaleText(const Assessment& assessment, const OptionAssessment& option, Formatter format) {
    const auto withoutResale = [](const OptionAssessment& each) {
        return each.score->tco.presentValue - each.cost.detail.ledger.today[CostItem::Residual];
    };
    const bool needsResale =
        option.passes() && std::ranges::any_of(assessment.options, [&](const OptionAssessment& rival) {
            return rival.passes() && withoutResale(rival) < withoutResale(option) * 0.995;
        });
    return needsResale ? fmt::format("It wins only with the resale of hardware, which is put at {}.",
                                     format.money(option.score->tco.lifetime[CostItem::Residual] * -1))
                       : "";
}

/// Empty unless another option is the best in more of the simulations.
std::string likelierChoiceText(const Assessment& assessment, const OptionAssessment& option) {
    const auto winsOf = [&](const OptionAssessment& each) {
        return riskOf(assessment, each) ? riskOf(assessment, each)->sampled.wins : 0;
    };
    const OptionAssessment& likeliest = *std::ranges::max_element(assessment.options, {}, winsOf);
    return winsOf(likeliest) > winsOf(option)
               ? fmt::format("The option {} is the likeliest to prove best, with a chance of {}.",
                             quotedName(likeliest), chanceText(winsOf(likeliest)))
               : "";
}

/// What the acceptance tests must show, as a clause.
std::string proofText(const Design& design, const OptionAssessment& option) {
    // A re-tuning gains less than the range of a step, so the job's time would pass without it.
    if (findById(design.options, option.id)->isRetuned && option.cost.tenure == Tenure::Existing && !option.cost.buys) {
        return "the re-tuned network reaches its expected all_reduce bandwidth";
    }
    return isJobHistory(design, mainEntryOf(design)) ? historyProofText(design, option, mainEntryOf(design))
                                                     : boardTermsOf(option).proof();
}

BarRow optionBar(const OptionAssessment& option, const Verdict& verdict, Formatter format) {
    const std::optional<Headline> cost = headlineOf(metricOf("present_value"), option, format);
    if (!cost || !option.isSound()) {
        return {option.name, {}, "cannot run", Ink::Error};
    }
    const double amount = option.score->tco.presentValue.value;
    if (!option.passes()) {
        return {option.name,
                {{0, amount, Ink::Muted, Mark::Outline}},
                fmt::format("{}, {}", cost->text, missText(option.tightestLimit().kind)),
                Ink::Error};
    }
    return {option.name, {{0, amount, option.id == verdict.choice ? Ink::Accent : Ink::Muted}}, cost->text};
}

std::string optionsFinding(const Assessment& assessment) {
    if (assessment.verdict.choice.empty()) {
        return "Present value of each option; none is within the limits";
    }
    if (assessment.options.size() == 1) {
        return "Present value of the only option";
    }
    const bool allPass = std::ranges::all_of(assessment.options, &OptionAssessment::passes);
    return fmt::format("{} has the lowest present value{}", quotedName(assessment.options[assessment.featured()]),
                       allPass ? "" : " within the limits");
}

std::string importedResultsText(const Assessment& assessment, const OptionAssessment& option, Formatter format) {
    const auto relevant = std::ranges::count_if(option.review.results, [](const ReviewedResult& each) {
        return each.bearing == Bearing::Whole && each.result->counts();
    });
    if (relevant == 0) {
        return assessment.study->results.empty() ? "Nothing was measured for this design."
                                                 : "No imported result is marked as measured on this cluster.";
    }
    const Count all = std::ssize(option.review.results);
    return fmt::format("{} measured on this hardware. {}.",
                       relevant == all ? counted(relevant, "result was", "results were")
                                       : fmt::format("{} of the {} {}", countText(relevant), counted(all, "result"),
                                                     relevant == 1 ? "counts as" : "count as"),
                       spendAdvice(option.review, format).headline);
}

} // namespace

std::string purposeText(const Design& design, const Assessment& assessment) {
    if (!design.memo.purpose.empty()) {
        return design.memo.purpose;
    }
    const OptionAssessment& option = assessment.options[assessment.featured()];
    const std::string planned = entryCountOf(design) > 1 ? manyEntriesPurpose(design) : oneEntryPurpose(design, option);
    const double additional = additionalWorkShareOf(option);
    return additional < 0.005
               ? planned
               : fmt::format("{} Additional work over {}, not yet planned, takes {:.0f}% of the GPU-hours.", planned,
                             text(horizonOf(design)), 100 * additional);
}

std::string entryWithModelText(const Design& design, const Option& option, std::size_t entry) {
    const std::string& label = entryLabelOf(design, entry);
    return isJobHistory(design, entry)
               ? label
               : label + modelNote(*findById(design.workloads, entryFor(design, option, entry).workload), label);
}

std::vector<const OptionAssessment*> rankedOptions(const Assessment& assessment, std::size_t most) {
    const OptionAssessment& featured = assessment.options[assessment.featured()];
    std::vector<const OptionAssessment*> ranked;
    std::ranges::transform(assessment.options, std::back_inserter(ranked),
                           [](const OptionAssessment& option) { return &option; });
    std::ranges::stable_sort(ranked, {}, [&](const OptionAssessment* option) {
        return std::tuple(option != &featured, !option->passes(), !option->isSound(),
                          option->isSound() ? option->score->tco.presentValue : Money());
    });
    ranked.resize(std::min(ranked.size(), most));
    return ranked;
}

BarChart optionsChart(const Design& design, const Assessment& assessment, std::size_t most) {
    const Formatter format(design);
    BarChart chart{.title = optionsFinding(assessment), .unit = format.unit(Unit::Currency), .isPlain = true};
    if (assessment.options.size() > most) {
        chart.title += fmt::format(" (the best {} of {})", most, assessment.options.size());
    }
    std::ranges::transform(
        rankedOptions(assessment, most), std::back_inserter(chart.rows),
        [&](const OptionAssessment* option) { return optionBar(*option, assessment.verdict, format); });
    return chart;
}

std::string weakestEvidenceText(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = assessment.options[assessment.featured()];
    if (!option.isSound()) {
        return "";
    }
    if (!acceptanceFailure(option.review).empty() && !findById(design.options, option.id)->isRetuned) {
        return "The hardware that was measured fails its acceptance tests.";
    }
    if (const auto thin = std::ranges::find(option.conditions, Confirmation::Kind::TimeOnGpu, &Confirmation::kind);
        thin != option.conditions.end()) {
        return capitalised(evidenceText(thin->evidence)) + ".";
    }
    if (assessment.verdict.proviso == Proviso::RetunedLinks) {
        return "The gain from re-tuning is modelled, not measured.";
    }
    if (isJobHistory(design, mainEntryOf(design))) {
        return historyWeaknessText(design, option, mainEntryOf(design));
    }
    if (std::string unmeasured = boardTermsOf(option).unmeasured; !unmeasured.empty()) {
        return unmeasured;
    }
    return option.cost.hasExamplePrices
               ? "Its prices are examples, not quotes."
               : fmt::format("The work of the next {} is a forecast.", text(horizonOf(design)));
}

std::string basisText(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = assessment.options[assessment.featured()];
    const BoardTerms terms = boardTermsOf(option);
    const std::string measured =
        terms.measured.empty() ? importedResultsText(assessment, option, Formatter(design)) : terms.measured;
    const bool lacksLeadTime = option.score && option.score->tco.leadTime.value == 0 &&
                               option.work.swept() == nullptr && option.cost.tenure != Tenure::Existing;
    const std::string prices = examplePriceNote(assessment);
    return fmt::format("{}{} {}{}{}", measured, acceptanceFailure(option.review), trustNote(design, assessment),
                       lacksLeadTime ? " No lead time is counted." : "", prices.empty() ? "" : " " + prices + ".");
}

std::vector<std::string> waysToBeWrong(const Design& design, const Assessment& assessment, std::size_t most) {
    std::vector<std::string> ways;
    const OptionAssessment& option = assessment.options[assessment.featured()];
    if (const OptionRisk* risk = riskOf(assessment, option);
        risk != nullptr && option.passes() && risk->sampled.passes < 0.9) {
        ways.push_back(limitAtRiskText(option, risk->sampled));
    }
    for (const ReviewPoint& point :
         option.passes() ? reviewOption(design, assessment, option) : std::vector<ReviewPoint>()) {
        if (const auto* half = std::get_if<HalfIsEnough>(&point.finding)) {
            ways.push_back(fmt::format("Half of it, {}, would also do all the work, for {} less.",
                                       counted(half->gpus, "GPU"),
                                       Formatter(design).money(point.damage.value_or(Money()))));
        }
    }
    if (const auto api = metricOf("api_cost_per_million_tokens").read(option),
        own = metricOf("cost_per_million_tokens").read(option);
        api && own && api->value < own->value) {
        ways.push_back(fmt::format("The API would cost less: {} for a million output tokens, against {}.",
                                   Formatter(design).money(Money(api->value)),
                                   Formatter(design).money(Money(own->value))));
    }
    if (std::string likelier = likelierChoiceText(assessment, option); !likelier.empty()) {
        ways.push_back(std::move(likelier));
    }
    if (std::string resale = resaleText(assessment, option, Formatter(design)); !resale.empty()) {
        ways.push_back(std::move(resale));
    }
    if (std::string growth = growthWarning(option); !growth.empty()) {
        ways.push_back(std::move(growth));
    }
    for (const FlipPoint& flip : assessment.risk ? std::span(assessment.risk->flips) : std::span<const FlipPoint>()) {
        ways.push_back(flipText(flip, assessment, Formatter(design)));
    }
    ways.resize(std::min(ways.size(), most));
    return ways;
}

std::vector<std::string> releaseConditions(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = assessment.options[assessment.featured()];
    if (assessment.verdict.choice.empty() ||
        (option.cost.tenure == Tenure::Existing && option.cost.capital.value == 0)) {
        return {};
    }
    std::vector<std::string> beforeSigning;
    if (option.cost.hasExamplePrices) {
        beforeSigning.emplace_back(std::ranges::any_of(option.cost.bill.lines, &BillLine::isQuoted)
                                       ? "get prices for what the quote leaves out"
                                       : "replace the example prices with quotes");
    }
    if (option.cost.tenure == Tenure::OnDemand) {
        beforeSigning.emplace_back("have the provider confirm its capacity");
    }
    std::ranges::transform(option.conditions, std::back_inserter(beforeSigning), confirmationStep);
    for (const LimitCheck& check : option.limits) {
        // The load test that confirms a latency is part of the acceptance tests, which come after the order.
        if (!check.test || check.kind >= LimitKind::FirstToken) {
            continue;
        }
        if (std::string test = confirmationStep(*check.test); std::ranges::count(beforeSigning, test) == 0) {
            beforeSigning.push_back(std::move(test));
        }
    }
    std::vector<std::string> steps;
    if (!beforeSigning.empty()) {
        steps.push_back(fmt::format("Before signing, {}.", listText(beforeSigning)));
    }
    steps.push_back(fmt::format("{} only when acceptance tests show that {}.",
                                ownsHardware(option.cost.tenure) ? "Make the last payment" : "Go past a trial",
                                proofText(design, option)));
    return steps;
}

std::string releaseCondition(const Design& design, const Assessment& assessment) {
    return fmt::format("{}", fmt::join(releaseConditions(design, assessment), " "));
}

std::string examplePriceNote(const Assessment& assessment) {
    const auto examples = std::ranges::count_if(
        assessment.options, [](const OptionAssessment& option) { return option.cost.hasExamplePrices; });
    if (examples == 0) {
        return "";
    }
    const bool hasQuotes = std::ranges::any_of(assessment.options, [](const OptionAssessment& option) {
        return std::ranges::any_of(option.cost.bill.lines, &BillLine::isQuoted);
    });
    return examples == std::ssize(assessment.options) && !hasQuotes ? "Prices are examples, not quotes"
                                                                    : "Some prices are examples, not quotes";
}

} // namespace scalewright
