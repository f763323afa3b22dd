#include "tests/support/Measured.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"

#include <QTabBar>
#include <QTabWidget>
#include <QTemporaryDir>

namespace scalewright {

using namespace testing;

namespace {

/// On 16 GPUs its compute takes 62.5 s, and its all_reduce 46.875 s at the drawn 400 GB/s.
void openBandwidthBound(WindowDriver& app) {
    Design design = reviewedDesign(2);
    design.workloads[0].phases[1].size = Bytes(1e13);
    app.window().session().document().reset({{design}});
    app.press({"Ctrl+5"});
}

std::string statusesIn(WindowDriver& app) {
    app.figure("ranks");
    std::string statuses;
    for (const Row& row : app.find<TableView>("Results").table().rows) {
        statuses += row.cells[4].text + "; ";
    }
    return statuses;
}

void dropAndWait(WindowDriver& app, const QString& path, std::size_t files) {
    app.drop({path});
    QTRY_COMPARE(app.design().evidence.size(), files);
}

} // namespace

class EvidenceWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aGoodAndABadRunAreJudgedAndCorrectTheStep() {
        const QTemporaryDir folder;
        WindowDriver app;
        openBandwidthBound(app);
        QCOMPARE(app.figure("step_time"), "109 s");
        writeFile(folder.filePath("both.log"), ringLog(2, 400) + ringLog(2, 100));
        dropAndWait(app, folder.filePath("both.log"), 1);
        QCOMPARE(statusesIn(app), "healthy; re-tune; ");
        QCOMPARE(app.figure("step_time"), "109 s");

        app.click("Measured on this option");
        QCOMPARE(statusesIn(app), "healthy; re-tune; ");
        QCOMPARE(app.figure("step_time"), "4.17 min");
        app.find<QTabBar>("Pages of evidence").setCurrentIndex(1);
        QCOMPARE(app.find<QLabel>("Where the next money goes").text(), "Re-tune before you buy");
        const Row step = app.find<TableView>("What the measurements changed").table().rows.at(0);
        QCOMPARE(step.cells.at(3).text, "109 s");

        VERIFY_OK(app.window().session().document().setParameter("options.a.what_if.bandwidth", "2"));
        QCOMPARE(app.figure("step_time"), "2.6 min");
        app.press(QKeySequence::Undo);
        app.press(QKeySequence::Undo);
        QCOMPARE(app.figure("step_time"), "109 s");
        QVERIFY(app.design().systems.empty());
    }

    static void aResultIsFoundOverlaidAndLeftOut() {
        const QTemporaryDir folder;
        WindowDriver app;
        openBandwidthBound(app);
        writeFile(folder.filePath("both.log"), ringLog(2, 400) + ringLog(2, 100));
        dropAndWait(app, folder.filePath("both.log"), 1);
        QCOMPARE(statusesIn(app), "healthy; re-tune; ");
        app.type("Search the results", "GAP");
        QCOMPARE(statusesIn(app), "re-tune; ");
        const Plot plot = std::get<Plot>(app.find<FigureView>("Chart of the result").figure());
        QCOMPARE(plot.series.at(plot.series.size() - 2).look.label.substr(0, 14), "The run before");
        VERIFY_CONTAINS(app.find<QLabel>("Findings").text().toStdString(), "GPUDirect RDMA");

        app.choose("Left out", "Yes");
        QCOMPARE(statusesIn(app), "left out; ");
        app.choose("Kind of result", "Sweep");
        VERIFY_CONTAINS(std::get<std::string>(app.find<FigureView>("Chart of the result").figure()),
                        "No result matches");
    }

    static void aResultThatIsNotJudgedSaysWhy() {
        const QTemporaryDir folder;
        WindowDriver app;
        openBandwidthBound(app);
        writeFile(folder.filePath("short.log"), curveLog(2, {0.1, 0.2}, kibibyte));
        dropAndWait(app, folder.filePath("short.log"), 1);
        QCOMPARE(app.figure("step_time"), "109 s");
        VERIFY_CONTAINS(app.find<QLabel>("Findings").text().toStdString(), "Not evaluated: It stops at 2 KiB");
    }

