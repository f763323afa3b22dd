// All tables are made up.

#include "reports/wording/findings/FindingWording.h"
#include "tests/models/evidence/ResultSamples.h"
#include "tests/models/evidence/TableSamples.h"
#include "tests/support/Measured.h"

#include <QRegularExpression>

namespace scalewright {

using namespace testing;

class FailedRunsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void onlyCompletedJobsOfSacctAreTimings_data() {
        QTest::addColumn<QByteArray>("saved");
        const QByteArray jobs = "JobID|JobName|NNodes|Elapsed|State\n"
                                "101|solve|1|01:00:00|COMPLETED\n102|solve|2|00:31:00|COMPLETED\n";
        for (const char* state : {"FAILED", "CANCELLED", "CANCELLED by 1234", "TIMEOUT", "OUT_OF_MEMORY", "NODE_FAIL",
                                  "RUNNING", "PENDING", "PREEMPTED", "SPECIAL_EXIT"}) {
            QTest::newRow(state) << QByteArray(jobs + "103|solve|4|00:20:00|" + state + "\n");
        }
        const QByteArray steps = jobs + "102.batch|batch|1|00:31:00|COMPLETED\n102.extern|extern|2|00:31:01|COMPLETED\n"
                                        "102.0|solver|2|00:30:00|COMPLETED\n";
        QTest::newRow("steps") << steps;
        QTest::newRow("--parsable") << replaced(steps, "\n", "|\n");
        QTest::newRow("under srun") << prefixed(steps, "0: ");
        QTest::newRow("exit codes") << QByteArray("JobID|NNodes|Elapsed|ExitCode\n1|1|01:00:00|0:0\n2|2|00:31:00|0:0\n"
                                                  "3|4|00:20:00|1:0\n4|4|00:20:00|0:9\n");
        QTest::newRow("no ids") << QByteArray("JobName|NNodes|Elapsed\nsolve|1|01:00:00\nbatch|1|01:00:00\n"
                                              "solve|2|00:31:00\nbatch|1|00:31:00\n");
        QTest::newRow("other times") << QByteArray(
            "JobID|NNodes|Timelimit|Elapsed|ElapsedRaw|CPUTime\n"
            "1|1|02:00:00|01:00:00|3600|08:00:00\n2|2|02:00:00|31:00|1860|08:16:00\n");
        const QByteArray fixed = "JobID           JobName  Partition   NNodes    Elapsed      State ExitCode \n"
                                 "------------ ---------- ---------- -------- ---------- ---------- -------- \n"
                                 "101               solve        gpu        1   01:00:00  COMPLETED      0:0 \n"
                                 "101.batch         batch                   1   01:00:00  COMPLETED      0:0 \n"
                                 "101.extern       extern                   1   01:00:00  COMPLETED      0:0 \n"
                                 "102               solve        gpu        2   00:31:00  COMPLETED      0:0 \n"
                                 "12345678.ba+      batch                   1   00:31:00  COMPLETED      0:0 \n"
                                 "103               solve        gpu        4   00:20:00 CANCELLED+      0:0 \n"
                                 "104               solve        gpu        4   00:20:00 OUT_OF_ME+    0:125 \n";
        QTest::newRow("fixed width") << fixed;
        QTest::newRow("with its command") << QByteArray("$ sacct -S today\n" + fixed);
        QTest::newRow("pasted") << QString(fixed).replace(QRegularExpression(" +"), " ").toUtf8();
    }

    static void onlyCompletedJobsOfSacctAreTimings() {
        QFETCH(QByteArray, saved);
        QCOMPARE(firstLineOf(sweepsIn(saved)), "Elapsed=1:3600 2:1860;");
    }

    static void anyColumnOfOutcomesIsRead() {
        for (const auto& [heading, good, bad] : {std::tuple{"status", "ok", "diverged"},
                                                 {"Run status", "PASS", "odd"},
                                                 {"exit code", "0", "137"},
                                                 {"success", "TRUE", "FALSE"},
                                                 {"result", "done", "OOM"},
                                                 {"notes", "", "crashed at step 3"}}) {
            const std::string read = sweepsIn(QByteArray::fromStdString(
                fmt::format("gpus,seconds,{}\n1,40,{}\n2,21,{}\n4,9,{}\n", heading, good, good, bad)));
            QCOMPARE(firstLineOf(read), "seconds=1:40 2:21;");
            VERIFY_CONTAINS(read, fmt::format("line 4: its {} is “{}”", heading, bad));
        }
        VERIFY_CONTAINS(sweepsIn("gpus,seconds,status\n1,4,FAILED\n2,4,FAILED\n"), "No run in the table was completed");
    }

