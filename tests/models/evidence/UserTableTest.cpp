#include "models/evidence/tables/MapTable.h"
#include "reports/wording/findings/FindingWording.h"
#include "tests/models/evidence/EvidenceSamples.h"
#include "tests/support/Measured.h"

#include <QStringEncoder>

namespace scalewright {

using namespace testing;

namespace {

const QByteArray cleanSweep = "gpus,mode,time (s)\n8,strong,1200.5\n16,strong,640.25\n1024,strong,20.5\n";

/// The points in seconds, or the question's key and text.
std::string sweepIn(const QByteArray& bytes, const TableMapping& mapping = {}) {
    const auto reading = readingOf(bytes);
    if (!reading || !reading->table) {
        return "no table: " + errorOf(reading);
    }
    const auto mapped = mapTable(*reading->table, mapping);
    if (!mapped) {
        return fmt::format("{}? {}", mapped.error().key, mapped.error().text);
    }
    std::string points;
    for (const SweepPoint& point : std::get<ScalingSweep>(mapped->results.measurements.at(0)).points) {
        points += fmt::format("{}:{:.6g} ", point.size, point.time.value);
    }
    return points;
}

QByteArray inUtf16(const QByteArray& text, QStringConverter::Encoding encoding) {
    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString::fromUtf8(text));
}

void addSavedForms(const QByteArray& clean) {
    QTest::addColumn<QByteArray>("saved");
    QTest::newRow("clean") << clean;
    QTest::newRow("CRLF") << replaced(clean, "\n", "\r\n");
    QTest::newRow("no last line break") << clean.trimmed();
    QTest::newRow("BOM") << QByteArray("\xEF\xBB\xBF" + clean);
    QTest::newRow("UTF-16 LE") << inUtf16(clean, QStringConverter::Utf16LE);
    QTest::newRow("UTF-16 BE") << inUtf16(clean, QStringConverter::Utf16BE);
    QTest::newRow("gzip") << gzipped(clean);
    QTest::newRow("blank rows") << replaced(clean, "\n", "\n\n");
    QTest::newRow("title rows") << QByteArray("Our runs of March\nDraft, not final\n\n" + clean);
}

} // namespace

class UserTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aTableAsPeopleSaveItGivesTheCleanResult_data() {
        addSavedForms(cleanSweep);
        const QByteArray semicolons = replaced(cleanSweep, ",", ";");
        QTest::newRow("semicolons") << semicolons;
        QTest::newRow("decimal commas") << replaced(semicolons, ".", ",");
        QTest::newRow("grouped digits") << QByteArray(
            "gpus;mode;time (s)\n8;strong;1.200,5\n16;strong;640,25\n1.024;strong;20,5\n");
        QTest::newRow("quoted groups") << QByteArray(
            "gpus,mode,time (s)\n8,strong,\"1,200.5\"\n16,strong,640.25\n\"1,024\",strong,20.5\n");
        QTest::newRow("tabs") << replaced(cleanSweep, ",", "\t");
        QTest::newRow("spaces") << QByteArray(
            "gpus  mode    seconds\n   8  strong  1200.5\n  16  strong  640.25\n1024  strong  20.5\n");
        QTest::newRow("Markdown") << QByteArray("| gpus | mode | time (s) |\n|---|---|---|\n| 8 | strong | 1200.5 |\n| "
                                                "16 | strong | 640.25 |\n| 1024 | strong | 20.5 |\n");
        QTest::newRow("a code fence") << QByteArray("```csv\n" + cleanSweep + "```\n");
        QTest::newRow("capitals") << cleanSweep.toUpper();
        QTest::newRow("rows of delimiters") << replaced(cleanSweep, "\n16", "\n,,\n16");
        QTest::newRow("a total") << QByteArray(cleanSweep + "Total,,1861.25\n");
        QTest::newRow("a row of units") << replaced(cleanSweep, "time (s)", "time\n,,s");
        QTest::newRow("milliseconds") << QByteArray(
            "gpus,mode,time_ms\n8,strong,1200500\n16,strong,640250\n1024,strong,20500\n");
        QTest::newRow("clock times") << QByteArray(
            "gpus,mode,elapsed\n8,strong,0:20:00.5\n16,strong,0:10:40.25\n1024,strong,0:00:20.5\n");
    }

    static void aTableAsPeopleSaveItGivesTheCleanResult() {
        QFETCH(QByteArray, saved);
        QCOMPARE(sweepIn(saved), "8:1200.5 16:640.25 1024:20.5 ");
    }

    static void aLogAsPeopleSaveItGivesTheCleanResult_data() {
        addSavedForms(megatronLog(16, {3, 1.5, 1.25}, {{"global_batch_size", 64}}));
    }

    static void aLogAsPeopleSaveItGivesTheCleanResult() {
        QFETCH(QByteArray, saved);
        const StoredResult result = firstResultOf(saved);
        QCOMPARE(result.title, "Megatron on 16 GPUs");
        QCOMPARE(result.workload, "batch 64");
        QCOMPARE(result.figure(kpi::step)->measured, 1.5);
    }

    static void whatIsAmbiguousGetsAQuestion() {
        const QByteArray bare = "gpus,time\n8,12\n16,7\n";
        VERIFY_CONTAINS(sweepIn(bare), "unit? Neither the heading “time”");
        VERIFY_CONTAINS(sweepIn(bare, {.unit = CellUnit::InHours}), "scaling? ");
        QCOMPARE(sweepIn(bare, {.unit = CellUnit::InHours, .scaling = SweepScaling::Strong}), "8:43200 16:25200 ");

        const QByteArray twoWays = "gpus;mode;seconds\n8;strong;1,200\n16;strong;1,100\n";
        VERIFY_CONTAINS(sweepIn(twoWays), "decimal_mark? Line 2 has “1,200”, which may be 1200 or 1.2");
        QCOMPARE(sweepIn(twoWays, {.decimalMark = DecimalMark::Comma}), "8:1.2 16:1.1 ");

        const QByteArray repeats = "gpus,mode,first (s),second (s)\n8,strong,4,5\n16,strong,2,3\n";
        VERIFY_CONTAINS(sweepIn(repeats), "value_column? ");
        QCOMPARE(sweepIn(repeats, {.valueColumn = "*"}), "8:4 8:5 16:2 16:3 ");
        VERIFY_CONTAINS(sweepIn("x,y\n1,2\n3,4\n"), "kind? ");
    }

    static void aRateIsNeverTakenForATime() {
        for (const char* heading : {"tokens/s/GPU", "bandwidth_gb_s", "images per second"}) {
            QCOMPARE(kindsOf(firstResultOf(QByteArray("node,") + heading + "\nn1,9\nn2,6\n")), "question");
        }
        QCOMPARE(firstResultOf("node,TFLOP/s/GPU\nn1,450\nn2,450\nn3,300\n").figures.back().measured, 300e12);
        QCOMPARE(kindsOf(firstResultOf("percentile,latency (ms)\n50,10\n99,200\n")), "question");
    }

    static void aSweepOfRatesGivesTheTimesOfItsWork() {
        const TableMapping strong{.scaling = SweepScaling::Strong, .items = 4800};
        QCOMPARE(sweepIn("gpus,tokens/s\n8,800\n16,1200\n", strong), "8:6 16:4 ");
        QCOMPARE(sweepIn("GPUS;SAMPLES PER SECOND;EFFICIENCY\n8;800;1\n16;1200;0,75\n", strong), "8:6 16:4 ");
        QCOMPARE(sweepIn("gpus,tokens/s/GPU\n8,100\n16,75\n", strong), "8:6 16:4 ");
        QCOMPARE(sweepIn("nodes,per-node images/sec\n8,100\n16,75\n", strong), "8:6 16:4 ");

        const TableMapping weak{.scaling = SweepScaling::Weak, .items = 300};
        QCOMPARE(sweepIn("gpus,tokens_per_sec\n8,800\n16,1200\n", weak), "8:3 16:4 ");
        QCOMPARE(sweepIn("gpus,tokens_per_sec_per_gpu\n8,100\n16,75\n", weak), "8:3 16:4 ");

        QCOMPARE(sweepIn("gpus,tokens/s,time (s)\n8,800,7\n16,1200,5\n", strong), "8:7 16:5 ");
    }

    static void aSweepOfRatesAsksWhatItDoesNotSay() {
        const TableMapping strong{.scaling = SweepScaling::Strong, .items = 4800};
        VERIFY_CONTAINS(sweepIn("gpus,mode,tokens/s\n8,strong,800\n"), "items? A rate gives a time only with the work");
        for (const char* headings :
             {"nodes,tokens/s/GPU", "gpus,throughput", "gpus,M tokens/s", "gpus,tokens/s/user", "gpus,TFLOP/s"}) {
            VERIFY_CONTAINS(sweepIn(QByteArray(headings) + "\n8,100\n16,75\n", strong), "unit? ");
        }
        QCOMPARE(sweepIn("gpus,tokens/s\n8,800\n16,0\n", strong), "8:6 ");
        VERIFY_CONTAINS(sweepIn("gpus,tokens/s\n8,800\n16,1e-59\n", strong), "Line 3 gives a time of 4.8e+62 s");
        VERIFY_CONTAINS(sweepIn("gpus,tokens/s\n8,800\n16,4 s\n", strong), "Line 3 has “4 s”");
    }

    static void aFailedFirstNodeIsNoHeading() {
        QCOMPARE(firstResultOf("node,GB/s\nn01,n/a\nn02,92\nn03,91\n").nodesTested, 2);
        VERIFY_CONTAINS(findingText(firstResultOf("node,GB/s\nn01,FAILED\nn02,92\nn03,91\n").findings.at(0)), "n01");
        QCOMPARE(sweepIn("gpus,mode,seconds\n8,strong,40\n"), "8:40 ");
    }

    static void aBadCellIsNamed() {
        VERIFY_CONTAINS(sweepIn(replaced(cleanSweep, "640.25", "64O.25")), "Line 3 has “64O.25”");
        VERIFY_CONTAINS(sweepIn(replaced(cleanSweep, "\n16,", "\n1.5,")), "not a whole number");
    }
};

REGISTER_TEST(UserTableTest);

} // namespace scalewright

#include "UserTableTest.moc"
