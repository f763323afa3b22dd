#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

/// Where the next money goes, in words.
struct SpendAdvice {
    /// A few words, with no full stop.
    std::string headline;
    /// The evidence for the headline, and what to do next. Both are whole sentences.
    std::string reason;
    std::string next;
};

/// All three are empty if the option has not been reviewed.
SpendAdvice spendAdvice(const EvidenceReview& review, Formatter format);

} // namespace scalewright
