#include "reports/content/scale/ScalingContent.h"

#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/workload/training/PlanRules.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/scale/LadderText.h"
#include "reports/wording/BottleneckWording.h"
#include "reports/wording/RemedyWording.h"

#include <algorithm>
#include <functional>

namespace scalewright {
namespace {

std::vector<QPointF> alongLadder(const Ladder& ladder, const std::function<double(const Rung&)>& figure) {
    std::vector<QPointF> points;
    points.reserve(ladder.rungs.size());
    for (const Rung& rung : ladder.rungs) {
        points.emplace_back(real(rung.ranks), figure(rung));
    }
    return points;
}

Plot plotAgainstRanks(const Ladder& ladder, std::string title, std::string yTitle) {
    Plot plot{.title = std::move(title),
              .x = {"GPUs", real(ladder.rungs.front().ranks), real(ladder.rungs.back().ranks), binaryCountText},
              .y = {std::move(yTitle), 0, 1, percentText}};
    plot.markers.push_back({real(ladder.target.ranks), "Planned size " + countText(ladder.target.ranks)});
    return plot;
}

std::string bottleneckFinding(const Ladder& ladder) {
    const std::vector<Regime> regimes = ladder.regimes();
    auto regime =
        std::ranges::find_if(regimes, [&](const Regime& each) { return each.toRanks >= ladder.target.ranks; });
    if (regime->bottleneck == Constraint::Compute && regime + 1 != regimes.end()) {
        ++regime;
    }
    const std::string_view subject = textOf(regime->bottleneck).title;
    if (regimes.size() == 1) {
        return fmt::format("{} is the bottleneck at every size", subject);
    }
    if (regime + 1 == regimes.end()) {
        return fmt::format("{} is the bottleneck from {}", subject, counted(regime->fromRanks, "GPU"));
    }
    const std::string start =
        regime->fromRanks < regime->toRanks ? fmt::format("from {} to", countText(regime->fromRanks)) : "at";
    return fmt::format("{} is the bottleneck {} {}", subject, start, counted(regime->toRanks, "GPU"));
}

std::string runNote(const Ladder& ladder) {
    const Rung& target = ladder.target;
    const std::string range =
        hasRange(ladder) ? "; 80% range " + betweenText(target.shortestRun(), target.longestRun()) : "";
    const std::string steps =
        target.steps > 0 ? fmt::format(" ({} steps{})", roundedText(target.steps, Unit::None), range) : "";
    return fmt::format(
        "On {}, a run takes {}{}, with {} interruptions expected; failures and checkpoints take {} of it.",
        counted(target.ranks, "GPU"), text(target.run.wallTime), steps, interruptionsText(target.run.interruptions),
        percentText(1 - target.run.goodput));
}

} // namespace

std::string criticalBatchNote(const Design& design, const Option& option) {
    const Job job = jobOf(design, option, noCorrection);
    const CriticalBatch& critical = job.growth.critical;
    if (std::isinf(critical.sequences)) {
        return "In the runs that were given, a larger batch took no more tokens.";
    }
    // In the order of CriticalBatchBasis.
    constexpr std::array bases{"as given", "fitted to the runs that were given", "assumed from the run's length"};
    return fmt::format(
        "At its largest the batch needs {} more tokens for the same quality: the critical batch is {} sequences, {}.",
        percentText(job.tokenFactor(job.growth.largest) - 1), countText(std::llround(toDigits(critical.sequences, 3))),
        bases.at(static_cast<std::size_t>(critical.basis)));
}

std::string baselineText(const WorkResult& result) {
    const Ladder& ladder = *ladderOf(result);
    const std::string gpus = counted(ladder.baselineRanks, "GPU");
    if (std::holds_alternative<SweepResult>(result)) {
        return gpus + ", the smallest size that was measured";
    }
    const char* joined =
        targetFabricOf(result)->nodesFor(ladder.baselineRanks) > 1 ? ", as if in one scale-up domain" : "";
    return ladder.target.tokens > 0 ? fmt::format("the fastest plan on {}{}", gpus, joined)
                                    : fmt::format("{}{}, the smallest size that fits", gpus, joined);
}

std::string batchText(const Design& design, const OptionAssessment& option) {
    const Phase* transformer = transformerOf(design, *findById(design.options, option.id));
    const BatchGrowth& growth = option.work.ladder()->growth;
    if (transformer == nullptr) {
        return {};
    }
    return growth.grows() ? fmt::format("past {} the batch grows from {} to {}", counted(growth.fromRanks, "GPU"),
                                        countText(transformer->globalBatch), countText(growth.largest))
                          : "the batch is fixed at " + countText(transformer->globalBatch);
}

std::string ladderNote(const Design& design, const OptionAssessment& option) {
    const Ladder& ladder = *option.work.ladder();
    std::string note = fmt::format("Efficiency is relative to {}. ", baselineText(option.work.result));
    if (option.work.swept() != nullptr) {
        return note + "Times are based on measured run times: the medians at the measured sizes, and a fit through "
                      "them elsewhere.";
    }
    note += runNote(ladder);
    if (ladder.growth.grows()) {
        note += " " + criticalBatchNote(design, *findById(design.options, option.id));
    }
    if (!ladder.stopReason.empty()) {
        note += fmt::format(" The scaling curve stops at {}: {}.", counted(ladder.rungs.back().ranks, "GPU"),
                            ladder.stopReason);
    }
    return note;
}

Table kneeTable(const Design& design, const Assessment& assessment) {
    Table table{{{"Option"}, {"Knee", true}, {"Main loss beyond it"}, {"Best remedy at the planned size"}}};
    for (const OptionAssessment& option : assessment.options) {
        const std::vector<Remedy>* remedies = remediesOf(assessment, option);
        if (const SteppedResult* stepped = option.work.stepped(); stepped != nullptr && remedies != nullptr) {
            const std::string cause = capitalised(kneeCauseText(stepped->ladder));
            table.add({option.name,
                       numberCell(real(stepped->ladder.kneeRanks()), Unit::None, kneeText(stepped->ladder)),
                       cause.empty() ? noFigure : cause,
                       remedies->empty() ? "None" : remedyText(remedies->front(), Formatter(design))});
        }
    }
    return table;
}

Table remedyTable(const std::vector<Remedy>& remedies, Formatter format) {
    Table table{{{"Remedy"}, {"Time saved", true}, {"New knee", true}, {"Price", true}}};
    for (const Remedy& remedy : remedies) {
        const std::string knee = remedy.kneeRanks > 0 ? countText(remedy.kneeRanks) : "none";
        Cell price =
            numberCell(remedy.addedCapital.value, format.unit(Unit::Currency), remedyPriceText(remedy, format));
        price.ink = remedy.breaks ? Ink::Error : Ink::Text;
        const std::string index = std::to_string(table.rows.size());
        table
            .add({leverText(remedy.lever),
                  numberCell(remedy.timeGained.value, Unit::Time,
                             fmt::format("{} ({})", text(remedy.timeGained), percentText(remedy.gain))),
                  numberCell(real(remedy.kneeRanks), Unit::None, knee + (remedy.kneeIsLowerBound ? " or more" : "")),
                  price})
            .path = index;
    }
    return table;
}

Plot stepSplitPlot(const Ladder& ladder) {
    Plot plot = plotAgainstRanks(ladder, bottleneckFinding(ladder), "Share of the step");
    const std::vector<Term> terms = termsPresent(ladder);
    std::vector<QPointF> lower = alongLadder(ladder, [](const Rung&) { return 0.0; });
    for (const Term term : terms) {
        std::vector<QPointF> upper = lower;
        for (std::size_t index = 0; index < upper.size(); ++index) {
            upper[index].ry() += ladder.rungs[index].step.terms[term] / ladder.rungs[index].step.total();
        }
        plot.series.push_back({{capitalised(nameOf(term)), Mark::Fill, inkOf(term)}, upper, lower});
        lower = upper;
    }
    for (const Rung& rung : ladder.rungs) {
        Readout& readout = plot.readouts.emplace_back(
            Readout{real(rung.ranks), {fmt::format("{}: {}", counted(rung.ranks, "GPU"), text(rung.step.total()))}});
        for (const Term term : terms) {
            readout.lines.push_back(fmt::format("{} {} ({})", capitalised(nameOf(term)), text(rung.step.terms[term]),
                                                percentText(rung.step.terms[term] / rung.step.total())));
        }
    }
    return plot;
}

} // namespace scalewright
