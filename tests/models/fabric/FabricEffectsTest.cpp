#include "models/design/cluster/Faults.h"
#include "models/fabric/generate/Generators.h"
#include "models/fabric/routing/SlowestLink.h"
#include "models/workload/RankGroups.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <numeric>
#include <random>

namespace scalewright {
namespace {

constexpr Bytes gigabyte{1e9};

Cluster generated(Topology topology, Count nodes, double taper = 1, const Catalog& catalog = testing::roundCatalog()) {
    return generate({topology, "node", "switch", "ideal", nodes, taper}, catalog).value();
}

FabricModel modelOf(const Cluster& cluster, const Catalog& catalog = testing::roundCatalog()) {
    return compile(cluster, catalog).fabric.value();
}

/// The transfer time of a gigabyte over all GPUs, with no overheads.
double transferSeconds(const FabricModel& fabric, Collective collective,
                       const Profile& profile = testing::ringProfile()) {
    return timeCollective(fabric, profile, noCorrection, collective, {fabric.gpus(), fabric.gpus()}, gigabyte)
        .transfer.value;
}

/// The rings on the busiest uplink, when 128 nodes in four units form one at random. Each of a unit's eight leaves
/// hashes what leaves it onto 32 links, and what comes to it is hashed again.
double sampledBusiestUplink(std::size_t flowsEach) {
    constexpr int trials = 200;
    std::mt19937 random(1);
    std::vector<std::size_t> order(128);
    std::iota(order.begin(), order.end(), 0);
    double sum = 0;
    for (int trial = 0; trial < trials; ++trial) {
        std::ranges::shuffle(order, random);
        std::vector<int> loads(std::size_t{4} * 16 * 32);
        for (std::size_t place = 0; place < order.size(); ++place) {
            const std::size_t unit = order[place] / 32;
            const bool leaves = unit != order[(place + 1) % order.size()] / 32;
            for (std::size_t flow = 0; leaves && flow < 16 * flowsEach; ++flow) {
                ++loads[(unit * 16 + flow % 16) * 32 + random() % 32];
            }
        }
        sum += std::ranges::max(loads);
    }
    return sum / trials / static_cast<double>(flowsEach);
}

} // namespace

/// Checks each input that makes one fabric differ from another against a figure worked by hand. A link is 50 GB/s.
class FabricEffectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theBusiestLinkMatchesThrowingBallsIntoBins() {
        std::mt19937 random(1);
        for (const auto& [flows, links, switches] :
             std::vector<std::array<int, 3>>{{4, 32, 16}, {32, 32, 8}, {128, 16, 4}, {4000, 16, 2}}) {
            constexpr int trials = 400;
            double sum = 0;
            for (int trial = 0; trial < trials; ++trial) {
                std::vector<int> loads(static_cast<std::size_t>(links) * switches);
                for (int flow = 0; flow < flows * switches; ++flow) {
                    ++loads[static_cast<std::size_t>(flow / flows) * links + random() % links];
                }
                sum += std::ranges::max(loads);
            }
            const LikeLinks all{
                real(switches), {real(flows) / links}, {}, {real(links), real(links), 1.0 / links, real(links)}};
            VERIFY_NEAR(expectedSlowest({&all, 1}), sum / trials, 0.05);
        }
    }

    static void scatteringSendsEveryRingThroughTheUplinks() {
        const FabricModel packed = modelOf(generated(Topology::FatTree, 96, 3));
        const FabricModel scattered = adjusted(packed, {}, {.nodes = NodeOrder::Scattered});
        VERIFY_NEAR(transferSeconds(scattered, Collective::AllReduce),
                    3 * transferSeconds(packed, Collective::AllReduce), 1e-9);
        VERIFY_NEAR(transferSeconds(scattered, Collective::AllToAll), transferSeconds(packed, Collective::AllToAll),
                    1e-9);
    }

    static void staticRoutingCollidesUnlessEachLeafSendsOneFlow() {
        Cluster cluster = testing::roundCluster(128);
        const double adaptive = transferSeconds(modelOf(cluster), Collective::AllReduce);
        cluster.routing = Routing::Static;
        cluster.flowsPerConnection = 1;
        VERIFY_NEAR(transferSeconds(modelOf(cluster), Collective::AllReduce), adaptive, 1e-9);
        const auto scattered = [&] {
            return transferSeconds(adjusted(modelOf(cluster), {}, {.nodes = NodeOrder::Scattered}),
                                   Collective::AllReduce);
        };
        VERIFY_NEAR(scattered(), adaptive * sampledBusiestUplink(1), 0.03);
        cluster.flowsPerConnection = 16;
        VERIFY_NEAR(scattered(), adaptive * sampledBusiestUplink(16), 0.03);
    }

    /// At 7:1 a unit has 56 nodes, so of 64 only 8 lie outside it. Each of their 64 ranks gets one of the 64 uplinks.
    static void noMoreRingsLeaveADomainThanTheJobHasRanksOutsideIt() {
        const GroupPaths paths = pathsOf(testing::roundFabric(64, 7), {512, 2, 256});
        VERIFY_NEAR(paths.ring.at(1).value, 50e9, 1e-9);
    }

