#include "tests/models/evidence/TopologySamples.h"

#include <fmt/ranges.h>
#include <rapidcheck.h>

#include <set>

namespace scalewright {
namespace {

using testing::readingOf;
using testing::replaced;

enum class SubnetLayout { Ibnetdiscover, Ports, Iblinkinfo, Lines };

/// A made-up subnet, which is printed in each layout as the tools' sources print it.
struct PrintedSubnet {
    struct Chip {
        bool isSwitch = false;
        std::string description;
        int lid = 0;
        int system = 0;
    };
    struct Lane {
        int near = 0;
        int nearPort = 0;
        int far = 0;
        int farPort = 0;
    };

    int add(Chip chip) {
        chips.push_back(std::move(chip));
        return static_cast<int>(chips.size() - 1);
    }

    std::string heading(SubnetLayout layout, int index) const {
        const Chip& chip = chips[index];
        if (layout == SubnetLayout::Ibnetdiscover) {
            return fmt::format("\nvendid=0x2c9\nsysimgguid={:#x}\n{} \"{}\"\t\t# \"{}\"\n", chip.system,
                               chip.isSwitch ? "Switch\t64" : "Ca\t1", quotedGuid(index), chip.description);
        }
        if (layout != SubnetLayout::Iblinkinfo) {
            return "";
        }
        return chip.isSwitch ? fmt::format("Switch: {} {}:\n", guid(index), chip.description)
                             : fmt::format("CA: {}:\n", chip.description);
    }

    std::string portLine(SubnetLayout layout, const Lane& lane) const {
        const Chip& near = chips[lane.near];
        const Chip& far = chips[lane.far];
        const char* const generation = width == 1 ? "XDR" : "NDR";
        const std::string arrow = fmt::format("{:6} {:4}[  ] ==({:2}X {:>18} Active/  LinkUp)==>", near.lid,
                                              lane.nearPort, width, width == 1 ? "212.5 Gbps" : "106.25 Gbps");
        const std::string end = fmt::format("{:6} {:4}[  ] \"{}\" ( )\n", far.lid, lane.farPort, far.description);
        switch (layout) {
        case SubnetLayout::Ibnetdiscover:
            return fmt::format("[{}]\t\"{}\"[{}]\t\t# \"{}\" lid {} {}x{}\n", lane.nearPort, quotedGuid(lane.far),
                               lane.farPort, far.description, far.lid, width, generation);
        case SubnetLayout::Ports:
            return fmt::format("{} {} {} {} {}x {} - {} {} {} {} ( '{}' - '{}' )\n", near.isSwitch ? "SW" : "CA",
                               near.lid, lane.nearPort, guid(lane.near), width, generation, far.isSwitch ? "SW" : "CA",
                               far.lid, lane.farPort, guid(lane.far), near.description, far.description);
        case SubnetLayout::Iblinkinfo:
            return fmt::format("      {}{}  {}", near.isSwitch ? "" : guid(lane.near) + " ", arrow, end);
        default:
            return fmt::format("{} \"{:>30}\" {}  {} {}", guid(lane.near), near.description, arrow, guid(lane.far),
                               end);
        }
    }

    QByteArray text(SubnetLayout layout) const {
        std::string all;
        for (int chip = 0; chip < std::ssize(chips); ++chip) {
            all += heading(layout, chip);
            for (const Lane& lane : lanes) {
                all += lane.near == chip ? portLine(layout, lane) : "";
                all += lane.far == chip ? portLine(layout, {lane.far, lane.farPort, lane.near, lane.nearPort}) : "";
            }
        }
        return QByteArray::fromStdString(all);
    }

    static std::string guid(int index) { return fmt::format("{:#018x}", 0x100 + index); }
    std::string quotedGuid(int index) const { return (chips[index].isSwitch ? "S-" : "H-") + guid(index).substr(2); }

