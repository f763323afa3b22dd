#include "models/fabric/Compile.h"
#include "models/fabric/flows/RouteTransfers.h"
#include "models/fabric/generate/Generators.h"
#include "models/workload/LinkLoads.h"
#include "models/workload/Step.h"
#include "models/workload/flows/HaloTransfers.h"
#include "models/workload/halo/HaloTime.h"
#include "tests/support/BruteForce.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <random>

namespace scalewright {
namespace {

/// Seeded random numbers that are the same in every standard library.
class HaloDice {
public:
    Count between(Count least, Count most) { return least + static_cast<Count>(m_random() % (most - least + 1)); }
    bool flip() { return between(0, 1) == 1; }

    HaloGrid grid(bool followsFabric) {
        const Count dimensions = between(1, 3);
        return {.cellsX = 256 * between(1, 4),
                .cellsY = dimensions > 1 ? 256 * between(1, 4) : 1,
                .cellsZ = dimensions > 2 ? 256 * between(1, 4) : 1,
                .isPeriodic = flip(),
                .followsFabric = followsFabric};
    }

private:
    std::mt19937 m_random{7};
};

struct HaloMachine {
    Catalog catalog = testing::roundCatalog();
    Cluster cluster;

    HaloMachine(Count gpus, Count nics, Count radix) {
        catalog.nodes[0].gpus = gpus;
        catalog.nodes[0].nics = nics;
        catalog.switches[0].ports = radix;
    }

    bool draw(FabricSpec spec) {
        spec.nodeType = "node";
        spec.switchType = "switch";
        spec.transport = "ideal";
        const auto drawn = generate(spec, catalog);
        cluster = drawn.value_or(Cluster());
        return drawn.has_value();
    }

    FabricModel model() const { return compile(cluster, catalog).fabric.value(); }
};

HaloMachine torusMachine(Count gpus, const std::vector<Count>& shape) {
    HaloMachine machine(gpus, 2 * std::ssize(shape), 2);
    machine.draw({.topology = Topology::Torus,
                  .nodes = std::reduce(shape.begin(), shape.end(), Count{1}, std::multiplies()),
                  .torusShape = shape});
    return machine;
}

Triple boxAt(const Triple& counts, Count number) {
    return {number % counts[0], number / counts[0] % counts[1], number / counts[0] / counts[1]};
}

/// Visits each face, with the box that sends it and the one that gets it.
template <class Visit>
void forEachFace(const BoxGrid& grid, Visit visit) {
    for (Count number = 0; number < volumeOf(grid.counts); ++number) {
        for (std::size_t axis = 0; axis < gridAxes; ++axis) {
            for (const Count way : {-1, 1}) {
                const Triple from = boxAt(grid.counts, number);
                const Count length = grid.counts.at(axis);
                Triple to = from;
                to.at(axis) = (from.at(axis) + way + length) % length;
                if (length > 1 && (grid.isPeriodic || to.at(axis) == from.at(axis) + way)) {
                    visit(from, to, grid.faces.at(axis).value);
                }
            }
        }
    }
}

CollectiveTime exchangeOn(const FabricModel& fabric, const HaloGrid& grid, Count ranks) {
    return timeHalo(layOutHalo(grid, fabric, ranks, ranks), fabric, Profile(), noCorrection);
}

/// The least and the greatest ratio of the modelled network time to the time found by routing every face.
struct HaloAgreement {
    double least = std::numeric_limits<double>::max();
    double most = 0;
    int cases = 0;
    bool fillsNodesEvenly = true;

    void add(const HaloMachine& machine, const HaloGrid& grid, Count nodes) {
        const FabricModel fabric = machine.model();
        const HaloLayout layout = layOutHalo(grid, fabric, nodes * fabric.gpusPerNode, nodes * fabric.gpusPerNode);
        const Count ranks = volumeOf(layout.boxes.counts);
        std::vector<Count> held(fabric.nodes);
        for (Count box = 0; box < ranks; ++box) {
            ++held.at(domainOfBox(layout, fabric, boxAt(layout.boxes.counts, box)));
        }
        fillsNodesEvenly &= std::ranges::count(held, fabric.gpusPerNode) * fabric.gpusPerNode == ranks &&
                            8 * ranks >= 7 * nodes * fabric.gpusPerNode;
        std::vector<double> bytes(fabric.nodes * fabric.nodes);
        forEachFace(layout.boxes, [&](const Triple& from, const Triple& to, double face) {
            bytes.at(domainOfBox(layout, fabric, from) * fabric.nodes + domainOfBox(layout, fabric, to)) += face;
        });
        const double routed =
            testing::BruteForce(machine.cluster, machine.catalog).busiestLinkSeconds([&](Count from, Count to) {
                return from == to ? 0 : bytes[from * fabric.nodes + to];
            });
        const double ratio = std::ranges::max(timeHalo(layout, fabric, Profile(), noCorrection).cutBusy).value / routed;
        least = std::min(least, ratio);
        most = std::max(most, ratio);
        ++cases;
    }

