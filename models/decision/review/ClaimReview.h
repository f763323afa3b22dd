#pragma once

#include "models/design/VendorClaim.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace scalewright {

/// What a vendor is asked about a speed-up: the kind of benchmark, and then the seven questions.
enum class ClaimTopic { Benchmark, Scaling, Efficiency, Baseline, Precision, Problem, ShareOfJob, Run };

/// What an answer does to the claim. A question is open until the vendor has said enough to judge it.
enum class ClaimStatus { Open, Holds, Weakens };

struct ClaimQuestion {
    ClaimTopic topic = ClaimTopic::Benchmark;
    ClaimStatus status = ClaimStatus::Open;
};

struct ClaimReview {
    /// One for each topic, in their order.
    std::vector<ClaimQuestion> questions;
    /// The speed-up over the growth in size. Empty unless the speed-up and both sizes are given.
    std::optional<double> efficiency;
    double efficiencyTarget = 0;
    /// By Amdahl's law. Empty unless the speed-up and its share of the job are given.
    std::optional<double> wholeJobSpeedup;
    /// Which run the figure is taken to be of. A median or a slowest run of an unknown number counts as not said.
    ClaimRun run = ClaimRun::NotSaid;

    Count countOf(ClaimStatus status) const { return std::ranges::count(questions, status, &ClaimQuestion::status); }
};

ClaimReview reviewClaim(const VendorClaim& claim, double efficiencyTarget);

} // namespace scalewright
