#include "reports/content/workload/StageContent.h"

#include "models/core/QuantityText.h"
#include "models/workload/training/PipelineTimeline.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

namespace scalewright {
namespace {

constexpr Count mostStagesShown = 16;
/// The most passes on one row that are easy to tell apart, and the most that can be told apart at all.
constexpr Count passesEasilySeen = 96;
constexpr Count mostPassesSeen = 400;

constexpr Ink forwardInk = Ink::Compute;
constexpr Ink backwardInk = Ink::Third;
constexpr Ink alternatingInk = Ink::Second;
constexpr Ink weightGradientInk = Ink::Fourth;
/// In the order of PassKind.
constexpr std::array passInks{forwardInk, backwardInk, backwardInk, weightGradientInk};

bool isBackward(const PipelinePass& pass) {
    return pass.kind != PassKind::Forward;
}

struct MemoryPart {
    std::string_view label;
    Bytes (*size)(const StageMemory&);
    Ink ink;
};

constexpr std::array memoryParts{
    MemoryPart{"Weights", [](const StageMemory& of) { return of.weights; }, Ink::First},
    MemoryPart{"Gradients", [](const StageMemory& of) { return of.gradients; }, Ink::Second},
    MemoryPart{"Optimizer", [](const StageMemory& of) { return of.optimizer; }, Ink::Third},
    MemoryPart{"Activations", [](const StageMemory& of) { return of.activations; }, Ink::Fourth},
    MemoryPart{"Workspace", [](const StageMemory& of) { return of.workspace + of.slack + of.runtime; }, Ink::Muted}};

std::set<Count> stagesShown(Count depth, Count notable) {
    std::set<Count> shown{notable};
    const Count spread = depth <= mostStagesShown ? depth : mostStagesShown - 1;
    for (Count place = 0; place < spread; ++place) {
        shown.insert(place * (depth - 1) / std::max<Count>(1, spread - 1));
    }
    return shown;
}

std::string stagesShownNote(Count depth) {
    return depth > mostStagesShown ? fmt::format(" A spread of the {} stages is shown.", countText(depth)) : "";
}

std::string stageLabel(const TrainingDetail& detail, Count stage) {
    if (scheduleOf(detail.plan).isMirrored) {
        return fmt::format("Stages {} and {}", stage + 1, std::ssize(detail.stages) - stage);
    }
    return fmt::format("{}, {}", detail.stages.size() > 1 ? fmt::format("Stage {}", stage + 1) : "Each GPU",
                       counted(detail.stages[stage].layers, "layer"));
}

/// A hairline is left between neighbours, where there is room.
void addEachPass(std::vector<BarSegment>& segments, const std::vector<PipelinePass>& passes, Seconds length) {
    const bool hasRoom = std::ssize(passes) <= 2 * passesEasilySeen;
    for (const PipelinePass& pass : passes) {
        const Seconds hairline = hasRoom ? std::min(length / 900, (pass.end - pass.start) / 5) : Seconds();
        const Ink ink = passInks.at(static_cast<std::size_t>(pass.kind));
        if (segments.back().ink == ink && segments.back().to >= pass.start.value) {
            segments.back().to = pass.end.value;
        } else {
            segments.push_back({pass.start.value, (pass.end - hairline).value, ink});
        }
    }
}

/// Joins passes into stretches, which end where the idle time since the last one becomes long enough to see.
void addStretches(std::vector<BarSegment>& segments, const std::vector<PipelinePass>& passes, Seconds length) {
    const auto firstBackward = std::ranges::find_if(passes, isBackward);
    const auto pastLastForward = std::ranges::find_if_not(passes.rbegin(), passes.rend(), isBackward).base();
    for (auto pass = passes.begin(); pass != passes.end(); ++pass) {
        const Ink later = pass < pastLastForward ? alternatingInk : backwardInk;
        const Ink ink = pass < firstBackward ? forwardInk : later;
        if (segments.back().ink == ink && pass->start.value - segments.back().to < length.value / mostPassesSeen) {
            segments.back().to += (pass->end - pass->start).value;
        } else {
            segments.push_back({pass->start.value, pass->end.value, ink});
        }
    }
}

BarChart passesChart(const TrainingDetail& detail, const PipelineTimeline& timeline) {
    const auto busyOf = [&](Count rank) { return busyTimeOf(detail, rank); };
    const Count slowest = std::ranges::max(std::views::iota(Count{0}, std::ssize(detail.stages)), {}, busyOf);
    const Seconds drawn = lengthOf(timeline.passes);
    const bool showsEachPass = std::ssize(timeline.passes.front()) <= mostPassesSeen;
    BarChart chart{.unit = Unit::Time,
                   .legend = {{"Forward", Mark::Fill, forwardInk},
                              {"Backward", Mark::Fill, backwardInk},
                              {"Idle", Mark::Outline, Ink::Bubble}}};
    if (!showsEachPass) {
        chart.legend.insert(chart.legend.begin() + 1, {"Both in turn", Mark::Fill, alternatingInk});
    } else if (&scheduleOf(detail.plan) != &oneForwardOneBackward) {
        chart.legend.insert(chart.legend.begin() + 2, {"Weight gradients, deferred", Mark::Fill, weightGradientInk});
    }
    for (const Count stage : stagesShown(std::ssize(detail.stages), slowest)) {
        const double busy = busyOf(stage) * real(detail.microBatches) / timeline.length;
        BarRow row{
            stageLabel(detail, stage), {{0, drawn.value, Ink::Bubble, Mark::Outline}}, percentText(busy) + " busy"};
        (showsEachPass ? addEachPass : addStretches)(row.segments, timeline.passes[stage], drawn);
        chart.rows.push_back(std::move(row));
    }
    if (timeline.skippedMicroBatches > 0) {
        chart.leftOut = {drawn.value / 2, (timeline.length - drawn).value,
                         counted(timeline.skippedMicroBatches, "more micro-batch", "more micro-batches")};
    }
    return chart;
}

} // namespace

BarChart memoryChart(const TrainingDetail& detail) {
    const auto totalOf = [](const StageDetail& stage) { return stage.memory.total(); };
    const Count fullest = std::ranges::max_element(detail.stages, {}, totalOf) - detail.stages.begin();
    const Bytes most = totalOf(detail.stages[fullest]);
    const std::string subject =
        detail.stages.size() > 1 ? fmt::format("The fullest GPUs, of stage {}, need", fullest + 1) : "Each GPU needs";
    BarChart chart{.title =
                       most > detail.capacity
                           ? fmt::format("{} {}: {} too much", subject, text(most), text(most - detail.capacity))
                           : fmt::format("{} {}, with {} to spare", subject, text(most), text(detail.capacity - most)),
                   .unit = Unit::Data,
                   .limit = detail.capacity.value,
                   .reachesLimit = true};
    for (const MemoryPart& part : memoryParts) {
        chart.legend.push_back({std::string(part.label), Mark::Fill, part.ink});
    }
    chart.legend.push_back({"Capacity, " + text(detail.capacity), Mark::Dashes, Ink::Text});
    for (const Count stage : stagesShown(std::ssize(detail.stages), fullest)) {
        const StageMemory& memory = detail.stages[stage].memory;
        BarRow row{stageLabel(detail, stage),
                   {},
                   text(memory.total()),
                   memory.total() > detail.capacity ? Ink::Error : Ink::Text};
        double from = 0;
        for (const MemoryPart& part : memoryParts) {
            if (const double size = part.size(memory).value; size > 0) {
                row.segments.push_back({from, from + size, part.ink});
                from += size;
            }
        }
        chart.rows.push_back(std::move(row));
    }
    return chart;
}

Table memoryTable(const TrainingDetail& detail) {
    constexpr std::size_t mostStagesBesideTable = 2;
    if (detail.stages.size() > mostStagesBesideTable) {
        return {};
    }
    const StageMemory fullest =
        std::ranges::max(detail.stages, {}, [](const StageDetail& stage) { return stage.memory.total(); }).memory;
    Table table{{{"On the fullest GPU"}, {"Size", true}, {"Of its memory", true}}};
    for (const MemoryPart& part : memoryParts) {
        table.add({part.label, quantityCell(part.size(fullest)), shareCell(part.size(fullest) / detail.capacity)});
    }
    return table;
}

std::string memoryNote(const TrainingDetail& detail) {
    std::string note = fmt::format("One GPU at its peak. The fullest one's 80% range is {} to {}.",
                                   text(detail.leastMemory), text(detail.mostMemory));
    if (detail.leastMemory <= detail.capacity && !detail.hasHeadroom) {
        note += " So close to the capacity it may run out, and the search would not recommend it.";
    } else if (detail.step.memory <= detail.capacity && detail.mostMemory > detail.capacity) {
        note += " The top of that range does not fit, so try the plan before you rely on it.";
    }
    const Bytes offloaded = std::ranges::max(
        detail.stages | std::views::transform([](const StageDetail& stage) { return stage.memory.offloaded; }));
    if (offloaded.value > 0) {
        note += fmt::format(" The host must hold up to {} more for each GPU.", text(offloaded));
    }
    return note +
           " Workspace is the runtime's own memory, allocator fragmentation, gathered shards and the running layer's "
           "temporary buffers." +
           stagesShownNote(std::ssize(detail.stages));
}

PipelineFigure pipelineFigure(const TrainingDetail& detail, Seconds step) {
    const Count depth = std::ssize(detail.stages);
    const std::string microBatches = counted(detail.microBatches, "micro-batch", "micro-batches");
    if (depth == 1) {
        return {.note = fmt::format("This plan has no pipeline, and so no bubble. Each replica takes {} through all "
                                    "the layers.",
                                    microBatches)};
    }
    const std::string finding =
        fmt::format("The bubble is {} of the step, with {} on {}",
                    percentText(detail.step.exposed[Activity::Bubble] / step), microBatches, counted(depth, "stage"));
    const auto timeline = pipelineTimeline(detail, passesEasilySeen);
    if (!timeline) {
        return {.note = finding + ". Its schedule has too many passes to draw, or cannot run."};
    }
    PipelineFigure figure{
        passesChart(detail, *timeline),
        fmt::format("The {}{} schedule, simulated pass by pass with its exposed traffic, takes {}. The step's own "
                    "figures come from a formula, and include what follows the last pass.{}",
                    chunksOf(detail.plan) > 1 ? "interleaved " : "", scheduleOf(detail.plan).name,
                    text(timeline->length), stagesShownNote(depth))};
    figure.chart->title = finding;
    return figure;
}

} // namespace scalewright