    void verifyExact() const {
        QVERIFY(cases >= 100 && fillsNodesEvenly);
        // Faces that are counted on a torus are in single precision.
        QVERIFY2(least >= 1 - 1e-6 && most <= 1 + 1e-6, fmt::format("from {} to {}", least, most).c_str());
    }
};

} // namespace

class HaloTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theSplitHasTheLeastSurfaceOfAll() {
        const Triple cells{600, 1000, 2400};
        const auto surface = [&](const Triple& split) {
            const double x = 600 / real(split[0]);
            const double y = 1000 / real(split[1]);
            const double z = 2400 / real(split[2]);
            return x * y + y * z + z * x;
        };
        for (Count ranks = 1; ranks <= 200; ++ranks) {
            const Triple chosen = leastSurfaceSplit({600, 1000, 2400}, cells, ranks);
            QCOMPARE(volumeOf(chosen), ranks);
            for (Count x = 1; x <= ranks; ++x) {
                for (Count y = 1; x * y <= ranks; ++y) {
                    QVERIFY(ranks % (x * y) != 0 || surface(chosen) <= surface({x, y, ranks / x / y}) * (1 + 1e-9));
                }
            }
        }
        QCOMPARE(leastSurfaceSplit({8, 8, 1}, {8, 8, 1}, 4096), Triple({64, 64, 1}));
        QCOMPARE(leastSurfaceSplit({1, 9, 1}, {1, 9, 1}, 12), Triple({1, 12, 1}));
    }

    static void theFacesThatLeaveARunOfBoxesAreCountedExactly() {
        HaloDice dice;
        for (int trial = 0; trial < 500; ++trial) {
            const BoxGrid grid{{dice.between(1, 5), dice.between(1, 5), dice.between(1, 5)},
                               {Bytes(1), Bytes(1e3), Bytes(1e6)},
                               dice.flip()};
            const Count first = dice.between(0, volumeOf(grid.counts) - 1);
            const Count last = dice.between(first, volumeOf(grid.counts) + 3);
            const auto isInside = [&](const Triple& box) {
                const Count number = box[0] + grid.counts[0] * (box[1] + grid.counts[1] * box[2]);
                return number >= first && number < last;
            };
            double counted = 0;
            forEachFace(grid, [&](const Triple& from, const Triple& to, double face) {
                counted += isInside(from) && !isInside(to) ? face : 0;
            });
            QCOMPARE(grid.leaving(first, last).value, counted);
        }
    }

    /// 512 boxes of 100³ cells, in cubes of eight to a node. A face is 100² × 2 × 50 B = 1 MB.
    static void aCubeOnATreeByHand() {
        const FabricModel fabric = testing::roundFabric(64);
        const HaloGrid grid{800, 800, 800, Bytes(50), 2};
        std::vector<DerivationLine> lines;
        const CollectiveTime call =
            timeHalo(layOutHalo(grid, fabric, 512, 512), fabric, Profile(), noCorrection, Derivation(lines));
        VERIFY_NEAR(call.scaleUpBusy.value, 3e6 / 400e9, 1e-9);
        VERIFY_NEAR(call.transfer.value, 24e6 / 400e9, 1e-9);
        VERIFY_NEAR(call.latency.value, 10e-6, 1e-9);
        QCOMPARE(call.bottleneck, Bottleneck::Nics);
        VERIFY_NEAR(std::ranges::find(lines, "a rank's faces", &DerivationLine::label)->value, 6e6, 1e-9);

        // In rank order a node holds a row of eight, and 32 faces leave it.
        HaloGrid inOrder = grid;
        inOrder.followsFabric = false;
        VERIFY_NEAR(exchangeOn(fabric, inOrder, 512).transfer.value, 32e6 / 400e9, 1e-9);

        // One node: all six faces of 400² cells stay inside.
        const CollectiveTime inside = exchangeOn(fabric, grid, 8);
        VERIFY_NEAR(inside.transfer.value, 6 * 16e6 / 400e9, 1e-9);
        QCOMPARE(inside.bottleneck, Bottleneck::ScaleUp);
        QCOMPARE(exchangeOn(fabric, grid, 1).total().value, 0.0);
    }

