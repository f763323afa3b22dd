#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"

namespace scalewright {

/// One figure of an option, as the strip and the comparison show it.
struct Headline {
    std::string label;
    /// A dash if the option has no such figure.
    std::string text;
    /// For comparing options.
    std::optional<double> value;
    /// 1 if more is better, -1 if less is, 0 if neither.
    int direction = 0;
    /// The ends of its 80% range. They are empty if it has none.
    std::string low;
    std::string high;
    /// A few words that qualify it, if it has no range.
    std::string note;
    std::optional<FigureTopic> topic;
};

/// GPUs, step time, efficiency, knee, finish, capital and power.
std::vector<Headline> headlinesOf(const OptionAssessment& option);

/// The options side by side, with the limits that each passes or fails.
Table comparisonTable(const Design& design, const Assessment& assessment);

Cell outcomeCell(const OptionAssessment& option, const Verdict& verdict);

/// How the options' scores are blended. Empty if they have none.
std::string scoreNote(const Scoring& scoring);
BarChart runTimeChart(const Assessment& assessment, const Limits& limits);

} // namespace scalewright
