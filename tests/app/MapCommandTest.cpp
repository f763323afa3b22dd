#include "tests/support/Designs.h"
#include "tests/support/Program.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

namespace scalewright {
namespace {

QString mappedSample() {
    return testing::sourcePath("sample_projects/train-70b.json");
}

} // namespace

class MapCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theTitleNamesOnlyLinkSpeedsThatAreSold() {
        const std::string printed =
            testing::runScalewright({"map", ":/sample_projects/train-70b.json", "--tidy", "--steps", "16"}).output;
        VERIFY_CONTAINS(printed, "At some NIC speed between 200 Gb/s and 400 Gb/s, it is NIC bandwidth.");
    }

    static void aCellIsWhatEvaluateGivesWithTheSameSettings() {
        const nlohmann::json map = testing::jsonFrom(
            {"map", mappedSample(), "--option", "b200", "--x", "options.b200.ranks=8:2048", "--y",
             "options.b200.cluster.nic_speed=100 Gb/s:400 Gb/s", "--steps", "3", "--colour", "winner"});
        QCOMPARE(map["cells"].size(), 9U);
        const nlohmann::json& middle = map["cells"][4];
        QVERIFY(middle["x"] == 128 && middle["y"] == 200e9);
        const nlohmann::json there = testing::jsonFrom({"evaluate", mappedSample(), "--set", "options.b200.ranks=128",
                                                        "--set", "options.b200.cluster.nic_speed=200 Gb/s"});
        QVERIFY(middle["step_seconds"] == there["options"][1]["step_seconds"]);
        QVERIFY(middle["efficiency"] == there["options"][1]["efficiency"]);
        QVERIFY(middle["winner"] == there["verdict"]["choice"]);
        QVERIFY(map["cells"][0]["step_seconds"].is_null());
        VERIFY_CONTAINS(map["cells"][0]["cannot_run"].get<std::string>(), "of weights, gradients and optimizer");
    }

    static void aJobThatASweepTimesHasAMap() {
        const QString sample = testing::sourcePath("sample_projects/nightly-var.json");
        const nlohmann::json map =
            testing::jsonFrom({"map", sample, "--x", "options.own-32.ranks=32:64", "--steps", "2"});
        QVERIFY(map["cells"][0]["step_seconds"] ==
                testing::jsonFrom({"evaluate", sample})["options"][0]["step_seconds"]);
    }

    static void badArgumentsAreRefusedInOneLine() {
        VERIFY_CONTAINS(testing::refusalOf({"map", mappedSample(), "--x", "options.h100.ranks=256"}), "PATH=LOW:HIGH");
        VERIFY_CONTAINS(testing::refusalOf({"map", mappedSample(), "--x", "options.h100.ranks=0:8"}),
                        "from above zero");
        VERIFY_CONTAINS(testing::refusalOf({"map", mappedSample(), "--option", "none"}), "h100");
        VERIFY_CONTAINS(testing::refusalOf({"map", mappedSample(), "--steps", "100000"}), "128");
    }

    static void theMemoAndTheSlidesHaveTheMapOnlyIfAsked() {
        const QTemporaryDir folder;
        const QString pdf = folder.filePath("out.pdf");
        const std::string finding = testing::runScalewright({"map", mappedSample(), "--option", "b200"}).output;
        for (const char* command : {"memo", "slides"}) {
            QCOMPARE(testing::runScalewright({command, mappedSample(), "-o", pdf}).status, 0);
            QVERIFY(!testing::contains(testing::pdfText(pdf), "Each cell is"));
            QCOMPARE(
                testing::runScalewright({command, mappedSample(), "-o", pdf, "--set", "explorer.map.memo_option=b200"})
                    .status,
                0);
            VERIFY_CONTAINS(testing::pdfText(pdf), "Each cell is the option “512 B200”");
            VERIFY_CONTAINS(testing::pdfText(pdf), finding.substr(0, finding.find(".\n")));
        }
    }
};

REGISTER_TEST(MapCommandTest);

} // namespace scalewright

#include "MapCommandTest.moc"
