#pragma once

namespace scalewright {

/// The 90th percentile of the standard normal distribution, which is the upper end of its 80% range.
inline constexpr double deviationsAtP90 = 1.2816;

} // namespace scalewright
