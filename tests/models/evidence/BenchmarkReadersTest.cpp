// All samples are made up.

#include "tests/models/evidence/ResultSamples.h"

namespace scalewright {

using namespace testing;

class BenchmarkReadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void readsOsu_data() {
        addResultColumns();
        const QByteArray log = "# OSU MPI-CUDA Bandwidth Test v7.4\n# Datatype: MPI_CHAR.\n# Size  Bandwidth (MB/s)\n"
                               "[0] MPI startup(): 0 17 node\n1  2.50\n1024  800.00\n";
        const char* whole =
            "format=osu; test=osu_bw; unit=MB/s; rows=2; first_value=2.5; last_bytes=1,024; last_value=800";
        addResult("plain", log, whole);
        addResult("Slurm labels", prefixed(log, " 0: "), whole);
        addResult("Open MPI tags", prefixed(log, "[1,0]<stdout>:"), whole);
        addResult("timestamps", prefixed(log, "2026-01-02T03:04:05.6Z "), whole);
        addResult("two runs", log + log, "runs=2; rows=2");
        addResult("cut row", log + "2048", "rows=2; warning: line 7: it is not a whole row");
        addResult("no rows", log.left(log.indexOf("[0]")), "error: the OSU test has no rows");
        addResult("non-blocking",
                  "# OSU MPI Non-blocking All-to-Allv Personalized Exchange Latency Test v5.6\n"
                  "# Size Overall(us) Compute(us) Pure Comm.(us) Overlap(%)\n4 9.00 5.00 4.00 0.00\n",
                  "test=osu_ialltoallv; unit=us; first_value=9");
        addResult("headings lost", replaced(log, "# Size  Bandwidth (MB/s)\n", ""), whole);
        addResult("title lost", log.mid(log.indexOf("# Size")),
                  "format=osu; last_value=800; warning: line 1: the table has lost its title");
        addResult("one size twice", log + "1024  200.00\n", "runs=2; last_value=800");
        addResult("barrier", "# OSU MPI Barrier Latency Test v7.0\n# Avg Latency(us)\n  3.25\n",
                  "test=osu_barrier; first_bytes=0; first_value=3.25");
        addResult("validation",
                  "# OSU MPI Broadcast Latency Test\n# Size Avg Latency(us) Validation\n1 2.00 Pass\n2 3.00 Fail\n",
                  "test=osu_bcast; rows=2; warning: line 4: osu_bcast failed");
        addResult("beside nccl-tests", log + wholeLog(),
                  "format=nccl-tests; warning: it also holds results of another format (OSU)");
    }
    static void readsOsu() { verifyResult(); }

    static void readsPerftest_data() {
        addResultColumns();
        const QByteArray headings = " #bytes #iterations BW peak[MB/sec] BW average[MB/sec] MsgRate[Mpps]\n";
        const QByteArray row = " 65536 5000 1001.00 1000.00 0.016000\n";
        const QByteArray log = "  RDMA_Write BW Test\n" + headings + " 2 5000 9.00 8.00 4.1\n" + row;
        // 1,000 x 2^20 x 8 bits.
        addResult("MB is 2^20", log, "format=perftest; test=RDMA_Write BW; sizes=2; average_gbit_per_s=8.389");
        addResult("MiB", replaced(log, "MB/", "MiB/"), "average_gbit_per_s=8.389");
        addResult("Gb", prefixed(replaced(log, "MB/", "Gb/"), "node-1: "), "average_gbit_per_s=1,000");
        addResult("both ends", log + headings + row, "sizes=2; runs=1");
        addResult("cut row", log + " 131072 5000 1001.00 10", "largest_bytes=65,536; warning: line 5: the row is cut");
        addResult("timed latency", " #bytes #iterations t_avg[usec] tps average\n 2 900 1.50 333333.33\n",
                  "kind=latency; average_latency_us=1.5; average_gbit_per_s=-");
        addResult("no average", " #bytes #iterations t_min[usec] t_max[usec] t_typical[usec]\n 2 900 1.0 9.0 2.0\n",
                  "average_latency_us=-; typical_latency_us=2");
        addResult("headings lost", "  RDMA_Write BW Test\n" + row, "test=RDMA_Write BW; average_gbit_per_s=8.389");
        addResult("latency headings lost", "  Send Latency Test\n 2 1000 1.10 9.00 1.20 1.50 0.10 2.00 9.00\n",
                  "average_latency_us=1.5; typical_latency_us=1.2");
        addResult("no rows", headings, "error: the perftest table has no whole row");
        // 0.016 million messages of 65,536 bytes a second are 1,000 MiB/s, or 8.39 Gb/s.
        const QByteArray json = R"({"test_info":{"test":"Send_BW_Test"},)"
                                R"("results":{"MsgSize":65536,"BW_average":1000.00,"MsgRate":0.016}})";
        addResult("JSON in MiB", json, "format=perftest; test=Send BW; average_gbit_per_s=8.389");
        addResult("JSON in Gb", replaced(json, "1000.00", "8.39"), "average_gbit_per_s=8.39");
        addResult("JSON in neither", replaced(json, "1000.00", "90"), "error: the perftest report has no latency");
        addResult("JSON latency", R"({"results":{"MsgSize":2,"t_typical":1.2,"t_avg":1.5}})",
                  "kind=latency; average_latency_us=1.5; typical_latency_us=1.2");
    }
    static void readsPerftest() { verifyResult(); }

