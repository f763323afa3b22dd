#include "reports/content/workload/ActivityContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace scalewright {
namespace {

struct ActivityLook {
    std::string_view title;
    Term term = Term::Compute;
    /// Its place among the sub-phases. The middle row is the chain of operators.
    int column = 0;
    int row = 0;
};

/// In the order of Activity.
constexpr std::array<ActivityLook, activityCount> activityLooks{{
    {"Projections", Term::Compute, 0, 0},
    {"Attention", Term::Compute, 1, 0},
    {"MLP", Term::Compute, 2, 0},
    {"Elementwise kernels", Term::Compute, 1, -1},
    {"Output layer", Term::Compute, 3, 0},
    {"Recomputation", Term::Compute, 2, -1},
    {"Optimizer", Term::Compute, 4, 0},
    {"Tensor traffic", Term::Bandwidth, 0, 1},
    {"Context traffic", Term::Bandwidth, 1, 1},
    {"Expert traffic", Term::Bandwidth, 2, 1},
    {"Pipeline traffic", Term::Bandwidth, 3, 1},
    {"Data traffic", Term::Bandwidth, 4, 1},
    {"Pipeline bubble", Term::Bubble, 3, -1},
    {"Wait for the host", Term::Serial, 0, -1},
    {"Activation offload", Term::Serial, 4, -1},
}};

const ActivityLook& lookOf(Activity activity) {
    return activityLooks.at(static_cast<std::size_t>(activity));
}

std::vector<Activity> activitiesIn(const TrainingDetail& detail) {
    std::vector<Activity> present;
    for (std::size_t index = 0; index < activityCount; ++index) {
        if (const auto activity = static_cast<Activity>(index);
            (detail.step.exposed[activity] + detail.hidden[activity]).value > 0) {
            present.push_back(activity);
        }
    }
    return present;
}

double latencyShareOf(Activity activity, const TrainingDetail& detail) {
    Seconds latency;
    Seconds whole;
    for (const TrafficFlow& flow : detail.traffic) {
        if (flow.activity == activity) {
            latency += flow.call.latency * flow.calls;
            whole += flow.call.total() * flow.calls;
        }
    }
    return whole.value > 0 ? latency / whole : 0;
}

/// State-space layers take the place of attention, and their time is counted with it.
std::string_view titleIn(const TransformerShape& model, Activity activity) {
    const std::vector<LayerGroup> groups = layerGroupsOf(model);
    if (activity != Activity::Attention ||
        std::ranges::count(groups, AttentionKind::StateSpace, &LayerGroup::attention) == 0) {
        return lookOf(activity).title;
    }
    const bool hasAttention = std::ranges::any_of(
        groups, [](const LayerGroup& group) { return group.attends() || group.attention == AttentionKind::Linear; });
    return hasAttention ? "Attention and state space" : "State space";
}

/// Adds a segment to the chart's last row, and its entry to the legend if that lacks it.
void extendBar(BarChart& chart, Seconds length, Term term, Mark mark = Mark::Fill) {
    std::vector<BarSegment>& segments = chart.rows.back().segments;
    if (length.value <= 0) {
        return;
    }
    const double from = segments.empty() ? 0 : segments.back().to;
    segments.push_back({from, from + length.value, inkOf(term), mark});
    const std::string label = mark == Mark::Fill ? capitalised(nameOf(term)) : "Hidden behind compute";
    if (std::ranges::count(chart.legend, label, &LegendEntry::label) == 0) {
        chart.legend.push_back({label, mark, inkOf(term)});
    }
}

std::string callsText(Activity activity, const TrainingDetail& detail) {
    double calls = 0;
    for (const TrafficFlow& flow : detail.traffic) {
        calls += flow.activity == activity ? flow.calls : 0;
    }
    const auto flow = std::ranges::find(detail.traffic, activity, &TrafficFlow::activity);
    return flow == detail.traffic.end() ? std::string()
                                        : fmt::format("{} calls among {}", roundedText(std::ceil(calls), Unit::None),
                                                      countText(flow->group.size));
}

} // namespace

