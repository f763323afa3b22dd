#include "models/fabric/import/ImportedCluster.h"

#include "models/core/Ids.h"
#include "models/design/inputs/Validation.h"
#include "models/design/json/DesignJson.h"
#include "models/fabric/Cabling.h"
#include "models/fabric/Compile.h"
#include "models/project/BuiltIn.h"
#include "tests/models/evidence/TopologySamples.h"
#include "tests/support/Designs.h"

#include <fmt/ranges.h>
#include <rapidcheck.h>

#include <set>

namespace scalewright {
namespace {

using AnswerChange = std::function<void(ImportAnswers&)>;

/// With the round parts: nodes of 8 GPUs and 8 NICs, and switches of 64 ports.
Result<ImportedCluster> importOf(const QByteArray& text, const AnswerChange& change = {}, const Cluster& present = {}) {
    const Reading reading = testing::readingOf(text).value();
    ImportAnswers answers = suggestAnswers(reading, testing::roundCatalog(), {.transport = "ideal"}, {});
    if (change) {
        change(answers);
    }
    return importCluster(reading, "file", answers, testing::roundCatalog(), present);
}

std::string groupCounts(const ImportedCluster& imported) {
    std::string counts;
    for (const Group& group : imported.cluster.groups) {
        counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", group.count(), group.id);
    }
    return counts;
}

/// Counts the cables by the names of their ends, the lesser name first.
std::map<std::string, Count> cablesByEnds(const Cluster& cluster) {
    std::map<std::string, Count> cables;
    for (const Bundle& bundle : cluster.bundles) {
        const Group& from = *findById(cluster.groups, bundle.from);
        const Group& to = *findById(cluster.groups, bundle.to);
        for (const CableRun& run : layCables(bundle, from, to)) {
            const std::multiset ends{memberName(from, run.from), memberName(to, run.to)};
            cables[fmt::format("{}", fmt::join(ends, " "))] += run.cables;
        }
    }
    return cables;
}

Design designWith(const ImportedCluster& imported) {
    Design design = testing::roundDesign(2);
    placeImported(design, imported, "a", ImportTarget::SameOption, "");
    return design;
}

/// The first error that would stop the imported cluster from being stored or evaluated.
std::string faultOf(const Result<ImportedCluster>& imported) {
    if (!imported) {
        return imported.error().message;
    }
    const Problem* error = firstError(imported->problems);
    return error ? error->message : testing::errorOf(validate(designWith(*imported)));
}

} // namespace

class ImportedClusterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aSubnetFoldsWithEveryCable() {
        const auto imported = importOf(testing::twoUnitSubnet().text());
        QCOMPARE(faultOf(imported), "no error");
        QCOMPARE(groupCounts(*imported), "12 nodes, 4 leaves, 2 spines, 1 other-hosts, 1 adapters");
        QCOMPARE(imported->gpus, 96);
        QCOMPARE(imported->cables, 50);
        auto cables = cablesByEnds(imported->cluster);
        QCOMPARE(cables.size(), 24U + 8 + 2);
        QCOMPARE(cables["leaf2 spine1"], 3);
        QCOMPARE(cables["gpu4 leaf3"], 1);
        QCOMPARE(cables["manager spine0"], 1);
        QCOMPARE(fmt::format("{}", fmt::join(imported->cluster.groups[0].memberNames, " ")),
                 "gpu1 gpu3 gpu5 gpu7 gpu9 gpu11 gpu2 gpu4 gpu6 gpu8 gpu10 gpu12");

        const Design design = designWith(*imported);
        QVERIFY(readDesign(writeDesign(design), builtInLibrary()).value().options == design.options);
        QVERIFY(testing::assessed(design).options[0].work.stepped() != nullptr);
    }

