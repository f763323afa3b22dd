#include "models/fabric/generate/Generators.h"

#include "models/core/Ids.h"
#include "models/fabric/Cabling.h"
#include "models/fabric/Resize.h"
#include "models/fabric/generate/FabricCounts.h"
#include "models/project/BuiltIn.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <rapidcheck.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>

namespace scalewright {
namespace {

using enum Topology;

Catalog partsWith(Count nics, Count radix = 64, Count portsPerNic = 1, Count domain = 1) {
    Catalog catalog = testing::roundCatalog();
    catalog.nodes[0].gpus = nics;
    catalog.nodes[0].nics = nics;
    catalog.nodes[0].scaleUpNodes = domain;
    catalog.nics[0].ports = portsPerNic;
    catalog.switches[0].ports = radix;
    return catalog;
}

FabricSpec specFor(Topology topology, Count nodes, double oversubscription = 1) {
    return {topology, "node", "switch", "ideal", nodes, oversubscription};
}

FabricCounts fabricOf(const Result<Cluster>& cluster, const Catalog& catalog) {
    return countFabric(cluster.value(), compile(cluster.value(), catalog).cables);
}

std::vector<Count> shapeOf(const Result<Cluster>& cluster) {
    std::vector<Count> lengths;
    std::ranges::transform(cluster.value().groups[0].dimensions, std::back_inserter(lengths), &Dimension::size);
    return lengths;
}

/// Every member of one network, with its cables counted one by one.
struct ExpandedNetwork {
    std::vector<Count> firstMember{0};
    std::vector<Count> cables;
    std::vector<Count> parent;

    ExpandedNetwork(const Cluster& cluster, Network network) {
        std::map<std::string, Vertex> first;
        for (const Group& group : cluster.groups) {
            first[group.id] = static_cast<Vertex>(firstMember.back());
            firstMember.push_back(firstMember.back() + group.count());
        }
        cables.resize(firstMember.back());
        parent.resize(firstMember.back());
        std::iota(parent.begin(), parent.end(), 0);
        for (const Bundle& bundle : cluster.bundles) {
            const Group& from = *findById(cluster.groups, bundle.from);
            const Group& to = *findById(cluster.groups, bundle.to);
            RC_ASSERT(checkFit(bundle, from, to).has_value());
            if (bundle.network == network) {
                for (const CableRun& run : layCables(bundle, from, to, first[from.id], first[to.id])) {
                    cables[run.from] += run.cables;
                    cables[run.to] += run.cables;
                    parent[rootOf(run.from)] = rootOf(run.to);
                }
            }
        }
    }