    static void aFailedCellSkipsOnlyItsRow() {
        for (const char* cell : {"ERROR", "OOM", "FAILED", "-", "n/a", "—", "#DIV/0!", "failed (137)", "0", "-1", ""}) {
            const std::string read =
                sweepsIn(QByteArray("| GPUs | seconds |\n|---|---|\n| 1 | ") + cell + " |\n| 2 | 101 |\n| 4 | 53 |\n");
            QCOMPARE(firstLineOf(read), "seconds=2:101 4:53;");
            VERIFY_CONTAINS(read, "line 3: it has");
        }
        QCOMPARE(firstLineOf(sweepsIn("gpus,seconds\n1,OOM\n2,OOM\n4,OOM\n8,50\n16,30\n")), "seconds=8:50 16:30;");
        QCOMPARE(firstLineOf(sweepsIn("gpus,a (s),b (s)\n1,OOM,9\n2,4,5\n",
                                      {.valueColumn = "*", .scaling = SweepScaling::Strong})),
                 "Repeats=1:9 2:4 2:5;");
        VERIFY_CONTAINS(sweepsIn("gpus,seconds\n1,40\n#DIV/0!,21\n4,12\n"), "1:40 4:12;\nline 3: it has no size");
        VERIFY_CONTAINS(sweepsIn("gpus,seconds\n1,40\n2,2l\n4,12\n"), "Line 3 has “2l”");
    }

    static void aFailedNodeIsNoFigureAndFailsItsSurvey() {
        for (const char* table : {"node,GB/s\nn01,FAILED\nn02,92\nn03,91\nn04,92\n",
                                  "node,GB/s,status\nn01,92,FAIL\nn02,92,PASS\nn03,91,PASS\nn04,92,PASS\n"}) {
            const StoredResult survey = firstResultOf(table);
            QCOMPARE(survey.nodesTested, 3);
            QCOMPARE(survey.health(), Health::Degraded);
            VERIFY_CONTAINS(findingText(survey.findings.at(0)), "n01");
        }
        QCOMPARE(kindsOf(firstResultOf("node,GB/s\nn01,FAILED\nn01,92\nn02,92\nn03,91\n")), "");
    }

    static void aTimeOfTwoPartsIsReadByItsHeadingOrAskedAbout() {
        const auto under = [](const char* heading, CellUnit unit = CellUnit::NotSaid) {
            const std::string read = sweepsIn(QByteArray("gpus,") + heading + "\n8,11:53\n16,6:27\n",
                                              {.unit = unit, .scaling = SweepScaling::Strong});
            return firstLineOf(read.substr(read.find('=') + 1));
        };
        for (const char* heading : {"Run time (h:mm)", "time [HH:MM]", "time_hh_mm", "time (hours:minutes)", "hours"}) {
            QCOMPARE(under(heading), "8:42780 16:23220;");
        }
        for (const char* heading : {"time (mm:ss)", "time (m:ss)", "time (min:sec)", "time (h:mm:ss or m:ss)"}) {
            QCOMPARE(under(heading), "8:713 16:387;");
        }
        VERIFY_CONTAINS(under("time"), "unit? Line 2 has “11:53”, which may be hours and minutes");
        VERIFY_CONTAINS(under("time (h:mm:ss)"), "unit? ");
        QCOMPARE(under("time", CellUnit::InHours), "8:42780 16:23220;");
        QCOMPARE(under("time", CellUnit::InMinutes), "8:713 16:387;");
        QCOMPARE(firstLineOf(sweepsIn("gpus,time\n8,1-02:30\n16,1:02.5\n")), "time=8:95400 16:62.5;");
        VERIFY_CONTAINS(sweepsIn("gpus,time (mm:ss)\n8,25:30:00\n16,13:10\n"), "as when a spreadsheet");
    }

    static void anImpossibleSweepIsInvalid() {
        const auto healthOf = [](const char* rows) {
            return firstResultOf(QByteArray("gpus,seconds\n") + rows, {.table = {.scaling = SweepScaling::Strong}})
                .health();
        };
        QCOMPARE(healthOf("1,3600\n2,1860\n4,970\n8,10\n"), Health::Invalid);
        QCOMPARE(healthOf("1,3600\n2,1860\n4,970\n4,4\n"), Health::Invalid);
        QCOMPARE(healthOf("1,4\n2,1860\n4,970\n"), Health::Invalid);
        QCOMPARE(healthOf("1,3600\n2,1700\n4,750\n"), Health::Healthy);
        QCOMPARE(healthOf("1,3600\n2,1860\n4,4000\n8,500\n"), Health::Degraded);
    }
};

REGISTER_TEST(FailedRunsTest);

} // namespace scalewright

#include "FailedRunsTest.moc"
