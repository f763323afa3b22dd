#include "models/evidence/tables/CellTable.h"
#include "models/project/files/ProjectFiles.h"
#include "models/project/store/Database.h"
#include "reports/json/ReadingJson.h"
#include "tests/support/Measured.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

namespace scalewright {

using namespace testing;

class ResultTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyKindComesBackFromAProject_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("query");
        QTest::addColumn<double>("answer");
        const auto add = [](const char* name, const QByteArray& input, const char* query, double answer) {
            QTest::newRow(name) << input << QString(query) << answer;
        };
        add("collective", curveLog(1, {10, 20}).replace("0 OK", "2 FAILED"),
            "SELECT failed_validation FROM collective_run", 1);
        add("transfer", "# OSU MPI Bandwidth Test v5.6\n# Size Bandwidth (MB/s)\n1 2.00\n2 4.00\n",
            "SELECT max(bytes_per_second) FROM transfer_point", 4e6);
        add("links",
            "Running host_to_device_memcpy_ce.\nmemcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)\n 0 1\n 0 25.00 "
            "26.00\n\nSUM host_to_device_memcpy_ce 51.00\n",
            "SELECT sum(bytes_per_second) FROM link_cell", 51e9);
        add("arithmetic", "T/V N NB P Q Time Gflops\nWR11C2R4 1000 128 2 4 10.00 6.000e+01\n",
            "SELECT ranks FROM compute_run", 8);
        add("job", megatronLog(16, {3, 2}, {{"seq_length", 4096}}), "SELECT sum(seconds) FROM job_step", 5);
        add("serving",
            R"({"completed": 10, "request_throughput": 2, "output_throughput": 200, "mean_ttft_ms": 20, "p99_ttft_ms": 50})",
            "SELECT seconds FROM serving_latency WHERE percent = 99", 0.05);
        add("failed requests", R"({"completed": 6, "failed": 4, "request_throughput": 2})",
            "SELECT failed_requests FROM serving_run", 4);
        add("FP8 job", "  fp8 ...... hybrid\n" + megatronLog(16, {3, 2}), "SELECT matmul_bits FROM job", 8);
        add("two nodes' links", "SUM host_to_device_memcpy_ce 51.00\nSUM host_to_device_memcpy_ce 40.00\n",
            "SELECT max(run) FROM link_matrix", 1);
        add("NIC", " Dual-port : OFF Device : mlx5_3\n 65536 5000 391.30 391.20 0.746155\n",
            "SELECT count(*) FROM transfer WHERE device = 'mlx5_3'", 1);
        add("telemetry", "#Entity TENSO SMCLK\nID\nGPU 0 0.500 1800\nGPU 0 0.250 1700\n",
            "SELECT min(sm_clock_mhz) FROM device_sample", 1700);
        add("trace", madeUpTrace(3, 700, 300), "SELECT rank FROM trace", 3);
        add("counters", "NIC statistics:\n rx_pause_ctrl_phy: 9\n rx_discards_phy: 0\n",
            "SELECT rx_pause_frames FROM port", 9);
        add("table", "gpus;note;mode;seconds\n8;;weak;1,5\n16;größer;weak;2\n",
            "SELECT text FROM user_cell WHERE line = 3 AND place = 1", 16);
    }

    static void everyKindComesBackFromAProject() {
        QFETCH(QByteArray, input);
        QFETCH(QString, query);
        const QTemporaryDir folder;
        const QString path = folder.filePath("p.scalewright");
        MeasuredProject project(reviewedDesign(2));
        const std::string sha256 = project.addWithoutSystem(input).sha256;
        VERIFY_OK(saveProject(path, project.project(), SaveMode::Replace));
        QTEST(Database(path, Database::Access::ReadOnly).valueOf(query).toDouble(), "answer");

        const auto opened = openProject(path);
        VERIFY_OK(opened);
        const Reading& before = project.project().files.at(sha256)->reading;
        const Reading& after = opened->project.files.at(sha256)->reading;
        QVERIFY(after.collectiveRuns == before.collectiveRuns);
        QVERIFY(!before.table || *after.table == *before.table);
        QCOMPARE(readingJson(after), readingJson(before));
    }

    static void alteredRowsAreRefusedAndARemovedFileLeavesNone() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("p.scalewright");
        MeasuredProject project(reviewedDesign(2));
        project.addWithoutSystem(megatronLog(16, {3, 2}));
        VERIFY_OK(saveProject(path, project.project(), SaveMode::Replace));
        Database(path, Database::Access::ReadWrite).run("UPDATE job_step SET seconds = -1");
        VERIFY_FAILS_WITH(openProject(path), "altered");

        project.design().evidence.clear();
        VERIFY_OK(saveProject(path, project.project(), SaveMode::Update));
        QCOMPARE(Database(path, Database::Access::ReadOnly).valueOf("SELECT count(*) FROM job_step"), QVariant(0LL));
    }
};

REGISTER_TEST(ResultTablesTest);

} // namespace scalewright

#include "ResultTablesTest.moc"
