// All samples are made up.

#include "reports/wording/findings/FindingWording.h"
#include "tests/models/evidence/ResultSamples.h"
#include "tests/support/Measured.h"

namespace scalewright {

using namespace testing;

namespace {

/// Three GPUs, whose copies run at 390 GB/s but for one.
QByteArray pairMatrix(const QByteArray& test, double odd = 390) {
    return QByteArray::fromStdString(
        fmt::format("Running {0}.\nmemcpy CE GPU(row) <- GPU(column) bandwidth (GB/s)\n   0   1   2\n"
                    " 0 N/A 390.00 390.00\n 1 390.00 N/A {1:.2f}\n 2 390.00 390.00 N/A\n\nSUM {0} {2:.2f}\n",
                    test.toStdString(), odd, 5 * 390 + odd));
}

QByteArray nvbandwidthOn(const QByteArray& host, double odd = 390) {
    return "nvbandwidth Version: v0.8\nDriver Version: 570.86\n\n" + host + "\nDevice 0: Made-up GPU (0:18:00)\n" +
           pairMatrix("device_to_device_memcpy_write_ce", odd);
}

} // namespace

class NvbandwidthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aPasteMayLoseAnyOfItsHeadings_data() {
        QTest::addColumn<QList<int>>("lost");
        QTest::newRow("Running") << QList{0};
        QTest::newRow("description") << QList{1};
        QTest::newRow("column numbers") << QList{2};
        QTest::newRow("SUM") << QList{7};
        QTest::newRow("Running and description") << QList{1, 0};
        QTest::newRow("Running and SUM") << QList{7, 0};
    }
    static void aPasteMayLoseAnyOfItsHeadings() {
        QFETCH(QList<int>, lost);
        QByteArrayList lines = pairMatrix("device_to_device_memcpy_write_ce", 120).split('\n');
        for (const int line : lost) {
            lines.removeAt(line);
        }
        for (const QByteArray& above : {QByteArray(), pairMatrix("device_to_device_memcpy_read_sm")}) {
            const auto results = matricesIn(above + lines.join('\n'));
            QCOMPARE(results.size(), above.isEmpty() ? 1U : 2U);
            const LinkMatrix& matrix = results.back();
            QCOMPARE(matrix.test, "device_to_device_memcpy_write_ce");
            QCOMPARE(matrix.cells.size(), 6U);
            QVERIFY(matrix.cells[3].row == 1 && matrix.cells[3].column == 2);
            QCOMPARE(matrix.cells[3].figure.bandwidth.value().value, 120e9);
        }
    }

    static void numbersThatDoNotAddUpToASumAreNotItsCells() {
        const auto results = matricesIn(" 0 1\n 0 1.00 2.00\nSUM host_to_device_memcpy_ce 50.00\n");
        QVERIFY(results.at(0).cells.empty());
    }

    static void aMultinodeRunCountsItsHostsAndFindsASlowPair() {
        const StoredResult result =
            firstResultOf("nvbandwidth Version: v0.8\nProcess 0 (n2): device 0: GPU\nProcess 1 (n2): device 1: GPU\n"
                          "Process 2 (n1): device 0: GPU\n" +
                          pairMatrix("multinode_device_to_device_memcpy_write_ce", 120));
        QCOMPARE(kindsOf(result), "slow_link");
        VERIFY_CONTAINS(findingText(result.findings[0]), "between 1 and 2 reaches 120 GB/s");
        QCOMPARE(result.hosts, "n1 n2");
        QVERIFY(result.label.nodes == 2);
    }

    static void theBisectionTestLabelsItsRowsByPair() {
        const auto results = matricesIn("Running multinode_bisect_write_ce.\nBisect benchmarking, write CE BW\n 0\n"
                                        "0->1 390.00\n1->0 380.00\nSUM multinode_bisect_write_ce 770.00\n");
        QCOMPARE(results.at(0).cells.size(), 2U);
    }

    static void eachHostIsAResultOfItsOwn() {
        MeasuredProject project(reviewedDesign(4));
        project.addWithoutSystem(nvbandwidthOn("n1") + nvbandwidthOn("n2", 120) + nvbandwidthOn("n3"));
        QCOMPARE(project.review().results.size(), 3U);
        QCOMPARE(project.result(1).hosts, "n2");
        QCOMPARE(kindsOf(project.result(0)), "");
        QCOMPARE(kindsOf(project.result(1)), "slow_link");
        QCOMPARE(project.result(2).nodesTested, 3);
    }

    static void twoTestsOfOneHostAreOneRun() {
        const QByteArray log = nvbandwidthOn("n1");
        QCOMPARE(measuredIn<NodeLinkRun>(log + replaced(log, "write", "read")).at(0).matrices.size(), 2U);
        QCOMPARE(measuredIn<NodeLinkRun>(log + log).size(), 2U);
        QCOMPARE(measuredIn<NodeLinkRun>(log + log).at(0).matrices.size(), 1U);
    }

    static void aBidirectionalTestHasThreeMatrices_data() {
        QTest::addColumn<QByteArray>("input");
        const QByteArray test = "device_to_device_bidirectional_memcpy_write_ce";
        QTest::newRow("JSON") << QByteArray(
            R"({"nvbandwidth":{"testcases":[{"name":")" + test +
            R"(","status":"Passed","sum":1524,"bandwidth_matrix":)" +
            R"([["N/A","380"],["380","N/A"],["N/A","382"],["382","N/A"],["N/A","762"],["762","N/A"]]}]}})");
        QByteArray perf;
        for (const char* rate : {"380", "382", "762"}) {
            for (const char* pair : {"/GPU0/GPU1 ", "/GPU1/GPU0 "}) {
                perf += "&&&& PERF nvbandwidth/" + test + pair + rate + " +GB/s\n";
            }
        }
        QTest::newRow("PERF") << perf;
    }
    static void aBidirectionalTestHasThreeMatrices() {
        QFETCH(QByteArray, input);
        std::string found;
        for (const LinkMatrix& matrix : matricesIn(input)) {
            found += fmt::format("{} {} {}; ", matrix.part, matrix.cells.size(),
                                 matrix.sum.bandwidth.value() / gigabytePerSecond);
        }
        QCOMPARE(found, "write1 2 760; write2 2 764; total 2 1524; ");
        QCOMPARE(firstResultOf(input).figures.back().measured, 762e9);
    }

    static void aRunThatEndsInAnErrorIsInvalid() {
        const QByteArray perf = "&&&& PERF nvbandwidth/host_to_device_memcpy_ce/GPU0/GPU0 55.1 +GB/s\n";
        QCOMPARE(kindsOf(firstResultOf(perf + "&&&& nvbandwidth test PASSED\n")), "");
        QCOMPARE(kindsOf(firstResultOf(perf + "&&&& nvbandwidth test FAILED\n")), "failed_run");
    }
};

REGISTER_TEST(NvbandwidthTest);

} // namespace scalewright

#include "NvbandwidthTest.moc"
