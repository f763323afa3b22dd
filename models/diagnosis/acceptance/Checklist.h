#pragma once

#include "models/demand/service/ServiceResult.h"
#include "models/diagnosis/EvidenceReview.h"

namespace scalewright {

/// A sweep needs this many sizes, and this many runs of each.
inline constexpr Count fewestOfSweep = 3;

/// What is to be accepted. It has no nodes if its cluster does not work.
struct Delivery {
    Count nodes = 0;
    Count gpusPerNode = 0;
    Count nicsPerNode = 0;
    Count scaleUpNodes = 1;
    /// Null unless it runs a service.
    const ServiceResult* serving = nullptr;
    /// The sizes that a sweep must have, which are fewer if the job runs at fewer.
    Count sweptSizes = fewestOfSweep;
};

/// The six steps of acceptance, from the benchmarks that were measured on the option's own parts. A step that fails
/// voids those after it.
std::vector<ChecklistStep> fillChecklist(std::span<const ReviewedResult> results, const Delivery& delivery,
                                         const ReviewRules& rules);

} // namespace scalewright