    static void switchesThatSumHalveTheBytesOnTheWire() {
        Catalog catalog = testing::roundCatalog();
        catalog.accelerators[0].scaleUpRate = BytesPerSecond(1e15);
        Cluster cluster = testing::roundCluster(128);
        cluster.reducesInNetwork = true;
        VERIFY_CONTAINS(firstError(compile(cluster, catalog).problems)->message, "cannot reduce");
        catalog.switches[0].canReduce = true;
        VERIFY_NEAR(transferSeconds(modelOf(cluster, catalog), Collective::AllReduce, {}), 1e9 / 400e9, 1e-9);
    }

    static void railsThatNeverMeetForwardThroughTheNode() {
        const FabricModel railOnly = modelOf(generated(Topology::RailOnly, 64));
        const FabricModel joined = testing::roundFabric(64);
        // Seven eighths of what leaves a GPU first crosses a 400 GB/s link: 10.9% more, within the 8.2 to 11.2% of
        // arXiv 2307.12169.
        VERIFY_NEAR(transferSeconds(railOnly, Collective::AllToAll),
                    transferSeconds(joined, Collective::AllToAll) * (1 + 7.0 / 8 * 50 / 400), 1e-9);
        QCOMPARE(transferSeconds(railOnly, Collective::AllReduce), transferSeconds(joined, Collective::AllReduce));
    }

    static void aScaleUpDomainSendsThroughAllItsNics() {
        Catalog catalog = testing::roundCatalog();
        catalog.nodes[0].scaleUpNodes = 4;
        catalog.accelerators[0].scaleUpRate = BytesPerSecond(1e15);
        const FabricModel fabric = modelOf(generated(Topology::RailOptimized, 16, 1, catalog), catalog);
        QCOMPARE(pathsOf(fabric, {128, 32}).domains, 1);
        QCOMPARE(pathsOf(fabric, {128, 128}).ring.rate().value, 4 * 400e9);
        // Three quarters of each GPU's data leaves its domain, on one NIC.
        VERIFY_NEAR(transferSeconds(fabric, Collective::AllToAll), 0.75 * 1e9 / 50e9, 1e-9);
        // Five nodes' ranks spread over two domains, and use three nodes' NICs in each.
        QCOMPARE(pathsOf(fabric, {40, 40}).ring.rate().value, 3 * 400e9);
    }

    static void theKindOfInNodeLinksMatters() {
        const auto seconds = [](Interconnect interconnect, Collective collective, Count ranks) {
            Catalog catalog = testing::roundCatalog();
            catalog.nodes[0].interconnect = interconnect;
            return timeCollective(modelOf(testing::roundCluster(1), catalog), testing::ringProfile(), noCorrection,
                                  collective, {8, ranks}, gigabyte)
                       .transfer.value *
                   400;
        };
        VERIFY_NEAR(seconds(Interconnect::Switch, Collective::AllReduce, 2), 1.0, 1e-9);
        VERIFY_NEAR(seconds(Interconnect::Mesh, Collective::AllReduce, 2), 7.0, 1e-9);
        VERIFY_NEAR(seconds(Interconnect::Mesh, Collective::AllToAll, 8), 7.0 / 8, 1e-9);
        // Four GPUs send four others an eighth each over one link.
        VERIFY_NEAR(seconds(Interconnect::Pcie, Collective::AllToAll, 8), 2.0, 1e-9);
    }

    static void aTorusSuitsARingAndNotAnAllToAll() {
        Catalog catalog = testing::roundCatalog();
        catalog.nodes[0].gpus = 1;
        catalog.nodes[0].nics = 6;
        const FabricModel torus = modelOf(generated(Topology::Torus, 4096, 1, catalog), catalog);
        // Dally and Towles, Principles and Practices of Interconnection Networks: uniform traffic loads a k-ary cube's
        // links with k / 8.
        VERIFY_NEAR(transferSeconds(torus, Collective::AllToAll), 16.0 / 8 * 1e9 / 50e9, 1e-9);
        VERIFY_NEAR(transferSeconds(torus, Collective::Broadcast), 1e9 / 300e9, 1e-9);
    }

    static void aJobOnTwoDragonflyGroupsNeedsAdaptiveRouting() {
        Catalog catalog = testing::roundCatalog();
        catalog.nodes[0].gpus = catalog.nodes[0].nics = 1;
        Cluster cluster = generate({.topology = Topology::Dragonfly,
                                    .nodeType = "node",
                                    .switchType = "switch",
                                    .transport = "ideal",
                                    .nodes = Count{9} * 32,
                                    .switchesPerGroup = 8,
                                    .nodesPerGroup = 32,
                                    .globalLinks = 1},
                                   catalog)
                              .value();
        const auto seconds = [&] { return 50e9 / pathsOf(modelOf(cluster, catalog), {64, 64}).allToAll.rate().value; };
        // Half of 32 nodes' data goes over the one direct link, or over it and seven detours.
        VERIFY_NEAR(seconds(), 2.0, 1e-9);
        cluster.routing = Routing::Static;
        VERIFY_NEAR(seconds(), 16.0, 1e-9);
    }

