#include "reports/content/workload/TimelineContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "reports/content/workload/WorkloadDiagram.h"

#include <algorithm>

namespace scalewright {
namespace {

std::string timelineTitle(const Ladder& ladder) {
    const StepTime& step = ladder.target.step;
    const std::string gpus = counted(ladder.target.ranks, "GPU");
    if (const std::optional<StepTime>& drawn = ladder.record.withEveryPhase) {
        return fmt::format("The mean step on {} takes {}; this one, in which every phase runs, takes {}", gpus,
                           text(step.total()), text(drawn->total()));
    }
    const Seconds exposed = step.terms[Term::Latency] + step.terms[Term::Bandwidth] + step.terms[Term::Storage];
    return fmt::format("A step on {} takes {}: {} of communication is exposed, {} is hidden", gpus, text(step.total()),
                       text(exposed), step.hidden.value > 0 ? text(step.hidden) : "none");
}

} // namespace

BarChart timelineChart(const Ladder& ladder, const Workload& workload) {
    const StepTime step = ladder.record.withEveryPhase.value_or(ladder.target.step);
    BarChart chart{.title = timelineTitle(ladder), .unit = Unit::Time};
    const auto addToLegend = [&](const LegendEntry& entry) {
        if (std::ranges::count(chart.legend, entry.label, &LegendEntry::label) == 0) {
            chart.legend.push_back(entry);
        }
    };
    for (std::size_t phase = 0; phase < workload.phases.size(); ++phase) {
        BarRow& row =
            chart.rows.emplace_back(BarRow{withInterval(labelOf(workload.phases[phase]), workload.phases[phase])});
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
            {"Stragglers", {{(step.total() - wait).value, step.total().value, Ink::Variance}}, text(wait)});
        addToLegend({"Variance", Mark::Fill, Ink::Variance});
    }
    return chart;
}

} // namespace scalewright
