#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"
#include "reports/drawing/Plot.h"

#include <span>

namespace scalewright {

/// The run's dots over the design's curve, if the design has one for it.
Plot sCurvePlot(const MeasuredRun& measured, const RunComparison& comparison, const std::string& optionName);

/// Where the dots are from, and what to keep in mind when reading them against the line.
std::string comparisonNote(const MeasuredRun& measured, const RunComparison& comparison);

/// What a file holds, a run to a row.
Table runTable(std::span<const CollectiveRun> runs);

/// Every imported run against one option's model. A file with no run has a row too.
Table runTable(const Assessment& assessment, const OptionAssessment& option);

} // namespace scalewright
