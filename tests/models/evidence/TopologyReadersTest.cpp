#include "models/evidence/topology/Hostlist.h"
#include "tests/models/evidence/TopologySamples.h"

#include <fmt/ranges.h>
#include <rapidcheck.h>

#include <algorithm>

namespace scalewright {
namespace {

using testing::readingOf;
using testing::replaced;
using testing::twoLeafConf;

/// "hosts/switches/blocks/links", or the error.
std::string fabricCounts(const QByteArray& text) {
    const auto reading = readingOf(text);
    if (!reading || !reading->fabric) {
        return testing::errorOf(reading);
    }
    const FabricDescription& fabric = *reading->fabric;
    return fmt::format("{}/{}/{}/{}", std::ranges::count(fabric.devices, DeviceKind::Host, &Device::kind),
                       std::ranges::count(fabric.devices, DeviceKind::Switch, &Device::kind), fabric.blocks.size(),
                       fabric.links.size());
}

std::string warningsAbout(const QByteArray& text) {
    return fmt::format("{}", fmt::join(readingOf(text).value().warnings, "\n"));
}

std::string expanded(std::string_view list) {
    const auto names = expandHostlist(list, 100);
    return names ? fmt::format("{}", fmt::join(*names, " ")) : names.error().message;
}

const QByteArray twoTopologiesYaml = "---\n"
                                     "- topology: racks\n"
                                     "  block:\n"
                                     "    block_sizes: [2]\n"
                                     "    blocks:\n"
                                     "      - block: r1\n"
                                     "        nodes: n[1-2]\n"
                                     "      - {block: r2, nodes: [n3, 'n[4-5]']}\n"
                                     "- topology: wires\n"
                                     "  cluster_default: true\n"
                                     "  tree:\n"
                                     "    switches:\n"
                                     "      - switch: top\n"
                                     "        children: a,b\n"
                                     "      - switch: a\n"
                                     "        nodes: n[1-3]\n"
                                     "      - switch: b\n"
                                     "        nodes: n4 # the last\n";

} // namespace

class TopologyReadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void hostlistsExpandAsInSlurm() {
        QCOMPARE(expanded("n[08-10,2],login"), "n08 n09 n10 n2 login");
        QCOMPARE(expanded("r[1-2]n[0-1]-ib"), "r1n0-ib r1n1-ib r2n0-ib r2n1-ib");
        QCOMPARE(expanded("a,,b,"), "a b");
        VERIFY_CONTAINS(expanded("n[3-1]"), "rising ranges");
        VERIFY_CONTAINS(expanded("n[1-3"), "do not pair up");
        VERIFY_CONTAINS(expanded("n1]"), "do not pair up");
        VERIFY_CONTAINS(expanded("a[1-11]b[1-10]"), "more than 100 names");
    }

    static void compressedHostlistsExpandToTheSameNames() {
        const std::vector<std::string> names{"n08", "n09", "n10", "n12", "login", "m9", "m10"};
        QCOMPARE(compressHostlist(names), "n[08-10,12],login,m[9-10]");
        QVERIFY(rc::check([] {
            const auto name = rc::gen::map(rc::gen::inRange(0, 108), [](int pick) {
                return fmt::format("{}{:0{}}", std::string(pick % 3, 'a'), pick / 9, pick / 3 % 3 + 1);
            });
            const auto list = *rc::gen::container<std::vector<std::string>>(name);
            RC_ASSERT(expandHostlist(compressHostlist(list), 1000).value() == list);
        }));
    }

    static void slurmConfIsReadHoweverItIsWritten() {
        QCOMPARE(fabricCounts(twoLeafConf), "8/3/0/10");
        QCOMPARE(warningsAbout(twoLeafConf), "");
        const Reading clean = readingOf(twoLeafConf).value();
        const std::vector<std::pair<QByteArray, QByteArray>> spellings{
            {"\n", "\r\n"},
            {"SwitchName=", "  switchname = "},
            {"],gpu08", "],\\\n   gpu08"},
            {" Nodes=g", "\tNODES=g"},
            {" Switches", " \\\n Switches"},
            {"leaf[1-2]", "\"leaf1,leaf2\" # both"},
            {"],gpu08", "], gpu08"},
            {"top Switches", "top Level=1 Nodes=gpu[01-08] Switches"}};
        for (const auto& [from, to] : spellings) {
            QVERIFY2(readingOf(replaced(twoLeafConf, from, to)) == clean, to.constData());
        }
    }

    static void aLongLineLosesNoNode() {
        QByteArray line = "SwitchName=s Nodes=first";
        for (int node = 1; node < 9000; ++node) {
            line += ",compute-" + QByteArray::number(node);
        }
        QCOMPARE(fabricCounts(line), "9000/1/0/9000");
    }

