#include "reports/content/topology/WiringPages.h"

#include "models/core/Ids.h"
#include "models/fabric/Cabling.h"

#include <fmt/format.h>

namespace scalewright {

double runsAtGroup(const Cluster& cluster, const Bundle& bundle, const Group& group) {
    const Group& from = *findById(cluster.groups, bundle.from);
    const Group& to = *findById(cluster.groups, bundle.to);
    return (&from == &group || &to == &group) && checkFit(bundle, from, to) ? mostRunsOf(bundle, from, to) : 0;
}

Count membersPerSheet(const Cluster& cluster, const Group& group) {
    constexpr Count fewest = 8;
    constexpr Count usual = 32;
    constexpr double mostAbreast = 72;
    constexpr double farEndsPerSheet = 192;
    double runs = 0;
    double farEnds = 0;
    for (const Bundle& bundle : cluster.bundles) {
        const double own = runsAtGroup(cluster, bundle, group) * (bundle.from == bundle.to ? 2 : 1);
        const Group& far = *findById(cluster.groups, bundle.from == group.id ? bundle.to : bundle.from);
        // Neighbours share their far ends, unless the bundle stays within each place along their last dimension.
        const bool sharesNone =
            !group.dimensions.empty() && std::ranges::count(bundle.match, group.dimensions.back().id) > 0;
        runs += own;
        farEnds += sharesNone ? own : std::min(own, real(far.count()));
    }
    const double share = std::min(wiresPerSheet / std::max(runs, 1.0), farEndsPerSheet / std::max(farEnds, 1.0));
    const auto most = static_cast<Count>(std::clamp(share * real(group.count()) + 1e-6, 1.0, mostAbreast));
    Count whole = 1;
    for (auto dimension = group.dimensions.rbegin(); dimension != group.dimensions.rend() && whole < fewest;
         ++dimension) {
        whole *= dimension->size;
    }
    if (whole <= most) {
        return whole;
    }
    // Pages that divide the dimension never straddle two of its runs.
    const Count largest = std::min(most, usual);
    for (Count members = largest; members * 2 > largest; --members) {
        if (whole % members == 0) {
            return members;
        }
    }
    return largest;
}

std::string sheetTitle(const Group& group, Count first, Count last) {
    std::string within;
    Count span = group.slotCount();
    for (const Dimension& dimension : group.dimensions) {
        span /= dimension.size;
        if (span > 1 && dimension.size > 1 && first / span == last / span) {
            within += fmt::format("{}{} {}", within.empty() ? "" : ", ", dimension.id, first / span % dimension.size);
        }
    }
    return fmt::format("{}{} {}{}{}", labelOf(group), last > first ? "" : ", no.", first,
                       last > first ? fmt::format(" to {}", last) : "",
                       within.empty() ? "" : fmt::format(" ({})", within));
}

} // namespace scalewright