    Count rootOf(Count member) {
        while (parent[member] != member) {
            member = parent[member] = parent[parent[member]];
        }
        return member;
    }
};

void assertSound(const Cluster& cluster, const Catalog& catalog, Count nodes, bool hasSwitches) {
    RC_ASSERT(cluster.nodeCount() == nodes);
    ExpandedNetwork compute(cluster, Network::Compute);
    ExpandedNetwork storage(cluster, Network::Storage);
    const bool hasStorage = findById(cluster.groups, "storage") != nullptr;
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        const Count ports = partOf(group, catalog).ports;
        for (Count member = compute.firstMember[index]; member < compute.firstMember[index + 1]; ++member) {
            if (group.kind == GroupKind::Node) {
                RC_ASSERT(compute.cables[member] <= ports);
                RC_ASSERT(!hasSwitches || compute.cables[member] == ports);
                RC_ASSERT(storage.cables[member] == (hasStorage ? 1 : 0));
                RC_ASSERT(compute.rootOf(member) == compute.rootOf(0));
            } else {
                RC_ASSERT(compute.cables[member] + storage.cables[member] <= ports);
            }
            RC_ASSERT(!hasStorage || group.kind == GroupKind::Switch || storage.rootOf(member) == storage.rootOf(0));
        }
    }
}

/// What lets a tree be analysed by its groups: complete bundles, and blocks that lead the nodes' numbering.
void assertSymmetric(const Cluster& cluster) {
    const std::vector<Dimension>& ofNodes = cluster.groups[0].dimensions;
    for (std::size_t tier = 0; tier < cluster.bundles.size() && cluster.bundles[tier].network == Network::Compute;
         ++tier) {
        const Group& switches = cluster.groups[tier + 1];
        const Count ends = endsInReach(cluster.bundles[tier], cluster.groups[tier], switches).value();
        RC_ASSERT(cluster.bundles[tier].links % ends == 0);
        const Group block{
            .dimensions = {std::ranges::mismatch(switches.dimensions, ofNodes).in1, switches.dimensions.end()}};
        RC_ASSERT(std::ranges::none_of(block.dimensions,
                                       [&](const Dimension& own) { return findById(ofNodes, own.id) != nullptr; }));
        RC_ASSERT(switches.emptySlots % block.slotCount() == 0);
    }
}

Count between(Count least, Count most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Count unsetOrUpTo(Count most) {
    return between(0, 2) == 0 ? between(1, most) : 0;
}

FabricSpec anySpec(Topology topology) {
    FabricSpec spec = specFor(topology, between(1, between(1, 900)), real(between(2, 8)) / 2);
    spec.spineOversubscription = real(between(2, 8)) / 2;
    spec.tiers = unsetOrUpTo(4);
    spec.planes = unsetOrUpTo(4);
    spec.switchesPerGroup = unsetOrUpTo(12);
    spec.nodesPerGroup = unsetOrUpTo(40);
    spec.globalLinks = unsetOrUpTo(4);
    spec.torusDimensions = unsetOrUpTo(6);
    spec.storageType = between(0, 1) == 0 ? "" : "storage";
    return spec;
}

} // namespace

class GeneratorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void noShapeUsesMorePortsThanItHasOrComesApart() {
        for (const Generator& generator : generators()) {
            int resized = 0;
            QVERIFY(rc::check(std::string(generator.name), [&] {
                const Count domain = generator.topology == RackScale || between(0, 2) == 0 ? between(2, 18) : 1;
                const Count nics = between(1, 8);
                const Count radix = between(6, 72);
                const Catalog catalog = partsWith(nics, radix, between(1, 2), domain);
                const FabricSpec spec = anySpec(generator.topology);
                const auto cluster = generate(spec, catalog);
                RC_PRE(cluster.has_value());
                assertSound(*cluster, catalog, spec.nodes, spec.topology != Torus);
                RC_ASSERT(firstError(compile(*cluster, catalog).problems) == nullptr);
                const Count nodes = between(1, 4 * spec.nodes);
                if (const auto grown = resize(*cluster, catalog, nodes)) {
                    assertSound(*grown, catalog, nodes, spec.topology != Torus);
                    if (spec.topology != Torus && spec.topology != Dragonfly) {
                        assertSymmetric(*cluster);
                        assertSymmetric(*grown);
                    }
                    ++resized;
                }
            }));
            QVERIFY2(resized >= 50, generator.name.data());
        }
    }

    /// Table 3 of "Insights into DeepSeek-V3", at radix 64.
    static void matchesDeepSeeksTable() {
        const Catalog single = partsWith(1);
        const auto totals = [](const FabricSpec& spec, const Catalog& catalog) {
            const FabricCounts counts = fabricOf(generate(spec, catalog), catalog);
            return std::vector{counts.nodeCables, counts.switchesFrom(0), counts.switchCables};
        };
        QCOMPARE(totals(specFor(FatTree, 2048), single), std::vector<Count>({2048, 96, 2048}));
        QCOMPARE(totals(specFor(FatTree, 65536), single), std::vector<Count>({65536, 5120, 131072}));
        FabricSpec planes = specFor(MultiPlane, 2048);
        planes.planes = 8;
        QCOMPARE(totals(planes, partsWith(8)), std::vector<Count>({16384, 768, 16384}));
        // The paper cables all 512 global ports of each of 511 groups; one cable for each pair takes 510.
        QCOMPARE(totals(specFor(Dragonfly, 261632), single), std::vector<Count>({261632, 16352, 384272 - 511}));
    }

