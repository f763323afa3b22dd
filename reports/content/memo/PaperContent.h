#pragma once

#include "models/decision/BuiltOption.h"
#include "reports/content/Passage.h"

namespace scalewright {

// The board paper's words and tables after page one. Each requires that the option, or the featured option, can run.

/// A table of the options side by side, cut to the best `most` of them, in their rank.
Table bestColumnsOf(const Table& sideBySide, const Assessment& assessment, std::size_t most);

/// The requests and the latency targets of the main service, as a paragraph.
std::string serviceDescription(const Design& design, const Option& option, const ServiceResult& serving);

/// A sentence on the limits on money, power and racks. Empty if there are none.
std::string limitsText(const Design& design);

/// How to read the table of costs.
std::string presentValueNote(const Design& design, const Assessment& assessment);

/// The nodes, the network, the racks and the orders, as a paragraph.
std::string clusterDescription(const Design& design, const BuiltOption& built, const OptionAssessment& assessed);

/// What efficiency means, and what limits it. Requires work that has a ladder.
std::string scalingSummary(const Design& design, const OptionAssessment& option);

/// The chances, the bad case, what would change the choice, and the review's most damaging findings.
Passages boardRiskPassages(const Design& design, const Assessment& assessment);

} // namespace scalewright