    static void oddSlurmFilesAreReadOrExplained() {
        QCOMPARE(fabricCounts("SwitchName=a Nodes=n1 Switches=b\nSwitchName=b Nodes=n[1-2] Switches=a,b"), "2/2/0/4");
        QCOMPARE(fabricCounts("BlockName=a Nodes=n[1-4]\nBlockName=spare Nodes=\nBlockSizes=4,8"), "4/0/2/0");
        QCOMPARE(fabricCounts("RingName=r Nodes=n[1-5]"), "5/0/0/5");
        VERIFY_CONTAINS(warningsAbout("SwitchName=a Switches=gone"), "gone, which is not defined");
        VERIFY_CONTAINS(warningsAbout("SwitchName=a Nodse=n1"), "'nodse' is not a key");
        VERIFY_CONTAINS(warningsAbout("Include more.conf\nSwitchName=a Nodes=n1"), "more.conf is not read");
        VERIFY_CONTAINS(warningsAbout("BlockName=a Nodes=n1\nBlockName=b Nodes=n1"), "stays in the first");
        VERIFY_CONTAINS(fabricCounts("\nSwitchName=a Nodes=n1 n2"), "line 2: 'n2' is not of the form");
        VERIFY_CONTAINS(fabricCounts("SwitchName=\"a Nodes=n1\""), "holds a second key");
        VERIFY_CONTAINS(fabricCounts("SwitchName=s Nodes=n[1-1000000000000]"), "more than 2,500,000 names");
    }

    static void slurmYamlGivesItsDefaultTopology() {
        QCOMPARE(fabricCounts(twoTopologiesYaml), "4/3/0/6");
        VERIFY_CONTAINS(warningsAbout(twoTopologiesYaml), "only 'wires' is read");
        QCOMPARE(fabricCounts(replaced(twoTopologiesYaml, "true", "false")), "5/0/2/0");
        const QByteArray inConfigMap = "data:\n  topology.yaml: |\n    " + replaced(twoTopologiesYaml, "\n", "\n    ");
        QCOMPARE(fabricCounts(inConfigMap + "\nkind: ConfigMap\n"), "4/3/0/6");
        VERIFY_CONTAINS(warningsAbout("- topology: none\n  flat: true\n"), "names no node");
        VERIFY_CONTAINS(fabricCounts(replaced(twoTopologiesYaml, "n[1-3]", "n[3-1]")), "line 15: '[3-1]'");
        VERIFY_CONTAINS(fabricCounts(replaced(twoTopologiesYaml, "[2]", "[2")), "not a valid topology.yaml");
    }

    static void aSlurmTorusJoinsNeighbours() {
        // 12 links along x, 12 along y, and none along a z of 1.
        const QByteArray torus = "- topology: t\n  torus3d:\n    toruses:\n      - name: pod\n"
                                 "        dims: {x: 4, y: 3, z: 1}\n        nodes: n[1-12]\n";
        QCOMPARE(fabricCounts(torus), "12/0/0/24");
        VERIFY_CONTAINS(fabricCounts(replaced(torus, "12", "13")), "does not fit");
        VERIFY_CONTAINS(fabricCounts(replaced(torus, "y: 3", "y: 0")), "dims needs x, y and z");
    }

    static void scontrolsToriAndRingsAreThoseOfTheFiles() {
        const QByteArray torus = "TorusName=pod Dims=4x3x1 Nodes=n[1-12]\n"
                                 "  TorusName=pod PlacementDims=2x1x1(2) Anchors=6\n";
        const QByteArray yaml = "- topology: t\n  torus3d:\n    toruses:\n      - name: pod\n"
                                "        dims: {x: 4, y: 3, z: 1}\n        nodes: n[1-12]\n";
        QVERIFY(readingOf(torus).value() == readingOf(yaml).value());
        // A cube has 12 edges.
        QCOMPARE(fabricCounts("TorusName=a Dims=2x2x2 Nodes=a[1-8]\nTorusName=b Dims=2x2x2 Nodes=b[1-8]"), "16/0/0/24");
        VERIFY_CONTAINS(warningsAbout(replaced(torus, "12", "11")), "empty cells");
        VERIFY_CONTAINS(fabricCounts(replaced(torus, "4x3x1", "4x3")), "line 1: Dims is '4x3'");

        const QByteArray rings = "RingName=a Nodes=n[1-8] RingSize=8\nRingName=b Nodes=n[9-12] RingSize=4\n";
        QCOMPARE(fabricCounts(rings), "12/0/0/12");
        QCOMPARE(warningsAbout(rings), "");
        const QByteArray blocks = "BlockName=a BlockIndex=0 Nodes=n[1-2] BlockSize=2\n"
                                  "BlockName=b BlockIndex=1 Nodes=n[3-4] BlockSize=2\n"
                                  "AggregatedBlock=a,b BlockIndex=2 Nodes=n[1-4] BlockSize=4\n";
        QCOMPARE(fabricCounts(blocks), "4/0/2/0");
        QCOMPARE(warningsAbout(blocks), "");
    }

