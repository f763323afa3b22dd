#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/canvas/WiringView.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"

#include <QLabel>
#include <QTabBar>

namespace scalewright {
namespace {

const OptionAssessment& currentResult(testing::WindowDriver& app) {
    app.figure("ranks");
    return *app.window().session().assessed();
}

std::string fabricFigure(testing::WindowDriver& app, std::string_view heading) {
    currentResult(app);
    const Table& table = app.find<TableView>("Fabric figures").table();
    return table.rows.at(0)
        .cells.at(std::ranges::find(table.columns, heading, &Column::heading) - table.columns.begin())
        .text;
}

/// The bundle that is marked as the busiest, or as the bottleneck.
std::string taggedBundle(testing::WindowDriver& app) {
    std::string ids;
    for (const DiagramLink& link : app.canvas().diagram().links) {
        ids += link.tag.empty() ? "" : link.id;
    }
    return ids;
}

void openSampleTopology(testing::WindowDriver& app) {
    app.openSample();
    app.press({"Ctrl+2"});
}

} // namespace

class FabricWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void thinningTheSpineCutsTheCostAndSlowsAnAllToAll() {
        testing::WindowDriver app;
        app.press({"Ctrl+3"});
        app.dragFromPalette("Compute", {200, 100});
        app.dragFromPalette("Collective", {560, 100});
        app.choose("Collective", "alltoall");
        app.dragLink("compute", "collective");
        app.press({"Ctrl+2"});
        app.whenAsked([&](QDialog&) { app.type("Nodes", "128"); });
        app.click("New cluster…");
        const OptionAssessment full = currentResult(app);
        QCOMPARE(fabricFigure(app, "Bisection"), "25.6 TB/s"); // 512 GPUs at 50 GB/s
        QCOMPARE(taggedBundle(app), "to-leaves");

        app.click(app.canvas(), app.canvas().linkMiddle("to-spines"));
        app.type("Links from each", "8");
        app.clickBox("spines");
        app.type("Switch count", "4");
        const OptionAssessment thin = currentResult(app);
        QCOMPARE(fabricFigure(app, "Oversubscription"), "4:1");
        QCOMPARE(taggedBundle(app), "to-spines");
        QVERIFY((full.cost.bill.capital() - thin.cost.bill.capital()).value > 12 * 36000);
        // Three quarters of the data now crosses a quarter of the links. Before, the bottleneck was the NICs, which
        // carried 127/128 of it.
        const auto transfer = [](const OptionAssessment& option) {
            return option.drawing->fabric.loads->step * std::ranges::max(option.drawing->fabric.loads->bundles);
        };
        VERIFY_NEAR(transfer(thin) / transfer(full), 3.0 * 128 / 127, 1e-3);
        QVERIFY(thin.work.ladder()->target.step.total() > full.work.ladder()->target.step.total());
    }

    static void aFailureShowsItsEffectAndCanBeUndone() {
        testing::WindowDriver app;
        openSampleTopology(app);
        app.clickBox("spines");
        app.press({"X"});
        QCOMPARE(fabricFigure(app, "Bisection"), "24 TB/s"); // fifteen spines of sixteen
        app.click(app.canvas(), app.canvas().linkMiddle("to-leaves"));
        app.click("Degrade one");
        QCOMPARE(fabricFigure(app, "Injection"), "200 GB/s");
        VERIFY_CONTAINS(app.find<QLabel>("fabricFinding").text().toStdString(),
                        "With 1 of Spines down, 1 cable degraded, a step takes");
        app.click("Repair all");
        QCOMPARE(fabricFigure(app, "Bisection"), "25.6 TB/s");
        app.press(QKeySequence::Undo);
        QCOMPARE(fabricFigure(app, "Injection"), "200 GB/s");
    }

    static void theKeyboardGoesFromAGroupToOneNodeAndBack() {
        testing::WindowDriver app;
        openSampleTopology(app);
        app.clickBox("nodes");
        for (const char* key : {"Return", "PgDown", "Right", "Right", "Return"}) {
            app.press({key});
        }
        const auto& inside = app.find<WiringView>({});
        QVERIFY(inside.showsNode());
        VERIFY_CONTAINS(app.find<QLabel>("groupTitle").text().toStdString(), "Nodes, no. 33:");
        app.press({"X"});
        QVERIFY(app.cluster().groups[0].failed == std::vector<IndexRange>({{33, 33}}));
        QCOMPARE(app.figure("ranks"), "1,016");
        app.press({"Esc"});
        QCOMPARE(app.find<QLabel>("groupTitle").text(), "Nodes 32 to 63 (unit 1)");
        QVERIFY(inside.picked()->isDown);
        app.press({"Esc"});
        QVERIFY(app.canvas().hasFocus());
    }

    static void aSwitchAtTheFarEndCanBeFailedAndVisited() {
        testing::WindowDriver app;
        openSampleTopology(app);
        QTest::mouseDClick(app.handle(), Qt::LeftButton, {},
                           app.inWindow(app.canvas(), app.canvas().boxRect("nodes").center()));
        app.click("Next");
        auto& inside = app.find<WiringView>({});
        app.click(inside, inside.memberRect("leaves", 11).center());
        app.click("Fail no. 11");
        QVERIFY(findById(app.cluster().groups, "leaves")->failed == std::vector<IndexRange>({{11, 11}}));
        QCOMPARE(std::ranges::count(inside.sheet().wires, WireState::Down, &SheetWire::state), 32);
        currentResult(app);
        app.find<WiringView>({});
        QTest::mouseDClick(app.handle(), Qt::LeftButton, {},
                           app.inWindow(inside, inside.memberRect("leaves", 11).center()));
        QCOMPARE(app.find<QLabel>("groupTitle").text(), "Leaves 8 to 15 (unit 1)");
        app.press(QKeySequence::Undo);
        QVERIFY(!inside.picked()->isDown);
    }

    static void aGroupLinkedToItselfBecomesARing() {
        testing::WindowDriver app;
        app.press({"Ctrl+2"});
        app.dragFromPalette("Nodes", {500, 150});
        app.press({"L"});
        QCOMPARE(fabricFigure(app, "Hops, most (mean)"), "16 (8.26)"); // 32 nodes: 256 / 31
    }

    static void curvesOverlayOptionsOrSizes() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+5"});
        auto* tabs = app.find<QTabWidget>({}).tabBar();
        app.click(*tabs, tabs->tabRect(3).center());
        const auto plot = [&] {
            currentResult(app);
            return std::get<Plot>(app.find<FigureView>("Modelled curves").figure());
        };
        QCOMPARE(plot().series.at(1).look.label, "1,024 H100 (extrapolated)");
        QCOMPARE(plot().stretches.front().label, "tree");
        app.choose("Overlay", "Job");
        app.choose("Collective", "alltoall");
        VERIFY_CONTAINS(plot().title, "alltoall");
        QCOMPARE(plot().series.back().look.label, "8 ranks");
    }
};

REGISTER_TEST(FabricWindowTest);

} // namespace scalewright

#include "FabricWindowTest.moc"