    /// Wang et al., "Rail-only": 32,768 GPUs in domains of 256 at radix 64 need 1,536 switches and 131,072
    /// transceivers.
    static void matchesTheRailOnlyPaper() {
        const FabricCounts counts = fabricOf(generate(specFor(RailOnly, 128), partsWith(256)), partsWith(256));
        QCOMPARE(counts.switchesFrom(0), 1536);
        QCOMPARE(2 * counts.cables(), 131072);
    }

    /// "Fire-Flyer AI-HPC", at radix 40: a zone of 800 ports, and the three tiers that it is compared with.
    static void matchesFireFlyer() {
        const Catalog catalog = partsWith(1, 40);
        QCOMPARE(fabricOf(generate(specFor(FatTree, 800), catalog), catalog).switchesByTier,
                 std::vector<Count>({40, 20}));
        QCOMPARE(fabricOf(generate(specFor(FatTree, 1600), catalog), catalog).switchesByTier,
                 std::vector<Count>({80, 80, 40}));
    }

    static void aBalancedDragonflyAtFrontiersTaperIsFrontier() {
        const Cluster cluster = generate(specFor(Dragonfly, 9408, 1 / 0.57), partsWith(4)).value();
        QCOMPARE(shapeOf(cluster), std::vector<Count>({74, 128}));
        QCOMPARE(cluster.groups[1].count(), 74 * 32);
        QCOMPARE(cluster.bundles[2].links, 4);
    }

    static void eachTierHasItsOwnOversubscription() {
        FabricSpec spec = specFor(FatTree, Count{48} * 56 * 2, 3);
        spec.spineOversubscription = 7;
        const Cluster cluster = generate(spec, partsWith(1)).value();
        QCOMPARE(compile(cluster, partsWith(1)).cables, std::vector<Count>({5376, 5376 / 3, 5376 / 21}));
        const Cluster grown = resize(cluster, partsWith(1), Count{4} * 5376).value();
        QCOMPARE(compile(grown, partsWith(1)).cables,
                 std::vector<Count>({Count{4} * 5376, 4 * 5376 / 3, 4 * 5376 / 21}));
        spec.tiers = 2;
        VERIFY_FAILS_WITH(generate(spec, partsWith(1)), "need 3 tiers of these switches, not 2");
    }

    static void planesStayApartAtAnySize() {
        const Catalog catalog = partsWith(4, 16, 2);
        for (const auto& [topology, planes] : {std::pair{RailOnly, 8U}, {MultiPlane, 2U}, {RailOptimized, 1U}}) {
            for (const Count drawn : {4, 24, 200}) {
                Cluster switches = resize(generate(specFor(topology, drawn), catalog).value(), catalog, 400).value();
                switches.groups.erase(switches.groups.begin());
                switches.bundles.erase(switches.bundles.begin());
                ExpandedNetwork network(switches, Network::Compute);
                std::set<Count> roots;
                for (Count member = 0; member < network.firstMember.back(); ++member) {
                    roots.insert(network.rootOf(member));
                }
                QCOMPARE(roots.size(), planes);
            }
        }
    }

    static void unitsHoldWholeScaleUpDomains() {
        const auto nodesPerUnit = [](Topology topology, Count radix) {
            return shapeOf(generate(specFor(topology, 576), partsWith(4, radix, 1, 18))).back();
        };
        QCOMPARE(nodesPerUnit(RailOptimized, 64), 18);
        QCOMPARE(nodesPerUnit(RailOptimized, 144), 72);
        QCOMPARE(nodesPerUnit(RackScale, 144), 18);
        QCOMPARE(nodesPerUnit(Dragonfly, 64), 126);
        // No leaf holds a rack's 72 links, so three share it, and a pod holds whole racks.
        QCOMPARE(shapeOf(generate(specFor(FatTree, 576), partsWith(4, 64, 1, 18))), std::vector<Count>({4, 30, 6}));
        VERIFY_FAILS_WITH(generate(specFor(RackScale, 36), partsWith(4)), "ends at the node");
    }