    int width = 4;
    std::vector<Chip> chips;
    std::vector<Lane> lanes;
};

constexpr std::array allSubnetLayouts{SubnetLayout::Ibnetdiscover, SubnetLayout::Ports, SubnetLayout::Iblinkinfo,
                                      SubnetLayout::Lines};

/// Each cable as the names of its ends and its speed in Gb/s, then the warnings; or else the error.
std::string cablesIn(const QByteArray& text) {
    const auto reading = readingOf(text);
    if (!reading) {
        return reading.error().message;
    }
    const FabricDescription& fabric = reading->fabric.value();
    const auto nameOfEnd = [&](DeviceIndex end) {
        return (fabric.devices[end].kind == DeviceKind::Switch ? "*" : "") + fabric.devices[end].name;
    };
    std::multiset<std::string> cables;
    for (const DeviceLink& link : fabric.links) {
        cables.insert(fmt::format("{} {:.4g}", fmt::join(std::multiset{nameOfEnd(link.from), nameOfEnd(link.to)}, "-"),
                                  link.speed / gigabitPerSecond));
    }
    return fmt::format("{}{}", fmt::join(cables, ", "), fmt::join(reading->warnings, ""));
}

/// One switch with no manager's name, and two hosts.
PrintedSubnet smallSubnet() {
    return {.chips = {{true, "leaf-a", 3}, {false, "elm1 HCA-1", 10}, {false, "elm2 HCA-1", 11}},
            .lanes = {{0, 1, 1, 1}, {0, 2, 2, 1}}};
}

/// A leaf and a spine of four planes, with two cables between them, and one host. Each plane has a SHARP
/// node inside it, and a link to the next plane.
PrintedSubnet planarSubnet(bool adapterHasGuidForEachPlane) {
    PrintedSubnet subnet{.width = 1};
    const int whole = adapterHasGuidForEachPlane ? 0 : subnet.add({false, "elm1 mlx5_0", 41});
    int before = -1;
    for (int plane = 1; plane <= 4; ++plane) {
        const int leaf = subnet.add({true, fmt::format("MF0;leaf:Q3400_RA/U{}", plane), 10, 1});
        const int spine = subnet.add({true, fmt::format("MF0;spine:Q3400_RA/U{}", plane), 20, 2});
        const int adapter = adapterHasGuidForEachPlane ? subnet.add({false, "elm1 mlx5_0", 41}) : whole;
        const int sharp = subnet.add({false, "Mellanox Technologies Aggregation Node", 50 + plane});
        subnet.lanes.insert(subnet.lanes.end(), {{leaf, 73, spine, 1},
                                                 {leaf, 74, spine, 2},
                                                 {leaf, 1, adapter, adapterHasGuidForEachPlane ? 1 : plane},
                                                 {leaf, 148, sharp, 1}});
        if (before >= 0) {
            subnet.lanes.push_back({before, 146, leaf, 147});
        }
        before = leaf;
    }
    return subnet;
}

} // namespace

class SubnetReadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyLayoutGivesTheSameCables() {
        for (const SubnetLayout layout : allSubnetLayouts) {
            QCOMPARE(cablesIn(smallSubnet().text(layout)), "*leaf-a-elm1 400, *leaf-a-elm2 400");
        }
        QVERIFY(rc::check([] {
            PrintedSubnet subnet;
            std::vector<int> portsUsed(3);
            for (int index = 0; index < 3; ++index) {
                subnet.add({true, fmt::format("MF0;s{}:MQM9700/U1", index), index + 1});
            }
            for (int cable = *rc::gen::inRange(1, 20); cable > 0; --cable) {
                const int near = *rc::gen::inRange(0, 3);
                const int other = *rc::gen::inRange(0, 6);
                const int nearPort = ++portsUsed[near];
                const int far =
                    other < 3 ? other : subnet.add({false, fmt::format("n{} HCA-{}", other, cable), 9 + cable});
                subnet.lanes.push_back({near, nearPort, far, other < 3 ? ++portsUsed[far] : 1});
            }
            for (const SubnetLayout layout : allSubnetLayouts) {
                RC_ASSERT(cablesIn(subnet.text(layout)) == cablesIn(subnet.text(SubnetLayout::Ibnetdiscover)));
            }
        }));
    }

