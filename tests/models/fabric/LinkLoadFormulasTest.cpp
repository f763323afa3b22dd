#include "models/fabric/collectives/GridLoads.h"
#include "models/fabric/collectives/GroupPaths.h"
#include "models/fabric/collectives/RankTraffic.h"
#include "models/fabric/routing/SlowestLink.h"
#include "models/workload/halo/HaloTime.h"
#include "tests/support/Flows.h"
#include "tests/support/Testing.h"

#include <random>

using namespace scalewright;
using testing::FlowMachine;

namespace {

template <class IsTarget>
RankTraffic countedRankByRank(const RankGroup& group, RankStretch from, IsTarget isTarget) {
    const Count span = group.size * group.stride;
    RankTraffic traffic;
    for (Count rank = from.first; rank < from.end(); ++rank) {
        for (Count step = 1; step < group.size; ++step) {
            const Count other = rank / span * span + (rank + step * group.stride) % span;
            traffic.pairs += isTarget(other) ? 1 : 0;
            traffic.rings += isTarget(other) && step == 1 ? 1 : 0;
        }
    }
    return traffic;
}

double secondsForALinkful(const FlowMachine& machine, const RankGroup& group, TrafficPattern pattern) {
    const GroupPaths paths =
        pathsOf(machine.fabric(), group, pattern == TrafficPattern::Shift ? PathRates::OnlyShift : PathRates::All);
    return testing::roundLinkRate / (pattern == TrafficPattern::AllToAll ? paths.allToAll : paths.ring).rate().value;
}

/// Any shape of a few nodes, with a run of failed members and one of slow or broken cables. Empty if it cannot be
/// drawn.
template <class UpTo>
std::optional<FlowMachine> brokenMachine(UpTo upTo) {
    FlowMachine machine(upTo(4), 1 + upTo(5), 64, {.topology = Topology::FatTree, .nodes = 2}, upTo(5) == 1 ? 2 : 1);
    machine.catalog.switches[0].ports = 8 * upTo(4);
    const Topology topology = generators()[static_cast<std::size_t>(upTo(std::ssize(generators())) - 1)].topology;
    const auto cluster =
        generate({topology, "node", "switch", "ideal", 1 + upTo(70), real(upTo(3) == 1 ? 3 : 1)}, machine.catalog);
    if (!cluster || cluster->bundles.empty()) {
        return std::nullopt;
    }
    machine.cluster = *cluster;
    machine.cluster.routing = std::array{Routing::Adaptive, Routing::Static, Routing::Sprayed}.at(upTo(3) - 1);
    Group& group = machine.cluster.groups[upTo(std::ssize(cluster->groups)) - 1];
    Bundle& bundle = machine.cluster.bundles[upTo(std::ssize(cluster->bundles)) - 1];
    if (const Count first = upTo(2 * group.count()) - 1; first < group.count()) {
        group.failed = {{first, std::min(first + upTo(upTo(20)), group.count()) - 1}};
    }
    const Count first = upTo(40) - 1;
    bundle.degraded = {{first, first + upTo(upTo(100)) - 1}};
    bundle.degradedTo = upTo(2) == 1 ? 0 : 0.5;
    return machine;
}

} // namespace

