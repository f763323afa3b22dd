#include "reports/wording/RemedyWording.h"

#include "models/core/Overloaded.h"
#include "models/core/Text.h"
#include "models/scaling/ExposedTraffic.h"
#include "models/scaling/KneeCause.h"
#include "reports/wording/BottleneckWording.h"
#include "reports/wording/LimitWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string_view nameOfTraffic(Activity traffic) {
    // From Activity::TensorTraffic on.
    constexpr std::array<std::string_view, 5> names{"tensor traffic", "context traffic", "expert dispatch",
                                                    "pipeline sends", "gradients and weights"};
    return names.at(static_cast<std::size_t>(traffic) - static_cast<std::size_t>(Activity::TensorTraffic));
}

std::string placementAdvice(const lever::OtherPlacement& other) {
    std::vector<std::string_view> axes;
    axes.reserve(other.placement.axisOrder.size());
    for (const ParallelAxis axis : other.placement.axisOrder) {
        axes.push_back(parallelAxisNames.at(static_cast<std::size_t>(axis)));
    }
    return fmt::format("{} in the order {}",
                       other.packsNodes ? "Pack the job's nodes, with its axes" : "Place the job's axes",
                       fmt::join(axes, ", "));
}

} // namespace

std::string_view leverName(const Lever& lever) {
    // In the order of the variant.
    constexpr std::array<std::string_view, std::variant_size_v<Lever>> names{
        "plan", "batch", "overlap", "overlap",     "placement", "routing", "nic_speed",
        "nics", "taper", "domain",  "checkpoints", "storage",   "spares",  "repair"};
    return names.at(lever.index());
}

std::string leverText(const Lever& lever) {
    return std::visit(
        Overloaded{
            [](const lever::OtherPlan& plan) {
                return fmt::format("Change the plan to {}{}", planText(plan.offer.plan, plan.offer.ranks),
                                   plan.offer.resizesJob ? ", on " + counted(plan.offer.ranks, "GPU") : "");
            },
            [](lever::FixedBatch) { return std::string("Keep the batch fixed, which needs no extra tokens"); },
            [](const lever::OverlapTraffic& overlap) {
                return fmt::format("Overlap {} with compute, as in {}", nameOfTraffic(overlap.traffic), overlap.like);
            },
            [](const lever::OverlapPhase& phases) {
                return fmt::format("Run “{}” beside “{}”, if the code allows", phases.name, phases.computeName);
            },
            [](const lever::OtherPlacement& other) { return placementAdvice(other); },
            [](lever::AdaptiveRouting) { return std::string("Turn on adaptive routing"); },
            [](lever::FasterNics nics) {
                return fmt::format("Double the speed of the NICs and the fabric, to {}{}", text(nics.speed),
                                   nics.usable ? ", of which the node can use " + text(*nics.usable) : "");
            },
            [](lever::MoreNics nics) {
                return fmt::format("Give each node {}, one for each GPU", counted(nics.ports, "NIC port"));
            },
            [](lever::NoTaper) {
                return std::string("Make the fabric non-blocking, so that no tier is oversubscribed");
            },
            [](const lever::LargerDomain& domain) {
                return fmt::format("Move to “{}” nodes, with {} in each scale-up domain{}", domain.name,
                                   counted(domain.domainGpus, "GPU"),
                                   domain.gainOfDomain
                                       ? fmt::format(" (with the present GPUs, the larger domain alone would save {})",
                                                     percentText(*domain.gainOfDomain))
                                       : "");
            },
            [](lever::BackgroundCheckpoints) { return std::string("Save checkpoints in the background"); },
            [](lever::MoreStorage storage) {
                return fmt::format("Double the storage, to {}", counted(storage.appliances, "appliance"));
            },
            [](lever::RepairFaults) { return std::string("Repair the slow cables and failed parts"); },
            [](lever::MoreSpares spares) { return fmt::format("Keep {}", counted(spares.nodes, "spare node")); }},
        lever);
}

std::string remedyPriceText(const Remedy& remedy, Formatter format) {
    const Money added = remedy.addedCapital;
    const std::string ifNoCost = added.value <= -1 ? "saves " + format.money(added * -1) : "no capital";
    const std::string price = added.value >= 1 ? format.money(added) : ifNoCost;
    return remedy.breaks ? fmt::format("{}; misses a limit ({})", price, lowered(titleOf(*remedy.breaks))) : price;
}

