#include "reports/content/workload/PhaseContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "reports/content/topology/NetworkContent.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace scalewright {
namespace {

/// Differences below this are reported as none.
constexpr double leastDifferenceTold = 0.005;

const Rung& targetOf(const OptionAssessment* option) {
    return option->performance->ladder.target;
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

std::string phaseText(std::size_t phase, const OptionAssessment& assessed, const Cluster& cluster) {
    Seconds time;
    Seconds hidden;
    for (const TimelineSpan& span : assessed.performance->ladder.record.timeline) {
        if (span.phase == phase) {
            time += span.end - span.start;
            hidden += span.isHidden ? span.end - span.start : Seconds();
        }
    }
    if (time.value == 0) {
        return "no time";
    }
    const LinkLoads* loads = loadsOf(assessed);
    return text(time) + (hidden.value > 0 ? fmt::format(" ({} hidden)", percentText(hidden / time)) : "") +
           (loads ? ": " + waitText(loads->waits[phase], cluster) : "");
}

/// Runs of a fixed time do different amounts of work, so they are compared by the step.
bool isComparedByRun(const Workload& workload) {
    return workload.runLength != RunLength::WallTime;
}

Money costOfWork(const Workload& workload, const OptionAssessment* option) {
    return isComparedByRun(workload) ? option->performance->costPerRun : option->performance->costPerStep;
}

std::string phaseFinding(const Workload& workload, std::vector<const OptionAssessment*> options) {
    if (options.size() == 1) {
        return fmt::format("{}: only “{}” runs it", labelOf(workload), options[0]->name);
    }
    std::ranges::stable_sort(options, {}, [&](const OptionAssessment* option) { return costOfWork(workload, option); });
    const double saving = 1 - costOfWork(workload, options[0]) / costOfWork(workload, options[1]);
    const double longer = targetOf(options[0]).step.total() / targetOf(options[1]).step.total() - 1;
    const std::string cost =
        saving >= leastDifferenceTold ? fmt::format("{:.0f}% less than", 100 * saving) : "about the same as";
    const std::string pace = std::abs(longer) < leastDifferenceTold
                                 ? "as long"
                                 : fmt::format("{:.0f}% {}", 100 * std::abs(longer), longer > 0 ? "longer" : "shorter");
    return fmt::format("{}: “{}” costs {} “{}”, with a step that is {}", labelOf(workload), options[0]->name, cost,
                       options[1]->name, pace);
}

Table phaseTable(const Design& design, const Workload& workload, const std::vector<const OptionAssessment*>& options) {
    Table table{{{"Phase"}}};
    const auto addRow = [&](const std::string& label, const auto& cellOf) -> Row& {
        std::vector<std::string> cells{label};
        std::ranges::transform(options, std::back_inserter(cells), cellOf);
        return table.add(cells);
    };
    for (const OptionAssessment* option : options) {
        table.columns.push_back({option->name});
    }
    for (std::size_t phase = 0; phase < workload.phases.size(); ++phase) {
        addRow(labelOf(workload.phases[phase]), [&](const OptionAssessment* option) {
            return phaseText(phase, *option, findById(design.options, option->id)->cluster);
        });
    }
    addRow("Whole step", [](const OptionAssessment* option) {
        return fmt::format("{} on {}", text(targetOf(option).step.total()), counted(targetOf(option).ranks, "GPU"));
    });
    addRow(isComparedByRun(workload) ? "Cost of a run" : "Cost of a step", [&](const OptionAssessment* option) {
        return text(costOfWork(workload, option));
    }).isStressed = true;
    return table;
}

} // namespace

std::vector<PhaseComparison> comparePhases(const Design& design, const Assessment& assessment) {
    std::vector<PhaseComparison> comparisons;
    for (const Workload& workload : design.workloads) {
        std::vector<const OptionAssessment*> options;
        for (const OptionAssessment& option : assessment.options) {
            if (option.isStepped() && findById(design.options, option.id)->workload == workload.id) {
                options.push_back(&option);
            }
        }
        if (!options.empty()) {
            comparisons.push_back({phaseFinding(workload, options), phaseTable(design, workload, options)});
        }
    }
    return comparisons;
}

BarChart stepsChart(const Assessment& assessment) {
    BarChart chart{.unit = Unit::Time};
    Terms inAny;
    const OptionAssessment* worst = nullptr;
    const auto lostShare = [](const OptionAssessment* option) {
        return 1 - targetOf(option).step.terms[Term::Compute] / targetOf(option).step.total();
    };
    for (const OptionAssessment& option : assessment.options) {
        if (!option.isStepped()) {
            continue;
        }
        const StepTime& step = targetOf(&option).step;
        BarRow& row = chart.rows.emplace_back(BarRow{option.name, {}, text(step.total())});
        double end = 0;
        for (const Term term : allTerms) {
            if (step.terms[term].value > 0) {
                row.segments.push_back({end, end + step.terms[term].value, inkOf(term)});
                end = row.segments.back().to;
                inAny[term] += step.terms[term];
            }
        }
        worst = worst == nullptr || lostShare(&option) > lostShare(worst) ? &option : worst;
    }
    for (const Term term : allTerms) {
        if (inAny[term].value > 0) {
            chart.legend.push_back({capitalised(nameOf(term)), Mark::Fill, inkOf(term)});
        }
    }
    chart.title =
        worst ? fmt::format("Overheads are largest in “{}”: {} of a step", worst->name, percentText(lostShare(worst)))
              : "One step";
    return chart;
}

} // namespace scalewright
