#include "reports/content/scale/ScalingContent.h"

#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/workload/training/PlanRules.h"
#include "reports/content/scale/LadderText.h"
#include "reports/wording/BottleneckWording.h"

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
    plot.markers.push_back({real(ladder.target.ranks), "Target " + countText(ladder.target.ranks)});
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
        return fmt::format("{} binds at every size", subject);
    }
    if (regime + 1 == regimes.end()) {
        return fmt::format("{} binds from {}", subject, counted(regime->fromRanks, "GPU"));
    }
    const std::string start =
        regime->fromRanks < regime->toRanks ? fmt::format("from {} to", countText(regime->fromRanks)) : "at";
    return fmt::format("{} binds {} {}", subject, start, counted(regime->toRanks, "GPU"));
}

Plot efficiencyPlot(const Ladder& ladder) {
    const std::string goal = percentText(ladder.efficiencyTarget);
    Plot plot = plotAgainstRanks(
        ladder,
        ladder.kneeIsLowerBound ? fmt::format("Efficiency holds {} to the ladder's end", goal)
                                : fmt::format("Efficiency holds {} up to {}", goal, counted(ladder.kneeRanks, "GPU")),
        "Efficiency");
    if (const Rung& target = ladder.target; target.efficiency >= ladder.efficiencyTarget &&
                                            target.efficiency * target.run.goodput < ladder.efficiencyTarget) {
        plot.title += ", but only before failures";
    }
    plot.series = {{{"Efficiency", Mark::Line, Ink::First}, alongLadder(ladder, &Rung::efficiency)}};
    plot.levels = {{{"", Mark::Dashes, Ink::Muted}, ladder.efficiencyTarget}};
    if (hasRange(ladder)) {
        plot.series.insert(plot.series.begin(),
                           {{"80% range", Mark::Outline, Ink::First},
                            alongLadder(ladder, [](const Rung& rung) { return rung.efficiency / rung.range.low; }),
                            alongLadder(ladder, [](const Rung& rung) { return rung.efficiency / rung.range.high; })});
    }
    if (!ladder.kneeIsLowerBound && real(ladder.kneeRanks) <= plot.x.max) {
        plot.markers.push_back({real(ladder.kneeRanks), "Knee " + countText(ladder.kneeRanks)});
    }
    if (ladder.rungs.back().isGrown) {
        plot.shadeFrom = {real(ladder.drawnRanks), "Grown past the drawing"};
    }
    for (const Rung& rung : ladder.rungs) {
        plot.y.max = std::max(plot.y.max, rung.efficiency / rung.range.low);
        plot.readouts.push_back(
            {real(rung.ranks),
             {counted(rung.ranks, "GPU"), "Efficiency " + percentText(rung.efficiency),
              "Step " + text(rung.step.total()) + (hasRange(ladder) ? fmt::format(" ({})", stepRangeText(rung)) : ""),
              "Goodput " + percentText(rung.run.goodput), "Interruptions " + interruptionsText(rung.run.interruptions),
              fmt::format("{} binds", textOf(rung.bottleneck).title)}});
        if (rung.tokens > 0) {
            plot.readouts.back().lines.push_back(planText(rung.plan, rung.ranks));
        }
    }
    return plot;
}

std::string steppedBaselineText(const Ladder& ladder) {
    const Rung* baseline = &ladder.rungs.front();
    for (const Rung& rung : ladder.rungs) {
        if (rung.tokens > 0 && rung.ranks <= ladder.target.ranks && rung.efficiency > baseline->efficiency) {
            baseline = &rung;
        }
    }
    return fmt::format("{}, {}", counted(baseline->ranks, "GPU"),
                       baseline == &ladder.rungs.front() ? "the smallest size that fits"
                                                         : "the most efficient size up to the target");
}

std::string steppedLadderNote(const Ladder& ladder, const std::string& baseline) {
    const Rung& target = ladder.target;
    const std::string range =
        hasRange(ladder) ? "; 80% range " + betweenText(target.shortestRun(), target.longestRun()) : "";
    const std::string steps =
        target.steps > 0 ? fmt::format(" ({} steps{})", roundedText(target.steps, Unit::None), range) : "";
    std::string note = fmt::format("Efficiency is against {}. On {}, a run takes {}{}, with {} interruptions expected; "
                                   "failures and checkpoints take {} of it.",
                                   baseline, counted(target.ranks, "GPU"), text(target.run.wallTime), steps,
                                   interruptionsText(target.run.interruptions), percentText(1 - target.run.goodput));
    if (!ladder.stopReason.empty()) {
        note +=
            fmt::format(" The ladder stops at {}: {}.", counted(ladder.rungs.back().ranks, "GPU"), ladder.stopReason);
    }
    return note;
}

} // namespace

ScalingSummary scalingSummary(const SteppedResult& stepped) {
    const Ladder& ladder = stepped.ladder;
    const std::string baseline = steppedBaselineText(ladder);
    Plot plot = efficiencyPlot(ladder);
    plot.series.push_back({{"After failures", Mark::Line, Ink::Variance},
                           alongLadder(ladder, [](const Rung& rung) { return rung.efficiency * rung.run.goodput; })});
    return {baseline, steppedLadderNote(ladder, baseline), std::move(plot)};
}

ScalingSummary scalingSummary(const SweepResult& swept) {
    std::vector<SweptSize> measured;
    std::ranges::copy_if(swept.sizes, std::back_inserter(measured), &SweptSize::isMeasured);
    const std::string baseline = counted(measured.front().gpus, "GPU") + ", the smallest size that was measured";
    Plot plot = efficiencyPlot(swept.ladder);
    plot.shadeFrom = {real(measured.back().gpus), "Past the measurements"};
    return {
        baseline,
        fmt::format("Efficiency is against {}. Times are the sweep's medians, and a fit through them at other sizes.",
                    baseline),
        std::move(plot)};
}

std::optional<ScalingSummary> scalingSummaryOf(const WorkResult& result) {
    using Summary = std::optional<ScalingSummary>;
    return std::visit(Overloaded{[](const Untimed&) { return Summary(); },
                                 [](const SteppedResult& stepped) { return Summary(scalingSummary(stepped)); },
                                 [](const SweepResult& swept) { return Summary(scalingSummary(swept)); },
                                 [](const ServiceResult&) { return Summary(); }},
                      result);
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
