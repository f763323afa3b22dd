#include "models/design/workload/DailyProfile.h"

#include "models/design/Design.h"

#include <fmt/format.h>

namespace scalewright {

std::optional<Problem> checkDailyProfile(const Workload& workload) {
    const std::vector<double>& profile = workload.dailyProfile;
    if (!profile.empty() && hoursInDay % profile.size() != 0) {
        return Problem{
            Severity::Error,
            fmt::format("The daily profile has {} parts, which do not divide 24 hours. Give 24, 12, 8, 6, 4, 3 or 2.",
                        profile.size()),
            pathOf(workload)};
    }
    if (!profile.empty() && std::ranges::max(profile) == 0) {
        return Problem{Severity::Error, "The daily profile has no load at any hour. Give its busiest part 100%.",
                       pathOf(workload)};
    }
    // The gaps between the requests of a far smaller load would overflow a simulation's clock.
    constexpr double leastShare = 1e-4;
    if (std::ranges::any_of(profile, [](double share) { return share > 0 && share < leastShare; })) {
        return Problem{Severity::Error, "The daily profile has a part under 0.01% of the peak. Write 0% for no load.",
                       pathOf(workload)};
    }
    return std::nullopt;
}

ByHour<double> hourlyShares(const Workload& workload) {
    const std::vector<double>& profile = workload.dailyProfile;
    ByHour<double> shares{};
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        shares.at(at) = profile.empty() ? 1 : profile[at * profile.size() / hoursInDay];
    }
    return shares;
}

} // namespace scalewright
