#include "tests/models/evidence/TopologySamples.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"

#include <QLabel>
#include <QPushButton>
#include <QTemporaryDir>

namespace scalewright {
namespace {

/// Made-up output of sacct: for two days, a job of 8 GPUs and 2 hours starts every hour.
QByteArray twoDaysOfJobs() {
    std::string text = "JobID|Submit|Start|End|AllocTRES|State\n";
    for (int job = 0; job < 48; ++job) {
        const int start = 1'800'000'000 + 3600 * job;
        text += fmt::format("{}|{}|{}|{}|cpu=8,gres/gpu=8|COMPLETED\n", job + 1, start, start, start + 7200);
    }
    return QByteArray::fromStdString(text);
}

QString guideStep(testing::WindowDriver& app) {
    return app.find<QLabel>("guideStep").text();
}

} // namespace

class OwnClusterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void anOperatorIsLedFromTheStartPageToAVerdictOnTheirCluster() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("jobs.txt"), twoDaysOfJobs());
        testing::WindowDriver app;
        app.window().start({});
        app.click("I have a cluster");
        QVERIFY(guideStep(app).startsWith("Step 1"));
        app.figure("capital");
        app.find<QWidget>("Problems");
        QVERIFY(app.window().minimumSizeHint().height() <= 740);
        app.whenAskedPress("Create");
        app.click("Generate it…");
        QVERIFY(app.allAnswered());
        QCOMPARE(app.design().options.size(), 1U);
        QCOMPARE(app.design().options[0].name, "Our cluster");
        QCOMPARE(app.design().options[0].terms.tenure, Tenure::Existing);

        app.whenAskedForFile(testing::sourcePath("sample_projects/evidence/h100-10-nodes.txt"));
        app.click("Import results…");
        QTRY_VERIFY(guideStep(app).contains("measured on this cluster"));
        app.click("Yes, on this cluster");
        QCOMPARE(app.design().evidence.at(0).system, app.design().systems.at(0).id);
        app.press(QKeySequence::Undo);
        app.click("Yes, on this cluster");

        app.whenAskedForFile(folder.filePath("jobs.txt"));
        app.click("Import a job history…");
        QTRY_COMPARE(guideStep(app), "The cluster is ready");
        QCOMPARE(app.design().demand.size(), 1U);
        app.click("See the verdict");
        VERIFY_CONTAINS(app.verdict(), "Our cluster");
        QVERIFY(app.window().session().assessed()->isSound());
        QCOMPARE(app.figure("capital"), "$0");
    }

    static void theClusterCanComeFromATopologyFileAndTheResultsBeSkipped() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("topology.conf"), testing::twoLeafConf);
        testing::WindowDriver app;
        app.window().start({});
        app.click("I have a cluster");
        app.whenAskedForFile(folder.filePath("topology.conf"));
        app.whenAsked([&](QDialog&) {
            QTRY_VERIFY(app.find<QPushButton>("Import").isEnabled());
            app.find<QPushButton>("Import").click();
        });
        app.click("Import its topology…");
        QTRY_VERIFY(app.cluster().nodeCount() > 0);
        QCOMPARE(app.design().options[0].terms.tenure, Tenure::Existing);
        app.click("Skip");
        QVERIFY(guideStep(app).startsWith("Step 3"));

        app.whenAskedPress("Discard");
        app.press(QKeySequence::New);
        QVERIFY(!app.window().findChild<QLabel*>("guideStep")->isVisible());
    }
};

REGISTER_TEST(OwnClusterTest);

} // namespace scalewright

#include "OwnClusterTest.moc"
