#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "reports/content/scale/MapContent.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/ElidedLabel.h"
#include "views/common/TableView.h"
#include "views/scale/MapPage.h"
#include "views/scale/MapView.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

namespace scalewright {
namespace {

void openScale(testing::WindowDriver& app, const QString& sample = {}) {
    app.openSample(sample);
    app.press({"Ctrl+4"});
}

bool isSharp(const MapPage& page) {
    return page.map() != nullptr && page.map()->stride == 1;
}

void answerWithInput(testing::WindowDriver& app, const QString& words) {
    app.whenAsked([words](QDialog& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), words);
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
    });
}

const Series* ghostOf(const FigureView& chart) {
    const std::vector<Series>& series = std::get<Plot>(chart.figure()).series;
    const auto found = std::ranges::find(series, "Before", [](const Series& each) { return each.look.label; });
    return found == series.end() ? nullptr : &*found;
}

} // namespace

class ExplorerWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void draggingTheMapsPointAcrossABoundaryChangesTheBottleneck() {
        testing::WindowDriver app;
        openScale(app);
        app.chooseTab("Scale pages", "Map");
        auto& page = app.find<MapPage>({});
        auto& view = app.find<MapView>("Boundary map");
        auto& reading = app.find<QLabel>("mapReading");
        QTRY_VERIFY(isSharp(page));
        view.repaint();
        VERIFY_CONTAINS(reading.text().toStdString(),
                        "1,024 GPUs, NIC speed 400 Gb/s: In-node bandwidth is the bottleneck");

        const HeatIndex own = ownCellOf(*page.map()).value();
        app.drag(view, view.placeOfCell(own), view, view.placeOfCell({own.column, 0}));
        const std::string moved = reading.text().toStdString();
        VERIFY_CONTAINS(moved, "1,024 GPUs, NIC speed 50 Gb/s: NIC bandwidth is the bottleneck");
        QVERIFY(!app.window().isWindowModified());
        QTest::keyClick(&view, Qt::Key_Up);
        QVERIFY(view.point() == HeatIndex({own.column, 1}));
        QTest::keyClick(&view, Qt::Key_Down);

