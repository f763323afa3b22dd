#include "models/fabric/routing/Cuts.h"

#include "models/fabric/routing/Components.h"
#include "models/fabric/routing/FaultPlaces.h"
#include "models/fabric/routing/Membership.h"
#include "models/fabric/routing/NeighbourLinks.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace scalewright {
namespace {

/// A cut whose domains are not yet in order.
struct Level {
    Cut cut;
    /// For each working node, the first working node of its domain.
    std::vector<Vertex> domainOf;
    /// The domains, by their first nodes.
    std::vector<DomainRun> domains;
};

Domains domainsOf(const WiredCluster& wired, Components& components, const std::vector<Vertex>& working) {
    Domains domains{wired, components.roots(), std::vector<Count>(wired.vertices)};
    for (const Vertex node : working) {
        ++domains.nodes[domains.roots[node]];
    }
    return domains;
}

template <class EgressOf>
Level levelOf(Cut cut, const Domains& domains, const std::vector<Vertex>& working, EgressOf egressOf) {
    Level level{std::move(cut)};
    std::vector<Vertex> firstNode(domains.roots.size(), static_cast<Vertex>(working.size()));
    level.domains.resize(working.size());
    for (Vertex node = 0; node < working.size(); ++node) {
        const Vertex root = domains.roots[working[node]];
        if (firstNode[root] > node) {
            firstNode[root] = node;
            level.domains[node] = egressOf(root);
        }
        level.domainOf.push_back(firstNode[root]);
    }
    return level;
}

/// Builds the levels one stage after another.
class LevelFinder {
public:
    LevelFinder(const Cluster& cluster, const WiredCluster& wired, const std::vector<Vertex>& working, Routing routing)
        : m_isDirect(hasDirectLinks(cluster)), m_routing(routing), m_wired(wired), m_working(working),
          m_staging(stagesOf(cluster, wired)), m_components(wired.vertices) {
        const bool hasShapes = !m_staging.stages.empty() && m_staging.stages.back().shape != CutShape::Switched;
        if (m_staging.isIrregular || (routing != Routing::Adaptive && !hasShapes)) {
            m_routed = routeUniformTraffic(cluster, wired, working, routing);
        }
    }

    std::vector<Level> find() {
        for (std::span<const Stage> rest = m_staging.stages; !rest.empty(); rest = rest.subspan(1)) {
            const Domains domains = domainsOf(m_wired, m_components, m_working);
            if (domains.nodes[domains.roots[m_working.front()]] == std::ssize(m_working)) {
                break;
            }
            if (rest.front().shape == CutShape::Switched || m_levels.empty()) {
                addSwitched(domains, rest);
            }
            if (rest.front().shape != CutShape::Switched) {
                addShaped(domains, rest.front());
            }
            for (const std::size_t index : rest.front().bundles) {
                join(m_wired.bundles[index], rest.front().shape);
            }
        }
        return std::move(m_levels);
    }

private:
    /// A ring, line or mesh keeps its shape whatever its faults.
    void join(const WiredBundle& bundle, CutShape shape) {
        for (const CableRun& run : bundle.runs) {
            if (run.health > 0 || shape != CutShape::Switched) {
                m_components.join(run);
            }
        }
    }

    /// A collective stripes its data evenly over a node's NICs, whatever the routing, and so over the leaves and the
    /// planes. Only adaptive routing can move it from one spine to another.
    EgressSharing sharingOver(const Stage& stage) const {
        const bool isAdaptive = m_routing == Routing::Adaptive;
        EgressSharing sharing{.routed = m_routed ? &*m_routed : nullptr};
        if (m_levels.empty()) {
            sharing.isEven = stage.shape == CutShape::Switched;
            return sharing;
        }
        sharing.isEven = !isAdaptive;
        sharing.keepsToRails = !m_staging.isIrregular;
        sharing.isOfLeaves = m_levels.size() == 1;
        sharing.hasTierAbove = &stage != &m_staging.stages.back();
        Components pools(m_wired.vertices);
        for (const Stage& each : std::span(m_staging.stages).subspan(1)) {
            for (const std::size_t index : each.bundles) {
                if (isAdaptive && m_levels.size() > 1) {
                    pools.joinLive(m_wired.bundles[index]);
                }
            }
        }
        sharing.pools = pools.roots();
        return sharing;
    }

