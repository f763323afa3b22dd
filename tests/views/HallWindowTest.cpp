#include "models/core/QuantityText.h"
#include "models/design/inputs/Parameters.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/topology/hall/ElevationView.h"
#include "views/topology/hall/FloorPlanView.h"

#include <QHelpEvent>
#include <QLabel>
#include <QScrollBar>
#include <QToolTip>

namespace scalewright {
namespace {

/// Sixteen nodes of 10 kW, three to a rack, in two rows of six 35 kW positions and one row of four 5 kW positions.
Design designInSmallHall() {
    Design design = testing::roundDesign(16);
    design.site.rows = {{.id = "a", .positions = 6, .power = 35 * kilowatt},
                        {.id = "b", .positions = 6, .power = 35 * kilowatt},
                        {.id = "c", .positions = 4, .power = 5 * kilowatt}};
    return design;
}

/// The window with a design's floor plan in view.
struct HallWindow : testing::WindowDriver {
    explicit HallWindow(Design opened = designInSmallHall()) {
        OpenedProject project;
        project.project.design = std::move(opened);
        window().session().document().reset(std::move(project));
        press({"Ctrl+2"});
        press({"2"});
        floor();
    }

    const FloorLayout& floor() {
        figure("ranks");
        return *window().session().assessed()->cost.bill.floor;
    }
    HallView& view() {
        floor();
        return find<HallView>({});
    }
    QPointF middleOf(RackPlace place) { return view().rectOf({place.row, place.position}).center(); }
    void clickRack(RackPlace place) { click(view(), middleOf(place)); }
    void clickRowName(std::size_t row) { click(view(), {20, view().rectOf({row}).center().y()}); }
    void dragRack(RackPlace from, RackPlace to) { drag(view(), middleOf(from), view(), middleOf(to)); }
    void pressAll(std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            press({key});
        }
    }
    std::string finding() {
        floor();
        return find<QLabel>("hallFinding").text().toStdString();
    }
    std::string rowIds() {
        std::string ids;
        for (const HallRow& row : design().site.rows) {
            ids += row.id;
        }
        return ids;
    }
    /// The number of the lowest member of the rack there, or -1 if the position is free.
    Count firstMemberAt(RackPlace place) {
        const Rack* rack = floor().rackAt(place);
        return rack ? rack->slots.front().first : -1;
    }
};

} // namespace

class HallWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theViewsAreReachedByTabsAndByKeys() {
        HallWindow app;
        VERIFY_CONTAINS(app.finding(), "of the hall's 16 rack positions");
        const FloorPlan& plan = app.find<FloorPlanView>("Floor plan").plan();
        QCOMPARE(plan.rows.at(2).name, "Row C");
        QCOMPARE(plan.rows.at(2).detail, "Air, 5 kW");
        QCOMPARE(plan.rows.at(0).racks.at(0).power, 30 * kilowatt);

