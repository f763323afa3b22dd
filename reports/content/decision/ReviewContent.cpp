#include "reports/content/decision/ReviewContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/review/ClaimReview.h"
#include "models/decision/review/DesignReview.h"
#include "models/workload/RankGroups.h"
#include "models/workload/training/TierTraffic.h"
#include "reports/content/scale/LadderContent.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string scalingAnswer(const Workload& workload, const Rung& target) {
    if (const Phase* transformer = transformerOf(workload)) {
        return target.step.batch > transformer->globalBatch
                   ? fmt::format("Partly weak. The batch has grown from {} to {} sequences to fill the GPUs.",
                                 countText(transformer->globalBatch), countText(target.step.batch))
                   : fmt::format("Strong. The GPUs share one batch of {}.", counted(target.step.batch, "sequence"));
    }
    return workload.scaling == Scaling::Strong || !workload.sweep.empty()
               ? "Strong. More GPUs share the same work."
               : "Weak. The work of a step grows with the GPUs.";
}

std::string trafficAnswer(const Workload& workload, const OptionAssessment& option) {
    if (!option.isStepped()) {
        return "Not known. The sweep gives whole runs; a profiler trace would say.";
    }
    const Ladder& ladder = option.performance->ladder;
    std::vector<std::string> crossing;
    if (ladder.record.training) {
        if (const TierTraffic traffic = trafficByTier(*ladder.record.training, option.performance->fabric);
            !traffic.cuts.empty()) {
            crossing.push_back(text(traffic.cuts.front().total() / real(ladder.target.ranks)) + " from each GPU");
        }
    }
    const FabricModel& fabric = option.performance->fabric;
    const auto usesNetwork = [&](Among among) {
        return pathsOf(fabric, groupAmong(among, ladder.target.plan, fabric, ladder.target.ranks)).domains > 1;
    };
    for (const Phase& phase : workload.phases) {
        if (phase.kind == PhaseKind::Halo) {
            crossing.push_back(fmt::format("the faces of “{}”", labelOf(phase)));
        } else if (phase.kind == PhaseKind::Collective && usesNetwork(phase.among)) {
            crossing.push_back(fmt::format("{}{} of {} {}", phase.repeats > 1 ? countText(phase.repeats) + " × " : "",
                                           nameOf(phase.collective), text(phase.size),
                                           phase.division == Division::SplitOverRanks ? "in all" : "a rank"));
        }
    }
    const StepTime& step = ladder.target.step;
    if (crossing.empty() || ladder.target.ranks <= fabric.gpusPerNode) {
        return "Nothing but storage traffic.";
    }
    return fmt::format("Each step: {}. Of all its traffic, {} is hidden and {} is exposed, which is {} of the step.",
                       fmt::join(crossing, "; "), step.hidden.value > 0 ? text(step.hidden) : "none",
                       text(step.total() * step.communicationShare()), percentText(step.communicationShare()));
}

std::string failureAnswer(const OptionAssessment& option) {
    if (!option.isStepped()) {
        return "Failures are not modelled: the measured runs hold only those that happened.";
    }
    const RunOutlook& run = option.performance->ladder.target.run;
    const bool saves = run.setup.takesCheckpoints() && run.setup.interval.value > 0;
    return fmt::format("An interruption every {}, or {} in a run; {}; {} goodput.", text(run.setup.mtbf),
                       roundedText(run.interruptions, Unit::None),
                       saves ? "a checkpoint every " + text(run.setup.interval) : "no checkpoint is counted",
                       percentText(run.goodput));
}

} // namespace

