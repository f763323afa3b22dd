#include "models/core/MaxOfNormals.h"
#include "models/project/BuiltIn.h"
#include "models/scaling/Textbook.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

double textbookStep(const TextbookJob& job, Count ranks) {
    const double n = real(ranks);
    const double s = job.serialFraction;
    const double base = s * job.compute.value + (1 - s) * job.compute.value / n + 2 * (n - 1) * job.alpha.value +
                        2 * job.modelBytes.value * (n - 1) / (n * job.bandwidth.value);
    return base * (1 + 0.02 * expectedMaxOfNormals(real(ranks)));
}

Result<Ladder> climb(const Design& design, Count target, const std::stop_token& stop = {}) {
    ClusterSizes sizes(design.options[0].cluster, design.catalog);
    return buildLadder(sizes, {design.workloads[0], design.profile, noCorrection},
                       {.granule = 8, .targetRanks = target, .topRanks = 4 * target, .kneeSearchRanks = 32 * target},
                       stop);
}

} // namespace

class LadderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theTextbookLadderEqualsItsFormula() {
        for (const TextbookPreset& preset : textbookPresets()) {
            TextbookJob job = preset.job;
            job.ranks -= 3;
            const Ladder ladder = textbookLadder(job, builtInLibrary().textbookProfile).value();
            QCOMPARE(ladder.rungs.front().ranks, 1);
            QCOMPARE(ladder.rungs.back().ranks, job.ranks);
            for (const Rung& rung : ladder.rungs) {
                VERIFY_NEAR(rung.step.total().value, textbookStep(job, rung.ranks), 1e-9);
            }
            Count knee = 1;
            while (textbookStep(job, 1) / (real(knee + 1) * textbookStep(job, knee + 1)) >= 0.5) {
                ++knee;
            }
            QCOMPARE(ladder.kneeRanks(), knee);
            VERIFY_NEAR(ladder.target.run.interruptions,
                        job.jobTime / job.nodeMtbf * std::ceil(real(job.ranks) / real(job.gpusPerNode)), 1e-9);
        }
    }

    static void theTextbookKneeMayLiePastTheJob() {
        TextbookJob job = textbookPresets().front().job;
        const Count knee = textbookLadder(job, builtInLibrary().textbookProfile)->kneeRanks();
        job.ranks = 16;
        const Ladder ladder = textbookLadder(job, builtInLibrary().textbookProfile).value();
        QCOMPARE(ladder.kneeRanks(), knee);
        QCOMPARE(ladder.rungs.back().ranks, 16);
    }

    static void theKneeOfAnAmdahlJobIsWhereTheoryPutsIt() {
        // Against 8 ranks, efficiency is (8s + 1 − s) / (ns + 1 − s): a half at n = 1,015 for s = 0.001.
        Design design = testing::roundDesign(16);
        design.workloads[0] = {.phases = {testing::computePhase("a", Seconds(100), 0.001)}};
        design.profile.negligibleLoss = 0.05;
        const Ladder ladder = climb(design, 128).value();
        QCOMPARE(ladder.kneeRanks(), 1008);
        QVERIFY(!ladder.kneeIsLowerBound);
        // The serial share passes 5% at 53 ranks.
        QCOMPARE(ladder.regimes().size(), 2U);
        QCOMPARE(ladder.regimes()[1].fromRanks, 64);
        QCOMPARE(ladder.regimes()[1].bottleneck, Constraint::Serial);
        QVERIFY(std::ranges::all_of(ladder.rungs, [](const Rung& rung) { return rung.isGrown == (rung.ranks > 128); }));
    }

    static void theBaselineIsTheSmallestSizeThatFits() {
        Design design = testing::roundDesign(16);
        design.workloads[0].memory = Bytes(1700e9);
        QCOMPARE(climb(design, 128)->rungs.front().ranks, 24);
        VERIFY_FAILS_WITH(climb(design, 16), "needs 1.7 TB of GPU memory, and 16 GPUs hold 1.6 TB");
    }

    static void withNoGrowthRuleItStopsAndSaysWhy() {
        Design design = testing::roundDesign(16);
        design.options[0].cluster.growth = Growth::Fixed;
        const Ladder ladder = climb(design, 128).value();
        QCOMPARE(ladder.rungs.back().ranks, 128);
        QVERIFY(ladder.kneeIsLowerBound);
        VERIFY_CONTAINS(ladder.stopReason, "never to grow");
        VERIFY_FAILS_WITH(climb(design, 256), "cannot grow to 256 GPUs");
    }

    static void failureIsTheBottleneckWhenItIsTheLargestLoss() {
        StepTime step;
        step.terms[Term::Compute] = Seconds(8);
        step.terms[Term::Bandwidth] = Seconds(2);
        step.bottleneck = Bottleneck::Uplinks;
        QCOMPARE(largestLoss(step, {.goodput = 0.9}, {}), Constraint::UplinkBandwidth);
        QCOMPARE(largestLoss(step, {.goodput = 0.8}, {}), Constraint::Failure);
        QCOMPARE(largestLoss(step, {.goodput = 0.4}, {}), Constraint::LostGoodput);
    }

    static void itStopsWhenAskedTo() {
        std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS_WITH(climb(testing::roundDesign(16), 128, stop.get_token()), "cancelled");
    }
};

REGISTER_TEST(LadderTest);

} // namespace scalewright

#include "LadderTest.moc"