        app.pressAll({"Right", "Right", "Return"});
        const Elevation second = app.find<ElevationView>("Rack elevations").shownRacks().at(1);
        QCOMPARE(second.name, "A-02");
        QCOMPARE(second.stacks.at(0).names.at(0), "nodes-3");
        QCOMPARE(second.gauges.at(0).text, "30 kW of 35 kW");
        app.press({"Down"});
        QCOMPARE(app.find<ElevationView>({}).shownRacks().at(0).name, "B-01");
        app.press({"1"});
        QVERIFY(app.canvas().hasFocus());
        app.chooseTab("Views of the cluster", "Floor plan");
        QVERIFY(app.view().hasFocus());
        QVERIFY(app.view().scene().selection == HallSpot({1, 1}));
    }

    static void theDrawingsKeysDoNothingOnTheFloorPlan() {
        HallWindow app;
        const Design before = app.design();
        app.pressAll({"A", "X", "L", "Del"});
        QVERIFY(app.design() == before);
    }

    static void aToolTipGivesARacksContentsAsPlainText() {
        Design design = designInSmallHall();
        design.options[0].cluster.groups[0].name = "<b>GPU";
        design.site.rows[0].floorLoad = Kilograms(2000);
        HallWindow app(design);
        const QPoint rack = app.middleOf({0, 0}).toPoint();
        QHelpEvent help(QEvent::ToolTip, rack, app.view().mapToGlobal(rack));
        QApplication::sendEvent(app.view().viewport(), &help);
        const std::string tip = QToolTip::text().toStdString();
        VERIFY_CONTAINS(tip, "A-01<br>&lt;b&gt;GPU 0–2<br>Power: 30 kW of 35 kW");
        VERIFY_CONTAINS(tip, "of " + text(Kilograms(2000)));
    }

    static void anAddedHallHoldsTheCluster_data() {
        QTest::addColumn<QString>("sample");
        QTest::newRow("no rack type") << "";
        QTest::newRow("air-cooled racks") << "train-70b.json";
    }

    static void anAddedHallHoldsTheCluster() {
        const QFETCH(QString, sample);
        Design design = sample.isEmpty() ? testing::roundDesign(100)
                                         : openProject(":/sample_projects/" + sample).value().project.design;
        design.evidence.clear();
        HallWindow app(design);
        app.click("Add a hall");
        QVERIFY(app.floor().isInHall() && !app.floor().racks.empty());
        QCOMPARE(countRacks(app.floor()).withoutPlace, 0);
        const HallUse use = hallUseOf(app.floor(), {});
        QVERIFY(use.positions < 2 * use.positionsUsed);
        app.press(QKeySequence::Undo);
        QVERIFY(!app.design().site.hasHall());
    }

    static void rowsAreAddedEditedDuplicatedAndRemoved() {
        HallWindow app;
        app.click("Add row");
        app.type("Rack positions", "3");
        QCOMPARE(app.design().site.rows.at(3).positions, 3);
        app.clickRowName(0);
        app.click("Duplicate row");
        QCOMPARE(app.rowIds(), "aebcd");
        QCOMPARE(app.design().site.rows.at(1).power, 35 * kilowatt);
        app.click("Remove row");
        app.clickRowName(2);
        app.press(QKeySequence::Delete);
        QCOMPARE(app.rowIds(), "abd");
        for (int edit = 0; edit < 5; ++edit) {
            app.press(QKeySequence::Undo);
        }
        QVERIFY(app.design().site == designInSmallHall().site);
    }

    static void withNothingSelectedTheInspectorHasTheHallsLimits() {
        HallWindow app;
        app.pressAll({"Right", "Esc"});
        app.type(qText(findParameter(app.design(), "limits.power")->parameter->label), "100 kW");
        VERIFY_CONTAINS(app.finding(), "over the limit of 100 kW");
    }

    static void racksWithNoPlaceAreSetApart() {
        HallWindow app;
        app.clickRowName(1);
        app.click("Remove row");
        app.clickRowName(0);
        app.type("Rack positions", "4");
        VERIFY_CONTAINS(app.finding(), "do not fit");
        const FloorPlan& plan = app.find<FloorPlanView>({}).plan();
        QCOMPARE(plan.placedRows, 2U);
        QCOMPARE(plan.rows.at(2).name, "No place");
        app.whenAskedPress("OK");
        app.dragRack({0, 0}, {2, 0});
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "not in the hall");
    }

    static void aDraggedRackMovesUntilItIsUndoneOrReset() {
        HallWindow app;
        app.dragRack({0, 1}, {1, 5});
        QCOMPARE(app.firstMemberAt({1, 5}), 3);
        QCOMPARE(app.firstMemberAt({0, 1}), -1);
        app.click("Reset moves");
        QCOMPARE(app.firstMemberAt({0, 1}), 3);
        app.press(QKeySequence::Undo);
        QCOMPARE(app.firstMemberAt({1, 5}), 3);

        app.clickRowName(1);
        app.click("Remove row");
        QVERIFY(app.cluster().moves.empty());
    }

    static void theKeyboardCarriesARack() {
        HallWindow app;
        app.pressAll({"Right", "Space", "Down", "End", "Esc"});
        QVERIFY(app.cluster().moves.empty());
        app.pressAll({"Space", "Down", "End", "Space"});
        QCOMPARE(app.firstMemberAt({1, 5}), 0);
        QVERIFY(app.view().scene().selection == HallSpot({1, 5}));
    }

    static void aUnitMovesAsOneEdit() {
        HallWindow app;
        app.clickRack({0, 0});
        app.press({"U"});
        QVERIFY(app.view().scene().movable.size() >= 6); // Sixteen nodes share one set of leaves.
        app.dragRack({0, 0}, {0, 3});
        QCOMPARE(app.firstMemberAt({0, 3}), 0);
        QCOMPARE(app.firstMemberAt({0, 4}), 3);
        QVERIFY(!app.floor().rackAt({0, 0})->holdsNodes); // The switches that stood in the way.
        app.press(QKeySequence::Undo);
        QVERIFY(app.cluster().moves.empty());
    }

    static void aRefusedMoveNamesTheLimit() {
        HallWindow app;
        app.whenAskedPress("OK");
        app.dragRack({0, 0}, {2, 3});
        QVERIFY(app.allAnswered());
        QCOMPARE(app.lastMessage(), "The rack was not moved, because rack A-01 needs 30 kW, and C-04 feeds 5 kW.");
        QVERIFY(app.cluster().moves.empty());
    }

    static void aLongRowScrollsToTheSelection() {
        Design design = designInSmallHall();
        design.site.rows[0].positions = 200;
        HallWindow app(design);
        QCOMPARE(app.view().horizontalScrollBar()->maximum(), 0);
        app.pressAll({"Right", "+", "+", "End"});
        QVERIFY(app.view().horizontalScrollBar()->value() > 0);
        QVERIFY(QRectF(app.view().viewport()->rect()).contains(app.middleOf({0, 199})));
        app.press({"F"});
        QCOMPARE(app.view().horizontalScrollBar()->maximum(), 0);
    }

    static void aProblemOfARowLeadsToItsInputs() {
        HallWindow app;
        app.press({"Ctrl+1"});
        Q_EMIT app.window().session().revealRequested("site.rows.c.power");
        app.type("Power per position", "6 kW");
        QCOMPARE(app.design().site.rows.at(2).power, 6 * kilowatt);
    }
};

REGISTER_TEST(HallWindowTest);

} // namespace scalewright

#include "HallWindowTest.moc"