    static void devicesThatDoNotComputeCostNoTime() {
        const auto stepOf = [](const QByteArray& text) {
            return testing::assessed(designWith(importOf(text).value())).options[0].work.ladder()->target.step.total();
        };
        testing::MadeUpSubnet subnet = testing::twoUnitSubnet();
        const Seconds without = stepOf(subnet.text());
        subnet.plug("login HCA-1", "S-l0", "1xSDR");
        QCOMPARE(stepOf(subnet.text()).value, without.value);
        const auto all = importOf(subnet.text(), [](ImportAnswers& answers) { answers.fewestLinks = 1; });
        QCOMPARE(all->cluster.nodeCount(), 14);
        QCOMPARE(all->cluster.groups[0].count(), 12);
        const auto lone = importOf(subnet.text(), [](ImportAnswers& answers) { answers.loneAdaptersAreNodes = true; });
        QCOMPARE(lone->cluster.nodeCount(), 13);
        VERIFY_FAILS_WITH(importOf(subnet.text(), [](ImportAnswers& answers) { answers.fewestLinks = 3; }),
                          "no host has 3 links");
    }

    static void devicesOfUnknownKindAreNotStorage() {
        const auto imported = importOf(testing::twoUnitSubnet().text());
        QCOMPARE(compile(imported->cluster, imported->catalog).fabric.value().storage.total.value, 0.0);
        const auto stored =
            importOf(testing::twoUnitSubnet().text(), [](ImportAnswers& answers) { answers.storageType = "storage"; });
        QCOMPARE(compile(stored->cluster, stored->catalog).fabric.value().storage.total.value, 20e9);

        Design released = designWith(*imported);
        findById(released.catalog.storage, "other-device")->readRate = BytesPerSecond(1e5);
        const QByteArray json = testing::replaced(QByteArray::fromStdString(writeDesign(released)),
                                                  R"("format_version": 2)", R"("format_version": 1)");
        QVERIFY(readDesign(json.toStdString(), builtInLibrary()).value().catalog == designWith(*imported).catalog);

        const Workload writes{.phases = {{.kind = PhaseKind::StorageWrite}}};
        const Reading next = testing::readingOf(testing::twoLeafConf).value();
        QCOMPARE(suggestAnswers(next, imported->catalog, imported->cluster, writes).storageType, "storage");
        const Workload trains{.phases = {{.kind = PhaseKind::Transformer}}};
        QCOMPARE(suggestAnswers(next, imported->catalog, imported->cluster, trains).storageType, "storage");
    }

    static void strandedHostsAreSetApart() {
        testing::MadeUpSubnet subnet = testing::twoUnitSubnet();
        subnet.plug("lab mlx5_0", "S-y");
        subnet.plug("lab mlx5_1", "S-y");
        const auto imported = importOf(subnet.text());
        QCOMPARE(faultOf(imported), "no error");
        QCOMPARE(groupCounts(*imported), "12 nodes, 4 leaves, 2 spines, 1 idle-switches, 2 other-hosts, 1 adapters");
        VERIFY_CONTAINS(imported->cluster.note, "1 host cannot reach");
    }

    static void anySubnetKeepsItsCables() {
        QVERIFY(rc::check([] {
            testing::MadeUpSubnet subnet;
            std::map<std::string, Count> expected;
            for (int cable = *rc::gen::inRange(1, 30); cable > 0; --cable) {
                const std::string far = fmt::format("S-{}", *rc::gen::inRange(0, 5));
                const bool isHost = expected.empty() || *rc::gen::arbitrary<bool>();
                const std::string near = fmt::format("{}{}", isHost ? "n" : "S-", *rc::gen::inRange(0, 5));
                const char* rate = *rc::gen::element<const char*>("4xNDR", "4xEDR", "4x???");
                isHost ? subnet.plug(fmt::format("{} HCA-{}", near, cable), far, rate) : subnet.cable(near, far, rate);
                ++expected[fmt::format("{}", fmt::join(std::multiset{near, far}, " "))];
            }
            const auto imported = importOf(subnet.text());
            RC_ASSERT(faultOf(imported) == "no error");
            RC_ASSERT(cablesByEnds(imported->cluster) == expected);
        }));
    }

