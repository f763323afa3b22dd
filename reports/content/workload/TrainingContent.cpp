#include "reports/content/workload/TrainingContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/workload/Matrices.h"
#include "models/workload/training/PlanRules.h"
#include "models/workload/training/TrainingRange.h"
#include "reports/wording/LimitWording.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace scalewright {
namespace {

std::string modelNameOf(const Phase& phase) {
    return phase.model.name.empty() ? "The model" : phase.model.name;
}

double tokensPerSecondOf(const TrainedOption& trained) {
    const double tokens = real(trained.detail.step.batch) * real(trained.phase.sequenceLength);
    return tokens / trained.target.step.total().value;
}

std::string parametersText(const Phase& phase) {
    const TransformerShape& model = phase.model;
    // Past 2^53 a count is no longer exact, and soon does not fit a Count.
    const auto exactly = [](double count) {
        return count < 0x1p53 ? countText(std::llround(count)) : roundedText(count, Unit::None);
    };
    const std::string active = model.expertLayers() > 0 ? exactly(activeParameterCount(model)) : "all";
    std::string counts = fmt::format("{} parameters, {} active", exactly(parameterCount(model)), active);
    if (!phase.hasAdapters()) {
        return counts;
    }
    // In the order of AdapterTargets.
    constexpr std::array<std::string_view, 3> targets{"query and value", "attention", "all linear layers"};
    return fmt::format("{}, frozen; LoRA of rank {} on {} trains {}", counts, countText(phase.adapterRank),
                       targets.at(static_cast<std::size_t>(phase.adapterTargets)),
                       exactly(trainedParameterCount(phase)));
}

std::string trainedWeightsText(const Phase& phase) {
    return fmt::format("{} ({})", roundedText(trainedParameterCount(phase), Unit::None),
                       phase.hasAdapters() ? "LoRA rank " + countText(phase.adapterRank) : "all");
}

/// Its name, and the properties that bear on this job.
std::string stackText(const TrainedOption& trained) {
    const StackProfile& stack = trained.stack;
    // In the order of Tuning.
    constexpr std::array<std::string_view, 4> tunings{"assumed untuned", "not tuned", "tuned", "tuned as published"};
    std::vector<std::string> traits{std::string(tunings.at(static_cast<std::size_t>(trained.tuning)))};
    if (trained.detail.plan.expert > 1) {
        traits.push_back(fmt::format("{}{}", stack.overlapsExperts ? "overlapped " : "",
                                     stack.dispatcher == Dispatcher::DeepEp ? "DeepEP" : "alltoall"));
    }
    if (stack.usesCudaGraphs) {
        traits.emplace_back("CUDA graphs");
    }
    if (stack.offloadShare > 0) {
        traits.push_back(percentText(stack.offloadShare) + " of activations offloaded");
    }
    return fmt::format("{} ({})", labelOf(stack), fmt::join(traits, ", "));
}

} // namespace

std::optional<TrainedOption> trainingOf(const Design& design, const OptionAssessment& assessed) {
    const SteppedResult* stepped = assessed.work.stepped();
    if (stepped == nullptr || !stepped->ladder.record.training) {
        return std::nullopt;
    }
    const Option& option = *findById(design.options, assessed.id);
    return TrainedOption{
        .option = option,
        .phase = *transformerOf(design, option),
        .stack = *findById(design.catalog.stacks, stackIdOf(option, design.catalog)),
        .target = stepped->target(),
        .detail = *stepped->ladder.record.training,
        .fabric = stepped->fabric,
        .tuning = design.profile.tuning,
        .restsOnLittle =
            restsOnLittleEvidence(stepped->target().step, design.profile.training.range) &&
            std::ranges::count(assessed.conditions, Confirmation::Kind::TimeOnGpu, &Confirmation::kind) > 0};
}

const TrainingDetail* refusedPlanOf(const OptionAssessment& assessed) {
    const PlanTrouble* trouble = assessed.work.planTrouble();
    return trouble != nullptr && trouble->detail ? &*trouble->detail : nullptr;
}

std::string stepSpanText(const Rung& rung) {
    return fmt::format("{} to {}", text(rung.step.total() * rung.range.low), text(rung.step.total() * rung.range.high));
}

std::string trainingFinding(const TrainedOption& trained) {
    const Seconds step = trained.target.step.total();
    return fmt::format("{} takes {} a step on {}: {} tokens a second, at {} MFU", modelNameOf(trained.phase),
                       text(step), counted(trained.target.ranks, "GPU"),
                       roundedText(tokensPerSecondOf(trained), Unit::None),
                       percentText(trained.detail.modelUtilisation(step)));
}

std::string trainingFacts(const TrainedOption& trained) {
    return fmt::format(
        "The step's 80% range is {}{}. HFU is {}. Software stack: {}.\n{}. {}: {}.", stepSpanText(trained.target),
        trained.restsOnLittle ? ", since " + evidenceText(trained.target.step.evidence) : "",
        percentText(trained.detail.hardwareUtilisation(trained.target.step.total())), stackText(trained),
        parametersText(trained.phase), trained.option.replanning == Replanning::EverySize ? "The search chose" : "Plan",
        planText(trained.detail.plan, trained.target.ranks));
}

std::string troubleFinding(const PlanTrouble& trouble) {
    return trouble.fault == PlanFault::Memory ? "This plan does not fit in the GPUs' memory" : "This plan cannot run";
}

std::string troubleFacts(const PlanTrouble& trouble) {
    return trouble.nearest ? fmt::format("{} Its step is {}.", trouble.message(), text(trouble.nearest->step))
                           : trouble.message();
}

Table trainingTable(const Design& design, const Assessment& assessment) {
    Table table{{{""}}};
    const bool anyHasAdapters = std::ranges::any_of(assessment.options, [&](const OptionAssessment& assessed) {
        const auto trained = trainingOf(design, assessed);
        return trained && trained->phase.hasAdapters();
    });
    for (const OptionAssessment& assessed : assessment.options) {
        const auto trained = trainingOf(design, assessed);
        if (!trained) {
            continue;
        }
        const TrainingDetail& detail = trained->detail;
        const Seconds step = trained->target.step.total();
        std::vector<std::pair<const char*, ListedCell>> figures{
            {"Plan", planText(detail.plan, detail.ranks)},
            {"Plan chosen by", trained->option.replanning == Replanning::EverySize ? "Search" : "User"},
            {"Software stack", stackText(*trained)},
            {"Step", quantityCell(step)},
            {"80% range", stepSpanText(trained->target)},
            {"Tokens a second", numberCell(tokensPerSecondOf(*trained), Unit::None)},
            {"MFU", shareCell(detail.modelUtilisation(step))},
            {"HFU", shareCell(detail.hardwareUtilisation(step))},
            {"Peak GPU memory", fmt::format("{} of {}", text(detail.step.memory), text(detail.capacity))},
            {"Its 80% range", fmt::format("{} to {}", text(detail.leastMemory), text(detail.mostMemory))}};
        if (anyHasAdapters) {
            figures.emplace_back("Trained parameters", trainedWeightsText(trained->phase));
        }
        for (std::size_t row = 0; row < figures.size(); ++row) {
            if (row == table.rows.size()) {
                table.add({figures[row].first});
            }
            table.rows[row].cells.push_back(figures[row].second.cell);
        }
        table.columns.push_back({assessed.name, true});
    }
    return table;
}

} // namespace scalewright
