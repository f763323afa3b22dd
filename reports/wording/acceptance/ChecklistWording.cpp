#include "reports/wording/acceptance/ChecklistWording.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/acceptance/Acceptance.h"
#include "models/diagnosis/findings/StoredResult.h"
#include "reports/wording/ListWording.h"
#include "reports/wording/findings/FindingWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string_view titleOfStep(AcceptanceStep step) {
    switch (step) {
    case AcceptanceStep::Components:
        return "Component bandwidth";
    case AcceptanceStep::AllReduce:
        return "all_reduce on one, two and three nodes";
    case AcceptanceStep::EveryNode:
        return "Every node";
    case AcceptanceStep::Job:
        return "A real distributed job";
    case AcceptanceStep::PeakLoad:
        return "The peak load";
    case AcceptanceStep::Sweep:
        return "A scaling test, with repeats";
    case AcceptanceStep::LoadRepeats:
        return "Repeats of the load";
    case AcceptanceStep::Soak:
        return "Thermal equilibrium";
    }
    return {};
}

// Each of these is a phrase that can follow "It needs".

std::string lackText(lack::Run run) {
    switch (run) {
    case lack::Run::NodeCopies:
        return "the copies inside a node";
    case lack::Run::NicBandwidth:
        return "a NIC's bandwidth";
    case lack::Run::AllReduceOnOne:
        return "a run on one node";
    case lack::Run::AllReduceOnTwo:
        return "a run on two";
    case lack::Run::AllReduceOnThree:
        return "a run on three or more";
    case lack::Run::AllReduceAcrossDomains:
        return "a run on several scale-up domains";
    case lack::Run::DistributedJob:
        return "the log of the system's job on several nodes";
    case lack::Run::ClockLog:
        return "a log of the GPUs' clocks under load";
    case lack::Run::Evaluation:
        return "an evaluation of the model that meets its quality target";
    case lack::Run::OnConnectedCluster:
        return "a cluster that is connected";
    }
    return {};
}

std::string lackText(const lack::EveryNic& need) {
    return fmt::format("the bandwidth of each of {}; {} so far", counted(need.nics, "NIC"), countText(need.tested));
}

std::string lackText(const lack::EveryNode& need) {
    return fmt::format("one test on each of {}; {} so far", counted(need.nodes, "node"), countText(need.tested));
}

std::string lackText(const lack::SizeSweep& need) {
    return fmt::format("{} with {} runs of each", counted(need.sizes, "size"), need.repeats);
}

std::string lackText(const lack::LoadRuns& need) {
    return fmt::format("{} of {} requests at the peak load, within the targets", counted(need.runs, "run"),
                       countText(need.requests));
}

std::string lackText(const lack::LongLoad& need) {
    return fmt::format("a load of {}{}", text(need.least),
                       need.longest ? "; the longest ran for " + text(*need.longest) : "");
}

std::string lackText(const lack::StorageRate& need) {
    return fmt::format("storage {} of {}", need.isWrite ? "writes" : "reads", text(need.least));
}

std::string lacksText(std::span<const MissingEvidence> lacks) {
    std::vector<std::string> phrases;
    phrases.reserve(lacks.size());
    for (const MissingEvidence& each : lacks) {
        phrases.push_back(std::visit([](const auto& need) { return lackText(need); }, each));
    }
    return fmt::format("It needs {}.", listText(phrases));
}

/// `failedStep` is the number of the step that voids this one, if any does.
std::string stepEvidenceText(const ChecklistStep& step, Count failedStep) {
    switch (step.state) {
    case StepState::Missing:
    case StepState::Partial:
        return lacksText(step.lacks);
    case StepState::Passed:
        return fmt::format("{}{}.", capitalised(step.results.front()->name()),
                           step.results.size() > 1 ? fmt::format(", and {} more", step.results.size() - 1) : "");
    case StepState::Failed:
        return fmt::format("{}: {}", capitalised(step.results.front()->name()),
                           step.finding ? findingText(*step.finding)
                                        : "it does not show that every target is met at the peak load.");
    case StepState::Void:
        return fmt::format("Run it once step {} passes.", failedStep);
    }
    return {};
}

} // namespace

std::vector<ChecklistLine> checklistLines(const EvidenceReview& review) {
    if (!review.acceptance) {
        return {};
    }
    const std::vector<ChecklistStep>& steps = review.acceptance->checklist;
    const Count failedStep = std::ranges::find(steps, StepState::Failed, &ChecklistStep::state) - steps.begin() + 1;
    std::vector<ChecklistLine> lines;
    lines.reserve(steps.size());
    for (const ChecklistStep& step : steps) {
        lines.push_back({titleOfStep(step.step), step.state, stepEvidenceText(step, failedStep)});
    }
    return lines;
}

} // namespace scalewright
