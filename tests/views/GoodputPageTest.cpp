#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"

#include <QLabel>
#include <QTabBar>

namespace scalewright {
namespace {

void openGoodputTab(testing::WindowDriver& app) {
    app.openSample();
    app.press({"Ctrl+4"});
    auto& tabs = app.find<QTabBar>("qt_tabwidget_tabbar");
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index) == "Goodput") {
            app.click(tabs, tabs.tabRect(index).center());
        }
    }
}

} // namespace

class GoodputPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void slowRepairsStallTheRunUntilSparesAreBought() {
        testing::WindowDriver app;
        openGoodputTab(app);
        const auto waitingPercent = [&](std::size_t column) {
            app.figure("finish");
            const std::string shown = app.find<TableView>("Parts of the run").table().rows.at(5).cells.at(column).text;
            return shown.starts_with('<') ? 0 : std::stod(shown);
        };
        app.type("Spare nodes", "0");
        app.type("Repair time", "7 days");
        QVERIFY(waitingPercent(2) > 50);
        VERIFY_NEAR(waitingPercent(3), waitingPercent(2), 0.02);
        VERIFY_CONTAINS(app.find<QLabel>("goodputNote").text().toStdString(), "the option has none");
        const std::string capital = app.figure("capital");

        app.type("Spare nodes", "16");
        QCOMPARE(waitingPercent(2), 0.0);
        QVERIFY(app.figure("capital") != capital);
        app.press(QKeySequence::Undo);
        QCOMPARE(app.figure("capital"), capital);
    }

    static void aLargeCheckpointShowsInTheWaterfall() {
        testing::WindowDriver app;
        openGoodputTab(app);
        const auto kept = [&] {
            app.figure("finish");
            return std::get<BarChart>(app.find<FigureView>("Goodput waterfall").figure())
                .rows.back()
                .segments.front()
                .to;
        };
        const double before = kept();
        app.type("Checkpoint size", "2 PB");
        QVERIFY(kept() < 0.9 * before);
        VERIFY_CONTAINS(app.find<QLabel>("goodputNote").text().toStdString(), "The storage writes its 2 PB");
    }
};

REGISTER_TEST(GoodputPageTest);

} // namespace scalewright

#include "GoodputPageTest.moc"
