#include "models/evidence/SecretFilter.h"
#include "models/evidence/nccl/Settings.h"
#include "models/project/files/ProjectFiles.h"
#include "tests/models/evidence/EvidenceSamples.h"
#include "tests/support/Measured.h"

#include <QTemporaryDir>

namespace scalewright {

using namespace testing;

class NcclSettingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aLogShowsItsSettings_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("ofEachRun");
        const QByteArray log = wholeLog();
        const auto above = [&](const char* text, const char* ofEachRun) {
            QTest::newRow(text) << text + ('\n' + log) + log << ofEachRun;
        };
        above("$ mpirun -x NCCL_ALGO=Ring all_reduce_perf", "NCCL_ALGO=Ring||");
        above(R"(# mpirun -x NCCL_ALGO="RING" \)", "NCCL_ALGO=RING||");
        above("srun --export=ALL,NCCL_ALGO=Ring,Tree,NCCL_NVLS_ENABLE=0,A=1 x",
              "NCCL_ALGO=Ring,Tree NCCL_NVLS_ENABLE=0||");
        above("### With `NCCL_PROTO=LL`:", "NCCL_PROTO=LL||");
        above("+ export NCCL_ALGO='ring;allreduce:tree'",
              "NCCL_ALGO=ring;allreduce:tree|NCCL_ALGO=ring;allreduce:tree|");
        above("export NCCL_ALGO=Tree\nmpirun -x NCCL_ALGO=Ring x", "NCCL_ALGO=Ring|NCCL_ALGO=Tree|");
        above("export NCCL_ALGO=Tree\nmpirun -x NCCL_ALGO x", "NCCL_ALGO=Tree|NCCL_ALGO=Tree|");
        above("export NCCL_ALGO=Tree\nunset NCCL_ALGO", "||");
        above("# export NCCL_ALGO=Tree", "||");
        above("Now without NCCL_ALGO=Ring", "||");
        above("mpirun -x NCCL_ALGO=$algo -x MY_NCCL_PROTO=LL x", "||");
        above("a:1:1 [0] NCCL WARN Turn it off (NCCL_NVLS_ENABLE=0) to go on", "||");
        const QByteArray reported = "a:1:1 [0] NCCL INFO NCCL_NVLS_ENABLE set by environment to 0.\n";
        QTest::newRow("reported") << log + replaced(log, currentHeader, reported + currentHeader)
                                  << "|NCCL_NVLS_ENABLE=0|";
        QTest::newRow("reported late") << replaced(log, passedFooter, reported + passedFooter) + log
                                       << "NCCL_NVLS_ENABLE=0||";
        QTest::newRow("JSON") << replaced(wholeJson(), "KEY=hunter3", "NCCL_ALGO=Ring") + wholeJson()
                              << "NCCL_ALGO=Ring||";
    }

    static void aLogShowsItsSettings() {
        QFETCH(QByteArray, input);
        const auto reading = readingOf(input);
        VERIFY_OK(reading);
        std::string settings;
        for (const CollectiveRun& run : reading->collectiveRuns) {
            settings += run.settings + "|";
        }
        QTEST(QString::fromStdString(settings), "ofEachRun");
    }

    static void settingsMeanWhatTheyDoToNccl() {
        const auto left = [](std::string_view settings, Collective collective = Collective::AllReduce) {
            const AllowedAlgorithms allowed = nccl::allowedBy(settings, collective);
            return fmt::format("{}{}{}{}", allowed.ring ? "ring " : "", allowed.tree ? "tree " : "",
                               allowed.inSwitch ? "nvls " : "", allowed.inNetwork ? "collnet " : "");
        };
        QCOMPARE(left(""), "ring tree nvls collnet ");
        QCOMPARE(left("NCCL_ALGO=RING"), "ring ");
        QCOMPARE(left("NCCL_ALGO=^NVLS,NVLSTree"), "ring tree collnet ");
        QCOMPARE(left("NCCL_ALGO=ring;allreduce:tree"), "tree ");
        QCOMPARE(left("NCCL_ALGO=ring;allreduce:tree", Collective::AllGather), "ring ");
        QCOMPARE(left("NCCL_ALGO=allgather:pat"), "ring tree nvls collnet ");
        QCOMPARE(left("NCCL_COLLNET_ENABLE=0 NCCL_NVLS_ENABLE=0"), "ring tree ");
        QCOMPARE(left("NCCL_NVLS_ENABLE=1 NCCL_PROTO=Simple"), "ring tree nvls collnet ");
        QCOMPARE(left("NCCL_PROTO=LL"), "ring tree ");
        QVERIFY(nccl::allowedBy("NCCL_ALGO=Tree NCCL_PROTO=LL", Collective::AllToAll) == AllowedAlgorithms());
    }

    static void settingsAreStoredWithTheRun() {
        const QTemporaryDir folder;
        MeasuredProject project(reviewedDesign(2));
        const std::string sha256 = project.add(replaced(wholeJson(), "KEY=hunter3", "NCCL_ALGO=Ring")).sha256;
        const QString path = folder.filePath("forced.scalewright");
        VERIFY_OK(saveProject(path, project.project(), SaveMode::Replace));
        const auto opened = openProject(path);
        VERIFY_OK(opened);
        const Reading& stored = opened->project.files.at(sha256)->reading;
        QCOMPARE(stored.collectiveRuns.at(0).settings, "NCCL_ALGO=Ring");
        QVERIFY(stored == project.project().files.at(sha256)->reading);
    }

    static void onlySettingsOutliveTheEnvironment() {
        const std::string kept = R"({"env":["NCCL_ALGO=Ring,Tree","NCCL_NVLS_ENABLE=0"],"nccl_version":1})";
        const std::string_view whole =
            R"({"env":["A=b", "NCCL_ALGO=Ring,Tree","NCCL_PROTO=hunter2","NCCL_IB_HCA=mlx5",)"
            "\"B=\\\",\\\"NCCL_ALGO=Tree\"," // NOLINT(modernize-raw-string-literal): moc cannot read it raw
            R"("NCCL_NVLS_ENABLE=0"],"nccl_version":1})";
        for (std::size_t cut = 0; cut < whole.size(); ++cut) {
            SecretFilter filter;
            std::string filtered(filter.filter(whole.substr(0, cut)));
            filtered += filter.filter(whole.substr(cut));
            QCOMPARE(filtered, kept);
            QVERIFY(filter.foundSecrets());
        }
        SecretFilter again;
        QCOMPARE(std::string(again.filter(kept)), kept);
        QVERIFY(!again.foundSecrets());

        SecretFilter cutShort;
        // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read a raw string with an unmatched quote
        cutShort.filter("{\"start_time\":\"\",\"env\":[\"TOKEN=hun");
        QVERIFY(cutShort.foundSecrets());
    }
};

REGISTER_TEST(NcclSettingsTest);

} // namespace scalewright

#include "NcclSettingsTest.moc"
