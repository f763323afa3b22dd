// All tables are made up.

#include "tests/models/evidence/TableSamples.h"
#include "tests/support/Measured.h"

namespace scalewright {

using namespace testing;

class MixedRunsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void rowsAreRepeatsOnlyIfTheyRanTheSameThing_data() {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QByteArray>("sweeps");
        const auto add = [](const char* name, const char* table, const char* sweeps) {
            QTest::newRow(name) << QByteArray(table) << QByteArray(sweeps);
        };
        add("clusters", "Benchmark,Cluster,GPUs,seconds\nv,north,1,8\nv,north,2,4\nv,south,1,18\nv,south,2,10\n",
            "v, north=1:8 2:4;v, south=1:18 2:10;");
        add("clusters at other sizes", "system,gpus,seconds\na,1,8\na,2,4\nb,4,9\n", "a=1:8 2:4;b=4:9;");
        add("machines", "machine,gpus,seconds\na,1,8\na,2,4\nb,1,9\n", "a=1:8 2:4;b=1:9;");
        add("merged cells", "cluster,gpus,seconds\na,1,8\n,2,4\nb,1,18\n,2,10\n", "a=1:8 2:4;b=1:18 2:10;");
        add("batches", "gpus,batch size,seconds\n1,32,8\n2,32,4\n1,64,16\n2,64,9\n",
            "batch size 32=1:8 2:4;batch size 64=1:16 2:9;");
        add("batches that grow", "gpus,batch,seconds\n1,32,8\n2,64,8\n4,128,9\n1,64,16\n2,128,17\n4,256,18\n",
            "batch 32 each=1:8 2:8 4:9;batch 64 each=1:16 2:17 4:18;");
        add("one batch, shared out", "gpus,batch per GPU,seconds\n1,64,8\n2,32,4\n4,16,3\n", "seconds=1:8 2:4 4:3;");
        add("jobs", "JobName|NNodes|Elapsed\nprep|1|00:00:09\nsolve|1|00:01:00\nsolve|2|00:00:40\n",
            "prep=1:9;solve=1:60 2:40;");
        add("jobs named after sizes", "JobName|NNodes|Elapsed\nv2-8g|1|00:01:00\nv2-16g|2|00:00:40\n",
            "Elapsed=1:60 2:40;");
        add("models as jobs", "job,gpus,seconds\nllama-7b,8,3\nllama-70b,64,4\n", "llama-7b=8:3;llama-70b=64:4;");
        add("a plan for each size", "gpus,tp,seconds\n8,1,8\n16,4,5\n32,4,3\n", "seconds=8:8 16:5 32:3;");
        add("plans at one size", "gpus,tp,seconds\n8,1,8\n8,2,9\n16,2,5\n", "tp 1=8:8;tp 2=8:9 16:5;");
        add("an unknown word", "gpus,cooling,seconds\n1,air,9\n1,water,8\n2,air,5\n", "air=1:9 2:5;water=1:8;");
        add("an unknown number", "gpus,cap,seconds\n1,500,9\n1,700,8\n2,500,5\n2,700,4\n",
            "cap 500=1:9 2:5;cap 700=1:8 2:4;");
        add("releases", "gpus,PyTorch,seconds\n1,1.9,9\n2,1.9,5\n1,1.10,8\n2,1.10,4\n",
            "PyTorch 1.9=1:9 2:5;PyTorch 1.10=1:8 2:4;");
        add("ids of models", "model_id,gpus,seconds\nllama,1,9\nqwen,1,28\n", "llama=1:9;qwen=1:28;");
        add("named runs", "run,gpus,seconds\nold,1,9\nold,2,5\nnew,1,8\n", "old=1:9 2:5;new=1:8;");
        add("numbered runs", "JobName|NNodes|Elapsed\nrun1|1|00:01:00\nrun2|1|00:01:02\nrun3|2|00:00:40\n",
            "Elapsed=1:60 1:62 2:40;");
        add("titled tables", "North\n\ngpus,seconds\n1,9\n2,5\n\nSouth\n\ngpus,seconds\n1,28\n2,15\n",
            "North=1:9 2:5;South=1:28 2:15;");
        add("sections of Markdown",
            "## North\nAs below.\n\n|gpus|seconds|\n|-|-|\n|1|9|\n|2|5|\n|4|3|\n\n"
            "## South\nAs below.\n\n|gpus|seconds|\n|-|-|\n|1|28|\n|2|15|\n|4|8|\n",
            "North=1:9 2:5 4:3;South=1:28 2:15 4:8;");
        add("titled repeats", "Run 1\ngpus,seconds\n1,9\n2,5\nRun 2\ngpus,seconds\n1,8\n2,4\n",
            "seconds=1:9 2:5 1:8 2:4;");
        add("repeats",
            "gpus,try,date,nodelist,watts,seconds\n1,1,May 1,n1,612,9\n1,2,May 2,n2,608,8\n2,1,May 1,n1,590,5\n2,2,May "
            "2,n2,601,4\n",
            "seconds=1:9 1:8 2:5 2:4;");
    }

    static void rowsAreRepeatsOnlyIfTheyRanTheSameThing() {
        QFETCH(QByteArray, table);
        QFETCH(QByteArray, sweeps);
        QCOMPARE(firstLineOf(sweepsIn(table)), sweeps.toStdString());
    }

    static void strongAndWeakRowsAreTwoSweeps() {
        const auto table = readingOf("gpus,mode,seconds\n1,strong,8\n2,strong,4\n1,weak,8\n2,weak,9\n")->table;
        const Results results = mapTable(*table, {}).value().results;
        const auto found = measurementsOf<ScalingSweep>(results);
        const std::vector<ScalingSweep> sweeps(found.begin(), found.end());
        QCOMPARE(sweeps.size(), 2U);
        QVERIFY(!sweeps[0].isWeak && sweeps[1].isWeak);
    }

    static void theSplitIsNamedAndCanBeUndone() {
        const QByteArray table = "cluster,gpus,seconds\na,1,8\nb,1,9\n";
        VERIFY_CONTAINS(sweepsIn(table), "rows that differ in “cluster” are no repeats, and are read as 2 results");
        QCOMPARE(sweepsIn(table, {.seriesColumn = "*", .scaling = SweepScaling::Strong}), "seconds=1:8 1:9;\n");
    }

    static void aSlowNodeIsNotHiddenByItsOwnDriverOrItsOtherNics() {
        QCOMPARE(kindsOf(firstResultOf("host,version,GB/s\nn1,570,48\nn2,570,48\nn3,570,48\nn4,535,30\n")),
                 "slow_node");
        QCOMPARE(kindsOf(firstResultOf("host,nic,GB/s\nn1,a0,48\nn1,a1,48\nn2,a0,48\nn2,a1,48\nn3,a0,30\nn3,a1,48\n")),
                 "slow_node");
    }
};

REGISTER_TEST(MixedRunsTest);

} // namespace scalewright

#include "MixedRunsTest.moc"
