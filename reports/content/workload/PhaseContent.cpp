#include "reports/content/workload/PhaseContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/content/workload/WorkloadDiagram.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace scalewright {
namespace {

/// A smaller difference between two steps would be rounded to 0%.
constexpr double leastStepDifferenceTold = 0.005;

/// An option whose job is timed from its phases.
struct SteppedOption {
    const OptionAssessment* assessed = nullptr;
    const SteppedResult* result = nullptr;

    const std::string& name() const { return assessed->name; }
    const StepTime& step() const { return result->target().step; }
};

std::vector<SteppedOption> steppedOptionsOf(const Assessment& assessment) {
    std::vector<SteppedOption> options;
    for (const OptionAssessment& option : assessment.options) {
        if (const SteppedResult* stepped = option.work.stepped()) {
            options.push_back({&option, stepped});
        }
    }
    return options;
}

/// "Leaves to Spines", or "links along x, y".
std::string bundlesText(const Cluster& cluster, const std::vector<std::size_t>& indices) {
    std::vector<std::string> between;
    std::vector<std::string> along;
    for (const std::size_t index : indices) {
        const Bundle& bundle = cluster.bundles[index];
        if (runsAlongDimension(bundle.wiring)) {
            along.push_back(bundle.along);
        } else {
            between.push_back(fmt::format("{} to {}", labelOf(*findById(cluster.groups, bundle.from)),
                                          labelOf(*findById(cluster.groups, bundle.to))));
        }
    }
    if (!along.empty()) {
        std::ranges::sort(along);
        between.push_back(fmt::format("links along {}", fmt::join(along, ", ")));
    }
    return fmt::format("{}", fmt::join(between, ", "));
}

std::string waitText(const PhaseWait& wait, const Cluster& cluster) {
    const std::string links = bundlesText(cluster, wait.bundles);
    switch (wait.on) {
    case PhaseWait::On::Gpus:
        return links.empty() ? "the GPUs" : "the GPUs, and " + links;
    case PhaseWait::On::Latency:
        return "latency";
    case PhaseWait::On::ScaleUp:
        return "the scale-up links";
    case PhaseWait::On::Network:
        return links.empty() ? "the NICs" : links;
    case PhaseWait::On::Storage:
        return "the storage";
    case PhaseWait::On::Nothing:
        break;
    }
    return "nothing";
}

std::string phaseText(std::size_t phase, const SteppedOption& option, const Cluster& cluster) {
    Seconds time;
    Seconds hidden;
    for (const TimelineSpan& span : option.result->ladder.record.timeline) {
        if (span.phase == phase) {
            time += span.end - span.start;
            hidden += span.isHidden ? span.end - span.start : Seconds();
        }
    }
    if (time.value == 0) {
        return "no time";
    }
    const LinkLoads* loads = loadsOf(*option.assessed);
    return text(time) + (hidden.value > 0 ? fmt::format(" ({} hidden)", percentText(hidden / time)) : "") +
           (loads ? ": " + waitText(loads->waits[phase], cluster) : "");
}

/// Runs of a fixed time do different amounts of work, so they are compared by the step.
bool isComparedByRun(const Workload& workload) {
    return workload.runLength != RunLength::WallTime;
}

Money costOfWork(const Workload& workload, const SteppedOption& option) {
    const Money run = option.assessed->score->tco.run;
    return isComparedByRun(workload) ? run : run * option.assessed->work.need->stepShare;
}

std::string phaseFinding(const Design& design, const Workload& workload, std::vector<SteppedOption> options) {
    if (options.size() == 1) {
        return fmt::format("{}: only “{}” runs it", labelOf(workload), options[0].name());
    }
    std::ranges::stable_sort(options, {}, [&](const SteppedOption& option) { return costOfWork(workload, option); });
    const double saving = 1 - costOfWork(workload, options[0]) / costOfWork(workload, options[1]);
    const double longer = options[0].step().total() / options[1].step().total() - 1;
    const std::string cost = saving >= design.rules.decision.tieMargin ? fmt::format("{:.0f}% less than", 100 * saving)
                                                                       : "about the same as";
    const std::string pace = std::abs(longer) < leastStepDifferenceTold
                                 ? "as long"
                                 : fmt::format("{:.0f}% {}", 100 * std::abs(longer), longer > 0 ? "longer" : "shorter");
    return fmt::format("{}: “{}” costs {} “{}”, with a step that is {}", labelOf(workload), options[0].name(), cost,
                       options[1].name(), pace);
}

Table phaseTable(const Design& design, const Workload& workload, const std::vector<SteppedOption>& options) {
    Table table{{{"Phase"}}};
    const auto addRow = [&](const std::string& label, const auto& cellOf) -> Row& {
        std::vector<ListedCell> cells{label};
        std::ranges::transform(options, std::back_inserter(cells), cellOf);
        return table.add(cells);
    };
    for (const SteppedOption& option : options) {
        table.columns.push_back({option.name()});
    }
    for (std::size_t phase = 0; phase < workload.phases.size(); ++phase) {
        addRow(withInterval(labelOf(workload.phases[phase]), workload.phases[phase]), [&](const SteppedOption& option) {
            return phaseText(phase, option, findById(design.options, option.assessed->id)->cluster);
        });
    }
    const bool stepsDiffer = options.front().result->ladder.record.withEveryPhase.has_value();
    if (stepsDiffer) {
        addRow("A step with every phase",
               [](const SteppedOption& option) { return text(option.result->ladder.record.withEveryPhase->total()); });
    }
    addRow(stepsDiffer ? "Mean step" : "Whole step", [](const SteppedOption& option) {
        return fmt::format("{} on {}", text(option.step().total()), counted(option.result->target().ranks, "GPU"));
    });
    addRow(isComparedByRun(workload) ? "Cost of a run" : "Cost of a step", [&](const SteppedOption& option) {
        return moneyCell(costOfWork(workload, option), Formatter(design));
    }).isStressed = true;
    return table;
}

} // namespace