    void addSwitched(const Domains& domains, std::span<const Stage> rest) {
        const std::vector<DomainRun> egress = switchedEgress(domains, rest, sharingOver(rest.front()));
        Cut cut{.switchesCrossed = rest.front().switchesCrossed};
        if (rest.front().shape == CutShape::Switched) {
            cut.bundles = rest.front().bundles;
        }
        m_levels.push_back(levelOf(std::move(cut), domains, m_working, [&](Vertex root) { return egress[root]; }));
    }

    void addShaped(const Domains& domains, const Stage& stage) {
        const bool isByMember = m_isDirect || m_levels.size() == 1;
        const NeighbourLinks joined = neighbourLinks(domains, stage, m_routing, isByMember);
        if (joined.links == 0) {
            return;
        }
        Cut cut{.switchesCrossed = stage.switchesCrossed,
                .bundles = stage.bundles,
                .shape = stage.shape,
                .usableShare = joined.rate / joined.soundRate,
                .faults = m_isDirect ? betweenSlots(joined.faults, m_wired, stage)
                                     : betweenNodes(joined.faults, domains, m_working),
                .nodeShare = joined.memberRate / joined.soundRate};
        m_levels.push_back(levelOf(std::move(cut), domains, m_working, [&](Vertex root) {
            return DomainRun{1, domains.nodes[root], joined.rate, joined.links};
        }));
    }

    bool m_isDirect;
    Routing m_routing;
    const WiredCluster& m_wired;
    const std::vector<Vertex>& m_working;
    Staging m_staging;
    Components m_components;
    std::optional<RoutedTraffic> m_routed;
    std::vector<Level> m_levels;
};

/// The order in which a packed job takes the working nodes: every domain is then one stretch.
std::vector<Vertex> packedOrder(const std::vector<Level>& levels, std::size_t nodes) {
    const auto comesFirst = [&](Vertex a, Vertex b) {
        for (const Level& level : std::views::reverse(levels)) {
            if (level.domainOf[a] != level.domainOf[b]) {
                return level.domainOf[a] < level.domainOf[b];
            }
        }
        return false;
    };
    std::vector<Vertex> order(nodes);
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(order, comesFirst)) {
        std::ranges::sort(order, comesFirst);
    }
    return order;
}

/// `above` is null for the highest level.
Cut cutOf(const Level& level, const Level* above, const std::vector<Vertex>& order) {
    Cut cut = level.cut;
    std::vector<Count> peers(order.size());
    for (const Vertex node : order) {
        if (level.domainOf[node] == node) {
            appendDomains(cut.runs, level.domains[node]);
            ++peers[above ? above->domainOf[node] : 0];
        }
    }
    if (cut.shape != CutShape::Switched) {
        cut.peers = std::max<Count>(2, std::ranges::max(peers));
        cut.gatewayShare = above ? std::min(1.0, real(above->domains.front().links) / real(cut.peers)) : 1;
    }
    return cut;
}

} // namespace

void appendDomains(std::vector<DomainRun>& runs, DomainRun next) {
    if (next.domains == 0) {
        return;
    }
    const Count added = std::exchange(next.domains, runs.empty() ? 0 : runs.back().domains);
    if (runs.empty() || runs.back() != next) {
        next.domains = 0;
        runs.push_back(next);
    }
    runs.back().domains += added;
}

ExpandedLocality findCuts(const Cluster& cluster, const WiredCluster& wired, const std::vector<Vertex>& working,
                          Routing routing) {
    const std::vector<Level> levels = LevelFinder(cluster, wired, working, routing).find();
    ExpandedLocality found{{.nodes = std::ssize(working),
                            .planes = countPlanes(cluster, wired, working),
                            .isDirect = hasDirectLinks(cluster)},
                           packedOrder(levels, working.size())};
    for (std::size_t index = 0; index < levels.size(); ++index) {
        Cut& cut = found.locality.cuts.emplace_back(
            cutOf(levels[index], index + 1 < levels.size() ? &levels[index + 1] : nullptr, found.packedOrder));
        if (!found.locality.isDirect) {
            placeFaults(cut, found.packedOrder);
        }
        keepFirstFaults(cut);
    }
    if (found.locality.isDirect) {
        found.locality.failedSlots = slotsMissingFrom(working, wired);
    }
    std::ranges::transform(found.packedOrder, found.packedOrder.begin(), [&](Vertex node) { return working[node]; });
    return found;
}

} // namespace scalewright
