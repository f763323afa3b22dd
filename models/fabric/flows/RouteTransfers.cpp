#include "models/fabric/flows/RouteTransfers.h"

#include "models/fabric/flows/DragonflyRouter.h"
#include "models/fabric/flows/MinimalRoutes.h"
#include "models/fabric/flows/PathRouter.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// No further round of routing starts once this many links have been looked at. It bounds the time, and since it is no
/// clock, the result does not depend on the machine.
constexpr Count mostVisits = 150'000'000;

RoutedTransfers routedAs(const LinkGraph& graph, LinkBytes bytes) {
    const BusiestLink busiest = busiestLink(graph, bytes);
    return {std::move(bytes), busiest, busiest.time};
}

/// Iterative scaling: a link that is busier than a target loses weight, and the target closes in on the busiest link.
RoutedTransfers balanced(const LinkGraph& graph, const RouterDemands& demands, const std::stop_token& stop) {
    constexpr int mostRounds = 40;
    constexpr int mostRoundsInVain = 3;
    constexpr double leastGain = 0.998;
    constexpr double closing = 0.9;
    const BytesPerSecond fastest = std::ranges::max(graph.links, {}, &DirectedLink::rate).rate;
    std::vector<double> weights(graph.links.size());
    std::ranges::transform(graph.links, weights.begin(), [&](const DirectedLink& link) { return link.rate / fastest; });

    PathRouter router(graph, 0);
    RoutedTransfers latest = routedAs(graph, router.route(demands, weights, stop));
    RoutedTransfers best = latest;
    double gap = 0.3;
    for (int round = 1, inVain = 0; round < mostRounds && inVain < mostRoundsInVain && router.visits() < mostVisits &&
                                    best.time.value > 0 && graph.links[best.busiest.link].isInner;
         ++round) {
        for (std::size_t link = 0; link < weights.size(); ++link) {
            const Seconds time = Bytes(latest.bytes[link]) / graph.links[link].rate;
            weights[link] *= time > latest.time * (1 - gap) ? latest.time * (1 - gap) / time : 1;
        }
        gap *= closing;
        latest = routedAs(graph, router.route(demands, weights, stop));
        inVain = latest.time < best.time * leastGain ? 0 : inVain + 1;
        best = latest.time < best.time ? latest : best;
    }
    return best;
}

/// Static or sprayed routing. Adds the links that it looked at to `visits`.
LinkBytes obliviously(const LinkGraph& graph, const RouterDemands& demands, std::uint64_t seed, Count& visits,
                      const std::stop_token& stop) {
    PathRouter router(graph, seed);
    const bool hasGroups = !graph.linksBetweenGroups.empty() && !graph.isDirect;
    LinkBytes bytes =
        hasGroups ? router.route(crossBetweenGroups(graph, demands, seed), {}, stop) : router.route(demands, {}, stop);
    visits += router.visits() + 4 * std::ssize(graph.links);
    for (const std::vector<RouterDemand>& arriving : demands.to) {
        // Choosing a demand's cables takes about as long as looking at this many links.
        constexpr Count visitsEach = 50;
        visits += hasGroups ? visitsEach * std::ssize(arriving) : 0;
    }
    return bytes;
}

RoutedTransfers hashed(const LinkGraph& graph, const RouterDemands& demands, const std::stop_token& stop) {
    constexpr std::uint64_t mostHashes = 64;
    constexpr Count mostVisitsOfHashes = mostVisits / 8;
    std::vector<Seconds> times;
    Seconds sum;
    Count visits = 0;
    while (times.size() < mostHashes && visits < mostVisitsOfHashes) {
        sum += times.emplace_back(busiestLink(graph, obliviously(graph, demands, times.size(), visits, stop)).time);
    }
    const Seconds mean = sum / real(std::ssize(times));
    const auto nearest =
        std::ranges::min_element(times, {}, [&](Seconds time) { return std::abs((time - mean).value); });
    RoutedTransfers routed =
        routedAs(graph, obliviously(graph, demands, static_cast<std::uint64_t>(nearest - times.begin()), visits, stop));
    routed.time = mean;
    return routed;
}

RoutedTransfers routeDemands(const LinkGraph& graph, const RouterDemands& demands, const std::stop_token& stop) {
    if (graph.routing == Routing::Adaptive) {
        std::optional<LinkBytes> detoured = routeWithDetours(graph, demands, stop);
        return detoured ? routedAs(graph, std::move(*detoured)) : balanced(graph, demands, stop);
    }
    Count visits = 0;
    return graph.routing == Routing::Static && !graph.isDirect
               ? hashed(graph, demands, stop)
               : routedAs(graph, obliviously(graph, demands, 0, visits, stop));
}

/// Each dimension takes a share in proportion to its speed alone.
Result<RoutedTransfers> sideBySide(std::span<const Transfers> dimensions, const LinkGraph& graph,
                                   const NodePlaces& places, const std::stop_token& stop) {
    LinkBytes bytes(graph.links.size());
    double speeds = 0;
    for (const Transfers& rings : dimensions) {
        const auto routed = routeTransfers(graph, places, rings, stop);
        if (!routed) {
            return routed;
        }
        const double speed = 1 / routed->time.value;
        std::ranges::transform(bytes, routed->bytes, bytes.begin(),
                               [&](double sum, double own) { return sum + own * speed; });
        speeds += speed;
    }
    std::ranges::for_each(bytes, [&](double& each) { each /= speeds; });
    return routedAs(graph, std::move(bytes));
}

} // namespace

Result<RoutedTransfers> routeTransfers(const LinkGraph& graph, const NodePlaces& places, const Transfers& transfers,
                                       const std::stop_token& stop) {
    if (transfers.all.empty()) {
        return RoutedTransfers{LinkBytes(graph.links.size())};
    }
    return stripeOverPorts(graph, places, transfers).and_then([&](const RouterDemands& demands) {
        RoutedTransfers routed = routeDemands(graph, demands, stop);
        return stop.stop_requested() ? cancelled() : Result<RoutedTransfers>(std::move(routed));
    });
}

Result<RoutedTransfers> routeGroups(const LinkGraph& graph, const NodePlaces& places, const RankGroup& group,
                                    TrafficPattern pattern, const std::stop_token& stop) {
    Result<RoutedTransfers> plain = transfersOf(group, pattern, graph, places).and_then([&](const Transfers& all) {
        return routeTransfers(graph, places, all, stop);
    });
    if (!plain || pattern != TrafficPattern::Ring) {
        return plain;
    }
    const std::vector<Transfers> dimensions = ringsByDimension(group, graph, places);
    if (dimensions.empty()) {
        return plain;
    }
    Result<RoutedTransfers> shared = sideBySide(dimensions, graph, places, stop);
    return shared && plain->time <= shared->time ? std::move(plain) : std::move(shared);
}

} // namespace scalewright
