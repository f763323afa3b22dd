#include "reports/content/scale/LadderContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/workload/training/PlanRules.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

std::vector<Term> termsPresent(const Ladder& ladder) {
    std::vector<Term> present;
    std::ranges::copy_if(allTerms, std::back_inserter(present), [&](Term term) {
        return std::ranges::any_of(ladder.rungs, [&](const Rung& rung) { return rung.step.terms[term].value > 0; });
    });
    return present;
}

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

std::string interruptionsText(double interruptions) {
    return interruptions < 0.01 ? "under 0.01" : roundedText(interruptions, Unit::None);
}

bool hasRange(const Ladder& ladder) {
    return ladder.target.range.low < ladder.target.range.high;
}

/// "4.9 to 6.1 s": a unit that both ends share is given once.
std::string betweenText(Seconds low, Seconds high) {
    const std::string from = text(low);
    const std::string to = text(high);
    const std::size_t space = from.find(' ');
    const bool sharesUnit = space != std::string::npos && to.ends_with(from.substr(space));
    return fmt::format("{} to {}", sharesUnit ? from.substr(0, space) : from, to);
}

std::string stepRangeText(const Rung& rung) {
    return betweenText(rung.step.total() * rung.range.low, rung.step.total() * rung.range.high);
}

} // namespace

std::string kneeText(const Ladder& ladder) {
    return countText(ladder.kneeRanks) + (ladder.kneeIsLowerBound ? " or more" : "");
}

std::string baselineText(const Ladder& ladder) {
    const Rung* baseline = &ladder.rungs.front();
    for (const Rung& rung : ladder.rungs) {
        const bool isBetter = rung.tokens > 0
                                  ? rung.ranks <= ladder.target.ranks && rung.efficiency > baseline->efficiency
                                  : rung.isMeasured && rung.slowest.value > 0 && !baseline->isMeasured;
        baseline = isBetter ? &rung : baseline;
    }
    const std::string_view why =
        baseline == &ladder.rungs.front() ? "the smallest size that fits" : "the most efficient size up to the target";
    return fmt::format("{}, {}", counted(baseline->ranks, "GPU"),
                       baseline->slowest.value > 0 ? "the smallest size that was measured" : why);
}

