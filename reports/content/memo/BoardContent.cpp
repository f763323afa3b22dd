#include "reports/content/memo/BoardContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/review/DesignReview.h"
#include "models/decision/risk/Risk.h"
#include "models/diagnosis/acceptance/JobTests.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/content/decision/TrustContent.h"
#include "reports/content/scale/FleetContent.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

bool isRecurring(const OptionAssessment& option) {
    return option.figures.basis.period.value > 0 && !option.serving;
}

std::string timeLabel(const OptionAssessment& option) {
    if (option.serving) {
        return "In service";
    }
    return isRecurring(option) ? "A run" : "Finish";
}

/// The finish, or one run of a batch that recurs.
std::string timeAt(const Design& design, const Assessment& assessment, const OptionAssessment& option,
                   double Percentiles::* percentile) {
    const OptionRisk* risk = riskOf(assessment, option);
    if (!risk) {
        return noFigure;
    }
    return isRecurring(option) ? text(Seconds(risk->sampled.run.*percentile))
                               : finishText(design, Seconds(risk->sampled.finish.*percentile));
}

std::string whyNot(const OptionAssessment& option, const OptionAssessment& featured) {
    if (!option.isSound()) {
        return "It cannot run as drawn";
    }
    if (!option.passes()) {
        return capitalised(std::ranges::max(option.limits, {}, &LimitCheck::ratio).margin);
    }
    const double dearer = option.score->objective / featured.score->objective - 1;
    const std::string ifOther = dearer >= 0.005 ? fmt::format("{:.0f}% dearer", 100 * dearer) : "About as dear";
    return &option == &featured ? noFigure : ifOther;
}

std::string measuredText(const Assessment& assessment, const OptionAssessment& option) {
    const auto bears = std::ranges::count_if(option.review.results, [](const ReviewedResult& each) {
        return each.bearing >= Bearing::Network && each.result->counts();
    });
    if (option.performance && option.performance->isTimedBySweep()) {
        const Rung& target = option.performance->ladder.target;
        return fmt::format("The job was {}measured on {}.", target.isMeasured ? "" : "not ",
                           counted(target.ranks, "GPU"));
    }
    if (option.serving && option.serving->measuredRuns > 0) {
        return fmt::format("{} measured on this GPU, engine and model.",
                           counted(option.serving->measuredRuns, "serving result was", "serving results were"));
    }
    if (bears == 0) {
        return assessment.study->results.empty() ? "Nothing was measured for this design."
                                                 : "No imported result is marked as measured on this hardware.";
    }
    return fmt::format("{} measured on this hardware, and the finding is: {}.",
                       counted(bears, "result was", "results were"), lowered(option.review.money.headline));
}

/// The test plan has the same mark.
std::string jobProof(const OptionAssessment& option) {
    const std::string gpus = counted(healthyOutlook(option.review).job->ranks, "GPU");
    const std::string mark = text(option.review.passMark);
    return option.sizing
               ? fmt::format("no run on {} takes over {}", gpus, mark)
               : fmt::format("{} on {} takes at most {}", option.isStepped() ? "a step" : "a run", gpus, mark);
}

} // namespace

std::string askText(const Design& design, const Assessment& assessment) {
    if (!design.memo.ask.empty()) {
        return design.memo.ask;
    }
    const OptionAssessment& option = assessment.options[assessment.featured()];
    if (assessment.verdict.choice.empty()) {
        return option.isSound() ? "No money is asked for. Decide which limit may move, or ask for another option."
                                : "No money is asked for until the design's problems are mended.";
    }
    const Tco& cost = option.score->tco;
    const CostBasis& basis = option.figures.basis;
    const std::string gpus = counted(basis.gpus, "GPU");
    const Money aYear =
        (cost.lifetime.total() - cost.capital() - cost.lifetime[CostItem::Residual]) / (cost.horizon / year);
    if (option.tenure == Tenure::Committed) {
        return fmt::format("Approve a commitment of {}, to rent {} for {}.", text(cost.lifetime.total()), gpus,
                           text(cost.horizon));
    }
    if (option.tenure == Tenure::OnDemand) {
        const OptionRisk* risk = riskOf(assessment, option);
        const double runs = isRecurring(option) ? year / basis.period : 1;
        const std::string_view purpose = isRecurring(option) ? " for each run" : " for the run";
        return fmt::format("Approve {}{} to rent {} on demand{}{}.", text(cost.run * runs),
                           basis.period.value > 0 ? " a year" : "", gpus, option.serving ? "" : purpose,
                           risk ? fmt::format(", and allow for {} (P90)", text(Money(risk->sampled.runCost.p90 * runs)))
                                : "");
    }
    return fmt::format(
        "Approve {} of capital to buy {}, and {} a year to run them for {}{}.", text(cost.capital()), gpus, text(aYear),
        text(cost.horizon),
        basis.burstGpus > 0 ? fmt::format(" and to rent {} more at the peaks", countText(basis.burstGpus)) : "");
}

