#pragma once

#include "models/evidence/Measurements.h"

#include <limits>

namespace scalewright::nccl {

/// The values of busbw / algbw that some rows allow, given how the two are rounded. It may be empty.
struct FactorRange {
    double low = 0;
    double high = std::numeric_limits<double>::infinity();

    /// With `mayBeRetyped`, a figure that ends in zeros is taken to have been rounded there.
    void narrowTo(const CollectiveRow& row, bool mayBeRetyped = false);
    bool allows(double factor) const { return low <= factor && factor <= high; }
    bool isEmpty() const { return low > high; }
};

/// The factor follows from the collective and its ranks, so rows that disagree on it are not of one job.
bool areOfDifferentJobs(const CollectiveRow& one, const CollectiveRow& other);

} // namespace scalewright::nccl