Passages reviewPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const std::vector<ReviewPoint> points = reviewOption(design, assessment, option);
    if (points.empty()) {
        return {Prose{ProseRole::Finding, fmt::format("The review finds nothing against {}", option.name)}};
    }
    Table table{{{"Finding"}, {"At stake", true}, {"Reason"}, {"Mend"}}};
    for (const ReviewPoint& point : points) {
        Row& row = table.add({point.title, point.damage ? text(*point.damage) : noFigure, point.reason, point.fix});
        row.cells[0].ink = point.isBlocking ? Ink::Error : Ink::Text;
        row.path = point.path;
    }
    Passages passages{Prose{ProseRole::Finding, fmt::format("{} on {}, the most damaging first",
                                                            counted(std::ssize(points), "finding"), option.name)},
                      table};
    if (option.isSound()) {
        passages.emplace_back(Prose{
            ProseRole::Caption,
            fmt::format("The commitment is {}: {}. The amounts rank the findings; they overlap, and do not add up.",
                        text(commitmentOf(option)),
                        option.tenure == Tenure::OnDemand ? "the rent for the job" : "the option's present value")});
    }
    return passages;
}

Table sixQuestionsTable(const Design& design, const OptionAssessment& option) {
    const Workload& workload = *findById(design.workloads, findById(design.options, option.id)->workload);
    const Ladder& ladder = option.performance->ladder;
    const Rung& target = ladder.target;
    const ConstraintText& binds = textOf(target.bottleneck);
    Table table{{{"Question"}, {"Answer"}}};
    table.add({"Strong or weak scaling?", scalingAnswer(workload, target)});
    table.add({"How efficient at this size?",
               fmt::format("{} on {}. It holds {} up to {}.", percentText(target.efficiency),
                           counted(target.ranks, "GPU"), percentText(ladder.efficiencyTarget), kneeText(ladder))});
    table.add({"Against what baseline?", baselineText(ladder) + "."});
    table.add({"What binds, and what helps?", fmt::format("{}. {}", binds.title, binds.remedy)});
    table.add({"What leaves the node?", trafficAnswer(workload, option)});
    table.add({"What is the failure budget?", failureAnswer(option)});
    return table;
}

Table doublingTestTable(const Option& option, const OptionAssessment& assessed, const Doubling& doubling) {
    Table table{{{"It survives a doubling if"}, {"Met"}, {"Here"}}};
    const auto add = [&](const char* condition, Cell met, const std::string& here) {
        table.add({condition, "", here}).cells[1] = std::move(met);
    };
    const Cell yes{"Yes", Ink::Good};
    const Cell no{"No", Ink::Error};
    const std::span<const Rung> rungs =
        assessed.performance ? std::span(assessed.performance->ladder.rungs) : std::span<const Rung>();
    if (const auto twice = std::ranges::find(rungs, doubling.gpus, &Rung::ranks); twice != rungs.end()) {
        add("Scaling was measured at the doubled size", twice->isMeasured ? yes : no,
            fmt::format("{} efficient on {}, {}.", percentText(twice->efficiency), counted(doubling.gpus, "GPU"),
                        twice->isMeasured ? "as measured" : "by the model alone"));
    } else {
        add("Scaling was measured at the doubled size", no,
            fmt::format("The ladder has no rung at {}.", counted(doubling.gpus, "GPU")));
    }
    const bool replaces = std::ranges::any_of(doubling.parts, [](const PartChange& part) { return part.replaced > 0; });
    add("The network grows without being rebuilt", replaces || doubling.addsTier() ? no : yes, doubling.finding);
    const bool isPacked = option.placement.nodes == Placement().nodes;
    add("The scheduler keeps a job together", isPacked ? Cell{"Assumed", Ink::Warning} : no,
        isPacked ? "Jobs are taken to be packed. Check the scheduler's topology settings."
                 : "Jobs are scattered over the leaves.");
    return table;
}

Passages claimPassages(const VendorClaim& claim, const Limits& limits) {
    // In the order of ClaimStanding.
    const std::array scores{Cell{"Open", Ink::Warning}, Cell{"Holds", Ink::Good}, Cell{"Weakens it", Ink::Error}};
    const ClaimReview review = reviewClaim(claim, limits.efficiencyTarget);
    Table table{{{"Question"}, {"Answer"}, {"What follows"}}};
    for (const ClaimQuestion& question : review.questions) {
        table.add({std::string(question.question), "", question.remark}).cells[1] =
            scores.at(static_cast<std::size_t>(question.status));
    }
    return {Prose{ProseRole::Finding, labelOf(claim)}, Prose{ProseRole::Body, review.summary}, table};
}

} // namespace scalewright
