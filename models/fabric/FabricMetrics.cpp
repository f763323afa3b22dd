#include "models/fabric/FabricMetrics.h"

#include "models/fabric/Compile.h"
#include "models/fabric/routing/MaxFlow.h"
#include "models/fabric/routing/Membership.h"
#include "models/fabric/routing/RegularClos.h"
#include "models/fabric/routing/ShapedCuts.h"
#include "models/fabric/routing/UniformRouting.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

namespace scalewright {
namespace {

constexpr Count mostRunsInFlow = 30'000;

/// The share of ordered pairs of different nodes that lie in different domains.
double shareThatCrosses(const Cut& cut, Count nodes) {
    double pairs = 0;
    for (const DomainRun& run : cut.runs) {
        pairs += real(run.domains) * real(run.nodesEach) * real(nodes - run.nodesEach);
    }
    return pairs / (real(nodes) * real(nodes - 1));
}

void addHops(const FabricModel& fabric, FabricMetrics& metrics) {
    Count linksBelow = 0;
    for (std::size_t index = 0; index < fabric.cuts.size(); ++index) {
        const Cut& cut = fabric.cuts[index];
        const double crossing = shareThatCrosses(cut, fabric.nodes);
        if (cut.shape != CutShape::Switched) {
            const double onward =
                index + 1 < fabric.cuts.size() ? shareThatCrosses(fabric.cuts[index + 1], fabric.nodes) : 0;
            metrics.meanHops +=
                (crossing - onward + onward * shortestTransitCrossings(cut)) * meanDistance(cut, cut.peers);
            metrics.diameter += longestDistance(cut, cut.peers) * (cut.gatewayShare < 1 ? 2 : 1);
        } else if (!cut.bundles.empty()) {
            const Count added = cut.switchesCrossed + 1 - std::exchange(linksBelow, cut.switchesCrossed + 1);
            metrics.meanHops += crossing * real(added);
            metrics.diameter += added;
        }
    }
}

/// Finds the domains of one cut by their nodes' places in packed order.
class DomainWalk {
public:
    explicit DomainWalk(const Cut& cut) : m_runs(cut.runs) {}

    /// The first node of the domain that holds this one, and that domain.
    std::pair<Count, DomainRun> holding(Count node) const {
        Count first = 0;
        for (const DomainRun& run : m_runs) {
            if (node < first + run.domains * run.nodesEach) {
                return {first + (node - first) / run.nodesEach * run.nodesEach, run};
            }
            first += run.domains * run.nodesEach;
        }
        return {first, {}};
    }

    /// The egress of the whole domains from node `begin` up to node `end`. Each domain's is limited to what `cap`
    /// returns for its nodes.
    template <class Cap>
    BytesPerSecond egressBetween(Count begin, Count end, Cap cap) const {
        BytesPerSecond sum;
        Count first = 0;
        for (const DomainRun& run : m_runs) {
            const Count from = std::max(first, begin);
            first += run.domains * run.nodesEach;
            if (const Count domains = (std::min(first, end) - from) / run.nodesEach; domains > 0) {
                sum += std::min(run.egress, cap(from, from + run.nodesEach)) * real(domains);
            }
        }
        return sum;
    }

private:
    std::span<const DomainRun> m_runs;
};

/// The rate that a range of nodes can send up through all these cuts, counting only whole domains of the highest cut.
BytesPerSecond sentUp(std::span<const Cut> cuts, Count begin, Count end) {
    if (cuts.empty()) {
        return BytesPerSecond(std::numeric_limits<double>::infinity());
    }
    return DomainWalk(cuts.back()).egressBetween(begin, end, [&](Count from, Count to) {
        return sentUp(cuts.first(cuts.size() - 1), from, to);
    });
}

/// The maximum flow from the first half of the nodes to the rest, through the tree of switched domains. At each level
/// only one domain straddles the middle: the two sides meet in it, and what is left over of one side goes up.
BytesPerSecond treeBisection(std::span<const Cut> cuts, Count nodes) {
    const Count middle = nodes / 2;
    BytesPerSecond met;
    BytesPerSecond surplus;
    Count begin = middle;
    Count end = middle;
    for (std::size_t level = 1; level <= cuts.size(); ++level) {
        auto [first, domain] =
            level < cuts.size() ? DomainWalk(cuts[level]).holding(middle) : std::pair{Count{0}, DomainRun{1, nodes}};
        if (first == middle) {
            continue;
        }
        const BytesPerSecond left = sentUp(cuts.first(level), first, begin) + std::max(surplus, BytesPerSecond());
        const BytesPerSecond right =
            sentUp(cuts.first(level), end, first + domain.nodesEach) - std::min(surplus, BytesPerSecond());
        met += std::min(left, right);
        surplus = std::clamp(left - right, domain.egress * -1, domain.egress);
        begin = first;
        end = first + domain.nodesEach;
    }
    return met;
}

std::span<const Cut> switchedCuts(const FabricModel& fabric) {
    return {fabric.cuts.begin(),
            std::ranges::find_if(fabric.cuts, [](const Cut& cut) { return cut.shape != CutShape::Switched; })};
}

double oversubscriptionOf(const FabricModel& fabric, const FabricMetrics& metrics) {
    const std::span<const Cut> tiers = switchedCuts(fabric);
    const Cut& top = fabric.cuts.back();
    double worst = 1;
    if (top.shape != CutShape::Switched) {
        const BytesPerSecond sent = sentUp(tiers.first(1), 0, fabric.nodes);
        const bool isDragonfly = top.shape == CutShape::Mesh && !fabric.isDirect;
        worst = isDragonfly ? sent / real(top.peers) / (top.runs.front().egress * real(top.peers - 1))
                            : sent / 2 / metrics.bisection;
    }
    for (const Cut& cut : tiers.subspan(1)) {
        Count first = 0;
        for (const DomainRun& run : cut.runs) {
            worst = std::max(worst, sentUp(tiers.first(1), first, first + run.nodesEach) / run.egress);
            first += run.domains * run.nodesEach;
        }
    }
    return std::max(1.0, worst);
}

BytesPerSecond flowBetweenHalves(const Cluster& cluster, const WiredCluster& wired, const std::vector<Vertex>& order,
                                 BytesPerSecond mostInjected) {
    const std::size_t source = wired.vertices;
    const std::size_t sink = source + 1;
    MaxFlow flow(sink + 1);
    for (std::size_t place = 0; place < order.size(); ++place) {
        flow.addLink(place < order.size() / 2 ? source : sink, order[place], mostInjected);
    }
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        if (carriesCompute(cluster, cluster.bundles[index])) {
            for (const CableRun& run : wired.bundles[index].runs) {
                flow.addLink(run.from, run.to, wired.bundles[index].rateOf(run));
            }
        }
    }
    return flow.solve(source, sink);
}

} // namespace

