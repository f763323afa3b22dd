#include "reports/wording/DemandWording.h"

#include "models/core/Ids.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Parameters.h"
#include "models/schema/ValueText.h"
#include "reports/wording/FleetWording.h"

namespace scalewright {
namespace {

std::string rateText(double count, std::string_view noun, std::string_view per) {
    return fmt::format("{} {}{} a {}", roundedText(count, Unit::None), noun, count == 1 ? "" : "s", per);
}

std::string howOftenText(const Design& design, const Demand& entry) {
    switch (entry.pattern) {
    case DemandPattern::Once:
        return entry.due.value > 0 ? "One run, due by " + dayText(design, entry.due) : "One run";
    case DemandPattern::Runs:
        return rateText(entry.runsPerYear, "run", "year");
    case DemandPattern::Stream:
        return rateText(entry.jobsPerDay, "job", "day") +
               (entry.longestWait.value > 0 ? ", each to start within " + text(entry.longestWait) : "");
    case DemandPattern::Batch:
        return (entry.period == day ? "Daily from " + hourText(static_cast<std::size_t>(entry.firstHour))
                                    : "Every " + text(entry.period)) +
               (entry.window.value > 0 ? ", within " + text(entry.window) : "");
    case DemandPattern::Steady:
        break;
    }
    return fmt::format("Up to {} at once", counted(entry.jobsAtOnce, "job"));
}

} // namespace

std::string askLabelOf(const Design& design, std::size_t ask) {
    return ask < entryCountOf(design) ? entryLabelOf(design, ask) : "Additional work";
}

std::string patternText(const Design& design, std::size_t entry) {
    const Demand demand = entryFor(design, design.options.front(), entry);
    const Workload& workload = *findById(design.workloads, demand.workload);
    const char* atPeak = demand.growth == 0 ? "Up to " : "At first ";
    std::string words = workload.isService() ? atPeak + loadText(workload.service) : howOftenText(design, demand);
    const bool recurs = demand.pattern != DemandPattern::Once;
    words += demand.start >= minute ? ", from " + dayText(design, demand.start) : "";
    words += recurs && demand.end.value > 0 ? ", until " + dayText(design, demand.end) : "";
    if (recurs && demand.growth != 0) {
        words += fmt::format(", {} {} a year", demand.growth > 0 ? "growing" : "shrinking",
                             percentText(std::abs(demand.growth)));
    }
    return words;
}

std::string handoverText(const Design& design, const OptionAssessment& option) {
    const Supply& supply = option.cost.detail.supply;
    if (supply.presentGpus == 0) {
        return "";
    }
    const Money tradeIn =
        ownsHardware(option.cost.tenure) ? findById(design.options, option.id)->terms.tradeIn : Money();
    return fmt::format("The present cluster runs until {}, and is then {}.", dayText(design, supply.presentUntil),
                       tradeIn.value > 0 ? "traded in for " + Formatter(design).money(tradeIn) : "retired");
}

std::string dayText(const Design& design, Seconds afterStart) {
    if (const auto start = parseDate(design.startDate); start && afterStart < 100 * year) {
        return dateText(*start + std::chrono::days(static_cast<int>(afterStart / day)));
    }
    return afterStart.value == 0 ? "the start"
                                 : fmt::format("month {}", std::max(1.0, std::ceil(afterStart / month - 1e-6)));
}

std::string smallShareText(double share) {
    return share > 0 && share < 0.001 ? "under 0.1%" : percentText(share);
}

std::string wayText(const Design& design, const Option& option, std::size_t entry, OtherWay::Kind kind) {
    const Option user = deployedFor(design, option, entry);
    if (kind == OtherWay::Kind::Workload) {
        return fmt::format("“{}”", labelOf(*findById(design.workloads, user.workload)));
    }
    const bool serves = serviceOf(design, user) != nullptr;
    const RecordView plan =
        serves ? RecordView{&servingPlanType(), &user.serving} : RecordView{&planType(), &user.plan};
    const ParameterView format = *findParameter(plan, serves ? "weights" : "precision");
    return std::ranges::find(format.parameter->choices, format.text(), &Choice::key)->label;
}

std::string nextPhaseText(const Design& design, const PhaseAdvice::NextOrder& order) {
    return fmt::format("To do all the work on its own GPUs, order {} {}.", counted(order.nodes, "more node"),
                       order.orderBy < day ? "at the start" : "by " + dayText(design, order.orderBy));
}

} // namespace scalewright
