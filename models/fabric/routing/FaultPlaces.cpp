#include "models/fabric/routing/FaultPlaces.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace scalewright {

std::vector<PairFault> betweenSlots(std::vector<PairFault> faults, const WiredCluster& wired, const Stage& stage) {
    const Vertex first = wired.firstVertex[wired.bundles[stage.bundles.front()].fromGroup];
    for (PairFault& fault : faults) {
        fault.from -= first;
        fault.to -= first;
    }
    return faults;
}

std::vector<PairFault> betweenNodes(std::vector<PairFault> faults, const Domains& domains,
                                    const std::vector<Vertex>& working) {
    if (faults.empty()) {
        return faults;
    }
    const std::size_t vertices = domains.roots.size();
    std::vector<Count> firstOfRoot(vertices);
    for (std::size_t left = working.size(); left > 0; --left) {
        firstOfRoot[domains.roots[working[left - 1]]] = static_cast<Count>(left - 1);
    }
    std::vector<Count> membersOfRoot(vertices);
    std::vector<Count> placeInDomain(vertices);
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
        if (!std::ranges::binary_search(working, vertex)) {
            placeInDomain[vertex] = membersOfRoot[domains.roots[vertex]]++;
        }
    }
    for (PairFault& fault : faults) {
        const auto from = static_cast<Vertex>(fault.from);
        const auto to = static_cast<Vertex>(fault.to);
        fault.isOnRail = placeInDomain[from] == placeInDomain[to];
        fault.from = firstOfRoot[domains.roots[from]];
        fault.to = firstOfRoot[domains.roots[to]];
    }
    return faults;
}

void placeFaults(Cut& cut, const std::vector<Vertex>& order) {
    std::vector<Count> placeOf(cut.faults.empty() ? 0 : order.size());
    for (std::size_t place = 0; place < placeOf.size(); ++place) {
        placeOf[order[place]] = static_cast<Count>(place);
    }
    for (PairFault& fault : cut.faults) {
        std::tie(fault.from, fault.to) =
            std::minmax(placeOf[static_cast<std::size_t>(fault.from)], placeOf[static_cast<std::size_t>(fault.to)]);
    }
}

void keepFirstFaults(Cut& cut) {
    constexpr Count mostOfEachSeverity = 32;
    std::ranges::sort(cut.faults, {}, [](const PairFault& fault) {
        return std::tie(fault.to, fault.from, fault.left, fault.isOnRail);
    });
    std::map<double, Count> counted;
    std::ranges::for_each(cut.faults, [&](const PairFault& fault) { ++counted[fault.left]; });
    if (std::ranges::any_of(counted, [](const auto& severity) { return severity.second > mostOfEachSeverity; })) {
        const double share = std::exchange(cut.usableShare, 1);
        std::ranges::for_each(cut.faults, [&](PairFault& fault) { fault.left /= share; });
        std::erase_if(cut.faults, [](const PairFault& fault) { return fault.left >= 1 - 1e-6; });
    }
    cut.faultyPairs = std::ssize(cut.faults);
    std::map<double, Count> kept;
    std::erase_if(cut.faults, [&](const PairFault& fault) { return ++kept[fault.left] > mostOfEachSeverity; });
}

std::vector<Count> slotsMissingFrom(const std::vector<Vertex>& working, const WiredCluster& wired) {
    const Vertex first = *(std::ranges::upper_bound(wired.firstVertex, working.front()) - 1);
    std::vector<Count> missing;
    Vertex next = first;
    for (const Vertex node : working) {
        for (; next < node; ++next) {
            missing.push_back(next - first);
        }
        ++next;
    }
    return missing;
}

} // namespace scalewright
