#pragma once

#include "models/decision/OptionAssessment.h"

#include <functional>
#include <string>

namespace scalewright {

/// All that the board paper says differently for each kind of work.
struct BoardTerms {
    /// The id of the metric that a board is shown beside the money.
    std::string_view timeMetric;
    /// A sentence on the measurements that time the work. Empty if none does.
    std::string measured;
    /// A sentence on what no measurement of the user's supports. Empty if they cover the work at its size.
    std::string unmeasured;
    /// Gives what the acceptance tests must show, as a clause. Requires an option that can run.
    std::function<std::string()> proof;
};

/// The option must outlive the result.
BoardTerms boardTermsOf(const OptionAssessment& option);

} // namespace scalewright
