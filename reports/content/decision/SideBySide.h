#pragma once

#include "models/decision/Assessment.h"
#include "models/decision/Metrics.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"

#include <functional>

// What the tables and charts that compare options share.

namespace scalewright {

/// Builds a table with a column for each option.
class SideBySide {
public:
    explicit SideBySide(const Assessment& assessment);

    /// A row in which no option has a figure is left out. An empty text stands for no figure.
    void add(const std::string& label, std::optional<FigureTopic> topic,
             const std::function<Cell(const OptionAssessment&)>& cellOf);
    void addMetric(const Metric& metric, Formatter format);
    /// A row for each metric of the group.
    void addMetrics(MetricGroup group, Formatter format);
    void stressLast() { m_table.rows.back().isStressed = true; }
    Table done() { return std::move(m_table); }

private:
    const Assessment& m_assessment;
    Table m_table;
};

/// The title of a chart on which less is better: which option has the least. One whose figure is marked as
/// failing counts only if all are.
std::string leastFinding(const BarChart& chart, std::string_view superlative, std::string_view noun);

/// Marks the last row's figure if its option misses a limit.
void markIfFailing(BarChart& chart, const OptionAssessment& option);

/// Adds a segment after the row's last, and its entry to the legend if that lacks it. It does nothing for no amount.
void stack(BarChart& chart, double amount, const LegendEntry& look);

/// The day on which so long has passed since the order, or "in" that time if the design has no date.
std::string finishText(const Design& design, Seconds afterOrder);

} // namespace scalewright
