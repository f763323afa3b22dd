#include "reports/content/decision/ReviewContent.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/workload/RankGroups.h"
#include "models/workload/training/TierTraffic.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/scale/ScalingContent.h"
#include "reports/content/workload/WorkloadDiagram.h"
#include "reports/wording/BottleneckWording.h"
#include "reports/wording/CostWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/RemedyWording.h"
#include "reports/wording/review/ClaimWording.h"
#include "reports/wording/review/ReviewWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

constexpr const char* strongScalingAnswer = "Strong. More GPUs share the same work.";

std::string scalingAnswer(const Workload& workload, const Rung& target) {
    if (const Phase* transformer = transformerOf(workload)) {
        return target.step.batch > transformer->globalBatch
                   ? fmt::format("Partly weak. The batch has grown from {} to {} sequences to fill the GPUs.",
                                 countText(transformer->globalBatch), countText(target.step.batch))
                   : fmt::format("Strong. The GPUs share one batch of {}.", counted(target.step.batch, "sequence"));
    }
    return workload.scaling == Scaling::Strong ? strongScalingAnswer : "Weak. The work of a step grows with the GPUs.";
}

std::string trafficAnswer(const Workload& workload, const SteppedResult& stepped) {
    const Ladder& ladder = stepped.ladder;
    const FabricModel& fabric = stepped.fabric;
    std::vector<std::string> crossing;
    if (ladder.record.training) {
        if (const TierTraffic traffic = trafficByTier(*ladder.record.training, fabric); !traffic.cuts.empty()) {
            crossing.push_back(text(traffic.cuts.front().total() / real(ladder.target.ranks)) + " from each GPU");
        }
    }
    const auto usesNetwork = [&](Among among) {
        return pathsOf(fabric, groupAmong(among, ladder.target.plan, fabric, ladder.target.ranks)).domains > 1;
    };
    for (const Phase& phase : workload.phases) {
        if (phase.kind == PhaseKind::Halo) {
            crossing.push_back(withInterval(fmt::format("the faces of “{}”", labelOf(phase)), phase));
        } else if (phase.kind == PhaseKind::Collective && usesNetwork(phase.among)) {
            crossing.push_back(fmt::format("{}{} of {} {}", phase.repeats > 1 ? countText(phase.repeats) + " × " : "",
                                           nameOf(phase.collective), text(phase.size),
                                           phase.division == Division::SplitOverRanks ? "in all" : "a rank"));
            crossing.back() = withInterval(crossing.back(), phase);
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

std::string failureAnswer(const RunOutlook& run) {
    const bool saves = run.setup.takesCheckpoints() && run.setup.interval.value > 0;
    return fmt::format("An interruption every {}, or {} in a run; {}; {} goodput.", text(run.setup.mtbf),
                       roundedText(run.interruptions, Unit::None),
                       saves ? "a checkpoint every " + text(run.setup.interval) : "no checkpoint is counted",
                       percentText(run.goodput));
}

/// The answers that differ with the kind of job.
struct JobAnswers {
    std::string scaling;
    std::string traffic;
    std::string failures;
};

JobAnswers jobAnswersOf(const Workload& workload, const WorkResult& result) {
    return std::visit(
        Overloaded{[](const Untimed&) { return JobAnswers(); },
                   [&](const SteppedResult& stepped) {
                       return JobAnswers{scalingAnswer(workload, stepped.target()), trafficAnswer(workload, stepped),
                                         failureAnswer(stepped.target().run)};
                   },
                   [](const SweepResult&) {
                       return JobAnswers{strongScalingAnswer,
                                         "Not known: only whole runs were measured. A profiler trace would say.",
                                         "Failures are not modelled: the measured runs hold only those that happened."};
                   },
                   [](const ServiceResult&) { return JobAnswers(); }},
        result);
}

} // namespace

Passages reviewPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const std::vector<ReviewPoint> points = reviewOption(design, assessment, option);
    if (points.empty()) {
        return {Prose{ProseRole::Finding, fmt::format("The review finds nothing against {}", quotedName(option))}};
    }
    const Formatter format(design);
    Table table{{{"Finding"}, {"At stake", true}, {"Reason"}, {"Fix"}}};
    for (const ReviewPoint& point : points) {
        const ReviewText worded = reviewText(point, design, option);
        Row& row = table.add({worded.title, point.damage ? moneyCell(*point.damage, format) : Cell{noFigure},
                              worded.reason, worded.fix});
        row.cells[0].ink = point.isBlocking ? Ink::Error : Ink::Text;
        row.path = point.path;
    }
    Passages passages{
        Prose{ProseRole::Finding, fmt::format("{} on {}, the most damaging first",
                                              counted(std::ssize(points), "finding"), quotedName(option))},
        table};
    if (option.isSound()) {
        passages.emplace_back(
            Prose{ProseRole::Caption, fmt::format("The option's present value is {}. The amounts rank "
                                                  "the findings; they overlap, and do not add up.",
                                                  format.money(option.score->tco.presentValue))});
    }
    return passages;
}

Table sixQuestionsTable(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const Workload& workload = *findById(design.workloads, findById(design.options, option.id)->workload);
    const Ladder& ladder = *option.work.ladder();
    const Rung& target = ladder.target;
    const JobAnswers answers = jobAnswersOf(workload, option.work.result);
    Table table{{{"Question"}, {"Answer"}}};
    table.add({"Strong or weak scaling?", answers.scaling});
    table.add({"How efficient at this size?",
               fmt::format("{} on {}. {}.", percentText(target.efficiency), counted(target.ranks, "GPU"),
                           ladder.knee ? fmt::format("It holds {} up to {}", percentText(ladder.efficiencyTarget),
                                                     kneeText(ladder))
                                       : "No size reaches " + percentText(ladder.efficiencyTarget))});
    table.add({"Against what baseline?", capitalised(baselineText(option.work.result)) + "."});
    table.add({"What is the bottleneck, and what helps?", bottleneckAndRemedyText(design, assessment, option)});
    table.add({"What leaves the node?", answers.traffic});
    table.add({"What is the failure budget?", answers.failures});
    return table;
}

Table doublingTestTable(const Design& design, const OptionAssessment& assessed, const Resizing& doubling) {
    const Option& option = *findById(design.options, assessed.id);
    Table table{{{"It survives a doubling if"}, {"Met"}, {"Here"}}};
    const Cell yes{"Yes", Ink::Good};
    const Cell no{"No", Ink::Error};
    const Ladder* ladder = assessed.work.ladder();
    const std::span<const Rung> rungs = ladder != nullptr ? std::span(ladder->rungs) : std::span<const Rung>();
    if (const auto twice = std::ranges::find(rungs, doubling.gpus, &Rung::ranks); twice != rungs.end()) {
        table.add({"Scaling was measured at the doubled size", twice->isMeasured ? yes : no,
                   fmt::format("{} efficient on {}, {}.", percentText(twice->efficiency), counted(doubling.gpus, "GPU"),
                               twice->isMeasured ? "as measured" : "by the model alone")});
    } else {
        table.add({"Scaling was measured at the doubled size", no,
                   fmt::format("The job was not evaluated on {}.", counted(doubling.gpus, "GPU"))});
    }
    const bool replaces = std::ranges::any_of(doubling.parts, [](const PartChange& part) { return part.replaced > 0; });
    table.add({"The network grows without being rebuilt", replaces || doubling.addsTier() ? no : yes,
               resizingText(doubling, Formatter(design))});
    if (const Watts limit = design.limits.power; limit.value > 0) {
        const Watts power = assessed.power() + doubling.addedPower;
        table.add({"The site can feed it", power <= limit ? yes : no,
                   fmt::format("It would draw {}, and the limit is {}.", text(power), text(limit))});
    }
    if (design.site.hasHall()) {
        const Count out = doubling.racksWithoutPlace;
        table.add({"The hall holds it", out == 0 ? yes : no,
                   out == 0 ? "Every rack has a position."
                            : fmt::format("{} would have no position.", counted(out, "rack"))});
    }
    const bool isPacked = option.placement.nodes == Placement().nodes;
    table.add({"The scheduler keeps a job together", isPacked ? Cell{"Assumed", Ink::Warning} : no,
               isPacked ? "Jobs are taken to be packed. Check the scheduler's topology settings."
                        : "Jobs are scattered over the leaves."});
    return table;
}

Passages claimPassages(const VendorClaim& claim, const Limits& limits) {
    // In the order of ClaimStatus.
    const std::array statuses{Cell{"Open", Ink::Warning}, Cell{"Holds", Ink::Good}, Cell{"Weakens it", Ink::Error}};
    const ClaimReview review = reviewClaim(claim, limits.efficiencyTarget);
    Table table{{{"Question"}, {"Answer"}, {"What follows"}}};
    for (const ClaimQuestion& question : review.questions) {
        table.add({questionText(question.topic), statuses.at(static_cast<std::size_t>(question.status)),
                   claimRemark(question.topic, claim, review)});
    }
    return {Prose{ProseRole::Finding, labelOf(claim)}, Prose{ProseRole::Body, claimSummary(review)}, table};
}

} // namespace scalewright