std::string remedyText(const Remedy& remedy, Formatter format) {
    const Money added = remedy.addedCapital;
    const std::string ifNoCost =
        added.value <= -1 ? fmt::format("{} less capital", format.money(added * -1)) : "no capital";
    return fmt::format("{}. That saves {} of the time, or {} a run, and needs {}.{}", leverText(remedy.lever),
                       percentText(remedy.gain), text(remedy.timeGained),
                       added.value >= 1 ? format.money(added) + " more capital" : ifNoCost,
                       remedy.breaks ? fmt::format(" It would miss a limit ({}).", lowered(titleOf(*remedy.breaks)))
                                     : "");
}

std::string trafficName(const std::variant<Activity, std::size_t>& source, const Workload& workload) {
    const auto* traffic = std::get_if<Activity>(&source);
    return traffic ? std::string(nameOfTraffic(*traffic)) : labelOf(workload.phases[std::get<std::size_t>(source)]);
}

std::string_view linkName(std::optional<Bottleneck> link) {
    // In the order of Bottleneck.
    constexpr std::array<std::string_view, 3> links{"the scale-up links", "the NICs", "the uplinks"};
    return link ? links.at(static_cast<std::size_t>(*link)) : "latency";
}

std::string bottleneckText(const Design& design, const OptionAssessment& option) {
    const Ladder& ladder = *option.work.ladder();
    const Workload& workload = *findById(design.workloads, findById(design.options, option.id)->workload);
    const StepTime& step = ladder.target.step;
    const std::string share =
        ladder.target.bottleneck == Constraint::Bubble
            ? fmt::format(", and takes {} of each step", percentText(step.terms[Term::Bubble] / step.total()))
            : "";
    std::string bottleneck = fmt::format("{} is the bottleneck at {}{}.", textOf(ladder.target.bottleneck).title,
                                         counted(ladder.target.ranks, "GPU"), share);
    const std::optional<ExposedTraffic> traffic = mostExposedTraffic(ladder, workload);
    if (!traffic || traffic->share < design.rules.decision.leastRemedyGain) {
        return bottleneck;
    }
    const Bottleneck busiest = step.bottleneck;
    const std::string name = trafficName(traffic->source, workload);
    const bool isAnotherLink =
        ladder.target.bottleneck == constraintOf(Term::Bandwidth, busiest) && traffic->link != busiest;
    return fmt::format(
        "{} Each step spends {} of its time waiting for {} {} {}{}.", bottleneck, percentText(traffic->share),
        std::holds_alternative<Activity>(traffic->source) ? name : fmt::format("“{}”", name),
        traffic->link ? "on" : "because of", linkName(traffic->link),
        isAnotherLink ? fmt::format(", but all its traffic together waits longest for {}", linkName(busiest)) : "");
}

std::string bottleneckAndRemedyText(const Design& design, const Assessment& assessment,
                                    const OptionAssessment& option) {
    const std::vector<Remedy>* remedies = option.work.stepped() ? remediesOf(assessment, option) : nullptr;
    if (remedies == nullptr) {
        return bottleneckText(design, option);
    }
    // What breaks a limit is no advice for a board.
    const auto best = std::ranges::find_if_not(*remedies, [](const Remedy& each) { return each.breaks.has_value(); });
    const std::string ifNone = remedies->empty() ? noRemedyText(design) : "Every remedy would break a limit.";
    return fmt::format("{} {}", bottleneckText(design, option),
                       best == remedies->end() ? ifNone : remedyText(*best, Formatter(design)));
}

std::string kneeCauseText(const Ladder& ladder) {
    const std::optional<KneeCause> cause = kneeCauseOf(ladder);
    if (!cause || !cause->loss) {
        return cause ? "the tokens that a larger batch needs" : "";
    }
    // In the order of Constraint, up to the losses within a step.
    constexpr std::array losses{"slower compute",      "serial work",   "latency",
                                "in-node bandwidth",   "NIC bandwidth", "uplink bandwidth",
                                "the pipeline bubble", "storage",       "stragglers"};
    return losses.at(static_cast<std::size_t>(*cause->loss));
}

std::string noRemedyText(const Design& design) {
    return fmt::format("No single change that was tried saves {} of the time.",
                       percentText(design.rules.decision.leastRemedyGain));
}

} // namespace scalewright
