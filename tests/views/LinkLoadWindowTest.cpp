#include "tests/support/Program.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"

#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>

using namespace scalewright;

namespace {

std::string simulationStatus(testing::WindowDriver& driver) {
    return driver.find<QLabel>("simulationStatus").text().toStdString();
}

void openSimulation(testing::WindowDriver& driver, const QString& tab) {
    driver.openSample("train-70b.json");
    driver.press(Qt::CTRL | Qt::Key_2);
    driver.chooseTab("Views of the cluster", tab);
}

} // namespace

class LinkLoadWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aStepIsPlayedWhenItsPageOpensAndGoesStaleWithAnEdit() {
        testing::WindowDriver driver;
        openSimulation(driver, "Link load");
        QTRY_VERIFY_WITH_TIMEOUT(testing::contains(simulationStatus(driver), "In the flow simulation"), 60'000);
        QVERIFY(!driver.find<TableView>("Hottest links").table().rows.empty());

        const auto labels = [&] { return driver.find<Canvas>("Load at a moment").diagram().links.front().label; };
        const std::string atBusiest = labels();
        VERIFY_CONTAINS(atBusiest, "busy");
        QTest::keyClick(&driver.find<QSlider>("Moment of the step"), Qt::Key_Home);
        QVERIFY(labels() != atBusiest);
        const auto& chart = std::get<LoadChart>(driver.find<FigureView>("Load over the step").figure());
        QCOMPARE(chart.bands.size(), 2);

        driver.choose("Nodes are", "Scattered");
        QTRY_COMPARE(simulationStatus(driver), "The design has changed since this simulation.");
    }

    static void neighboursRunInTheBackgroundAndCanBeStopped() {
        testing::WindowDriver driver;
        openSimulation(driver, "Neighbours");
        driver.click("Stop");
        QCOMPARE(driver.find<TableView>("Neighbours").table().rows.front().cells[1].text, "Adaptive");
        VERIFY_CONTAINS(simulationStatus(driver), "Run the demand's jobs together");
        driver.click("Simulate");
        QTRY_COMPARE_WITH_TIMEOUT(simulationStatus(driver), "Routing is adaptive.", 60'000);
        QCOMPARE(driver.find<TableView>("Neighbours").table().columns.back().heading, "Fragmented");
        QTRY_COMPARE(driver.find<QScrollArea>("Neighbours").verticalScrollBar()->maximum(), 0);
        driver.chooseTab("Findings about neighbours", "Oversubscription");
        const auto& chart = driver.find<FigureView>("Oversubscription, chart");
        QTRY_VERIFY(chart.geometry().bottom() < driver.find<TableView>("Oversubscription").y());
        QTRY_COMPARE(driver.find<QScrollArea>("Oversubscription").verticalScrollBar()->maximum(), 0);
    }

    static void theSubcommandGivesBothStepsOrSaysWhyNot() {
        const QString samples = testing::sourcePath("sample_projects/");
        const nlohmann::json played = testing::jsonFrom({"simulate", samples + "train-70b.json", "--neighbours"});
        VERIFY_NEAR(played.at("step_seconds").get<double>(), played.at("model_step_seconds").get<double>(), 0.01);
        QCOMPARE(played.at("neighbours").at("tapers").at(0).at("saving").get<double>(), 0.0);
        VERIFY_CONTAINS(testing::refusalOf({"simulate", samples + "train-131k.json"}), "at most 16,384");
        VERIFY_CONTAINS(testing::refusalOf({"simulate", samples + "serve-70b.json"}), "A service has none");
    }
};

REGISTER_TEST(LinkLoadWindowTest);
#include "LinkLoadWindowTest.moc"
