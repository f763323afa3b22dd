#pragma once

#include "models/core/Problem.h"
#include "models/design/workload/Workload.h"

#include <array>
#include <optional>

namespace scalewright {

inline constexpr std::size_t hoursInDay = 24;

template <class T>
using ByHour = std::array<T, hoursInDay>;

/// Says what is wrong with a profile. The result is empty if its parts divide the day evenly and it has some load.
std::optional<Problem> checkDailyProfile(const Workload& workload);

/// The load in each hour from midnight, as a share of the peak. Requires a profile with no fault.
ByHour<double> hourlyShares(const Workload& workload);

} // namespace scalewright