    static void aSlurmTreeGetsTheCablesThatAreAskedFor() {
        const auto imported = importOf(testing::twoLeafConf, [](ImportAnswers& answers) {
            answers.linksPerNode = 4;
            answers.oversubscription = 2;
        });
        QCOMPARE(faultOf(imported), "no error");
        QCOMPARE(groupCounts(*imported), "8 nodes, 2 leaves, 1 spines");
        QCOMPARE(cablesByEnds(imported->cluster)["gpu07 leaf1"], 4);
        QCOMPARE(cablesByEnds(imported->cluster)["leaf2 top"], 8);
        QCOMPARE(imported->cluster.groups[0].memberNames[3], "gpu07");
    }

    static void aSlurmSwitchStandsForAsManyAsItsCablesNeed() {
        // NVIDIA's SuperPOD of 128 nodes has 32 leaves and 16 spines, and 2,048 cables.
        const auto imported = importOf("SwitchName=a Nodes=a[1-32]\nSwitchName=b Nodes=b[1-32]\n"
                                       "SwitchName=c Nodes=c[1-32]\nSwitchName=d Nodes=d[1-32]\n");
        QCOMPARE(faultOf(imported), "no error");
        QCOMPARE(imported->cables, 2048);
        QCOMPARE(partOf(imported->cluster.groups[1], imported->catalog).price.value * 4, 32 * 10'000.0);
        QCOMPARE(partOf(imported->cluster.groups[2], imported->catalog).price.value, 16 * 10'000.0);
        VERIFY_CONTAINS(imported->cluster.note, "a switch above them is assumed");
        const Reading next = testing::readingOf(testing::twoLeafConf).value();
        QCOMPARE(suggestAnswers(next, imported->catalog, imported->cluster, {}).switchType, "switch");
    }

    static void aRootOverTooManyNodesGetsTheTiersThatItNeeds() {
        // A fat tree over 4,096 NICs has 4,096 / 32 leaves, as many spines, and 4,096 / 64 core switches.
        std::string units = "SwitchName=top Switches=u[1-16]\n";
        for (int unit = 1; unit <= 16; ++unit) {
            units += fmt::format("SwitchName=u{0} Nodes=u{0}n[1-32]\n", unit);
        }
        for (const QByteArray& text : {QByteArray::fromStdString(units), QByteArray("SwitchName=all Nodes=n[1-512]")}) {
            const auto imported = importOf(text);
            QCOMPARE(faultOf(imported), "no error");
            QCOMPARE(imported->cables, 3 * 4096);
            std::vector<double> switches;
            for (const Group& group : std::span(imported->cluster.groups).subspan(1)) {
                switches.push_back(real(group.count()) * partOf(group, imported->catalog).price.value / 10'000);
            }
            QCOMPARE(switches, (std::vector{128.0, 128.0, 64.0}));
        }
        // One switch for each rail joins 64 nodes.
        QCOMPARE(groupCounts(importOf("SwitchName=all Nodes=n[1-64]").value()), "64 nodes, 1 leaves");
    }

    static void oddHierarchiesAreDrawn() {
        const auto shared = importOf("SwitchName=a Nodes=n[1-2]\nSwitchName=b Nodes=n[2-3]\n");
        QCOMPARE(faultOf(shared), "no error");
        QCOMPARE(groupCounts(*shared), "3 nodes, 2 leaves");
        QCOMPARE(cablesByEnds(shared->cluster)["b n2"], 4);

        const auto mutual =
            importOf("SwitchName=top Switches=m,n\nSwitchName=m Switches=top,a\nSwitchName=n Switches=top,b\n"
                     "SwitchName=a Nodes=x[1-2]\nSwitchName=b Nodes=y[1-2]\n");
        QCOMPARE(groupCounts(*mutual), "4 nodes, 2 leaves, 2 spines, 1 cores");
        QCOMPARE(cablesByEnds(mutual->cluster)["n top"], 16);

        const auto uneven = importOf("SwitchName=top Switches=m,b\nSwitchName=m Switches=a\n"
                                     "SwitchName=a Nodes=x[1-2]\nSwitchName=b Nodes=y1\n");
        QCOMPARE(cablesByEnds(uneven->cluster)["m top"], 16);
        QCOMPARE(groupCounts(importOf("RingName=r Nodes=n[1-4]").value()), "4 nodes");
        QCOMPARE(faultOf(importOf("RingName=r Nodes=n[1-4]\nRingName=s Nodes=m[1-4]")), "no error");
        VERIFY_FAILS_WITH(importOf("SwitchName=empty"), "names no node");
    }

    static void anyHierarchyCanBeEvaluated() {
        QVERIFY(rc::check([] {
            std::string text = "SwitchName=s0 Nodes=n0\n";
            for (int line = *rc::gen::inRange(0, 10); line > 0; --line) {
                const std::string kind =
                    *rc::gen::element<std::string>("SwitchName=s{} Nodes=n{}\n", "SwitchName=s{} Switches=s{}\n",
                                                   "BlockName=b{} Nodes=n[{}-6]\n", "RingName=r{} Nodes=n[0-{}]\n");
                text += fmt::format(fmt::runtime(kind), *rc::gen::inRange(0, 6), *rc::gen::inRange(0, 6));
            }
            RC_LOG(text);
            RC_ASSERT(faultOf(importOf(QByteArray::fromStdString(text))) == "no error");
        }));
    }

    static void blocksBecomeScaleUpDomains() {
        const QByteArray blocks = "BlockName=a Nodes=n[1,4]\nBlockName=b Nodes=n[2,5,6]\nBlockName=c Nodes=n[3,7,8]\n";
        // One short block is the last of its group, and leaves the domains whole.
        const auto oneShort = importOf(blocks);
        QCOMPARE(fmt::format("{}", fmt::join(oneShort->cluster.groups[0].memberNames, " ")), "n2 n5 n6 n3 n7 n8 n1 n4");
        QCOMPARE(compile(oneShort->cluster, oneShort->catalog).fabric.value().scaleUpNodes, 3);

        const auto imported = importOf(blocks + "BlockName=d Nodes=m[1-2]\n");
        QCOMPARE(faultOf(imported), "no error");
        const Group& larger = imported->cluster.groups[0];
        QCOMPARE(fmt::format("{}", fmt::join(larger.memberNames, " ")), "n2 n5 n6 n3 n7 n8");
        const NodeType& type = *findById(imported->catalog.nodes, larger.part);
        QCOMPARE(type.scaleUpNodes, 3);
        QCOMPARE(type.sources.at("scale_up_nodes").basis, Basis::Assumed);
        QCOMPARE(findById(imported->catalog.nodes, imported->cluster.groups[1].part)->scaleUpNodes, 2);
        const auto plain = importOf(blocks, [](ImportAnswers& answers) { answers.blocksAreDomains = false; });
        QCOMPARE(groupCounts(*plain), "8 nodes, 3 leaves, 1 spines");
        QCOMPARE(plain->cluster.groups[0].part, "node");
    }

    static void aMillionGpusAreDrawn() {
        std::string text = "SwitchName=top Switches=leaf[0-124]\n";
        for (int leaf = 0; leaf < 125; ++leaf) {
            text += fmt::format("SwitchName=leaf{0} Nodes=r{0}n[1-1000]\n", leaf);
        }
        const auto imported = importOf(QByteArray::fromStdString(text));
        QCOMPARE(faultOf(imported), "no error");
        QCOMPARE(imported->gpus, 1'000'000);
        // Three tiers of 64 ports join 65,536 NICs, so a million take four.
        QCOMPARE(imported->cables, 4'000'000);
    }

    static void storageIsAddedOnRequestAndUnknownPartsAreRefused() {
        const auto imported =
            importOf(testing::twoLeafConf, [](ImportAnswers& answers) { answers.storageType = "storage"; });
        QCOMPARE(faultOf(imported), "no error");
        QCOMPARE(groupCounts(*imported), "8 nodes, 2 leaves, 1 spines, 1 storage-switches, 1 storage");
        QCOMPARE(cablesByEnds(imported->cluster)["gpu08 storage-switches-0"], 1);
        VERIFY_FAILS_WITH(importOf(testing::twoLeafConf, [](ImportAnswers& answers) { answers.nodeType = "gone"; }),
                          "no node type 'gone'; choose one of node");
    }

    static void aNodesMatrixChangesOnlyTheNodeType() {
        const Cluster present = testing::roundCluster(4);
        const auto imported = importOf(testing::smiMatrix(4, "NV4", 10, 0), {}, present);
        QCOMPARE(faultOf(imported), "no error");
        QVERIFY(imported->cluster.bundles == present.bundles);
        const NodeType& type = *findById(imported->catalog.nodes, imported->cluster.groups[0].part);
        QCOMPARE(type.gpus, 4);
        QCOMPARE(type.nics, 8);
        QCOMPARE(type.interconnect, Interconnect::Mesh);
        QCOMPARE(type.price.value, 50'000.0);
        QCOMPARE(groupCounts(importOf(testing::smiMatrix(2, "NV12", 0, 0), {}, {.transport = "ideal"}).value()),
                 "1 nodes");
    }

    static void theLinksOfTheMatrixSetTheBandwidthInsideTheNode() {
        const Catalog& catalog = builtInLibrary().catalog;
        const auto importedAs = [&](const char* nodeType, const QByteArray& matrix) {
            const Reading reading = testing::readingOf(matrix).value();
            ImportAnswers answers = suggestAnswers(reading, catalog, {.transport = "infiniband"}, {});
            answers.nodeType = nodeType;
            return importCluster(reading, "file", answers, catalog, {.transport = "infiniband"}).value();
        };
        // Whole sets of NVLinks give the published 300 GB/s of an A100, 450 of an H100 and 200 of an H800.
        for (const auto& [nodeType, gpus, link, gigabytes] : {std::tuple{"h100-pcie-node", 2, "NV12", 300.0},
                                                              {"dgx-a100", 4, "NV4", 300.0},
                                                              {"dgx-h100", 8, "NV18", 450.0},
                                                              {"dgx-h100", 8, "NV8", 200.0},
                                                              {"dgx-b200", 8, "NV16", 800.0},
                                                              {"dgx-2", 4, "NV6", 150.0},
                                                              {"dgx-h100", 8, "SYS", 63.0}}) {
            const ImportedCluster imported = importedAs(nodeType, testing::smiMatrix(gpus, link, 0, 0));
            QCOMPARE(compile(imported.cluster, imported.catalog).fabric.value().gpu.scaleUp.value, gigabytes * 1e9);
        }
        const ImportedCluster pairs = importedAs("h100-pcie-node", "GPU0 X NV12 SYS SYS\nGPU1 NV12 X SYS SYS\n"
                                                                   "GPU2 SYS SYS X NV12\nGPU3 SYS SYS NV12 X\n");
        const NodeType& bridged = *findById(pairs.catalog.nodes, pairs.cluster.groups[0].part);
        QCOMPARE(bridged.accelerator, "h100-pcie-80gb");
        QCOMPARE(bridged.bridgedGpus, 2);
        QCOMPARE(bridged.bridgeRate.value, 300e9);
    }
};

REGISTER_TEST(ImportedClusterTest);

} // namespace scalewright

#include "ImportedClusterTest.moc"
