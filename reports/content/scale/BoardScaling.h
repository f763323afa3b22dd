#pragma once

#include "models/decision/OptionAssessment.h"
#include "reports/drawing/Plot.h"

namespace scalewright {

// Scaling as a board sees it, in the paper and in the deck.

/// Efficiency by size, with its finding as the title. For a job history it is of the workload that stands in for the
/// jobs, and marks the largest of them. Requires an option with a ladder.
Plot scalingPlotOf(const Design& design, const OptionAssessment& option, const std::string& job);

/// Efficiency leaves out failures. If they take a tenth of the time or more, this says so, after a space.
std::string failuresRemark(const Ladder& ladder);

/// Each latency as a share of its target, against the load. `fleet` is the subject of its title.
Plot plainLatencyPlotOf(const ServiceResult& serving, const std::string& fleet);

/// Spells out the latencies of that plot. Empty if they need no explaining.
std::string latencyTermsNote(const Service& service);

} // namespace scalewright