std::vector<PhaseComparison> comparePhases(const Design& design, const Assessment& assessment) {
    std::vector<PhaseComparison> comparisons;
    for (const Workload& workload : design.workloads) {
        std::vector<SteppedOption> options = steppedOptionsOf(assessment);
        std::erase_if(options, [&](const SteppedOption& option) {
            return findById(design.options, option.assessed->id)->workload != workload.id;
        });
        if (!options.empty()) {
            comparisons.push_back({phaseFinding(design, workload, options), phaseTable(design, workload, options)});
        }
    }
    return comparisons;
}

BarChart stepsChart(const Assessment& assessment) {
    BarChart chart{.unit = Unit::Time};
    Terms inAny;
    const std::vector<SteppedOption> options = steppedOptionsOf(assessment);
    const auto lostShare = [](const SteppedOption& option) {
        return 1 - option.step().terms[Term::Compute] / option.step().total();
    };
    for (const SteppedOption& option : options) {
        const StepTime& step = option.step();
        BarRow& row = chart.rows.emplace_back(BarRow{option.name(), {}, text(step.total())});
        double end = 0;
        for (const Term term : allTerms) {
            if (step.terms[term].value > 0) {
                row.segments.push_back({end, end + step.terms[term].value, inkOf(term)});
                end = row.segments.back().to;
                inAny[term] += step.terms[term];
            }
        }
    }
    for (const Term term : allTerms) {
        if (inAny[term].value > 0) {
            chart.legend.push_back({capitalised(nameOf(term)), Mark::Fill, inkOf(term)});
        }
    }
    const auto worst = std::ranges::max_element(options, {}, lostShare);
    chart.title = worst != options.end() ? fmt::format("Overheads are largest in “{}”: {} of a step", worst->name(),
                                                       percentText(lostShare(*worst)))
                                         : "One step";
    return chart;
}

std::string workloadSharersText(const Design& design, const Option& option) {
    std::vector<std::string> same;
    std::vector<std::string> others;
    for (const Option& each : design.options) {
        if (each.id != option.id) {
            (each.workload == option.workload ? same : others).push_back(labelOf(each));
        }
    }
    std::string sentences;
    if (!same.empty()) {
        sentences += fmt::format(" It also replaces the workload of {}.", fmt::join(same, "; "));
    }
    if (!others.empty()) {
        sentences += fmt::format(" Another workload stays on {}, so the options are compared on different work.",
                                 fmt::join(others, "; "));
    }
    return sentences;
}

} // namespace scalewright