std::vector<Headline> decisionFigures(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = assessment.options[assessment.featured()];
    if (!option.isSound()) {
        return {};
    }
    const Tco& cost = option.score->tco;
    const OptionRisk* risk = riskOf(assessment, option);
    const auto p90 = [&](Percentiles SampledOutcome::* figure) {
        const Percentiles drawn = risk ? risk->sampled.*figure : Percentiles();
        return drawn.p10 < drawn.p90 ? fmt::format("P50 {}, P90 {}", text(Money(drawn.p50)), text(Money(drawn.p90)))
                                     : "no range given";
    };
    const std::string when = timeLabel(option);
    std::vector<Headline> figures{{.label = when + ", P50",
                                   .text = timeAt(design, assessment, option, &Percentiles::p50),
                                   .note = "an even chance"},
                                  {.label = when + ", P90",
                                   .text = timeAt(design, assessment, option, &Percentiles::p90),
                                   .note = "nine chances in ten"},
                                  {.label = "Capital",
                                   .text = text(cost.capital()),
                                   .note = buysHardware(option.tenure) ? p90(&SampledOutcome::capital) : "all rented"},
                                  {.label = fmt::format("Cost of {}", option.runName()),
                                   .text = text(cost.run),
                                   .note = p90(&SampledOutcome::runCost)},
                                  {.label = "Lifetime cost",
                                   .text = text(cost.lifetime.total()),
                                   .note = fmt::format("{} at {} use", text(cost.horizon), percentText(cost.use))}};
    if (option.sizing) {
        figures[1] = {.label = "Slowest run",
                      .text = text(option.figures.slowestRun),
                      .note = text(option.sizing->allowed) + " is allowed"};
    }
    return figures;
}

std::string decisionFiguresNote(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = assessment.options[assessment.featured()];
    std::string note = assessment.verdict.choice.empty()
                           ? fmt::format("These are the figures of {}, which comes nearest. ", option.name)
                           : "";
    const OptionRisk* risk = riskOf(assessment, option);
    if (risk != nullptr && !option.limits.empty()) {
        const bool hasDate = design.limits.deadline.value > 0 && !design.startDate.empty();
        note += fmt::format("It meets every limit in {} of the draws{}. ", chanceText(risk->sampled.passes),
                            hasDate ? "; the deadline is " + finishText(design, design.limits.deadline) : "");
    }
    const auto winsOf = [&](const OptionAssessment& each) {
        return riskOf(assessment, each) ? riskOf(assessment, each)->sampled.wins : 0;
    };
    if (const OptionAssessment& likeliest = *std::ranges::max_element(assessment.options, {}, winsOf);
        winsOf(likeliest) > winsOf(option)) {
        note += fmt::format("The draws favour {}, which is best in {} of them. ", likeliest.name,
                            chanceText(winsOf(likeliest)));
    } else if (risk != nullptr && option.passes() && winsOf(option) < 0.5) {
        note += fmt::format("The choice is close: it is best in only {} of them. ", chanceText(winsOf(option)));
    }
    if (risk != nullptr && option.figures.fleet && option.figures.fleet->isSized) {
        note += "Each draw sizes the fleet anew, so a slow replica or a high load shows as cost. ";
    }
    if (option.serving && buysHardware(option.tenure)) {
        note += "The cost of a year includes its share of the capital, with interest. ";
    }
    return note +
           "P50 and P90 are drawn from the inputs' ranges and the model's error; every other figure takes each input "
           "at its stated value." +
           (option.tenure == Tenure::OnDemand && !option.serving ? " The lifetime cost is for comparison with owning, "
                                                                   "and includes other work that is not asked for here."
                                                                 : "");
}