    static void aTorusHasACableForEachNodeAndDimension() {
        FabricSpec spec = specFor(Torus, 256);
        spec.torusDimensions = 4;
        const FabricCounts counts = fabricOf(generate(spec, partsWith(8)), partsWith(8));
        QCOMPARE(counts.directCables, 4 * 256);
        QCOMPARE(counts.switchesFrom(0), 0);
        VERIFY_FAILS_WITH(generate(spec, partsWith(6)), "needs 8 ports");
        spec.torusShape = {4, 4, 4, 3};
        VERIFY_FAILS_WITH(generate(spec, partsWith(8)), "is for 192 nodes");
    }

    static void aTorusGrowsAlongItsShortestDimension() {
        const Cluster cube = generate(specFor(Torus, 64), partsWith(6)).value();
        QCOMPARE(shapeOf(cube), std::vector<Count>({4, 4, 4}));
        QCOMPARE(shapeOf(resize(cube, partsWith(6), 128)), std::vector<Count>({8, 4, 4}));
        QCOMPARE(shapeOf(resize(cube, partsWith(6), 4096)), std::vector<Count>({16, 16, 16}));
        QCOMPARE(shapeOf(resize(cube, partsWith(6), 100)), std::vector<Count>({7, 4, 4}));
    }

    /// Of 64 ports, 16 go to nodes and 31 within the group, so 32 switches reach 17 × 32 other groups.
    static void aDragonflyGainsGroupsUntilPortsRunOut() {
        const Cluster drawn = generate(specFor(Dragonfly, Count{9} * 128, 2), partsWith(4)).value();
        QCOMPARE(drawn.bundles[2].links, 256 / 8);
        QCOMPARE(resize(drawn, partsWith(4), Count{33} * 128)->bundles[2].links, 256 / 32);
        VERIFY_OK(resize(drawn, partsWith(4), Count{545} * 128));
        VERIFY_FAILS_WITH(resize(drawn, partsWith(4), 545 * 128 + 1), "reach only 544 others");
    }

    static void growthKeepsSettingsAndDropsFaults() {
        for (const Topology topology : {FatTree, Dragonfly, Torus}) {
            FabricSpec spec = specFor(topology, 216);
            spec.storageType = "storage";
            Cluster drawn = generate(spec, partsWith(8)).value();
            drawn.routing = Routing::Static;
            drawn.flowsPerConnection = 9;
            const Cluster sound = resize(drawn, partsWith(8), 432).value();
            QVERIFY(sound.routing == Routing::Static && sound.flowsPerConnection == 9);
            // One appliance for every 64 nodes, rounded up.
            QCOMPARE(findById(sound.groups, "storage")->count(), 7);
            for (Group& group : drawn.groups) {
                group.failed = {{0, 0}};
            }
            for (Bundle& bundle : drawn.bundles) {
                bundle.degraded = {{1, 2}};
            }
            QVERIFY(resize(drawn, partsWith(8), 432).value() == sound);
        }
    }

    static void nodesGetARackThatSuitsThemAndCopperWithinIt() {
        const auto built = [](Topology topology, const char* node) {
            return generate({topology, node, "qm9700", "infiniband", 144}, builtInLibrary().catalog).value();
        };
        QCOMPARE(built(RailOptimized, "dgx-h100").rack, "air-40kw");
        QCOMPARE(built(RackScale, "gb200-tray").rack, "liquid-130kw");
        QCOMPARE(built(FatTree, "dgx-h100").bundles[0].length.value, 2.0);
        QCOMPARE(built(RailOptimized, "dgx-h100").bundles[0].length.value, 20.0);
    }

    static void aMissingPartIsNamed() {
        VERIFY_FAILS_WITH(generate({FatTree, "node", "nosuch", "ideal", 8}, partsWith(8)), "no switch 'nosuch'");
        QVERIFY(topologyNamed("rail-only") == RailOnly && !topologyNamed("ring"));
    }
};

REGISTER_TEST(GeneratorsTest);

} // namespace scalewright

#include "GeneratorsTest.moc"
