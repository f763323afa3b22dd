#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

/// The day's GPUs, stacked by workload.
Plot sharedDayPlot(const SharingResult& sharing);

/// That plot, each resource at its concurrent peak, and what queueing the batch work saves. The option has tenants.
Passages sharingPassages(const OptionAssessment& option);

/// What a vendor quotes against: the needs of a shared cluster or of a fleet, with no price or part number. Empty if
/// the option has neither.
Table specificationTable(const Design& design, const OptionAssessment& option);

} // namespace scalewright