    static void iblinkinfoGivesDataRates() {
        const QByteArray text = smallSubnet().text(SubnetLayout::Iblinkinfo);
        for (const auto& [printed, gigabits] : {std::pair{"2.5 Gbps", "8"},
                                                {"5.0 Gbps", "16"},
                                                {"10.0 Gbps", "32"},
                                                {"10.0 Gbps (FDR10)", "40"},
                                                {"14.0625 Gbps", "54.55"},
                                                {"25.78125 Gbps", "100"},
                                                {"53.125 Gbps", "200"},
                                                {"undefined (3)", "0"}}) {
            VERIFY_CONTAINS(cablesIn(replaced(text, "106.25 Gbps", printed)), fmt::format("elm1 {},", gigabits));
        }
        VERIFY_CONTAINS(cablesIn(replaced(text, "4X", "2X")), "elm1 200,");
    }

    static void iblinkinfoIsReadAsPeoplePasteIt() {
        const QByteArray text = smallSubnet().text(SubnetLayout::Iblinkinfo);
        const std::string clean = cablesIn(text);
        QCOMPARE(cablesIn(text.mid(text.indexOf('\n'))), clean);
        QCOMPARE(cablesIn(text.left(text.indexOf("CA:"))), clean);
        QCOMPARE(cablesIn(replaced(text, "Switch:", "Switch")), clean);
        QCOMPARE(cablesIn(replaced(text, "( )", "(Could be 12X )")), clean);
        QCOMPARE(cablesIn(replaced(text, "LinkUp)", "LinkUp) (HOQ:16 VL_Stall:7)")), clean);
        QCOMPARE(
            cablesIn(replaced(text, "CA: elm1", "   3  3[  ] ==(   Down/ Polling)==>      [  ] \"\" ( )\nCA: elm1")),
            clean);
        VERIFY_CONTAINS(cablesIn(text.chopped(9)), "line 7: this port's line is damaged");
    }

    static void adaptersWithOneNameAndNoLidAreToldApartByTheirOwnLines() {
        PrintedSubnet subnet = smallSubnet();
        subnet.chips[1] = subnet.chips[2] = {false, "ConnectX-7 Mellanox Technologies", 65535};
        QCOMPARE(cablesIn(subnet.text(SubnetLayout::Iblinkinfo)),
                 "*leaf-a-0x0000000000000101 400, *leaf-a-0x0000000000000102 400");
    }

    static void fourPlanesAreOneSwitchAndFourLanesOneCable() {
        for (const SubnetLayout layout : allSubnetLayouts) {
            for (const bool hasGuidForEachPlane : {false, true}) {
                QCOMPARE(cablesIn(planarSubnet(hasGuidForEachPlane).text(layout)),
                         "*leaf-*spine 800, *leaf-*spine 800, *leaf-elm1 800");
            }
        }
        PrintedSubnet subnet = planarSubnet(false);
        subnet.lanes.erase(subnet.lanes.begin());
        VERIFY_CONTAINS(cablesIn(subnet.text(SubnetLayout::Ibnetdiscover)), "*leaf-*spine 600, *leaf-*spine 800,");
    }

    static void planesWithOneNameGoByTheirSystemOrAreReported() {
        const auto alike = [](SubnetLayout layout) {
            return replaced(planarSubnet(false).text(layout), "spine", "leaf");
        };
        QCOMPARE(readingOf(alike(SubnetLayout::Ibnetdiscover)).value().fabric->links.size(), 3U);
        VERIFY_CONTAINS(cablesIn(alike(SubnetLayout::Ports)), "8 switch chips carry single lanes of XDR");
    }

    static void theChipsOfADirectorStayApartAndARouterInsideAChipIsLeftOut() {
        PrintedSubnet director = planarSubnet(true);
        director.width = 4;
        const FabricDescription fabric = readingOf(director.text(SubnetLayout::Ibnetdiscover)).value().fabric.value();
        QCOMPARE(std::ranges::count(fabric.devices, DeviceKind::Switch, &Device::kind), 8);
        QCOMPARE(cablesIn(smallSubnet().text(SubnetLayout::Ibnetdiscover) +
                          "Rt\t8 \"R-01\"\t\t# \"MF0;leaf-a:Q3400_RA/U1/RT\"\n[2]\t\"S-0000000000000100\"[149]\n"),
                 "*leaf-a-elm1 400, *leaf-a-elm2 400");
    }
};

REGISTER_TEST(SubnetReadersTest);

} // namespace scalewright

#include "SubnetReadersTest.moc"
