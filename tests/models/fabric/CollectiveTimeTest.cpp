#include "models/project/BuiltIn.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// The busiest cut's time for a pattern in which each rank sends `bytesTo(from, to)`, by visiting every pair.
double busiestCutSeconds(const FabricModel& fabric, Count ranks, const std::function<double(Count, Count)>& bytesTo) {
    double seconds = 0;
    for (const Cut& cut : fabric.cuts) {
        Count first = 0;
        for (const DomainRun& run : cut.runs) {
            for (Count domain = 0; domain < run.domains; ++domain) {
                const Count end = first + run.nodesEach * fabric.gpusPerNode;
                double leaving = 0;
                for (Count pair = first * ranks; pair < std::min(end, ranks) * ranks; ++pair) {
                    const Count to = pair % ranks;
                    leaving += to < first || to >= end ? bytesTo(pair / ranks, to) : 0;
                }
                seconds = std::max(seconds, leaving / run.egress.value);
                first = end;
            }
        }
    }
    return seconds;
}

} // namespace

class CollectiveTimeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Thakur, Rabenseifner and Gropp (2005): a ring all-reduce takes 2(n − 1) hops and moves 2(n − 1)/n of the buffer.
    static void aRingFollowsTheAlphaBetaModel() {
        const FabricModel fabric = testing::roundFabric(16);
        const auto onRails = [&](Collective collective) {
            return timeCollective(fabric, testing::ringProfile(), noCorrection, collective, {128, 16, 8}, Bytes(1e9));
        };
        VERIFY_NEAR(onRails(Collective::AllReduce).latency.value, 2 * 15 * 10e-6, 1e-12);
        VERIFY_NEAR(onRails(Collective::AllReduce).transfer.value, 2 * 15.0 / 16 * 1e9 / 50e9, 1e-12);
        VERIFY_NEAR(onRails(Collective::AllGather).total().value, onRails(Collective::AllReduce).total().value / 2,
                    1e-12);
        VERIFY_NEAR(onRails(Collective::Broadcast).transfer.value, 1e9 / 50e9, 1e-12);
        QCOMPARE(onRails(Collective::AllReduce).bottleneck, Bottleneck::Nics);
    }

    static void aCorrectionScalesTheLatencyAndTheRateOfTheRing() {
        const Correction measured{.networkRate = 0.25, .networkLatency = 3};
        const CollectiveTime time = timeCollective(testing::roundFabric(16), testing::ringProfile(), measured,
                                                   Collective::AllReduce, {128, 16, 8}, Bytes(1e9));
        VERIFY_NEAR(time.latency.value, 2 * 15 * 30e-6, 1e-12);
        VERIFY_NEAR(time.transfer.value, 2 * 15.0 / 16 * 1e9 / 12.5e9, 1e-12);
    }

    static void aGroupInsideANodeNeverTouchesTheNetwork() {
        const CollectiveTime time = timeCollective(testing::roundFabric(16), testing::ringProfile(), noCorrection,
                                                   Collective::AllReduce, {128, 8, 1}, Bytes(1e9));
        VERIFY_NEAR(time.total().value, 1.75 * 1e9 / 400e9, 1e-12);
        QCOMPARE(time.bottleneck, Bottleneck::ScaleUp);
    }

    static void ratesAgreeWithCountingEveryPair() {
        for (const double taper : {1.0, 3.0, 7.0}) {
            const FabricModel fabric = testing::roundFabric(130, taper);
            for (const Count nodes : {2, 31, 57, 64, 130}) {
                for (const Count stride : {1, 2, 8}) {
                    const Count ranks = 8 * nodes;
                    const GroupPaths paths = pathsOf(fabric, {ranks, ranks / stride, stride});
                    const auto next = [&](Count from, Count to) { return to == (from + stride) % ranks ? 1.0 : 0.0; };
                    const auto everyPeer = [&](Count from, Count to) {
                        return from % stride == to % stride ? real(stride) / real(ranks) : 0;
                    };
                    VERIFY_NEAR(1 / paths.ring.rate().value, busiestCutSeconds(fabric, ranks, next), 1e-9);
                    VERIFY_NEAR(1 / paths.allToAll.rate().value, busiestCutSeconds(fabric, ranks, everyPeer), 1e-9);
                }
            }
        }
    }

    static void thinUplinksSlowAnAllToAllAndNotAPackedRing() {
        const auto time = [](double taper, Collective collective) {
            return timeCollective(testing::roundFabric(192, taper), testing::ringProfile(), noCorrection, collective,
                                  {1536, 1536}, Bytes(1e9));
        };
        // Three quarters of a unit's traffic leaves it, on a third of the links.
        VERIFY_NEAR(time(3, Collective::AllToAll).transfer.value, 0.75 * 3 * 1e9 / 50e9, 1e-9);
        QCOMPARE(time(3, Collective::AllToAll).bottleneck, Bottleneck::Uplinks);
        QCOMPARE(time(3, Collective::AllReduce).transfer.value, time(1, Collective::AllReduce).transfer.value);
    }

    /// Peak busbw of published nccl-tests runs on 8-GPU H100 nodes (xxrjun/nccl-tests-cluster@455de4f), at 16 GiB.
    /// They are among the runs that the constants were fitted on, so this guards the code, not the model's accuracy.
    static void theBuiltInConstantsReproducePublishedPeaks() {
        const Library& library = builtInLibrary();
        Cluster cluster = testing::roundCluster(10);
        cluster.transport = "infiniband";
        for (Group& group : cluster.groups) {
            group.part = group.kind == GroupKind::Node ? "dgx-h100" : "qm9700";
        }
        const FabricModel fabric = compile(cluster, library.catalog).fabric.value();
        const auto busbw = [&](Collective collective, Count ranks) {
            return modelledBusbw(fabric, library.defaults.profile, noCorrection, collective, {ranks, ranks},
                                 16 * gibibyte) /
                   gigabytePerSecond;
        };
        VERIFY_NEAR(busbw(Collective::AllReduce, 8), 482.27, 0.06);
        VERIFY_NEAR(busbw(Collective::AllGather, 8), 361.86, 0.06);
        VERIFY_NEAR(busbw(Collective::AllGather, 80), 324.29, 0.06);
        VERIFY_NEAR(busbw(Collective::AllToAll, 80), 50.38, 0.06);
    }

    static void theCurveRisesToItsCeiling() {
        const SCurve curve = modelSCurve(testing::roundFabric(16), testing::ringProfile(), noCorrection,
                                         Collective::AllReduce, {128, 128});
        VERIFY_NEAR(curve.ceiling.value, 400e9, 1e-9);
        QVERIFY(std::ranges::is_sorted(curve.points, {}, &SCurvePoint::busbw));
        QVERIFY(curve.points.back().busbw < curve.ceiling);
    }
};

REGISTER_TEST(CollectiveTimeTest);

} // namespace scalewright

#include "CollectiveTimeTest.moc"