        const std::size_t options = app.design().options.size();
        app.click("Keep as an option");
        QCOMPARE(app.window().session().option().name, "1,024 H100, NIC speed 50 Gb/s");
        VERIFY_CONTAINS(moved, fmt::format("takes {}, at {}", app.figure("step_time"), app.figure("efficiency")));
        app.press(QKeySequence::Undo);
        QCOMPARE(app.design().options.size(), options);
    }

    static void theMapsAxesAndColourAreChosenStoredAndUndone() {
        testing::WindowDriver app;
        openScale(app);
        app.chooseTab("Scale pages", "Map");
        auto& page = app.find<MapPage>({});
        answerWithInput(app, "nodes a domain");
        app.click("Up");
        app.type("Up, to", "4");
        app.choose("Colour", "Step");
        app.click("In the memo");
        QTRY_VERIFY(isSharp(page));
        QCOMPARE(page.map()->request.y.values, (std::vector<double>{1, 2, 3, 4}));
        QCOMPARE(page.map()->request.colour, "step_time");
        QCOMPARE(app.design().explorer.map.memoOption, "h100");
        QVERIFY(readDesign(writeDesign(app.design()), builtInLibrary())->explorer == app.design().explorer);

        app.type("Up, to", "lots");
        QTRY_VERIFY(
            app.find<MapView>({}).accessibleDescription().startsWith("The map cannot be drawn: Nodes per domain"));
        app.find<MapView>({}).setFocus();
        app.trigger("Undo Change Map");
        QTRY_VERIFY(isSharp(page));
    }

    static void anAddedSliderTakesTypedValuesAndLeavesAGhost() {
        testing::WindowDriver app;
        openScale(app);
        auto& chart = app.find<FigureView>("Scaling curve");
        auto& note = app.find<ElidedLabel>("Compared with");
        const std::string step = app.figure("step_time");
        answerWithInput(app, "nic speed");
        app.click("+ Slider");
        QCOMPARE(app.figure("step_time"), step);
        QVERIFY(ghostOf(chart) == nullptr && note.text().empty());
        const double efficiency = app.window().session().assessed()->work.ladder()->rungs.back().efficiency;

        app.type("NIC speed, typed", "100 Gb/s");
        QVERIFY(app.figure("step_time") != step);
        QCOMPARE(ghostOf(chart)->points.back().y(), efficiency);
        VERIFY_CONTAINS(note.text(), "before your move");

        app.chooseTab("Options", "512 B200");
        QVERIFY(ghostOf(chart) == nullptr);
        QCOMPARE(note.text(), "Changes against 1,024 H100");
        QCOMPARE(app.find<QLineEdit>("NIC speed, typed").text(), "400 Gb/s");
        app.click("Remove the slider for NIC speed");
        QVERIFY(app.design().explorer.sliders.empty());
    }

    static void aWhatIfTakesAFactorOrTheFigureItself() {
        testing::WindowDriver app;
        openScale(app);
        for (const auto& [typed, factor] : {std::pair{"100 Gb/s", 0.25}, {"2x", 2.0}, {"0.5", 0.5}}) {
            app.figure("ranks");
            app.type("Bandwidth, typed", typed);
            QCOMPARE(app.design().options[0].whatIf.bandwidth, factor);
        }
        app.whenAskedPress("OK");
        app.type("Bandwidth, typed", "400");
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "Bandwidth");
        QCOMPARE(app.design().options[0].whatIf.bandwidth, 0.5);
    }

    static void oneClickAppliesARemedy() {
        testing::WindowDriver app;
        openScale(app);
        auto& table = app.find<TableView>("Remedies");
        const Session& session = app.window().session();
        const auto runTime = [&] { return session.assessed()->work.ladder()->target.run.wallTime.value; };
        QTRY_COMPARE(table.table().rows.at(0).cells.back().text, "Apply");
        const double promised = runTime() - table.table().rows[0].cells[1].number->value;
        const std::string knee = table.table().rows[0].cells[2].text;

        app.click(*table.viewport(), table.visualRect(table.model()->index(0, 4)).center());
        QCOMPARE(app.figure("knee_ranks"), knee);
        VERIFY_NEAR(runTime(), promised, 1e-9);
        app.press(QKeySequence::Undo);
        QVERIFY(!app.window().isWindowModified());
    }

    static void theChartsAxesAndTheBatchAreChosenAboveIt() {
        testing::WindowDriver app;
        openScale(app);
        auto& chart = app.find<FigureView>("Scaling curve");
        app.choose("Show", "Time");
        app.choose("Against", "By P");
        app.figure("ranks");
        QCOMPARE(std::get<Plot>(chart.figure()).y.title, "Time to quality");
        VERIFY_CONTAINS(std::get<Plot>(chart.figure()).x.title,
                        "Power (past 1,024 GPUs the batch grows from 1,024 to 2,048)");
        app.choose("Batch", "Fixed");
        app.figure("ranks");
        QCOMPARE(std::get<Plot>(chart.figure()).y.title, "Time to finish");
        VERIFY_CONTAINS(std::get<Plot>(chart.figure()).x.title, "fixed at 1,024");
        auto& batch = app.find<QComboBox>("Batch");
        QTest::keyClick(&batch, Qt::Key_Down);
        QCOMPARE(transformerOf(app.design().workloads[0])->largestBatch, 2048);
    }

    static void aServiceHasASliderAndAMap() {
        testing::WindowDriver app;
        openScale(app, "serve-70b.json");
        const double load = app.design().workloads[0].service.load.requestsPerSecond;
        QTest::keyClick(&app.find<QSlider>({}), Qt::Key_PageDown);
        QCOMPARE(app.design().workloads[0].service.load.requestsPerSecond, load / 2);
        app.chooseTab("Fleet", "Map");
        auto& page = app.find<MapPage>({});
        QTRY_VERIFY_WITH_TIMEOUT(page.map() != nullptr, 120'000);
        QCOMPARE(page.map()->request.colour, "present_value");
        QVERIFY(std::ranges::any_of(page.map()->cells, [](const MapCell& cell) { return cell.figure > 0.0; }));
    }
};

REGISTER_TEST(ExplorerWindowTest);

} // namespace scalewright

#include "ExplorerWindowTest.moc"
