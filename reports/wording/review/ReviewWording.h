#pragma once

#include "models/decision/review/DesignReview.h"

namespace scalewright {

struct ReviewText {
    std::string title;
    /// Why it matters, and how the damage is estimated.
    std::string reason;
    std::string fix;
};

/// Requires a point from the review of this option.
ReviewText reviewText(const ReviewPoint& point, const Design& design, const OptionAssessment& option);

/// A sentence, if a batch's growth uses up its margin before the option's life or term ends. Otherwise empty.
std::string growthWarning(const OptionAssessment& option);

} // namespace scalewright