std::string ladderNote(const Ladder& ladder) {
    const Rung& target = ladder.target;
    if (target.slowest.value > 0) {
        return fmt::format(
            "Efficiency is against {}. Times are the sweep's medians, and a fit through them at other sizes.",
            baselineText(ladder));
    }
    const std::string range =
        hasRange(ladder) ? "; 80% range " + betweenText(target.shortestRun(), target.longestRun()) : "";
    const std::string steps =
        target.steps > 0 ? fmt::format(" ({} steps{})", roundedText(target.steps, Unit::None), range) : "";
    std::string note = fmt::format("Efficiency is against {}. On {}, a run takes {}{}, with {} interruptions expected; "
                                   "failures and checkpoints take {} of it.",
                                   baselineText(ladder), counted(target.ranks, "GPU"), text(target.run.wallTime), steps,
                                   interruptionsText(target.run.interruptions), percentText(1 - target.run.goodput));
    if (!ladder.stopReason.empty()) {
        note +=
            fmt::format(" The ladder stops at {}: {}.", counted(ladder.rungs.back().ranks, "GPU"), ladder.stopReason);
    }
    return note;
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
    plot.series = {{{"Efficiency", Mark::Line, Ink::First}, alongLadder(ladder, &Rung::efficiency)},
                   {{"After failures", Mark::Line, Ink::Variance},
                    alongLadder(ladder, [](const Rung& rung) { return rung.efficiency * rung.run.goodput; })}};
    plot.levels = {{{"", Mark::Dashes, Ink::Muted}, ladder.efficiencyTarget}};
    const bool isSwept = ladder.target.slowest.value > 0;
    if (isSwept) {
        plot.series.erase(plot.series.begin() + 1);
    }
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
        if (isSwept && rung.isMeasured) {
            plot.shadeFrom = {real(rung.ranks), "Past the measurements"};
        }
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

Table ladderTable(const Ladder& ladder) {
    const std::vector<Term> terms = termsPresent(ladder);
    Table table{{{"GPUs", true}, {"Step", true}, {"Efficiency", true}}};
    const bool batchVaries = std::ranges::any_of(
        ladder.rungs, [&](const Rung& rung) { return rung.step.batch != ladder.target.step.batch; });
    constexpr std::ptrdiff_t rangeColumn = 2;
    if (hasRange(ladder)) {
        table.columns.insert(table.columns.begin() + rangeColumn, {"80% range", true});
    }
    if (batchVaries) {
        table.columns.insert(table.columns.begin() + 1, {"Batch", true});
    }
    for (const Term term : terms) {
        table.columns.push_back({capitalised(nameOf(term)), true});
    }
    table.columns.insert(table.columns.end(),
                         {{"Goodput", true}, {"Interruptions", true}, {"Binds", true}, {"Cluster", true}});
    for (const Rung& rung : ladder.rungs) {
        std::vector<std::string> texts{countText(rung.ranks), text(rung.step.total()), percentText(rung.efficiency)};
        if (hasRange(ladder)) {
            texts.insert(texts.begin() + rangeColumn, stepRangeText(rung));
        }
        if (batchVaries) {
            texts.insert(texts.begin() + 1, countText(rung.step.batch));
        }
        for (const Term term : terms) {
            texts.push_back(text(rung.step.terms[term]));
        }
        texts.insert(texts.end(), {percentText(rung.run.goodput), interruptionsText(rung.run.interruptions),
                                   capitalised(textOf(rung.bottleneck).name), rung.isGrown ? "grown" : "drawn"});
        table.add(texts).isStressed = rung.ranks == ladder.target.ranks;
    }
    return table;
}

std::array<Table, 2> narrowLadderTables(const Ladder& ladder) {
    const Table whole = ladderTable(ladder);
    const auto firstTerm = std::ranges::find(whole.columns, "Efficiency", &Column::heading) - whole.columns.begin() + 1;
    const auto pastTerms = firstTerm + std::ssize(termsPresent(ladder));
    std::array parts{whole, whole};
    const auto divide = [&](auto& outcome, auto& terms) {
        outcome.erase(outcome.begin() + firstTerm, outcome.begin() + pastTerms);
        terms.erase(terms.begin() + pastTerms, terms.end());
        terms.erase(terms.begin() + 1, terms.begin() + firstTerm);
    };
    divide(parts[0].columns, parts[1].columns);
    for (std::size_t row = 0; row < whole.rows.size(); ++row) {
        divide(parts[0].rows[row].cells, parts[1].rows[row].cells);
    }
    return parts;
}

Table rungPlanTable(const Ladder& ladder) {
    Table table{{{"GPUs", true},
                 {"Plan"},
                 {"Batch", true},
                 {"Memory", true},
                 {"Tokens/s a GPU", true},
                 {"Run, 80% range", true}}};
    for (const Rung& rung : ladder.rungs) {
        if (rung.tokens > 0) {
            table
                .add({countText(rung.ranks), planText(rung.plan, rung.ranks), countText(rung.step.batch),
                      text(rung.step.memory), roundedText(rung.tokensPerGpuSecond(), Unit::None),
                      rung.steps > 0 ? betweenText(rung.shortestRun(), rung.longestRun()) : text(rung.run.wallTime)})
                .isStressed = rung.ranks == ladder.target.ranks;
        }
    }
    return table;
}

Table regimeTable(const Ladder& ladder) {
    Table table{{{"GPUs"}, {"What binds"}, {"Remedy"}, {"Confirm it with"}}};
    for (const Regime& regime : ladder.regimes()) {
        const ConstraintText& about = textOf(regime.bottleneck);
        const std::string upTo = regime.toRanks > regime.fromRanks ? " to " + countText(regime.toRanks) : "";
        table
            .add({countText(regime.fromRanks) + upTo, std::string(about.title), std::string(about.remedy),
                  std::string(about.confirmation)})
            .isStressed = regime.fromRanks <= ladder.target.ranks && ladder.target.ranks <= regime.toRanks;
    }
    return table;
}

Table derivationTable(const Ladder& ladder) {
    return derivationTable("At " + counted(ladder.target.ranks, "GPU"), ladder.derivation);
}

Table derivationTable(const std::string& heading, std::span<const DerivationLine> lines) {
    Table table{{{heading}, {"Figure"}, {"From"}, {"Value", true}}};
    std::string_view subject;
    for (const DerivationLine& line : lines) {
        const bool isNewSubject = std::exchange(subject, line.subject) != line.subject;
        const bool isWhole = line.unit == Unit::None && line.value == std::floor(line.value) && line.value < 1e15;
        table.add({isNewSubject ? line.subject : "", line.label, line.formula,
                   isWhole ? countText(static_cast<Count>(line.value)) : roundedText(line.value, line.unit)});
    }
    return table;
}

BarChart timelineChart(const Ladder& ladder, const Workload& workload) {
    const StepTime& step = ladder.target.step;
    const Seconds exposed = step.terms[Term::Latency] + step.terms[Term::Bandwidth] + step.terms[Term::Storage];
    BarChart chart{.title = fmt::format("A step on {} takes {}: {} of communication is exposed, {} is hidden",
                                        counted(ladder.target.ranks, "GPU"), text(step.total()), text(exposed),
                                        step.hidden.value > 0 ? text(step.hidden) : "none"),
                   .unit = Unit::Time};
    const auto addToLegend = [&](const LegendEntry& entry) {
        if (std::ranges::count(chart.legend, entry.label, &LegendEntry::label) == 0) {
            chart.legend.push_back(entry);
        }
    };
    for (std::size_t phase = 0; phase < workload.phases.size(); ++phase) {
        BarRow& row = chart.rows.emplace_back(BarRow{labelOf(workload.phases[phase])});
        Seconds duration;
        for (const TimelineSpan& span : ladder.record.timeline) {
            if (span.phase == phase) {
                const Mark mark = span.isHidden ? Mark::Outline : Mark::Fill;
                const LegendEntry look =
                    workload.phases[phase].kind == PhaseKind::Transformer
                        ? LegendEntry{"Transformer, with its traffic and bubble", mark, Ink::First}
                        : LegendEntry{capitalised(nameOf(span.term)) + (span.isHidden ? ", hidden" : ""), mark,
                                      inkOf(span.term)};
                row.segments.push_back({span.start.value, span.end.value, look.ink, mark});
                addToLegend(look);
                duration += span.end - span.start;
            }
        }
        row.figure = text(duration);
    }
    if (const Seconds wait = step.terms[Term::Variance]; wait.value > 0) {
        chart.rows.push_back(
            {"Wait for the slowest", {{(step.total() - wait).value, step.total().value, Ink::Variance}}, text(wait)});
        addToLegend({"Variance", Mark::Fill, Ink::Variance});
    }
    return chart;
}

} // namespace scalewright
