#pragma once

#include "models/design/VendorClaim.h"

#include <optional>
#include <vector>

namespace scalewright {

enum class ClaimStatus { Open, Holds, Weakens };

struct ClaimQuestion {
    std::string_view question;
    ClaimStatus status = ClaimStatus::Open;
    /// What the answer means, or what to ask for.
    std::string remark;
};

struct ClaimReview {
    /// The rung of the figure, and then the seven questions.
    std::vector<ClaimQuestion> questions;
    /// The speed-up over the growth in size. Empty if any of the three is not said.
    std::optional<double> efficiency;
    /// By Amdahl's law. Empty if the speed-up or the share is not said.
    std::optional<double> wholeJobSpeedup;
    /// One sentence.
    std::string summary;
};

ClaimReview reviewClaim(const VendorClaim& claim, double efficiencyTarget);

} // namespace scalewright
