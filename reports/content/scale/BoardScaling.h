#pragma once

#include "models/decision/OptionAssessment.h"
#include "reports/drawing/Plot.h"

namespace scalewright {

// Scaling as a board sees it, in the paper and in the deck.

/// One option's efficiency against its target, with no title. Requires work that has a ladder.
Plot efficiencyPlotOf(const OptionAssessment& option);

/// Its finding. `job` is the subject of the sentence.
std::string kneeStatement(const Ladder& ladder, const std::string& job);

/// Each latency as a share of its target, against the load. `fleet` is the subject of its title.
Plot plainLatencyPlotOf(const ServiceResult& serving, const std::string& fleet);

/// Spells out the latencies of that plot. Empty if they need no explaining.
std::string latencyTermsNote(const Service& service);

} // namespace scalewright