/// Holds the parts of the fast formulas to counting, to sampling and to figures worked by hand.
class LinkLoadFormulasTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void whatLeavesAStretchOfRanksIsCountedExactly() {
        std::mt19937 random(1);
        const auto upTo = [&](Count most) { return 1 + static_cast<Count>(random()) % most; };
        for (int trial = 0; trial < 2000; ++trial) {
            RankGroup group{.size = 1 + upTo(6), .stride = upTo(5)};
            group.jobRanks = group.size * group.stride * (1 + upTo(3));
            const RankStretch low{upTo(group.jobRanks / 4) - 1, upTo(group.jobRanks / 4)};
            const RankStretch high{low.end() + upTo(group.jobRanks / 4) - 1, upTo(group.jobRanks / 4)};
            for (const auto& [from, to] : {std::pair(low, high), std::pair(high, low)}) {
                const auto isIn = [](RankStretch ranks, Count rank) {
                    return rank >= ranks.first && rank < ranks.end();
                };
                const RankTraffic out = countedRankByRank(group, from, [&](Count rank) { return !isIn(from, rank); });
                QCOMPARE(leaving(group, from).rings, out.rings);
                QCOMPARE(leaving(group, from).pairs, out.pairs);
                const RankTraffic across = countedRankByRank(group, from, [&](Count rank) { return isIn(to, rank); });
                QCOMPARE(between(group, from, to).rings, across.rings);
                QCOMPARE(between(group, from, to).pairs, across.pairs);
            }
        }
    }

    static void anAllToAllOnAGridIsTheSumOfItsPairs() {
        const std::vector<GridAxis> axes{{1, 4, true}, {4, 3, false}, {12, 5, true}};
        const std::vector<Count> slots{2, 3, 4, 9, 10, 11, 14, 17, 31, 32, 50, 59};
        GridLoads whole({axes}, {1, 2, 0});
        GridLoads paired({axes}, {1, 2, 0});
        whole.addAllToAll(slots);
        for (const Count from : slots) {
            std::ranges::for_each(slots, [&](Count to) { paired.add(from, to, 1); });
        }
        const GridTraffic found = whole.finish();
        const GridTraffic expected = paired.finish();
        QVERIFY(std::ranges::max(expected.straight) > 0 && std::ranges::max(expected.tied) > 0);
        QVERIFY(found.all == expected.all && found.straight == expected.straight && found.tied == expected.tied);
    }

    /// Eight leaves each send on as many as chance gives of 12 flows, hashed onto 4 links, and one link is at half
    /// rate.
    static void theSlowestLinkMatchesSampling() {
        std::mt19937 random(1);
        constexpr int trials = 20'000;
        double sum = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::array<double, 32> times{};
            for (std::size_t flow = 0; flow < std::size_t{8} * 12; ++flow) {
                const std::size_t link = flow / 12 * 4 + random() % 4;
                times.at(link) += (random() % 2 == 0 ? 1 : 0) * (link == 0 ? 2 : 1);
            }
            sum += std::ranges::max(times);
        }
        // A link's time is given as if all four were as busy.
        const ChanceLoad sent = binomialLoad(12, 0.5) * 0.25;
        const std::array links{LikeLinks{7, sent, {}, {4, 4, 0.25, 4}}, LikeLinks{1, sent, {}, {4, 4, 0.25, 3}},
                               LikeLinks{1, sent, {}, {4, 4, 0.25, 1}, 2}};
        VERIFY_NEAR(expectedSlowest(links), sum / trials, 0.02);
    }

    /// Under a leaf of 28 nodes, groups of 42 leave 14 nodes of each of two: 2 x 14 x 28 / 42 over 4 uplinks.
    static void anAllToAllThatStraddlesLeavesSendsForBothItsGroups() {
        const FlowMachine machine(1, 1, 32, {.topology = Topology::FatTree, .nodes = 84, .oversubscription = 7});
        VERIFY_NEAR(secondsForALinkful(machine, {84, 42, 1}, TrafficPattern::AllToAll), 2.0 * 14 * 28 / 42 / 4, 1e-9);
    }

    /// Each leaf has two cables to each spine. The other leaves still send that spine its whole share.
    static void aCableWhoseTwinIsDownCarriesForBothUnlessRoutingAdapts() {
        FlowMachine machine(4, 4, 32, {.topology = Topology::FatTree, .nodes = 64});
        machine.cluster.bundles.back().degraded = {{21, 21}};
        machine.cluster.bundles.back().degradedTo = 0;
        const RankGroup halves{256, 2, 128};
        VERIFY_NEAR(secondsForALinkful(machine, halves, TrafficPattern::Shift), 16.0 / 15, 1e-9);
        machine.cluster.routing = Routing::Sprayed;
        VERIFY_NEAR(secondsForALinkful(machine, halves, TrafficPattern::Shift), 2.0, 1e-9);
    }

    /// Five nodes on is the next row of a 5 x 5 torus, and four on is one step back and one row on.
    static void aPipelineOnATorusTakesTheShortestWayWhateverItsStride() {
        FlowMachine machine(1, 4, 2, {.topology = Topology::Torus, .nodes = 25, .torusShape = {5, 5}});
        machine.cluster.routing = Routing::Static;
        VERIFY_NEAR(secondsForALinkful(machine, {25, 5, 5}, TrafficPattern::Shift), 1.0, 1e-9);
        const FabricModel fabric = machine.fabric();
        const LinkGraph graph = machine.graph();
        const RankGroup group{24, 6, 4};
        const auto routed =
            routeGroups(graph, FreeDomains(graph, fabric, NodeOrder::Packed).take(24), group, TrafficPattern::Shift);
        VERIFY_NEAR(secondsForALinkful(machine, group, TrafficPattern::Shift),
                    routed.value().time.value * testing::roundLinkRate, 1e-9);
    }

    static void aSlowCableOfATorusHoldsBackOnlyAJobThatCrossesIt() {
        FlowMachine machine(1, 4, 2, {.topology = Topology::Torus, .nodes = 64, .torusShape = {8, 8}});
        // It joins nodes 40 and 41.
        machine.cluster.bundles.back().degraded = {{40, 40}};
        machine.cluster.bundles.back().degradedTo = 0.5;
        VERIFY_NEAR(secondsForALinkful(machine, {40, 8, 1}, TrafficPattern::Ring), 0.5, 1e-9);
        VERIFY_NEAR(secondsForALinkful(machine, {48, 8, 1}, TrafficPattern::Ring), 1.0, 1e-9);
    }

    static void theRingsOfATorusCloseOverItsEmptySlots() {
        const FlowMachine machine(1, 4, 2, {.topology = Topology::Torus, .nodes = 23, .torusShape = {5, 5}});
        const LinkGraph graph = machine.graph();
        QVERIFY(std::ranges::all_of(graph.nodes, [&](Vertex node) { return graph.innerLinksFrom[node].size() == 4; }));
    }

    static void minimalRoutingUsesEveryCableBetweenTwoGroups() {
        FlowMachine machine(1, 1, 16, {.topology = Topology::Dragonfly, .nodes = 256});
        machine.cluster.routing = Routing::Sprayed;
        const LinkGraph graph = machine.graph();
        const RoutedTransfers routed = machine.route({{0, 32, 1}});
        const auto carriesAFifth = [&](LinkIndex link) { return testing::isNear(routed.bytes[link], 0.2, 1e-6); };
        QCOMPARE(std::ranges::count_if(graph.linksBetweenGroups, carriesAFifth), 5);
    }

    static void everyRateIsPositiveHoweverSmallOrBrokenTheFabric() {
        std::mt19937 random(1);
        const auto upTo = [&](Count most) { return 1 + static_cast<Count>(random()) % most; };
        int checked = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            const auto machine = brokenMachine(upTo);
            const auto compiled = machine ? compile(machine->cluster, machine->catalog).fabric : std::nullopt;
            if (!compiled || compiled->gpus() < 2) {
                continue;
            }
            const FabricModel fabric =
                adjusted(*compiled, {}, {.nodes = upTo(2) == 1 ? NodeOrder::Packed : NodeOrder::Scattered});
            RankGroup group{.size = 1 + upTo(fabric.gpus() - 1)};
            group.stride = upTo(fabric.gpus() / group.size);
            group.jobRanks = group.size * group.stride * upTo(fabric.gpus() / (group.size * group.stride));
            const GroupPaths paths = pathsOf(fabric, group);
            for (const CutRates& rates :
                 {paths.ring, paths.allToAll, pathsOf(fabric, group, PathRates::OnlyShift).ring}) {
                QVERIFY(rates.rate().value > 1e6 &&
                        (paths.domains == 1 || fabric.cuts.empty() || rates.rate() < unlimitedRate));
            }
            const HaloLayout layout = layOutHalo({512, 512, upTo(512)}, fabric, group.jobRanks, group.jobRanks);
            const Seconds busy = std::ranges::max(timeHalo(layout, fabric, {}, noCorrection).cutBusy);
            QVERIFY(busy.value >= 0 && busy.value < 10);
            ++checked;
        }
        QVERIFY(checked > 1000);
    }

    static void aScatteredJobHasBusyNeighboursWhereNoCopyFits() {
        const FlowMachine machine(1, 1, 32, {.topology = Topology::FatTree, .nodes = 84});
        const LinkGraph graph = machine.graph();
        const NodePlaces places = FreeDomains(graph, machine.fabric(), NodeOrder::Scattered).takeAmongOthers(50);
        const LinkBytes bytes = routeGroups(graph, places, {50, 50, 1}, TrafficPattern::Ring).value().bytes;
        QVERIFY(std::ranges::all_of(graph.nodes, [&](Vertex node) { return bytes[graph.ports[node][0].out] == 1; }));
    }
};

REGISTER_TEST(LinkLoadFormulasTest);
#include "LinkLoadFormulasTest.moc"
