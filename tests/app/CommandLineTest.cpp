#include "models/project/BuiltIn.h"
#include "tests/support/Program.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

#include <nlohmann/json.hpp>

namespace scalewright {

using namespace testing;

class CommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aProjectGoesFromDesignToMemoAndBack() {
        const QTemporaryDir folder;
        const QString project = folder.filePath("p.scalewright");
        const QString log = folder.filePath("run.log");
        testing::writeFile(log, testing::madeUpLog());
        QCOMPARE(runScalewright({"new", project, "--from", samplePath()}).status, 0);
        QCOMPARE(jsonFrom({"import", project, log})["added"].size(), 1U);
        QCOMPARE(jsonFrom({"import", project, log})["already_stored"].size(), 1U);
        VERIFY_CONTAINS(runScalewright({"import", project, log, "--software", "NCCL 2.27"}).output, "the new flags");
        QVERIFY(jsonFrom({"evaluate", project})["evidence"].back()["software"] == "NCCL 2.27");
        QCOMPARE(runScalewright({"export", project, "-o", folder.filePath("d.json")}).status, 0);
        QCOMPARE(runScalewright({"memo", project, "-o", folder.filePath("m.pdf")}).status, 0);

        const nlohmann::json stored = jsonFrom({"evaluate", project});
        QCOMPARE(stored.at("evidence").size(), 2U);
        QVERIFY(stored.at("options").at(0).at("ladder") ==
                jsonFrom({"evaluate", samplePath()}).at("options").at(0).at("ladder"));
        QVERIFY(stored == jsonFrom({"evaluate", folder.filePath("d.json")}));
        VERIFY_CONTAINS(testing::pdfText(folder.filePath("m.pdf")),
                        stored.at("verdict").at("summary").get<std::string>());
    }

    static void setChangesAnInputForOneRun() {
        const auto capex = [](const QStringList& more) {
            return jsonFrom(QStringList{"evaluate", samplePath()} + more).at("options").at(0).at("capex").get<double>();
        };
        const double withInstallation = 1.03;
        VERIFY_NEAR(capex({}) - capex({"--set", "catalog.nodes.dgx-h100.price=$300k"}), 128 * 10000 * withInstallation,
                    1e-9);
    }

    static void inspectShowsWhatWasRead() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("result"), testing::madeUpLog(123));
        const nlohmann::json run = jsonFrom({"inspect", folder.filePath("result")}).at("summary").at("runs").at(0);
        QCOMPARE(run.at("collective").get<std::string>(), "all_reduce");
        QCOMPARE(run.at("nodes").get<int>(), 2);
        QCOMPARE(run.at("peak_busbw_gbs").get<double>(), 123.0);
    }

    static void boundaryFlagsOverrideThePreset() {
        const nlohmann::json answer =
            jsonFrom({"boundary", "--preset", "llm-16k", "--ranks", "100", "--job-hours", "3000"});
        QCOMPARE(answer.at("ladder").size(), 8U); // 1 to 64, and 100
        QCOMPARE(answer.at("expected_interruptions").get<double>(), 3000.0 * 13 / 30000);
        QCOMPARE(answer.at("ladder").back().at("binding").get<std::string>(), "failure");
        VERIFY_CONTAINS(runScalewright({"boundary", "--explain"}).output, "E[max of N standard normals]");
    }

    static void badInputGetsOneLineAndChangesNoFile() {
        const QTemporaryDir folder;
        const QString project = folder.filePath("p.scalewright");
        testing::writeFile(folder.filePath("good.log"), testing::madeUpLog());
        testing::writeFile(folder.filePath("bad.log"), "nothing to see\n");
        runScalewright({"new", project, "--from", samplePath()});
        const QByteArray before = testing::readFile(project);
        VERIFY_CONTAINS(refusalOf({"new", project, "--from", samplePath()}), "already exists");
        VERIFY_CONTAINS(refusalOf({"import", project, folder.filePath("good.log"), folder.filePath("bad.log")}),
                        "bad.log");
        VERIFY_CONTAINS(refusalOf({"import", samplePath(), folder.filePath("good.log")}), "not a project");
        VERIFY_CONTAINS(refusalOf({"memo", project, "-o", project}), "choose another name");
        VERIFY_CONTAINS(refusalOf({"evaluate", project, "--set", "economics.pue=0"}), "at least 1");
        VERIFY_CONTAINS(refusalOf({"boundary", "--bandwidth-gbs", "nan"}), "--bandwidth-gbs");
        VERIFY_CONTAINS(refusalOf({"evaluate"}), "FILE is required");
        VERIFY_CONTAINS(refusalOf({"evalute"}), "neither a subcommand nor a file");
        VERIFY_CONTAINS(refusalOf({}), "no display");
        QCOMPARE(testing::readFile(project), before);
    }
};

REGISTER_TEST(CommandLineTest);

} // namespace scalewright

#include "CommandLineTest.moc"
