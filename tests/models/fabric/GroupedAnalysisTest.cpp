#include "models/fabric/FabricMetrics.h"
#include "models/fabric/generate/Generators.h"
#include "tests/support/BruteForce.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <rapidcheck.h>

namespace scalewright {
namespace {

Count drawCount(Count least, Count most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Count>(least, most + 1));
}

struct SmallFabric {
    Catalog catalog = testing::roundCatalog();
    Cluster cluster{.transport = "ideal"};

    FabricModel model() const { return compile(cluster, catalog).fabric.value(); }
};

/// Each node has one GPU, so that ranks are nodes.
SmallFabric withPorts(Count nics, Count radix) {
    SmallFabric fabric;
    fabric.catalog.nodes[0].gpus = 1;
    fabric.catalog.nodes[0].nics = nics;
    fabric.catalog.switches[0].ports = radix;
    return fabric;
}

SmallFabric randomTree() {
    SmallFabric fabric = withPorts(drawCount(1, 2), 2 * drawCount(2, 4));
    const Topology topology =
        *rc::gen::element(Topology::RailOptimized, Topology::FatTree, Topology::RailOnly, Topology::MultiPlane);
    const auto cluster =
        generate({topology, "node", "switch", "ideal", drawCount(2, 30), real(drawCount(1, 3)), real(drawCount(1, 2))},
                 fabric.catalog);
    RC_PRE(cluster.has_value());
    fabric.cluster = *cluster;
    for (Bundle& bundle : fabric.cluster.bundles) {
        bundle.speed = gigabitPerSecond * real(100 * drawCount(1, 4));
    }
    return fabric;
}

/// Rings, lines and meshes along up to three dimensions.
SmallFabric randomGrid(Count longest) {
    SmallFabric fabric = withPorts(64, 2);
    Group nodes{"nodes", "", GroupKind::Node, "node"};
    for (const char* name : {"x", "y", "z"}) {
        if (nodes.dimensions.empty() || drawCount(0, 1) == 1) {
            nodes.dimensions.push_back({name, drawCount(2, longest)});
        }
    }
    for (const Dimension& along : nodes.dimensions) {
        Bundle bundle{.id = along.id,
                      .from = "nodes",
                      .to = "nodes",
                      .links = drawCount(1, 2),
                      .speed = gigabitPerSecond * real(100 * drawCount(1, 4)),
                      .wiring = *rc::gen::element(Wiring::Ring, Wiring::Line, Wiring::Mesh),
                      .along = along.id};
        for (const Dimension& other : nodes.dimensions) {
            if (&other != &along) {
                bundle.match.push_back(other.id);
            }
        }
        fabric.cluster.bundles.push_back(bundle);
    }
    fabric.cluster.groups.push_back(nodes);
    return fabric;
}

/// The seconds of an alltoall of one byte a rank among the first nodes, by the model and by brute force.
std::pair<double, double> allToAllSeconds(const SmallFabric& fabric, Count nodes) {
    return {1 / pathsOf(fabric.model(), {nodes, nodes}).allToAll.rate().value,
            testing::BruteForce(fabric.cluster, fabric.catalog).busiestLinkSeconds([&](Count from, Count to) {
                return from < nodes && to < nodes ? 1 / real(nodes) : 0;
            })};
}

void editAtRandom(Cluster& cluster) {
    Group& group = cluster.groups[drawCount(0, std::ssize(cluster.groups) - 1)];
    Bundle& bundle = cluster.bundles[drawCount(0, std::ssize(cluster.bundles) - 1)];
    const std::array<std::function<void()>, 6> edits{[] {},
                                                     [&] { bundle.links = drawCount(1, 4); },
                                                     [&] { bundle.wiring = static_cast<Wiring>(drawCount(0, 2)); },
                                                     [&] { bundle.match.resize(bundle.match.size() / 2); },
                                                     [&] { group.emptySlots = drawCount(0, group.slotCount() - 1); },
                                                     [&] { group.dimensions.back().size += 1; }};
    edits.at(drawCount(0, edits.size() - 1))();
}

} // namespace

class GroupedAnalysisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void symmetryFindsWhatExpandingFinds() {
        QVERIFY(rc::check([] {
            for (int repeat = 0; repeat < 5; ++repeat) {
                SmallFabric fabric = randomTree();
                editAtRandom(fabric.cluster);
                const CompiledCluster grouped = compile(fabric.cluster, fabric.catalog);
                const CompiledCluster expanded = compile(fabric.cluster, fabric.catalog, Analysis::Expanded);
                RC_ASSERT(grouped.cables == expanded.cables);
                RC_ASSERT(grouped.problems == expanded.problems);
                RC_ASSERT(grouped.fabric.has_value() == expanded.fabric.has_value());
                if (grouped.fabric) {
                    RC_ASSERT(grouped.fabric->cuts == expanded.fabric->cuts);
                }
            }
        }));
    }

    static void treesAgreeWithBruteForce() {
        QVERIFY(rc::check([] {
            const SmallFabric fabric = randomTree();
            const testing::BruteForce truth(fabric.cluster, fabric.catalog);
            const FabricMetrics metrics = metricsOfCuts(fabric.model());
            RC_ASSERT(metrics.diameter == truth.diameter());
            RC_ASSERT(testing::isNear(metrics.meanHops, truth.meanHops(), 1e-9));
            RC_ASSERT(testing::isNear(metrics.bisection.value, truth.flowBetweenHalves(), 1e-9));

            const Count nodes = drawCount(2, fabric.cluster.nodeCount());
            const auto [modelled, counted] = allToAllSeconds(fabric, nodes);
            RC_ASSERT(testing::isNear(modelled, counted, 1e-9));
            const double ring = truth.busiestLinkSeconds(
                [&](Count from, Count to) { return from < nodes && to == (from + 1) % nodes ? 1.0 : 0.0; });
            RC_ASSERT(testing::isNear(1 / pathsOf(fabric.model(), {nodes, nodes}).ring.rate().value, ring, 1e-9));
        }));
    }

    static void gridsAgreeWithBruteForce() {
        QVERIFY(rc::check([] {
            const SmallFabric fabric = randomGrid(4);
            const testing::BruteForce truth(fabric.cluster, fabric.catalog);
            for (const FabricMetrics& metrics :
                 {metricsOfCuts(fabric.model()), measureFabric(fabric.cluster, fabric.catalog, fabric.model())}) {
                RC_ASSERT(metrics.diameter == truth.diameter());
                RC_ASSERT(testing::isNear(metrics.meanHops, truth.meanHops(), 1e-9));
            }
            // The formulas are for routing one dimension at a time. With open lines, all shortest paths crowd the
            // middle more.
            const auto [modelled, counted] = allToAllSeconds(fabric, fabric.cluster.nodeCount());
            const bool hasLine = std::ranges::count(fabric.cluster.bundles, Wiring::Line, &Bundle::wiring) > 0;
            RC_ASSERT(modelled <= counted * (1 + 1e-9));
            RC_ASSERT(modelled >= counted * (hasLine && fabric.cluster.bundles.size() > 1 ? 0.5 : 1 - 1e-9));
        }));
    }

    static void partOfARingAgreesWithBruteForce() {
        for (Count length = 3; length <= 9; ++length) {
            SmallFabric fabric = withPorts(2, 2);
            // Brute force splits what goes half way round evenly, and adaptive routing does better.
            fabric.cluster.routing = Routing::Static;
            fabric.cluster.groups = {{"nodes", "", GroupKind::Node, "node", {{"x", length}}}};
            fabric.cluster.bundles = {{.id = "x",
                                       .from = "nodes",
                                       .to = "nodes",
                                       .speed = gigabitPerSecond,
                                       .wiring = Wiring::Ring,
                                       .along = "x"}};
            for (Count nodes = 2; nodes <= length; ++nodes) {
                const auto [modelled, counted] = allToAllSeconds(fabric, nodes);
                VERIFY_NEAR(modelled, counted, 1e-9);
            }
        }
    }

    static void theBisectionOfAnEvenGridIsTheLeastOfAllSplits() {
        QVERIFY(rc::check([] {
            SmallFabric fabric = randomGrid(3);
            for (Dimension& dimension : fabric.cluster.groups[0].dimensions) {
                dimension.size = &dimension == fabric.cluster.groups[0].dimensions.data() ? 4 : 2;
            }
            RC_ASSERT(testing::isNear(metricsOfCuts(fabric.model()).bisection.value,
                                      testing::BruteForce(fabric.cluster, fabric.catalog).leastBisection(), 1e-9));
        }));
    }

    /// A shortest path can also take two global links, which minimal routing leaves out.
    static void noPathOfADragonflyIsLongerThanItsDiameter() {
        QVERIFY(rc::check([] {
            SmallFabric fabric = withPorts(1, 64);
            const Count switches = drawCount(3, 5);
            const Count groups = switches * drawCount(1, 2) + 1;
            const BitsPerSecond speed = 100 * gigabitPerSecond;
            fabric.cluster.groups = {
                {"nodes", "", GroupKind::Node, "node", {{"group", groups}, {"node", switches * drawCount(1, 2)}}},
                {"switches", "", GroupKind::Switch, "switch", {{"group", groups}, {"switch", switches}}}};
            fabric.cluster.bundles = {{"access", "nodes", "switches", 1, 4 * speed, Wiring::Blocks, {"group"}},
                                      {.id = "local",
                                       .from = "switches",
                                       .to = "switches",
                                       .speed = speed * real(drawCount(1, 4)),
                                       .wiring = Wiring::Mesh,
                                       .match = {"group"},
                                       .along = "switch"},
                                      {.id = "global",
                                       .from = "switches",
                                       .to = "switches",
                                       .speed = speed * real(drawCount(1, 4)),
                                       .wiring = Wiring::Mesh,
                                       .along = "group"}};
            RC_ASSERT(metricsOfCuts(fabric.model()).diameter >=
                      testing::BruteForce(fabric.cluster, fabric.catalog).diameter());
        }));
    }

    static void irregularCablingIsRouted() {
        QVERIFY(rc::check([] {
            SmallFabric fabric = withPorts(1, 64);
            const Count switches = drawCount(3, 8);
            fabric.cluster.groups = {{"nodes", "", GroupKind::Node, "node", {{"node", 2 * switches}}},
                                     {"switches", "", GroupKind::Switch, "switch", {{"switch", switches}}}};
            Bundle lateral{.id = "lateral",
                           .from = "switches",
                           .to = "switches",
                           .speed = 100 * gigabitPerSecond,
                           .wiring = Wiring::Listed};
            for (Count each = 1; each < switches; ++each) {
                lateral.listed.push_back({each, drawCount(0, each - 1), drawCount(1, 2)});
                lateral.listed.push_back({each, drawCount(0, switches - 1)});
            }
            fabric.cluster.bundles = {{"access", "nodes", "switches", 1, 400 * gigabitPerSecond, Wiring::Blocks},
                                      lateral};
            const testing::BruteForce truth(fabric.cluster, fabric.catalog);
            const FabricMetrics metrics = measureFabric(fabric.cluster, fabric.catalog, fabric.model());
            RC_ASSERT(metrics.diameter == truth.diameter());
            RC_ASSERT(testing::isNear(metrics.meanHops, truth.meanHops(), 1e-9));
            RC_ASSERT(testing::isNear(metrics.bisection.value, truth.flowBetweenHalves(), 1e-9));
            const auto [modelled, counted] = allToAllSeconds(fabric, 2 * switches);
            RC_ASSERT(testing::isNear(modelled, counted, 1e-9));
        }));
    }

    static void moreBandwidthNeverSlowsAnything() {
        QVERIFY(rc::check([] {
            SmallFabric slow = drawCount(0, 1) == 0 ? randomTree() : randomGrid(4);
            slow.catalog.nodes[0].gpus = drawCount(1, 4);
            slow.cluster.routing = *rc::gen::element(Routing::Adaptive, Routing::Static);
            slow.cluster.bundles.back().degraded = {{0, drawCount(0, 2)}};
            SmallFabric fast = slow;
            Bundle& bundle = fast.cluster.bundles[drawCount(0, std::ssize(fast.cluster.bundles) - 1)];
            bundle.speed = bundle.speed * real(drawCount(1, 4));
            bundle.degradedTo = *rc::gen::element(0.5, 0.8, 1.0);
            fast.catalog.accelerators[0].scaleUpRate = fast.catalog.accelerators[0].scaleUpRate * real(drawCount(1, 2));

            const Placement placement{.nodes = *rc::gen::element(NodeOrder::Packed, NodeOrder::Scattered)};
            const Count nodes = drawCount(2, slow.cluster.nodeCount());
            const Count stride = *rc::gen::element(Count{1}, slow.catalog.nodes[0].gpus);
            const RankGroup group{nodes * slow.catalog.nodes[0].gpus, nodes * slow.catalog.nodes[0].gpus / stride,
                                  stride};
            const Bytes size(std::exp2(real(drawCount(0, 34))));
            const Profile profile{.scaleUpHop = microsecond, .ringFill = 0.2, .treeFill = 1};
            for (std::size_t index = 0; isModelled(static_cast<Collective>(index)); ++index) {
                const auto timeOn = [&](const SmallFabric& fabric) {
                    return timeCollective(adjusted(fabric.model(), {}, placement), profile, noCorrection,
                                          static_cast<Collective>(index), group, size)
                        .total()
                        .value;
                };
                RC_ASSERT(std::isfinite(timeOn(slow)));
                RC_ASSERT(timeOn(fast) <= timeOn(slow) * (1 + 1e-9));
            }
        }));
    }
};

REGISTER_TEST(GroupedAnalysisTest);

} // namespace scalewright

#include "GroupedAnalysisTest.moc"