    static void theOrderOfAxesDecidesWhatStaysInANode() {
        const ParallelPlan plan{.tensor = 8, .pipeline = 4};
        FabricModel fabric = testing::roundFabric(64);
        const auto group = [&](Among among) { return groupAmong(among, plan, fabric, 512); };
        QCOMPARE(pathsOf(fabric, group(Among::TensorAxis)).domains, 1);
        QCOMPARE(group(Among::DataAxis).size, 16);
        QCOMPARE(group(Among::PipelineAxis).stride, 128);
        fabric.placement.axisOrder = {ParallelAxis::Data};
        QCOMPARE(group(Among::TensorAxis).stride, 16);
        QCOMPARE(pathsOf(fabric, group(Among::TensorAxis)).domains, 8);
    }

    static void faultsTakeAwayWhatTheyTouch() {
        const Catalog catalog = testing::roundCatalog();
        const auto faulty = [&](Topology topology, void (*edit)(Cluster&)) {
            Cluster cluster = generated(topology, 128);
            edit(cluster);
            return ClusterSizes(cluster, catalog);
        };
        const ClusterSizes spine = faulty(Topology::RailOptimized, [](Cluster& c) { c.groups[2].failed = {{3, 3}}; });
        VERIFY_NEAR(spine.metrics()->bisection.value, 64 * 400e9 * 15 / 16, 1e-9);
        VERIFY_NEAR(spine.metrics()->oversubscription, 16.0 / 15, 1e-9);

        // A rail's leaf takes one NIC from 32 nodes; a fat tree's takes four whole nodes.
        const auto failLeaf = [](Cluster& c) { c.groups[1].failed = {{0, 0}}; };
        QCOMPARE(faulty(Topology::RailOptimized, failLeaf).metrics()->injection.value, 350e9);
        const ClusterSizes leaf = faulty(Topology::FatTree, failLeaf);
        QCOMPARE(leaf.drawn().compiled.fabric->nodes, 124);
        VERIFY_CONTAINS(leaf.drawn().compiled.problems.at(0).message, "cut 4 nodes off");

        // One slow NIC holds back all eight, since data is striped evenly.
        const ClusterSizes slow =
            faulty(Topology::RailOptimized, [](Cluster& c) { c.bundles[0].degraded = {{500, 500}}; });
        VERIFY_NEAR(transferSeconds(*slow.drawn().compiled.fabric, Collective::Broadcast), 1e9 / 200e9, 1e-9);
    }

    static void theGraphsFiguresDoNotDependOnRoutingOrOnTheWorstNode() {
        Catalog catalog = testing::roundCatalog();
        catalog.nodes[0].gpus = 1;
        catalog.nodes[0].nics = 6;
        Cluster torus = generated(Topology::Torus, 32768, 1, catalog);
        torus.routing = Routing::Static;
        torus.groups[0].failed = {{5, 5}};
        torus.bundles[0].degraded = {{9, 9}};
        const FabricMetrics metrics = *ClusterSizes(torus, catalog).metrics();
        // A 32-ary 3-cube is 3 × 16 hops across, and a cut severs 2 × 32² links.
        QCOMPARE(metrics.diameter, 48);
        VERIFY_NEAR(metrics.bisection.value, 2048 * 50e9, 1e-3);
        VERIFY_NEAR(metrics.oversubscription, 16384.0 * 6 / 2048, 1e-2);
    }

    static void aFailureDoesNotLiftTheInjectionLimit() {
        Catalog catalog = testing::roundCatalog();
        catalog.nodes[0].injectionLimit = BytesPerSecond(100e9);
        Cluster cluster = testing::roundCluster(64);
        cluster.groups[2].failed = {{0, 0}};
        VERIFY_NEAR(ClusterSizes(cluster, catalog).metrics()->bisection.value, 32 * 100e9, 1e-9);
    }

    static void scatteredRingsCollideOnADragonflyToo() {
        Cluster cluster = generated(Topology::Dragonfly, 512);
        const auto seconds = [&] {
            return transferSeconds(adjusted(modelOf(cluster), {}, {.nodes = NodeOrder::Scattered}),
                                   Collective::AllReduce);
        };
        const double adaptive = seconds();
        cluster.routing = Routing::Static;
        QVERIFY(seconds() > 1.5 * adaptive);
    }

    static void togglingSplitsAndJoinsRanges() {
        std::vector<IndexRange> ranges{{0, 4}};
        toggleIndex(ranges, 2);
        QVERIFY(ranges == std::vector<IndexRange>({{0, 1}, {3, 4}}));
        QCOMPARE(firstUncovered(ranges), 2);
        QCOMPARE(countCovered(ranges, 4), 3);
        toggleIndex(ranges, 2);
        QVERIFY(ranges == std::vector<IndexRange>({{0, 4}}));
    }
};

REGISTER_TEST(FabricEffectsTest);

} // namespace scalewright

#include "FabricEffectsTest.moc"
