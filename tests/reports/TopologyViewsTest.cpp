#include "models/core/Ids.h"
#include "models/project/files/WholeFile.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/content/topology/TopologyDiagram.h"
#include "reports/content/topology/WiringContent.h"
#include "reports/drawing/PowerScale.h"
#include "reports/memo/Memo.h"
#include "tests/support/Designs.h"
#include "tests/support/Evaluated.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

#include <set>

namespace scalewright {
namespace {

WiringSheet sheetOfRoundCluster(const Cluster& cluster, std::string_view group, Count member) {
    return wiringSheet(cluster, testing::roundCatalog(), *findById(cluster.groups, group), member);
}

Count membersInRow(const WiringSheet& sheet, SheetRow row) {
    return std::ranges::count(sheet.members, row, &SheetMember::row);
}

std::string textOfMemoFor(const Design& design) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("memo.pdf");
    const auto written =
        writeWholeFile(path, [&](QIODevice& target) { return writeMemo(testing::withRisk({design}), target); });
    return written ? testing::pdfText(path) : written.error().message;
}

} // namespace

class TopologyViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aUnitHasOneLeafAndOneColourForEachRail() {
        const WiringSheet sheet = sheetOfRoundCluster(testing::roundCluster(128), "nodes", 70);
        QCOMPARE(sheet.title, "Nodes 64 to 95 (unit 2)");
        QCOMPARE(sheet.pages, 4);
        QCOMPARE(sheet.wires.size(), 32U * 8);
        std::set<Ink> inks;
        for (const SheetWire& wire : sheet.wires) {
            const SheetMember& leaf = sheet.members[wire.to];
            QVERIFY(leaf.row == SheetRow::Above && leaf.ink == wire.ink);
            QCOMPARE(leaf.number, 16 + leaf.rail.value());
            inks.insert(wire.ink);
        }
        QCOMPARE(inks.size(), 8U);
    }

    static void leavesHaveNodesBelowAndSpinesAbove() {
        const WiringSheet sheet = sheetOfRoundCluster(testing::roundCluster(128), "leaves", 0);
        QCOMPARE(membersInRow(sheet, SheetRow::Above), 16);
        QCOMPARE(membersInRow(sheet, SheetRow::Own), 8);
        QCOMPARE(membersInRow(sheet, SheetRow::Below), 32);
        QCOMPARE(sheetMemberText(sheet, 16), "Leaves, no. 0, rail 0: 64 cables");
    }

    static void faultsShowOnTheirOwnCables() {
        Cluster cluster = testing::roundCluster(128);
        findById(cluster.groups, "nodes")->failed = {{5, 5}};
        findById(cluster.bundles, "to-leaves")->degraded = {{10, 10}};
        const WiringSheet sheet = sheetOfRoundCluster(cluster, "nodes", 0);
        for (const SheetWire& wire : sheet.wires) {
            const Count node = sheet.members[wire.from].number;
            QCOMPARE(wire.state == WireState::Down, node == 5);
            QCOMPARE(wire.state == WireState::Degraded, node == 1 && sheet.members[wire.to].rail == 2);
        }
        QCOMPARE(sheetMemberText(sheet, 8 + 1), "Nodes, no. 1: 8 cables, 1 degraded");
        QCOMPARE(sheetMemberText(sheet, 8 + 5), "Nodes, no. 5, down: 8 cables");
    }

    static void everyGroupOfAHugeClusterHasSmallWholePages() {
        const Cluster cluster = testing::roundCluster(8192);
        for (const Group& group : cluster.groups) {
            const WiringSheet last = sheetOfRoundCluster(cluster, group.id, maxGpus);
            QCOMPARE(last.page, last.pages - 1);
            QVERIFY(!last.wires.empty() && last.wires.size() <= 1024);
            QCOMPARE(last.note, "");
        }
    }

    static void onlyABundleThatLimitsTheStepIsTheBottleneck() {
        for (const auto& [gigabytes, tag, words] : {std::tuple{100.0, "Busiest", "the busiest set of links is"},
                                                    {10000.0, "Bottleneck", "the bottleneck is"}}) {
            Design design = testing::roundDesign(4);
            design.workloads[0].phases.back().size = Bytes(gigabytes * 1e9);
            const OptionAssessment assessed = testing::assessed(design).options[0];
            const Diagram diagram = topologyDiagram(design.options[0], design.catalog, {}, &assessed);
            QCOMPARE(diagram.links.at(loadsOf(assessed)->bottleneck.value()).tag, tag);
            VERIFY_CONTAINS(fabricFinding(design.options[0], assessed), words);
        }
    }

    static void aBusyBundleThatComputeHidesIsNotTheBottleneck() {
        Design design = testing::roundDesign(4);
        design.workloads[0].phases.back().size = Bytes(3e12);
        design.workloads[0].edges.clear();
        const OptionAssessment assessed = testing::assessed(design).options[0];
        QVERIFY(std::ranges::max(loadsOf(assessed)->bundles) > 0.25);
        QVERIFY(!busiestBundleLimitsStep(design.options[0].cluster, assessed));
    }

    static void thePowerScaleReadsInGrey() {
        const PowerScale scale = powerScaleFor(37 * kilowatt);
        QCOMPARE(scale.top, 40 * kilowatt);
        for (int step = 0; step < 10; ++step) {
            const auto greyAt = [&](int tenths, Theme theme) {
                return qGray(scale.colourAt(scale.top * (tenths / 10.0), theme).rgb());
            };
            QVERIFY(greyAt(step + 1, Theme::Light) < greyAt(step, Theme::Light));
            QVERIFY(greyAt(step + 1, Theme::Dark) > greyAt(step, Theme::Dark));
        }
    }

    static void theMemoShowsTheHallOfOwnedHardware() {
        Design design = testing::roundDesign(16);
        design.site.rows = {{.id = "a", .name = "<i>North", .positions = 12, .power = 35 * kilowatt}};
        const std::string text = textOfMemoFor(design);
        for (const char* part : {"of the hall's 12 rack positions", "<i>North", "Air, 35 kW", "30 kW of 35 kW"}) {
            VERIFY_CONTAINS(text, part);
        }
        Design rented = design;
        rented.options[0].terms.tenure = Tenure::OnDemand;
        design.memo.parts = {{.id = "hall", .isLeftOut = true}};
        for (const Design& without : {rented, design}) {
            const std::string shorter = textOfMemoFor(without);
            VERIFY_CONTAINS(shorter, "The cluster of");
            QVERIFY(!testing::contains(shorter, "Rack elevations"));
        }
    }
};

REGISTER_TEST(TopologyViewsTest);

} // namespace scalewright

#include "TopologyViewsTest.moc"
