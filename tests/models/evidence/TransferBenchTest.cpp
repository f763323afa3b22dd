#include "tests/models/evidence/EvidenceSamples.h"
#include "tests/support/Measured.h"

namespace scalewright {
namespace {

/// Made-up figures, in the layout of `TransferBench p2p`.
const QByteArray peerToPeer =
    "Bytes Per Direction 268435456\n"
    "Unidirectional copy peak bandwidth GB/s [Local read / Remote write] (GPU-Executor: GFX)\n"
    " SRC+EXE\\DST    CPU 00       GPU 00    GPU 01    GPU 02\n"
    "  CPU 00  ->     40.00        41.00     42.00     43.00\n\n"
    "  GPU 00  ->     55.00      1700.00     48.00     49.00\n"
    "  GPU 01  ->     55.00        48.00   1700.00     48.50\n"
    "  GPU 02  ->     55.00        49.00     48.00   1700.00\n"
    "                           CPU->CPU  CPU->GPU  GPU->CPU  GPU->GPU\n"
    "Averages (During UniDir):       N/A     42.00     55.00     48.42\n\n"
    "Bidirectional copy peak bandwidth GB/s [Local read / Remote write] (GPU-Executor: GFX)\n"
    "     SRC\\DST    CPU 00       GPU 00    GPU 01    GPU 02\n"
    "  GPU 00  ->     54.00          N/A     46.00     46.00\n"
    "  GPU 00 <-      41.00          N/A     46.00     46.00\n"
    "  GPU 00 <->     95.00          N/A     92.00     92.00\n";

} // namespace

class TransferBenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void copiesBetweenGpusLeaveOutThoseWithinOne() {
        const Reading reading = testing::readingOf(peerToPeer).value();
        QCOMPARE(reading.format, "transferbench");
        QVERIFY(reading.warnings.empty());
        const std::vector<LinkMatrix>& matrices = std::get<NodeLinkRun>(reading.results->measurements.at(0)).matrices;
        QCOMPARE(matrices.size(), 3U);
        QCOMPARE(matrices[0].cells.size(), 6U);
        QCOMPARE(matrices[0].sum.bandwidth->value, 290.5e9);
        QCOMPARE(matrices[1].sum.bandwidth->value, 126e9);
        QCOMPARE(matrices[2].sum.bandwidth->value, 165e9);
    }

    static void aSlowPairIsFound() {
        QCOMPARE(testing::kindsOf(testing::firstResultOf(peerToPeer)), "");
        QCOMPARE(testing::kindsOf(testing::firstResultOf(testing::replaced(peerToPeer, "48.50", "24.00"))),
                 "slow_link");
    }

    static void aMatrixThatIsCutShortSaysSo() {
        const Reading cut = testing::readingOf(peerToPeer.left(peerToPeer.indexOf("48.50"))).value();
        VERIFY_CONTAINS(cut.warnings.at(0), "line 7: the row does not fit");
        VERIFY_CONTAINS(cut.warnings.at(1), "4 columns but only 2 rows");
        VERIFY_FAILS_WITH(testing::readingOf(peerToPeer.left(peerToPeer.indexOf("  CPU 00  ->"))), "no whole row");
    }
};

REGISTER_TEST(TransferBenchTest);

} // namespace scalewright

#include "TransferBenchTest.moc"
