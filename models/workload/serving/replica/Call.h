#pragma once

#include "models/workload/serving/replica/RequestStream.h"

#include <limits>

namespace scalewright {

inline constexpr Seconds never{std::numeric_limits<double>::infinity()};

/// One replica's part in a simulated request.
struct Call {
    /// The request's place among the open ones.
    std::size_t request = 0;
    TokenCounts tokens;
};

struct AnsweredCall {
    Call call;
    Seconds firstTokenAt;
    /// Outside the replica's steps. It comes on top of that time, and of the answer's.
    Seconds delay;
};

} // namespace scalewright
