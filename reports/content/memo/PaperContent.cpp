#include "reports/content/memo/PaperContent.h"

#include "models/core/Ids.h"
#include "models/decision/Metrics.h"
#include "models/decision/RecordedHistory.h"
#include "models/decision/review/DesignReview.h"
#include "models/decision/risk/Funding.h"
#include "models/design/demand/DemandPlan.h"
#include "models/facility/HallChecks.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/scale/BoardScaling.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/wording/BottleneckWording.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/HallWording.h"
#include "reports/wording/ListWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/review/ReviewWording.h"
#include "reports/wording/review/RiskWording.h"

namespace scalewright {
namespace {

constexpr std::size_t mostFindingsInPaper = 4;
constexpr std::size_t mostFlipsInPaper = 4;
constexpr std::size_t mostOrdersInPaper = 4;

std::string deliveriesText(const Design& design, const OptionAssessment& option) {
    std::vector<std::string> deliveries;
    for (const Tranche& tranche : option.cost.detail.tranches) {
        if (!tranche.isSunk) {
            deliveries.push_back(fmt::format("{} from {}", counted(std::llround(tranche.lot.gpus), "GPU"),
                                             dayText(design, tranche.delivered)));
        }
    }
    if (deliveries.empty() || option.cost.tenure == Tenure::OnDemand) {
        return "";
    }
    return deliveries.size() > mostOrdersInPaper
               ? fmt::format(" It comes in {} orders; the first gives {}.", deliveries.size(), deliveries.front())
               : fmt::format(" The {} {}.", deliveries.size() > 1 ? "orders give" : "order gives",
                             listText(deliveries));
}

std::string quoteSourceText(const Option& option) {
    const Quote& quote = option.quote;
    const auto expires = parseDate(quote.expires);
    if (!quote.isGiven() || (quote.vendor.empty() && !expires)) {
        return "";
    }
    return fmt::format(" The quote {}{}{}.", quote.vendor.empty() ? "" : "is from " + quote.vendor,
                       !quote.vendor.empty() && expires ? ", and " : "",
                       expires ? "holds until " + dateText(*expires) : "");
}

std::string racksText(const Design& design, const OptionAssessment& option) {
    const FloorLayout& floor = *option.cost.bill.floor;
    if (!ownsHardware(option.cost.tenure)) {
        return "";
    }
    if (!floor.misfits.empty()) {
        return " " + hallFinding(floor, design.limits.power);
    }
    const HallUse use = hallUseOf(floor, design.limits.power);
    const std::string racks = floor.isInHall() ? fmt::format("{} of the hall's {}", countText(use.positionsUsed),
                                                             counted(use.positions, "rack position"))
                                               : counted(use.positionsUsed, "rack");
    return fmt::format(" It {}draws {}{}.", floor.racks.empty() ? "" : "takes " + racks + " and ", text(option.power()),
                       design.limits.power.value > 0 ? ", against a limit of " + text(design.limits.power) : "");
}

/// The review's own advice, unless that is for an engineer.
std::string adviceForBoard(const ReviewPoint& point, const ReviewText& worded) {
    if (std::holds_alternative<TuningAdvised>(point.finding)) {
        return "Have it re-tuned and measured again, as the technical appendix describes.";
    }
    const auto* scaling = std::get_if<ScalingLoss>(&point.finding);
    const auto* failures = std::get_if<FailureLoss>(&point.finding);
    const bool isTechnical = (scaling != nullptr && scaling->remedy) || (failures != nullptr && failures->remedy) ||
                             std::holds_alternative<SlowPlan>(point.finding);
    return isTechnical ? "Have the engineers try the remedy in the technical appendix." : worded.fix;
}

/// Empty unless the range of the service life lets the hardware wear out within the horizon.
std::string replacementNote(const OptionAssessment& option, const OptionRisk& risk) {
    const Tco& cost = option.score->tco;
    const auto life =
        std::ranges::find_if(risk.swings, [](const Swing& swing) { return swing.input.path == "economics.life"; });
    if (!option.cost.buys || life == risk.swings.end() || cost.leadTime + Seconds(life->ends[0]) >= cost.horizon) {
        return "";
    }
    return fmt::format(" The hardware may last only {}, and would then be bought again.", text(Seconds(life->ends[0])));
}

std::string badCaseText(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const SampledOutcome& sampled = riskOf(assessment, option)->sampled;
    const Funding funding = *fundingOf(assessment, option);
    std::string words = option.limits.empty()
                            ? ""
                            : fmt::format("The chance that it does all the work within every limit is {}. ",
                                          chanceText(sampled.passes));
    words +=
        fmt::format("In a bad case (P90), the total spend is {}", Formatter(design).money(Money(sampled.spend.p90)));
    words +=
        funding.reserve.value > 0 && !assessment.verdict.choice.empty() ? ", which is the ask with its reserve." : ".";
    if (const Money capital(sampled.capital.p90);
        option.work.service() != nullptr && capital > option.score->tco.capital() * 1.25) {
        words += fmt::format(" That allows for a larger fleet, with {} of capital.", Formatter(design).money(capital));
    }
    words += replacementNote(option, *riskOf(assessment, option));
    if (isJobHistory(design, mainEntryOf(design))) {
        return words;
    }
    const Need& need = *option.work.need;
    if (need.run && need.period.value > 0) {
        return words + fmt::format(" At P90 a run of {} takes {}.",
                                   quotedName(entryLabelOf(design, mainEntryOf(design))),
                                   text(Seconds(sampled.run.p90)));
    }
    const std::string when = finishText(design, Seconds(sampled.finish.p90));
    return words + fmt::format(" At P90 {} {} {}{}.", quotedName(entryLabelOf(design, mainEntryOf(design))),
                               need.run ? "finishes" : "is in service", design.startDate.empty() ? "" : "on ", when);
}

Table findingsForBoard(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    std::vector<ReviewPoint> points = reviewOption(design, assessment, option);
    std::erase_if(points, [](const ReviewPoint& point) { return !point.damage; });
    Table table{{{"Risk"}, {"At stake", true}, {"What to do"}}};
    for (const ReviewPoint& point : std::span(points).first(std::min(points.size(), mostFindingsInPaper))) {
        const ReviewText worded = reviewText(point, design, option);
        table.add({worded.title, moneyCell(*point.damage, Formatter(design)), adviceForBoard(point, worded)});
    }
    return table;
}

} // namespace

Table bestColumnsOf(const Table& sideBySide, const Assessment& assessment, std::size_t most) {
    std::vector<std::size_t> kept{0};
    for (const OptionAssessment* option : rankedOptions(assessment, most)) {
        kept.push_back(1 + static_cast<std::size_t>(option - assessment.options.data()));
    }
    const auto pick = [&](auto& items) {
        const auto all = std::exchange(items, {});
        std::ranges::transform(kept, std::back_inserter(items), [&](std::size_t column) { return all[column]; });
    };
    Table table = sideBySide;
    pick(table.columns);
    for (Row& row : table.rows) {
        pick(row.cells);
    }
    return table;
}

std::string serviceDescription(const Design& design, const Option& option, const ServiceResult& serving) {
    const Service& service = serving.service;
    std::vector<std::string> targets;
    const auto addTarget = [&](Seconds limit, std::string_view what) {
        if (limit.value > 0) {
            targets.push_back(fmt::format("{} within {}", what, text(limit)));
        }
    };
    std::string words;
    if (service.isLanguage()) {
        addTarget(service.firstToken, "a time to first token (TTFT)");
        addTarget(service.betweenTokens, "a time per output token (TPOT)");
        words = fmt::format("The average request has {} tokens in and {} out, and the model is served in {}. ",
                            countText(std::llround(serving.fleet->request.promptTokens)),
                            countText(std::llround(serving.fleet->request.outputTokens)),
                            wayText(design, option, mainEntryOf(design), OtherWay::Kind::NumberFormat));
    } else {
        addTarget(service.wholeRequest, "an answer");
    }
    if (!targets.empty()) {
        words += fmt::format("At peak load, {} of requests ({}) must have {}. ", percentText(service.percentile),
                             percentileText(service.percentile), listText(targets));
    }
    words += serving.grown ? grownFleetSentence(serving) + " " : "";
    return words + (findById(design.workloads, option.workload)->dailyProfile.empty()
                        ? "The peak load is assumed to last all day."
                        : "The load follows a daily profile.");
}

std::string limitsText(const Design& design) {
    const Limits& limits = design.limits;
    const Formatter format(design);
    std::vector<std::string> parts;
    const auto add = [&](bool isSet, const std::string& words) {
        if (isSet) {
            parts.push_back(words);
        }
    };
    add(limits.budget.value > 0, format.money(limits.budget) + " of capital or committed rent");
    add(limits.totalSpend.value > 0, format.money(limits.totalSpend) + " of total spend");
    add(limits.power.value > 0, text(limits.power) + " of power");
    add(limits.racks > 0, counted(limits.racks, "rack"));
    return parts.empty() ? "" : fmt::format("An option may take at most {}.", listText(parts));
}

std::string presentValueNote(const Design& design, const Assessment& assessment) {
    const bool isAnyAboveTco = std::ranges::any_of(assessment.options, [](const OptionAssessment& option) {
        return option.isSound() && option.score->tco.presentValue > option.score->tco.lifetime.total() * 1.005;
    });
    const bool hasApi =
        metricOf("api_cost_per_million_tokens").read(assessment.options[assessment.featured()]).has_value();
    return std::string(hasApi ? "A cost per million output tokens includes their prompts. " : "") +
           fmt::format(
               "Every option is given the same work over the same {}. The present value discounts each payment at {} a "
               "year{}.",
               text(horizonOf(design)), percentText(design.economics.discountRate),
               isAnyAboveTco ? "; it can exceed the total cost of ownership, since the residual value comes last" : "");
}

std::string clusterDescription(const Design& design, const BuiltOption& built, const OptionAssessment& assessed) {
    const Cluster& cluster = built.option.cluster;
    const auto* transport = findById(design.catalog.transports, cluster.transport);
    const bool hasNetwork = built.assessed.drawing && built.assessed.drawing->fabric.metrics;
    std::string words =
        built.assessed.drawing
            ? fmt::format("The {} has {}. ", built.isGrown && assessed.work.service() != nullptr ? "fleet" : "cluster",
                          clusterSummary(built.option, built.assessed))
            : "";
    words += fmt::format("Its nodes are of the type {}", quotedName(labelOf(*nodeTypeOf(cluster, design.catalog))));
    words += hasNetwork && transport != nullptr ? fmt::format(", joined by {}.", labelOf(*transport)) : ".";
    if (hasNetwork && assessed.work.stepped() != nullptr && built.option.placement.nodes != NodeOrder::Packed) {
        words += " Jobs are assumed to be scattered over the cluster.";
    }
    return words + racksText(design, assessed) + deliveriesText(design, assessed) + quoteSourceText(built.option);
}

std::string scalingSummary(const Design& design, const OptionAssessment& option) {
    std::string meaning = "Efficiency is the share of each GPU's speed that is kept as a job is spread over more GPUs.";
    // The jobs of a history have many sizes.
    if (isJobHistory(design, mainEntryOf(design))) {
        return meaning;
    }
    const Rung& target = option.work.ladder()->target;
    return fmt::format(
        "{} On {} it is {}{}.{}", meaning, counted(target.ranks, "GPU"), percentText(target.efficiency),
        option.work.stepped() ? ", and the bottleneck is " + uncapitalised(textOf(target.bottleneck).title) : "",
        failuresRemark(*option.work.ladder()));
}

Passages boardRiskPassages(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = assessment.options[assessment.featured()];
    Passages passages;
    if (riskOf(assessment, option)) {
        passages = {Prose{ProseRole::Finding, riskFinding(assessment, option)},
                    Prose{ProseRole::Body, badCaseText(design, assessment, option)}};
        Table flips{
            {{assessment.verdict.choice.empty() ? "What would let an option pass" : "What would change the choice"}}};
        for (const FlipPoint& flip :
             std::span(assessment.risk->flips).first(std::min(assessment.risk->flips.size(), mostFlipsInPaper))) {
            flips.add({flipText(flip, assessment, Formatter(design))});
        }
        if (!flips.rows.empty()) {
            passages.emplace_back(std::move(flips));
        }
    }
    if (Table findings = findingsForBoard(design, assessment, option); !findings.rows.empty()) {
        append(passages,
               {std::move(findings), Prose{ProseRole::Caption, "The amounts at stake overlap, and do not add up."}});
    }
    return passages;
}

} // namespace scalewright
