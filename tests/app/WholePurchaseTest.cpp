// Every vendor, price and job here is made up.

#include "models/project/files/ProjectFiles.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"

#include <QLabel>
#include <QPushButton>
#include <QTemporaryDir>

namespace scalewright {
namespace {

/// A week of sacct's output: a job of 8 GPUs and 2 hours starts every hour.
QByteArray weekOfJobs() {
    std::string text = "JobID|Submit|Start|End|AllocTRES|State\n";
    for (int job = 0; job < 7 * 24; ++job) {
        const int start = 1'800'000'000 + 3600 * job;
        text += fmt::format("{}|{}|{}|{}|cpu=8,gres/gpu=8|COMPLETED\n", job + 1, start, start, start + 7200);
    }
    return QByteArray::fromStdString(text);
}

void drawCluster(testing::WindowDriver& app) {
    app.press({"Ctrl+2"});
    app.dragFromPalette("Nodes", {300, 380});
    app.dragFromPalette("Switches", {300, 120});
    app.dragLink("nodes", "switches");
}

void openPlan(testing::WindowDriver& app) {
    app.press({"Ctrl+3"});
    app.chooseTab("Workload pages", "Demand plan");
}

} // namespace

class WholePurchaseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void fromAnEmptyProjectThroughThreeKindsOfWorkAQuoteAndTwoPhases() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        drawCluster(app);
        const Design drawn = app.design();

        openPlan(app);
        app.pickFromMenu("Add work", "Monte Carlo batches");
        app.choose("It runs", "So many");
        app.type("Runs a year", "6");
        app.pickFromMenu("Add work", "Fine-tuning, LoRA");
        app.choose("It runs", "As a stream");
        app.type("Jobs a day", "0.5");
        app.type("Longest wait", "12 h");
        app.pickFromMenu("Add work", "Service: batched vision");
        app.type("Growth, a year", "50%");
        app.type("Horizon", "4 years");
        app.figure("capital");
        QCOMPARE(app.design().demand.size(), 3U);
        QCOMPARE(app.design().workloads.size(), 3U);
        const Table& plan = app.find<TableView>("Demand plan").table();
        QCOMPARE(plan.rows.at(1).cells.at(1).text, "0.5 jobs a day, each to start within 12 h");
        QVERIFY(std::ranges::all_of(plan.rows, [](const Row& row) { return row.cells.at(4).text == "All"; }));
        QCOMPARE(std::get<Plot>(app.find<FigureView>("Demand plan, over time, chart").figure()).series.size(), 4U);

        testing::writeFile(folder.filePath("quote.csv"),
                           "Description;Qty;Unit price (USD);Discount\nDGX H100 server;32;250000;10%\n");
        app.whenAsked([&](QDialog&) { QTest::mouseClick(&app.find<QPushButton>("quoteAccept"), Qt::LeftButton); });
        app.drop({folder.filePath("quote.csv")});
        QVERIFY(app.allAnswered());
        // 32 nodes at $225,000 and $634,000 of network and racks, with installation and spare parts.
        QCOMPARE(app.figure("capital"), "$8.08M");

        app.press({"Ctrl+T"});
        app.press({"Ctrl+6"});
        app.chooseTab("Money pages", "Purchases");
        app.figure("capital");
        app.click("Add a phase");
        app.type("Ordered after", "18 months");
        app.type("Price, against today's", "80%");
        QCOMPARE(app.figure("capital"), "$7.27M");
        QCOMPARE(app.find<TableView>("Purchases").table().rows.size(), 2U);
        VERIFY_CONTAINS(app.verdict(), "Choose “Option copy”");

        app.press({"Ctrl+6"});
        app.whenAskedForFile(folder.filePath("cost"));
        app.click("Workbook…");
        QVERIFY(testing::readFile(folder.filePath("cost.xlsx")).startsWith("PK"));
        app.whenAskedForFile(folder.filePath("plan"));
        app.press(QKeySequence::Save);
        QVERIFY(openProject(folder.filePath("plan.scalewright"))->project.design == app.design());
        for (int edit = 0; edit < 20 && app.design() != drawn; ++edit) {
            app.press(QKeySequence::Undo);
        }
        QVERIFY(app.design() == drawn);
    }

    static void aJobHistoryIsImportedOpenedAndRemoved() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("jobs.txt"), weekOfJobs());
        testing::WindowDriver app;
        drawCluster(app);
        openPlan(app);
        app.pickFromMenu("Add work", "Service: batched vision");
        app.whenAskedForFile(folder.filePath("jobs.txt"));
        app.pickFromMenu("Add work", "Import a job history…");
        QTRY_COMPARE(app.design().demand.size(), 2U);
        VERIFY_NEAR(app.design().demand[1].jobsPerDay, 24.0, 0.01);
        app.click("Open its workload");
        QCOMPARE(app.design().mainWork, app.design().demand[1].id);
        QCOMPARE(app.window().session().workload().id, app.design().demand[1].workload);
        openPlan(app);
        app.click("Remove");
        QCOMPARE(app.design().workloads.size(), 1U);
        VERIFY_CONTAINS(app.verdict(), "meets the latency targets");
    }
};

REGISTER_TEST(WholePurchaseTest);

} // namespace scalewright

#include "WholePurchaseTest.moc"
