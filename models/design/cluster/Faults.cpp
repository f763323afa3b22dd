#include "models/design/cluster/Faults.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace scalewright {

bool hasFaults(const Cluster& cluster) {
    return !faultsText(cluster).empty();
}

Cluster withoutFaults(Cluster cluster) {
    for (Group& group : cluster.groups) {
        group.failed.clear();
    }
    for (Bundle& bundle : cluster.bundles) {
        bundle.degraded.clear();
    }
    return cluster;
}

std::string faultsText(const Cluster& cluster) {
    std::vector<std::string> faults;
    for (const Group& group : cluster.groups) {
        if (const Count down = countCovered(group.failed, group.count()); down > 0) {
            faults.push_back(fmt::format("{} of {} down", countText(down), labelOf(group)));
        }
    }
    Count degraded = 0;
    for (const Bundle& bundle : cluster.bundles) {
        degraded += countCovered(bundle.degraded, std::numeric_limits<Count>::max());
    }
    if (degraded > 0) {
        faults.push_back(counted(degraded, "cable") + " degraded");
    }
    return fmt::format("{}", fmt::join(faults, ", "));
}

void toggleIndex(std::vector<IndexRange>& ranges, Count index) {
    std::vector<IndexRange> pieces;
    if (!covers(ranges, index)) {
        pieces.push_back({index, index});
    }
    for (const IndexRange& range : ranges) {
        pieces.push_back({range.first, std::min(range.last, index - 1)});
        pieces.push_back({std::max(range.first, index + 1), range.last});
    }
    std::erase_if(pieces, [](const IndexRange& piece) { return piece.first > piece.last; });
    std::ranges::sort(pieces, {}, &IndexRange::first);
    ranges.clear();
    for (const IndexRange& piece : pieces) {
        if (!ranges.empty() && piece.first <= ranges.back().last + 1) {
            ranges.back().last = std::max(ranges.back().last, piece.last);
        } else {
            ranges.push_back(piece);
        }
    }
}

Count firstUncovered(const std::vector<IndexRange>& ranges) {
    Count lowest = covers(ranges, 0) ? std::numeric_limits<Count>::max() : 0;
    for (const IndexRange& range : ranges) {
        lowest = covers(ranges, range.last + 1) ? lowest : std::min(lowest, range.last + 1);
    }
    return lowest;
}

} // namespace scalewright