    static void readsNvbandwidth_data() {
        addResultColumns();
        const QByteArray log = "Running host_to_device_memcpy_ce.\nmemcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)\n"
                               "  0 1\n 0 20.00 30.00\n\nSUM host_to_device_memcpy_ce 50.00\nWaived:\n";
        addResult("text", log, "format=nvbandwidth; test_cases=1; host_to_device_memcpy_ce_sum_gb_per_s=50");
        addResult("cut", log.left(log.indexOf("SUM")), "test_cases=1; warning: host_to_device_memcpy_ce stops before");
        addResult("parts",
                  "SUM device_to_device_bidirectional_memcpy_read_ce_read1 1\n"
                  "SUM device_to_device_bidirectional_memcpy_read_ce_total 2\n",
                  "test_cases=1; host_to_device_memcpy_ce_sum_gb_per_s=-");
        addResult(
            "JSON",
            R"({"nvbandwidth":{"testcases":[{"name":"host_to_device_memcpy_ce","status":"Passed",)"
            R"("sum":50,"bandwidth_matrix":[["20","30"]]},{"name":"b","status":"Waived"},{"name":"c","status":"Error"}]}})",
            "test_cases=1; host_to_device_memcpy_ce_sum_gb_per_s=50; warning: c did not pass");
    }
    static void readsNvbandwidth() { verifyResult(); }

    static void keepsTheCellsOfAMatrix() {
        const auto results =
            matricesIn("Running device_to_device_latency_sm.\nLatency SM GPU(row) <-> GPU(column) (ns)\n"
                       " 0 1\n0 N/A 700.00\n1 900.00 N/A\nSUM device_to_device_latency_sm 1600.00\n");
        QCOMPARE(results.size(), 1U);
        const std::vector<LinkCell>& cells = results[0].cells;
        QCOMPARE(cells.size(), 2U);
        QVERIFY(cells[1].row == 1 && cells[1].column == 0 && !cells[1].figure.bandwidth);
        VERIFY_NEAR(cells[1].figure.latency.value().value, 900e-9, 1e-12);
    }

    static void readsHpl_data() {
        addResultColumns();
        const QByteArray headings = "T/V  N  NB  P  Q  Time  Gflops\n";
        const QByteArray row = "WR11C2R4 30000 256 2 4 20.00 9.0000e+02\n";
        const QByteArray passed = "||Ax-b||_oo/(eps*N)= 0.003 ...... PASSED\n";
        addResult("reference", headings + row + passed,
                  "format=hpl; n=30,000; nb=256; ranks=8; seconds=20; gflops=900; passed=yes");
        addResult("NVIDIA", prefixed("WC0 30000 256 2 4 20.00 9.000e+02 ( 1.125e+02)", "0: "), "gflops=900; passed=-");
        addResult("one residual fails", row + replaced(passed, "PASSED", "FAILED") + passed,
                  "passed=no; warning: line 2: the residual check failed");
        addResult("residual line lost", row + "  1 tests completed and failed residual checks,\n",
                  "passed=no; warning: line 2: the residual check failed");
        addResult("none failed", row + "  0 tests completed and failed residual checks,\n", "passed=-");
        addResult("two results", row + passed + row, "runs=2; passed=yes");
        addResult("no exponent", replaced(row, "9.0000e+02", "900.0"), "gflops=900");
        addResult("lost exponent", headings + replaced(row, "e+02", ""),
                  "error: the HPL table has no whole result row");
    }
    static void readsHpl() { verifyResult(); }

    static void readsHpcg_data() {
        addResultColumns();
        const QByteArray machine = "Machine Summary::Distributed Processes=4\n";
        const QByteArray report = machine + "Final Summary::HPCG result is VALID with a GFLOP/s rating of=80.01\n"
                                            "Final Summary::HPCG 2.4 rating for historical reasons is=90\n";
        const QByteArray printed = "2x2x1 process grid\nSpMV  = 70.0 GF (400.0 GB/s Effective)\n"
                                   "total = 85.0 GF (500.0 GB/s Effective)\nfinal = 80.0 GF (480.0 GB/s Effective)\n";
        addResult("report", report, "format=hpcg; gflops=80.01; ranks=4; valid=yes");
        addResult("YAML", replaced(replaced(report, "=", ": "), "::", ":\n  "), "gflops=80.01; ranks=4");
        addResult("NVIDIA", printed, "gflops=80; ranks=4; valid=-");
        addResult("both of one run", printed + report, "runs=1; valid=yes");
        addResult("invalid",
                  machine + "GFLOP/s Summary::Total with convergence and optimization phase overhead=7\n"
                            "Final Summary::HPCG result is=INVALID.\n",
                  "gflops=7; valid=no; warning: line 3: HPCG calls its result invalid");
        addResult("cut", machine, "error: the HPCG output stops");
        const QByteArray amd = "DDOT   = 9.0 GFlop/s ( 70.0 GB/s)\nFinal  = 80.0 GFlop/s ( 480.0 GB/s)\n";
        addResult("AMD", "Process domain: 2 x 2 x 1\n" + amd, "gflops=80; ranks=4; valid=-");
        const QByteArray unverified = amd + "*** WARNING *** THIS IS NOT A VALID RUN ***\n";
        addResult("AMD, unverified", unverified, "gflops=80; valid=no; warning: line 3: HPCG calls its run not valid");
        addResult("AMD, unverified, with its report", unverified + report,
                  "runs=1; valid=no; warning: line 3: HPCG calls its run not valid");
        addResult("AMD, invalid, head lost", "*** WARNING *** INVALID RUN\n" + amd,
                  "valid=no; warning: line 1: HPCG calls its result invalid");
        addResult("AMD, invalid", "Process domain: 2 x 2 x 1\n*** WARNING *** INVALID RUN\n" + amd,
                  "gflops=80; valid=no; warning: line 2: HPCG calls its result invalid");
    }
    static void readsHpcg() { verifyResult(); }
};

REGISTER_TEST(BenchmarkReadersTest);

} // namespace scalewright

#include "BenchmarkReadersTest.moc"
