#pragma once

#include "models/decision/OptionAssessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

/// The GPUs in use through the day, stacked by workload.
Plot sharedDayPlot(const SharingResult& sharing);
/// That plot, each resource at its concurrent peak, and what queueing the batch work saves. `bill` is the cluster's.
Passages sharingPassages(const SharingResult& sharing, const BillOfMaterials& bill, Formatter format);

} // namespace scalewright
