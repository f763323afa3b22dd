#include "models/diagnosis/findings/FindingFacts.h"
#include "models/diagnosis/findings/JobHealth.h"
#include "models/project/BuiltIn.h"
#include "reports/wording/findings/FindingWording.h"
#include "tests/models/evidence/EvidenceSamples.h"
#include "tests/support/Measured.h"

namespace scalewright {

using namespace testing;

namespace {

std::string kindsOfCurve(const std::vector<double>& busbw, Bytes first = mebibyte) {
    return kindsOf(firstResultOf(curveLog(1, busbw, first)));
}

/// In dcgmi dmon's layout, one GPU's tensor activity and clock.
QByteArray dmonLog(const std::vector<std::pair<double, int>>& samples) {
    std::string log = "#Entity   TENSO   SMCLK\nID\n";
    for (const auto& [active, clock] : samples) {
        log += fmt::format("GPU 0     {:.3f}   {}\n", active, clock);
    }
    return QByteArray::fromStdString(log);
}

QByteArray portCounters(int pauses, int discards) {
    return QString("NIC statistics:\n  rx_pause_ctrl_phy: %1\n  rx_discards_phy: %2\n  tx_discards_phy: 0\n")
        .arg(pauses)
        .arg(discards)
        .toUtf8();
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachShapeIsFoundOnlyPastItsThreshold() {
        QCOMPARE(kindsOfCurve({10, 40, 80, 99, 100, 100, 100}), "");
        QCOMPARE(kindsOfCurve({10, 100, 81, 150, 160}), "");
        QCOMPARE(kindsOfCurve({10, 100, 79, 150, 160}), "dip");
        QCOMPARE(kindsOfCurve({10, 100, 70, 61}), "");
        QCOMPARE(kindsOfCurve({10, 100, 70, 59}), "collapse");
        QCOMPARE(kindsOfCurve({10, 50, 51, 52, 100}), "flat");
        QCOMPARE(kindsOfCurve({10, 50, 51, 53, 100}), "");
        QCOMPARE(kindsOfCurve({10, 61, 61, 61, 100}), "");
        QCOMPARE(kindsOfCurve({10, 5, 20, 40, 80, 100}, 128 * kibibyte), ""); // the dip is under 1 MiB
    }

    static void aFindingHoldsItsFiguresAsData() {
        const Finding finding = firstResultOf(curveLog(1, {10, 100, 75, 150, 160})).findings.at(0);
        const auto& dip = std::get<found::Dip>(finding.facts->value);
        QCOMPARE(dip.fall, 0.25);
        QCOMPARE(dip.from.size / mebibyte, 2.0);
        QCOMPARE(dip.to.rate.value, 75e9);
        QCOMPARE(findingText(finding),
                 "It dips by 25%, from 100 GB/s at 2 MiB to 75 GB/s at 4 MiB, and recovers to 160 GB/s.");
    }

    static void corruptionAndAnEarlyEndAreFound() {
        const QByteArray log = curveLog(1, {10, 40, 80});
        const StoredResult corrupt = firstResultOf(replaced(log, "40.00 0", "40.00 3"));
        QCOMPARE(kindsOf(corrupt), "validation_failed");
        VERIFY_CONTAINS(findingText(corrupt.findings[0]), "1 of 3 rows");
        QVERIFY(corrupt.health() == Health::Invalid);
        QCOMPARE(kindsOf(firstResultOf(log.left(log.lastIndexOf("float")))), "incomplete");
    }

    static void aSweepGivesSpeedupEfficiencyAndSpread() {
        const StoredResult result =
            firstResultOf("gpus,mode,hours\n8,strong,12\n8,strong,11\n8,strong,13\n16,strong,7.5\n32,strong,5\n");
        const SweepSize& last = result.fit->sizes().back();
        QCOMPARE(last.speedup, 12 / 5.0);
        QCOMPARE(last.efficiency, 0.6);
        QCOMPARE(kindsOf(result), "spread");
        VERIFY_CONTAINS(findingText(result.findings[0]), "13 h, which is 8.33% over");
        QCOMPARE(firstResultOf("gpus,mode,seconds\n8,weak,10\n16,weak,12.5\n").fit->sizes().back().efficiency, 0.8);
    }

    static void slowdownsAndSuperlinearPointsStayAsMeasured() {
        const StoredResult result =
            firstResultOf("gpus,mode,seconds\n1,strong,100\n2,strong,40\n4,strong,22\n8,strong,25\n");
        QCOMPARE(kindsOf(result), "superlinear slowdown");
        QCOMPARE(result.fit->sizes()[1].efficiency, 1.25);
        VERIFY_NEAR(result.fit->at(8).time.value, 25.0, 1e-9);
    }

    static void aBendIsPutDownToTheNodeAndAStairToTheTier() {
        const auto kindsFor = [](const std::vector<double>& efficiencies) {
            std::string table = "gpus,mode,seconds\n";
            for (Count gpus = 4; const double efficiency : efficiencies) {
                table += fmt::format("{},weak,{}\n", std::exchange(gpus, 2 * gpus), 1 / efficiency);
            }
            MeasuredProject project(reviewedDesign(128)); // 8 GPUs to a node, and 256 to a unit of leaves
            project.add(QByteArray::fromStdString(table));
            return kindsOf(project.result());
        };
        QCOMPARE(kindsFor({1, 0.99, 0.7, 0.69, 0.68}), "bend");
        QCOMPARE(kindsFor({1, 0.99, 0.98, 0.97, 0.96, 0.95, 0.94, 0.7}), "stair");
        QCOMPARE(kindsFor({1, 0.98, 0.94, 0.86, 0.74, 0.58}), "");
    }

    static void aTraceGivesItsShareAndARankThatLagsIsAStraggler() {
        MeasuredProject project(reviewedDesign(2));
        project.addWithoutSystem(madeUpTrace(0, 700, 300));
        project.addWithoutSystem(madeUpTrace(1, 700, 150));
        project.addWithoutSystem(madeUpTrace(2, 840, 10));
        QCOMPARE(project.result(0).figure(kpi::communication)->measured, 0.3);
        QCOMPARE(kindsOf(project.result(0)), "communication");
        QCOMPARE(kindsOf(project.result(1)), "");
        QCOMPARE(kindsOf(project.result(2)), "straggler");
        QCOMPARE(project.result(2).figure(kpi::overMedian)->measured, 1.2);
    }

    static void aSlowNodeIsNamedFromATableOrFromLikeFiles() {
        const StoredResult survey = firstResultOf("host,GB/s\nn1,100\nn2,94\nn3,101\nn4,96\nn5,100\n");
        QCOMPARE(kindsOf(survey), "slow_node");
        VERIFY_CONTAINS(findingText(survey.findings[0]),
                        "1 of 5 nodes is over 5% worse than the median of 100 GB/s: n2 (94 GB/s).");
        VERIFY_CONTAINS(findingText(firstResultOf("host,seconds\nn1,100\nn2,94\nn3,107\n").findings.at(0)), ": n3 (");

        MeasuredProject project(reviewedDesign(4));
        for (const double rate : {400.0, 399.0, 370.0}) {
            project.add(replaced(ringLog(1, rate), "host0", "host" + QByteArray::number(rate)), {.date = "2027-01-01"});
        }
        QCOMPARE(kindsOf(project.result(1)), "");
        QCOMPARE(kindsOf(project.result(2)), "slow_node");
        project.add(replaced(ringLog(1, 398), "host0", "host399"), {.date = "2027-01-02"});
        QVERIFY(project.result(1).isSuperseded && project.result(2).counts());
        QCOMPARE(project.result(3).nodesTested, 3);
    }

    static void aTailIsFoundButNotInTheWarmUp() {
        std::vector<double> steps(40, 2.0);
        steps[0] = 60;
        QCOMPARE(kindsOf(firstResultOf(megatronLog(8, steps))), "");
        steps[20] = steps[30] = 8;
        const StoredResult result = firstResultOf(megatronLog(8, steps));
        QCOMPARE(kindsOf(result), "tail");
        QCOMPARE(result.figure(kpi::tail)->measured, 4.0);
    }

    static void ofuIsActivityTimesTheShareOfTheClock() {
        const QByteArray log = dmonLog({{0.5, 1830}, {0.5, 915}});
        QCOMPARE(firstResultOf(log).figure(kpi::ofu)->measured, 0.375);
        QCOMPARE(firstResultOf(log, {.tensorClockMegahertz = 3660}).figure(kpi::ofu)->measured, 0.1875);
    }

    static void aWideGapBetweenMfuAndOfuIsFlagged() {
        const auto kindsWith = [](double active) {
            MeasuredProject project(reviewedDesign(2));
            project.add("step: 1 loss: 2 memory: 40GiB tps: 5,000 tflops: 537 mfu: 54.27%\n");
            project.add(dmonLog({{active, 1830}, {active, 1830}}));
            return kindsOf(project.result());
        };
        QCOMPARE(kindsWith(0.2558), "ofu_gap");
        QCOMPARE(kindsWith(0.56), "");
    }

    static void aClockThatFallsUnderLoadIsThrottlingButAnIdleOneIsNot() {
        std::vector<std::pair<double, int>> samples(10, {0.6, 1900});
        samples.resize(20, {0, 345});
        QCOMPARE(kindsOf(firstResultOf(dmonLog(samples))), "");
        samples.resize(30, {0.6, 1500});
        QCOMPARE(kindsOf(firstResultOf(dmonLog(samples))), "throttling");
    }

    static void countersAreTotalsUntilASecondSnapshotGivesTheirRise() {
        MeasuredProject project(reviewedDesign(2));
        project.addWithoutSystem(portCounters(1000, 7), {.date = "2027-01-01"});
        project.addWithoutSystem(portCounters(1500, 7), {.date = "2027-01-02"});
        QCOMPARE(kindsOf(project.result(0)), "drops pauses");
        QCOMPARE(kindsOf(project.result(1)), "pauses");
        VERIFY_CONTAINS(findingText(project.result(1).findings[0]), "rose by 500");
        VERIFY_CONTAINS(nextStepText(project.result(1).findings[0]), "head-of-line");
    }

    static void latenciesGiveNearestRankPercentiles() {
        std::string table = "latency (ms)\n";
        for (int sample = 200; sample > 0; --sample) {
            table += fmt::format("{}\n", sample);
        }
        const StoredResult result = firstResultOf(QByteArray::fromStdString(table));
        QCOMPARE(result.figures.front().measured, 0.1);
        QCOMPARE(result.figures.back().measured, 0.198);
        QCOMPARE(kindsOf(result), "incomplete");
    }

    static void healthFollowsSixTimesParametersTimesTokens() {
        const ReviewRules& rules = builtInLibrary().defaults.rules;
        // 6 × 1e9 × 1e6 tokens is 6e15 FLOP, and ten GPUs of 1e14 FLOP/s do that in 6 s.
        JobFigures job{10, 1e9, 1000, 1000, Seconds(12), FlopsPerSecond(1e14), Seconds(2)};
        QCOMPARE(checkHealth(job, rules)->mfu, 0.5);
        QVERIFY(checkHealth(job, rules)->findings.empty());
        job.communication = Seconds(3);
        QVERIFY(checkHealth(job, rules)->findings.at(0).kind == FindingKind::Communication);
        job.step = Seconds(16);
        QVERIFY(checkHealth(job, rules)->findings.at(0).kind == FindingKind::LowMfu);
        job.communication = Seconds(17);
        VERIFY_FAILS_WITH(checkHealth(job, rules).map_error(impossibleJobError), "cannot fit");
        job.step = Seconds(5);
        VERIFY_FAILS_WITH(checkHealth(job, rules).map_error(impossibleJobError), "MFU of 120%");
    }
};

REGISTER_TEST(FindingsTest);

} // namespace scalewright

#include "FindingsTest.moc"