    static void aScaleUpDomainKeepsItsFacesOffTheNics() {
        HaloMachine machine(8, 8, 64);
        machine.catalog.nodes[0].scaleUpNodes = 8;
        QVERIFY(machine.draw({.nodes = 512}));
        // A domain holds 4³ boxes, so 96 faces of 1 MB leave through its 64 NICs.
        const CollectiveTime call = exchangeOn(machine.model(), {1600, 1600, 1600, Bytes(50), 2}, 4096);
        VERIFY_NEAR(call.cutBusy[0].value, 96e6 / (64 * 50e9), 1e-9);
        VERIFY_NEAR(call.scaleUpBusy.value, 6e6 / 400e9, 1e-9);
    }

    /// Split evenly, 127 nodes would each hold a slab, and send several times as much as 128.
    static void anAwkwardCountIsNotSplitIntoSlabs() {
        const HaloGrid grid{2048, 2048, 2048};
        const FabricModel tree = testing::roundFabric(128);
        VERIFY_NEAR(exchangeOn(tree, grid, 1016).transfer.value, exchangeOn(tree, grid, 1024).transfer.value, 0.25);
        const FabricModel torus = torusMachine(8, {8, 8, 8}).model();
        QCOMPARE(layOutHalo(grid, torus, 4000, 4000).boxes.counts, Triple({16, 16, 14}));
    }

    static void weakScalingKeepsEachRanksBox() {
        const FabricModel fabric = testing::roundFabric(512);
        const HaloGrid grid{200, 200, 200, Bytes(50), 2};
        for (const Count ranks : {64, 512, 4096}) {
            VERIFY_NEAR(timeHalo(layOutHalo(grid, fabric, ranks, 8), fabric, Profile(), noCorrection).transfer.value,
                        24e6 / 400e9, 1e-9);
        }
        VERIFY_NEAR(exchangeOn(fabric, grid, 4096).transfer.value, exchangeOn(fabric, grid, 512).transfer.value / 4,
                    1e-9);
    }

    static void treesAgreeWithRoutingEveryFace() {
        HaloDice dice;
        HaloAgreement agreement;
        while (agreement.cases < 300) {
            HaloMachine machine(dice.between(1, 4), dice.between(1, 2), 2 * dice.between(2, 4));
            if (machine.draw({.topology = dice.flip() ? Topology::RailOptimized : Topology::FatTree,
                              .nodes = dice.between(2, 32),
                              .oversubscription = real(dice.between(1, 3))})) {
                agreement.add(machine, dice.grid(dice.flip()), dice.between(2, machine.cluster.nodeCount()));
            }
        }
        agreement.verifyExact();
    }

    static void toriThatTheGridIsLaidAlongAgreeWithRoutingEveryFace() {
        HaloDice dice;
        HaloAgreement even;
        while (even.cases < 100) {
            std::vector<Count> shape(dice.between(1, 3));
            std::ranges::generate(shape, [&] { return dice.between(2, shape.size() > 2 ? 4 : 6); });
            const HaloMachine machine = torusMachine(dice.between(1, 4), shape);
            const Count slabs = dice.between(shape.size() > 1 ? 1 : 2, shape[0]);
            const Count nodes = machine.cluster.nodeCount() / shape[0] * slabs;
            const HaloGrid grid = dice.grid(true);
            QVERIFY(layOutHalo(grid, machine.model(), nodes * machine.catalog.nodes[0].gpus, 1).rings);
            if (!grid.isPeriodic ||
                (slabs % 2 == 0 && std::ranges::all_of(shape, [](Count length) { return length % 2 == 0; }))) {
                even.add(machine, grid, nodes);
            }
        }
        even.verifyExact();
    }