    static void ibnetdiscoverCountsEachCableOnce() {
        testing::MadeUpSubnet subnet = testing::twoUnitSubnet();
        QCOMPARE(fabricCounts(subnet.text()), "13/6/0/50");
        QCOMPARE(warningsAbout(subnet.text()), "");
        const FabricDescription fabric = readingOf(subnet.text()).value().fabric.value();
        QCOMPARE(fabric.adapterCounts, (AdapterCounts{26, 1, 13, 2}));
        QCOMPARE(fabric.devices[9].name, "gpu10");
        QCOMPARE(fabric.devices.back(), (Device{DeviceKind::Switch, "spine1", 36}));
        QCOMPARE(std::ranges::count(fabric.links, 400 * gigabitPerSecond, &DeviceLink::speed), 49);
        QCOMPARE(std::ranges::count(fabric.links, 100 * gigabitPerSecond, &DeviceLink::speed), 1);

        subnet.cable("S-s0", "S-s0");
        subnet.plug("ubuntu mlx5_0", "S-l0");
        subnet.plug("ubuntu mlx5_0", "S-l1");
        QCOMPARE(fabricCounts(subnet.text()), "13/6/0/53");
        VERIFY_CONTAINS(warningsAbout(subnet.text().left(600)), "may be cut short");
    }

    static void ibnetdiscoverPortsAreRead() {
        const QByteArray ports = "DR path slid 0; dlid 0; 0,1 -> new Switch {00aa} portnum 0 lid 0-0 \"\"\n"
                                 "SW  1  3 0x00aa 4x ???                   'Acme # 1'\n"
                                 "SW  1  2 0x00aa 4x QDR - CA  3  2 0x00c2 ( 'Acme # 1' - 'n1 HCA-1' )\n"
                                 "SW  1  1 0x00aa 1x DDR - CA  2  1 0x00c1 ( 'Acme # 1' - 'n1 HCA-1' )\n"
                                 "CA  3  2 0x00c2 4x QDR - SW  1  2 0x00aa ( 'n1 HCA-1' - 'Acme # 1' )\n"
                                 "CA  2  1 0x00c1 1x DDR - SW  1  1 0x00aa ( 'n1 HCA-1' - 'Acme # 1' )\n";
        QCOMPARE(fabricCounts(ports), "1/1/0/2");
        const FabricDescription fabric = readingOf(ports).value().fabric.value();
        QCOMPARE(fabric.devices[1], (Device{DeviceKind::Switch, "Acme # 1", 3}));
        QCOMPARE(fabric.links[0].speed, 32 * gigabitPerSecond);
        QCOMPARE(fabric.links[1].speed, 4 * gigabitPerSecond);
    }

    static void nvidiaSmiGivesTheInsideOfANode() {
        using testing::smiMatrix;
        const auto nodeIn = [](const QByteArray& text) { return readingOf(text).value().node.value(); };
        const QByteArray hgx = smiMatrix(8, "NV18", 10, 8);
        QCOMPARE(nodeIn(hgx), (NodeDescription{8, 10, 8, Interconnect::Switch, 18}));
        QCOMPARE(nodeIn(replaced(replaced(hgx, "\t", "  "), "\n", "\n0: ")), nodeIn(hgx));
        for (const char* between : {",", ";", "\",\""}) {
            QCOMPARE(nodeIn(replaced(hgx, "\t", between)), nodeIn(hgx));
        }
        // An HGX A100 of 4 GPUs has no NVSwitch: each GPU's 12 links go 4 to each peer.
        QCOMPARE(nodeIn(smiMatrix(4, "NV4", 1, 0)), (NodeDescription{4, 1, 0, Interconnect::Mesh, 12}));
        QCOMPARE(nodeIn(smiMatrix(4, "PHB", 0, 0)), (NodeDescription{4, 0, 0, Interconnect::Pcie}));
        QCOMPARE(nodeIn(smiMatrix(1, "", 0, 0)).gpus, 1);
        VERIFY_CONTAINS(warningsAbout(hgx + hgx), "only the first is read");
        VERIFY_CONTAINS(warningsAbout(hgx.left(hgx.indexOf("\nGPU5"))), "only 5 rows");
        VERIFY_FAILS_WITH(readingOf(replaced(hgx, "\nGPU2\tNV18", "\nGPU2")), "line 4: this row");
        VERIFY_FAILS_WITH(readingOf(smiMatrix(4, "OK", 0, 0)), "no results were found");
    }

    static void resultsWinOverATopologyInTheSameLog() {
        const Reading reading = readingOf(testing::smiMatrix(2, "NV12", 0, 0) + testing::wholeLog()).value();
        QCOMPARE(reading.format, "nccl-tests");
        QVERIFY(!reading.isTopology());
    }
};

REGISTER_TEST(TopologyReadersTest);

} // namespace scalewright

#include "TopologyReadersTest.moc"