    static void aFolderComesInAsOneEditAndEveryKindHasAChart() {
        const QTemporaryDir folder;
        WindowDriver app;
        openBandwidthBound(app);
        QDir(folder.path()).mkdir("more");
        const QList<QByteArray> files{megatronLog(16, {110, 109, 111}),
                                      madeUpTrace(0, 700, 300),
                                      "host,GB/s\nn1,100\nn2,90\nn3,101\n",
                                      "gpus,mode,seconds\n8,strong,100\n16,strong,60\n",
                                      "latency (ms)\n5\n6\n9\n",
                                      "#Entity TENSO SMCLK\nID\nGPU 0 0.500 1800\nGPU 0 0.250 1700\n",
                                      "# OSU MPI Bandwidth Test v5.6\n# Size Bandwidth (MB/s)\n1 2.00\n2 4.00\n",
                                      "NIC statistics:\n rx_pause_ctrl_phy: 9\n rx_discards_phy: 0\n"};
        for (int index = 0; index < files.size(); ++index) {
            writeFile(folder.filePath(QString("more/%1.txt").arg(index)), files[index]);
        }
        writeFile(folder.filePath("bad.txt"), "nothing to see\n");
        app.whenAskedPress("OK");
        dropAndWait(app, folder.path(), files.size());
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "bad.txt");
        app.figure("ranks");
        for (int row = 0; row < files.size(); ++row) {
            app.find<TableView>("Results").selectRow(row);
            auto& chart = app.find<FigureView>("Chart of the result");
            QVERIFY(!std::holds_alternative<std::string>(chart.figure()));
            chart.repaint();
        }
        app.press(QKeySequence::Undo);
        QVERIFY(app.design().evidence.empty());
    }

    static void aTableAsksItsQuestionWithAPreview() {
        const QTemporaryDir folder;
        WindowDriver app;
        openBandwidthBound(app);
        writeFile(folder.filePath("sweep.csv"), "GPUs;Time\n8;12,5\n16;7,5\n");
        QStringList said;
        app.whenAsked([&](QDialog& dialog) {
            const auto outcome = [&] { return app.find<QLabel>("What is read").text(); };
            said = {outcome(), qText(app.find<TableView>("Rows of the table").table().rows.at(1).cells.at(1).text)};
            app.choose("Unit", "Hours");
            app.choose("Scaling", "Strong");
            said.append(outcome());
            dialog.accept();
        });
        dropAndWait(app, folder.filePath("sweep.csv"), 1);
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(said.at(0).toStdString(), "What unit are they in?");
        QCOMPARE(said.at(1), "7,5");
        VERIFY_CONTAINS(said.at(2).toStdString(), "on 16 GPUs is 7.5 h");
        QCOMPARE(statusesIn(app), "not judged; ");
        app.press(QKeySequence::Undo);
        QCOMPARE(statusesIn(app), "question; ");
    }

    static void aSweepOfRatesAsksForItsWork() {
        const QTemporaryDir folder;
        WindowDriver app;
        openBandwidthBound(app);
        writeFile(folder.filePath("sweep.csv"), "GPUs,Mode,Tokens/s\n8,strong,250000\n16,strong,400000\n");
        QStringList said;
        app.whenAsked([&](QDialog&) {
            said.append(app.find<QLabel>("What is read").text());
            app.type("Items in it", "4M");
        });
        dropAndWait(app, folder.filePath("sweep.csv"), 1);
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(said.at(0).toStdString(), "How many tokens");
        QCOMPARE(app.design().evidence.at(0).table.items, 4e6);
        QCOMPARE(statusesIn(app), "not judged; ");
        VERIFY_CONTAINS(tabSeparatedText(app.find<TableView>("Results").table()), "Efficiency 80%");
    }
};

REGISTER_TEST(EvidenceWindowTest);

} // namespace scalewright

#include "EvidenceWindowTest.moc"