    static void toriThatRouteByDimensionAgreeWithTheFlowSimulationInAnyOrder() {
        HaloDice dice;
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<Count> shape(dice.between(1, 3));
            std::ranges::generate(shape, [&] { return dice.between(3, shape.size() > 2 ? 4 : 7); });
            HaloMachine machine = torusMachine(dice.between(1, 4), shape);
            machine.cluster.routing = Routing::Static;
            const FabricModel fabric = machine.model();
            const Count ranks = (dice.flip() ? fabric.nodes : dice.between(2, fabric.nodes)) * fabric.gpusPerNode;
            const HaloLayout layout = layOutHalo(dice.grid(dice.flip()), fabric, ranks, ranks);
            const LinkGraph graph = linkGraphOf(machine.cluster, machine.catalog, fabric).value();
            const auto routed = routeTransfers(graph, FreeDomains(graph, fabric, NodeOrder::Packed).take(ranks),
                                               transfersOf(layout, fabric));
            VERIFY_NEAR(std::ranges::max(timeHalo(layout, fabric, Profile(), noCorrection).cutBusy).value,
                        routed.value().time.value, 1e-4);
        }
    }

    static void adaptiveRoutingNeverSlowsAnExchangeOnADragonfly() {
        HaloDice dice;
        for (int trial = 0; trial < 200; ++trial) {
            HaloMachine machine(dice.between(1, 4), 1, 64);
            const Count switches = dice.between(2, 4);
            const Count perGroup = switches * dice.between(1, 3);
            const Count nodes = perGroup * dice.between(2, 5);
            QVERIFY(machine.draw({.topology = Topology::Dragonfly,
                                  .nodes = nodes,
                                  .switchesPerGroup = switches,
                                  .nodesPerGroup = perGroup,
                                  .globalLinks = dice.flip() ? 1 : switches}));
            machine.cluster.bundles[0].wiring = Wiring::Blocks;
            machine.cluster.routing = Routing::Static;
            machine.cluster.flowsPerConnection = 1024;
            const HaloGrid grid = dice.grid(dice.flip());
            const FabricModel fixed = machine.model();
            machine.cluster.routing = Routing::Adaptive;
            QVERIFY(exchangeOn(machine.model(), grid, fixed.gpus()).transfer <=
                    exchangeOn(fixed, grid, fixed.gpus()).transfer * (1 + 1e-9));
        }
    }

    /// Each of a node's six links of 50 GB/s carries one face of 2² boxes, unless its neighbours are far away.
    static void aTorusSuitsAGridThatIsLaidAlongIt() {
        const HaloMachine machine = torusMachine(8, {8, 8, 8});
        const FabricModel fabric = machine.model();
        Workload workload{
            .phases = {{.id = "halo", .kind = PhaseKind::Halo, .grid = {1600, 1600, 1600, Bytes(50), 2}}}};
        HaloGrid& grid = workload.phases[0].grid;
        const Profile profile{.routerHop = microsecond};
        const LinkLoads loads = loadLinks({workload, profile, noCorrection}, fabric, 4096);
        VERIFY_NEAR(loads.step.value, 10e-6 + 4e6 / 50e9, 1e-9);
        for (const double load : loads.bundles) {
            VERIFY_NEAR(load, 80.0 / 90, 1e-9);
        }
        QCOMPARE(loads.waits[0].bundles.size(), 3U);

        // A random peer is two hops away on each ring, so the mean link carries 24 MB, and chance gives some more.
        const FabricModel atRandom = adjusted(fabric, {}, {.nodes = NodeOrder::Scattered});
        const LinkGraph graph = linkGraphOf(machine.cluster, machine.catalog, fabric).value();
        const Seconds simulated = routeTransfers(graph, FreeDomains(graph, fabric, NodeOrder::Scattered).take(4096),
                                                 transfersOf(layOutHalo(grid, atRandom, 4096, 4096), atRandom))
                                      ->time;
        QVERIFY(simulated.value > 24e6 / 50e9);
        VERIFY_NEAR(exchangeOn(atRandom, grid, 4096).transfer.value, simulated.value, 0.1);
        grid.followsFabric = false;
        QVERIFY(loadLinks({workload, profile, noCorrection}, fabric, 4096).step > 3 * loads.step);
    }

    static void anySizeHasAFiniteTime() {
        HaloMachine tree(8, 8, 128);
        QVERIFY(tree.draw({.nodes = 125000, .oversubscription = 3}));
        FabricModel hashed = tree.model();
        hashed.routing = Routing::Static;
        for (const FabricModel& fabric :
             {hashed, adjusted(hashed, {}, {.nodes = NodeOrder::Scattered}), torusMachine(8, {9, 5, 7}).model()}) {
            for (const Count ranks : {Count{2}, Count{11}, Count{1009}, fabric.gpus() - 17, fabric.gpus()}) {
                for (const HaloGrid& grid :
                     {HaloGrid{2}, HaloGrid{4096, 4096, 4096}, HaloGrid{1, 1000000000000, 1000000000000}}) {
                    const double seconds = exchangeOn(fabric, grid, ranks).transfer.value;
                    QVERIFY(std::isfinite(seconds) && seconds > 0);
                }
            }
        }
    }
};

REGISTER_TEST(HaloTest);

} // namespace scalewright

#include "HaloTest.moc"
