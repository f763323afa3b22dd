#include "models/design/json/DesignJson.h"
#include "models/project/files/ProjectFiles.h"
#include "tests/support/Program.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"

#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>

namespace scalewright {
namespace {

/// A made-up log of 4,001 requests at 20 a second, and one that failed.
QString writeChatLog(const QTemporaryDir& folder) {
    std::string log = "timestamp_ms,prompt_tokens,completion_tokens\n25,700,0\n";
    for (int index = 0; index <= 4000; ++index) {
        log += fmt::format("{},{},40\n", index * 50, index % 2 == 0 ? 300 : 900);
    }
    testing::writeFile(folder.filePath("chat.csv"), QByteArray::fromStdString(log));
    return folder.filePath("chat.csv");
}

QString writeServingDesign(const QTemporaryDir& folder, const Design& design) {
    testing::writeFile(folder.filePath("design.json"), QByteArray::fromStdString(writeDesign(design)));
    return folder.filePath("design.json");
}

} // namespace

class RequestLogImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theCommandWritesADesignWhoseFleetServesTheLog() {
        const QTemporaryDir folder;
        const QString changed = folder.filePath("changed.json");
        const QStringList command{"import-requests", writeServingDesign(folder, testing::chatDesign()),
                                  writeChatLog(folder), "-o", changed};
        const testing::Finished finished = testing::runScalewright(command);
        QCOMPARE(finished.status, 0);
        VERIFY_CONTAINS(finished.output, "from chat.csv, whose times are milliseconds from its start");
        VERIFY_CONTAINS(finished.output, "Prompts have a mean of 600 tokens and a coefficient of variation of 0.5");
        VERIFY_CONTAINS(finished.errors, "left out 1 failed request");
        QCOMPARE(testing::jsonFrom(command).at("recorded_requests").get<int>(), 4001);

        const auto peak = testing::jsonFrom({"evaluate", changed}).at("options").at(0).at("serving").at("at_peak");
        VERIFY_NEAR(peak.at("requests_per_s").get<double>(), 20.0, 0.02);
        VERIFY_NEAR(peak.at("output_tokens_per_s").get<double>(), 20.0 * 40, 0.02);
    }

    static void theCommandNeedsToKnowTheService() {
        const QTemporaryDir folder;
        const QString log = writeChatLog(folder);
        const QString changed = folder.filePath("changed.json");
        Design design = testing::chatDesign();
        design.workloads.push_back(design.workloads[0]);
        design.workloads[1].id = "second";
        const QStringList command{"import-requests", writeServingDesign(folder, design), log, "-o", changed};
        VERIFY_CONTAINS(testing::refusalOf(command), "--workload must name one of");
        VERIFY_CONTAINS(testing::refusalOf(command + QStringList{"--workload", "third"}), ", second");
        QCOMPARE(testing::runScalewright(command + QStringList{"--workload", "second"}).status, 0);
        const Design after = openProject(changed).value().project.design;
        QVERIFY(after.workloads[0].service.load.recorded.empty());
        QCOMPARE(after.workloads[1].service.load.requestsPerSecond, 20.0);
        VERIFY_CONTAINS(
            testing::refusalOf({"import-requests", testing::sourcePath("sample_projects/train-70b.json"), log}),
            "no workload that serves a language model");
    }

    static void theCommandRefusesAHugeFileAndKeepsItsInput() {
        const QTemporaryDir folder;
        const QString design = writeServingDesign(folder, testing::chatDesign());
        const QString log = writeChatLog(folder);
        const QByteArray bytes = testing::readFile(log);
        QCOMPARE(testing::runScalewright({"import-requests", design, log, "-o", log}).status, 2);
        QCOMPARE(testing::readFile(log), bytes);
        QVERIFY(QFile::resize(log, qint64{3} << 30));
        VERIFY_CONTAINS(testing::refusalOf({"import-requests", design, log}), "chat.csv: it has more than 2 GiB");
    }

    static void theWindowImportsALogAsOneEdit() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.press({"Ctrl+3"});
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, app.find<QPushButton>("Import request log…"));
        app.window().open(writeServingDesign(folder, testing::chatDesign()));
        QTRY_VERIFY(app.window().session().workload().isService());
        app.press({"Ctrl+3"});
        const Design before = app.design();

        testing::writeFile(folder.filePath("bad.csv"), "time,prompt_tokens,output_tokens\n0,5,5\n9,5,5\n");
        app.whenAskedForFile(folder.filePath("bad.csv"));
        app.whenAskedPress("OK");
        app.click("Import request log…");
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "could be seconds or milliseconds");
        QVERIFY(app.design() == before);

        app.whenAskedForFile(writeChatLog(folder));
        app.whenAskedPress("OK");
        app.click("Import request log…");
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "The log has 20 requests a second");
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "Left out 1 failed request");
        QCOMPARE(app.window().session().workload().service.load.recorded.size(), 4001U);
        const auto& field = app.find<QLineEdit>("Request log");
        QVERIFY(field.isReadOnly());
        QCOMPARE(field.text(), "4,001 entries, too many to edit here");
        app.press(QKeySequence::Undo);
        QVERIFY(app.design() == before);
    }
};

REGISTER_TEST(RequestLogImportTest);

} // namespace scalewright

#include "RequestLogImportTest.moc"