FabricMetrics metricsOfCuts(const FabricModel& fabric) {
    FabricMetrics metrics{.injection = std::ranges::min(fabric.cuts.front().runs, {}, &DomainRun::egress).egress};
    addHops(fabric, metrics);
    metrics.bisection = treeBisection(switchedCuts(fabric), fabric.nodes);
    for (const Cut& cut : std::span(fabric.cuts).subspan(switchedCuts(fabric).size())) {
        Count domains = 0;
        for (const DomainRun& run : cut.runs) {
            domains += run.domains;
        }
        // Where the levels above do not keep to a domain's place, such a cut would sever their links too.
        if (cut.gatewayShare >= 1) {
            metrics.bisection = std::min(metrics.bisection, cut.runs.front().egress * linksAcrossMiddle(cut) *
                                                                real(domains) / real(cut.peers));
        }
    }
    metrics.oversubscription = oversubscriptionOf(fabric, metrics);
    return metrics;
}

FabricMetrics measureFabric(const Cluster& cluster, const Catalog& catalog, const FabricModel& fabric) {
    if (fabric.routing != Routing::Adaptive) {
        // The fabric's cuts hold only the bandwidth that its routing can use, and these metrics describe the links
        // themselves.
        Cluster adaptive = cluster;
        adaptive.routing = Routing::Adaptive;
        return measureFabric(adaptive, catalog, *compile(adaptive, catalog).fabric);
    }
    FabricMetrics metrics = metricsOfCuts(fabric);
    if (fabric.nodes > mostRunsInFlow || analyseRegularClos(cluster, catalog)) {
        return metrics;
    }
    const auto wired = wire(cluster, catalog);
    const std::vector<Vertex> working = findMembers(cluster, *wired).working;
    if (const auto routed = routeUniformTraffic(cluster, *wired, working)) {
        metrics.diameter = routed->diameter;
        metrics.meanHops = routed->meanHops;
    }
    const Count runs = std::transform_reduce(wired->bundles.begin(), wired->bundles.end(), Count{0}, std::plus(),
                                             [](const WiredBundle& bundle) { return std::ssize(bundle.runs); });
    if (runs <= mostRunsInFlow) {
        const BytesPerSecond flow =
            flowBetweenHalves(cluster, *wired, findCuts(cluster, *wired, working, fabric.routing).packedOrder,
                              std::ranges::max(fabric.cuts.front().runs, {}, &DomainRun::egress).egress);
        metrics.bisection = switchedCuts(fabric).size() < fabric.cuts.size() ? std::min(flow, metrics.bisection) : flow;
        metrics.oversubscription = oversubscriptionOf(fabric, metrics);
    }
    return metrics;
}

} // namespace scalewright
