#pragma once

#include "models/demand/service/ServiceResult.h"
#include "models/diagnosis/acceptance/Acceptance.h"
#include "models/diagnosis/acceptance/JobTests.h"

namespace scalewright {

// Each gives the checklist and the test plan of the cluster that is billed. The review must have its results.

/// For work that was not timed, only the hardware is tested.
Acceptance planAcceptance(const EvidenceReview& review, const ReferenceSystem& reference, Count billedNodes);

Acceptance planAcceptance(const EvidenceReview& review, const ReferenceSystem& reference, Count billedNodes,
                          const JobTests& job);

Acceptance planAcceptance(const EvidenceReview& review, const ReferenceSystem& reference, Count billedNodes,
                          const ServiceResult& service);

} // namespace scalewright