std::string_view titleOf(Activity activity) {
    return lookOf(activity).title;
}

BarChart activityChart(const TrainedOption& trained) {
    const TrainingDetail& detail = trained.detail;
    const StepTime& step = trained.target.step;
    BarChart chart{.unit = Unit::Time};
    std::pair<Seconds, std::string_view> largestLoss;
    const auto addRow = [&](std::string_view label, Seconds exposed, bool isLoss) {
        const double share = exposed / step.total();
        chart.rows.push_back({std::string(label), {}, fmt::format("{} ({:.1f}%)", text(exposed), 100 * share)});
        largestLoss = isLoss ? std::max(largestLoss, {exposed, label}) : largestLoss;
    };
    for (const Activity activity : activitiesIn(detail)) {
        const ActivityLook& look = lookOf(activity);
        const Seconds exposed = detail.step.exposed[activity];
        const Seconds latency = exposed * latencyShareOf(activity, detail);
        addRow(titleIn(trained.phase.model, activity), exposed, look.term != Term::Compute);
        extendBar(chart, latency, Term::Latency);
        extendBar(chart, exposed - latency, look.term);
        extendBar(chart, detail.hidden[activity], Term::Bandwidth, Mark::Outline);
    }
    const Seconds wait = step.terms[Term::Variance];
    if (const Seconds others = step.total() - wait - detail.step.terms.total(); others > step.total() * 1e-9) {
        addRow("Other phases", others, true);
        for (const Term term : allTerms) {
            const Seconds own = step.terms[term] - detail.step.terms[term];
            extendBar(chart, term != Term::Variance && own > others * 1e-6 ? own : Seconds(), term);
        }
    }
    if (wait.value > 0) {
        addRow("Stragglers", wait, true);
        extendBar(chart, wait, Term::Variance);
    }
    chart.title = fmt::format("Compute is {} of the step", percentText(step.terms[Term::Compute] / step.total()));
    if (const auto& [lost, label] = largestLoss; lost.value > 0) {
        chart.title +=
            fmt::format(". The largest loss is {}, at {}", uncapitalised(label), percentText(lost / step.total()));
    }
    return chart;
}

std::string activityNote(const TrainedOption& trained) {
    return fmt::format("Averaged over the GPUs, for the forward and backward passes of {} of {}. The filled bars add "
                       "up to the step; {} more of traffic runs behind compute.",
                       counted(trained.detail.step.batch, "sequence"), counted(trained.phase.sequenceLength, "token"),
                       text(trained.detail.step.hidden + trained.detail.hidden[Activity::Offload]));
}

Diagram subPhaseDiagram(const TrainedOption& trained) {
    const TrainingDetail& detail = trained.detail;
    constexpr QPointF pitch(200, 115);
    Diagram diagram;
    std::array<std::string, 5> chain;
    std::string previous;
    for (const Activity activity : activitiesIn(detail)) {
        const ActivityLook& look = lookOf(activity);
        const std::string id(look.title);
        std::vector<std::string> details{text(detail.step.exposed[activity]) + " a step"};
        if (look.row == 1) {
            details = {text(detail.step.exposed[activity]) + " exposed", text(detail.hidden[activity]) + " hidden",
                       callsText(activity, detail)};
        }
        diagram.boxes.push_back({.id = id,
                                 .title = std::string(titleIn(trained.phase.model, activity)),
                                 .details = std::move(details),
                                 .ink = inkOf(look.term),
                                 .centre = {pitch.x() * look.column, pitch.y() * look.row}});
        // The operators come first in Activity, so the chain is known before what hangs from it.
        const std::string& from = look.row == 0 ? previous : chain.at(look.column);
        if (look.row >= 0 && !from.empty()) {
            diagram.links.push_back({.id = "to " + id, .from = from, .to = id, .hasArrow = look.row == 0});
        }
        if (look.row == 0) {
            previous = chain.at(look.column) = id;
        }
    }
    return diagram;
}

} // namespace scalewright
