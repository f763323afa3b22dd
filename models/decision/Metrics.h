#pragma once

#include "models/decision/FigureTopic.h"
#include "models/decision/OptionAssessment.h"
#include "models/diagnosis/findings/Kpi.h"

#include <span>

namespace scalewright {

// The metric table: a description of every figure by which options are compared. The strip, the comparison, the slides
// and the JSON all walk it, and none has a list of its own.

/// The groups in which a comparison lists its figures, in its order. It leaves out the last two.
enum class MetricGroup { Totals, Finish, Speed, Losses, Fleet, UnitCost, Site, StripOnly, Costs };

/// One option's figure, in the base unit.
struct MetricValue {
    double value = 0;
    /// The ends of its 80% range, if it has one.
    std::optional<std::pair<double, double>> range;
    /// If not, the figure is a bound or is out of reach, and a ratio of two would mislead.
    bool isComparable = true;
};

struct Metric {
    /// Unique. It is also the figure's key in an option's JSON.
    std::string_view id;
    std::string_view label;
    /// What it means, as sentences. It is the base estimate: the figure with every input at its stated value.
    std::string_view definition;
    Unit unit = Unit::None;
    /// Whether it is a whole number, to be written in full.
    bool isCount = false;
    Better better = Better::Neither;
    MetricGroup group = MetricGroup::Speed;
    FigureTopic topic = FigureTopic::Time;
    /// The strip shows its figures by rising place. Zero leaves it out.
    int stripPlace = 0;
    /// Whether the strip keeps its place, with a dash, while the work cannot be timed.
    bool holdsPlace = false;
    /// False for a figure that the released JSON already gives in a shape of its own.
    bool isInJson = true;
    /// Gives nothing if the option has no such figure.
    std::optional<MetricValue> (*read)(const OptionAssessment&) = nullptr;
};

std::span<const Metric> allMetrics();

/// Requires the id of a row.
const Metric& metricOf(std::string_view id);

} // namespace scalewright