Table alternativesTable(const Design& design, const Assessment& assessment, std::size_t most) {
    const OptionAssessment& featured = assessment.options[assessment.featured()];
    std::vector<const OptionAssessment*> ranked;
    std::ranges::transform(assessment.options, std::back_inserter(ranked),
                           [](const OptionAssessment& option) { return &option; });
    std::ranges::stable_sort(ranked, {}, [&](const OptionAssessment* option) {
        return std::tuple(option != &featured, !option->passes(), !option->isSound(),
                          option->isSound() ? option->score->objective : Money());
    });
    ranked.resize(std::min(ranked.size(), most));
    const bool isByStep = isComparedByStep(design) && !featured.serving;
    Table table{{{"Option"},
                 {"Outcome"},
                 {timeLabel(featured), true},
                 {"Capital", true},
                 {fmt::format("Cost of {}", isByStep ? "a step" : featured.runName()), true},
                 {"Why not"}}};
    const auto statedTime = [&](const OptionAssessment& option) {
        return isRecurring(option) ? text(option.figures.basis.run) : finishText(design, option.score->finish);
    };
    for (const OptionAssessment* option : ranked) {
        Row& row =
            table.add({option->name, "", option->isTimed() ? statedTime(*option) : noFigure, text(option->capital()),
                       option->isTimed() ? text(option->score->objective) : noFigure, whyNot(*option, featured)});
        row.cells[1] = outcomeCell(*option, assessment.verdict);
        row.isStressed = option->id == assessment.verdict.choice;
    }
    return table;
}

std::string basisText(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = assessment.options[assessment.featured()];
    const bool lacksLeadTime = option.score && option.score->tco.leadTime.value == 0 && !isRecurring(option);
    const std::string prices = examplePriceNote(assessment);
    return fmt::format("{} {}{}{}", measuredText(assessment, option), trustNote(design, assessment),
                       lacksLeadTime ? " No lead time is counted." : "", prices.empty() ? "" : " " + prices + ".");
}

std::vector<std::string> waysToBeWrong(const Assessment& assessment, std::size_t most) {
    std::vector<std::string> ways;
    const OptionAssessment& option = assessment.options[assessment.featured()];
    if (const OptionRisk* risk = riskOf(assessment, option);
        risk != nullptr && option.passes() && risk->sampled.passes < 0.9) {
        ways.push_back(fmt::format("It misses a limit in {} of the draws.", chanceText(1 - risk->sampled.passes)));
    }
    if (std::string growth = growthWarning(option); !growth.empty()) {
        ways.push_back(std::move(growth));
    }
    for (const FlipPoint& flip : assessment.risk ? std::span(assessment.risk->flips) : std::span<const FlipPoint>()) {
        ways.push_back(flip.text);
    }
    ways.resize(std::min(ways.size(), most));
    return ways;
}

std::string releaseCondition(const Assessment& assessment) {
    if (assessment.verdict.choice.empty()) {
        return "";
    }
    const OptionAssessment& option = assessment.options[assessment.featured()];
    std::vector<std::string> orders;
    if (option.hasExamplePrices) {
        orders.emplace_back("replace the example prices with quotes");
    }
    for (const LimitCheck& check : option.limits) {
        if (!check.test.empty() && check.kind < LimitKind::FirstToken && std::ranges::count(orders, check.test) == 0) {
            orders.push_back(check.test);
        }
    }
    const std::string proof = option.serving ? fleetProof(*option.serving) : jobProof(option);
    return fmt::format("{}{} only once the acceptance tests pass, and {}.",
                       orders.empty() ? "" : fmt::format("Before signing, {}. ", fmt::join(orders, ", and ")),
                       buysHardware(option.tenure) ? "Release the last payment" : "Go past a trial", proof);
}

std::string examplePriceNote(const Assessment& assessment) {
    const auto examples = std::ranges::count(assessment.options, true, &OptionAssessment::hasExamplePrices);
    if (examples == 0) {
        return "";
    }
    return examples == std::ssize(assessment.options) ? "Prices are examples, not quotes"
                                                      : "Some prices are examples, not quotes";
}

} // namespace scalewright
