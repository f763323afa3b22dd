#include "models/fabric/PartOfNode.h"

#include "models/fabric/collectives/SCurve.h"
#include "models/fabric/generate/Generators.h"
#include "tests/support/Program.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

namespace scalewright {
namespace {

FabricModel twoNodesOf(const Catalog& catalog) {
    return compile(generate({Topology::RailOptimized, "node", "switch", "ideal", 2}, catalog).value(), catalog)
        .fabric.value();
}

/// The bus bandwidth of a ring with no overheads, in GB/s.
double ringBusbw(const FabricModel& fabric, const RankGroup& group) {
    return ceilingBusbw(fabric, testing::ringProfile(), noCorrection, Collective::AllReduce, group) / gigabytePerSecond;
}

} // namespace

class PartOfNodeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachRankHasItsOwnNics() {
        const auto busbw = [](Count nics, Count used, Count ports = 1) {
            Catalog catalog = testing::roundCatalog();
            catalog.nodes[0].nics = nics;
            catalog.nics[0].ports = ports;
            return ringBusbw(partlyUsed(twoNodesOf(catalog), used), {2 * used, 2 * used});
        };
        VERIFY_NEAR(busbw(4, 1), 50.0, 1e-9);
        VERIFY_NEAR(busbw(4, 3), 150.0, 1e-9);
        VERIFY_NEAR(busbw(4, 6), 200.0, 1e-9);
        VERIFY_NEAR(busbw(16, 1), 100.0, 1e-9);
        VERIFY_NEAR(busbw(4, 1, 2), 100.0, 1e-9);
    }

    static void aJobsLastNodeHasOnlyTheNicsOfItsRanks() {
        VERIFY_NEAR(ringBusbw(testing::roundFabric(2), {10, 10}), 100.0, 1e-9);
    }

    static void noGpuPassesItsPcieLink() {
        Catalog catalog = testing::roundCatalog();
        catalog.accelerators[0].pcieRate = 30 * gigabytePerSecond;
        VERIFY_NEAR(ringBusbw(twoNodesOf(catalog), {16, 16}), 8 * 30.0, 1e-9);
        catalog.nodes[0].nics = 4;
        VERIFY_NEAR(ringBusbw(partlyUsed(twoNodesOf(catalog), 1), {2, 2}), 30.0, 1e-9);
    }

    static void aMeshGivesTheLinksBetweenThoseThatTakePart() {
        Catalog catalog = testing::roundCatalog();
        catalog.nodes[0].interconnect = Interconnect::Mesh;
        VERIFY_NEAR(ringBusbw(partlyUsed(twoNodesOf(catalog), 4), {4, 4}), 400.0 * 3 / 7, 1e-9);
        catalog.nodes[0].gpus = 4;
        VERIFY_NEAR(ringBusbw(twoNodesOf(catalog), {4, 4}), 400.0, 1e-9);
        catalog.accelerators[0].meshPeers = 7;
        VERIFY_NEAR(ringBusbw(twoNodesOf(catalog), {4, 4}), 400.0 * 3 / 7, 1e-9);
    }

    static void aBridgeServesOnlyAGroupThatStaysOnIt() {
        Catalog catalog = testing::roundCatalog();
        catalog.accelerators[0].scaleUpRate = 60 * gigabytePerSecond;
        catalog.nodes[0].interconnect = Interconnect::Pcie;
        catalog.nodes[0].bridgedGpus = 2;
        catalog.nodes[0].bridgeRate = 300 * gigabytePerSecond;
        const FabricModel fabric = twoNodesOf(catalog);
        VERIFY_NEAR(ringBusbw(fabric, {8, 2}), 300.0, 1e-9);
        VERIFY_NEAR(ringBusbw(fabric, {8, 2, 2}), 60.0, 1e-9);
        VERIFY_NEAR(ringBusbw(fabric, {8, 4}), 60.0, 1e-9);
    }

    static void predictAgreesWithPublishedRates() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("runs.csv"),
                           "accelerator,gpus_per_node,nics_per_node,nic_gbps,fabric,nodes,ranks,collective,size_bytes\n"
                           "h100-sxm-80gb,8,4,400,roce,2,2,all_reduce,8000000000\n"
                           "mi300x,4,,,,1,4,all_reduce,8000000000\n"
                           "mi300x,2,,,,1,2,all_reduce,8000000000\n"
                           "h100-sxm-80gb,1,4,400,roce,2,2,all_reduce,8000000000\n");
        const nlohmann::json rows = testing::jsonFrom({"predict", folder.filePath("runs.csv")}).at("rows");
        const auto algbw = [&](std::size_t row) { return 8e6 / rows.at(row).at("time_us").at("value").get<double>(); };
        // NCCL's maintainers expect 46 to 48 GB/s of a 400 Gb/s NIC, and RCCL's 48 GB/s of an MI300X's link.
        VERIFY_NEAR(algbw(0), 47.0, 0.05);
        VERIFY_NEAR(algbw(1) * 1.5, 3 * 48.0, 0.05);
        // Measured in stas00/ml-engineering@0030e63.
        VERIFY_NEAR(algbw(2), 47.671, 0.05);
        QVERIFY(algbw(3) < 63);
    }
};

REGISTER_TEST(PartOfNodeTest);

} // namespace scalewright

#include "PartOfNodeTest.moc"
