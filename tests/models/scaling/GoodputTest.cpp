#include "models/core/Ids.h"
#include "models/cost/BillOfMaterials.h"
#include "models/scaling/FailureSimulation.h"
#include "models/scaling/SparePool.h"
#include "models/scaling/Waterfall.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <random>

namespace scalewright {
namespace {

RunOutlook outlookOf(const Workload& workload, Seconds work, Seconds mtbf) {
    return runOutlook({workload, Profile(), noCorrection}, {.nodes = 1, .gpusPerNode = 1, .nodeMtbf = mtbf}, 1, work);
}

/// 16 nodes of 8 GPUs that fail every hour, with storage that writes 10 GB/s and reads 20.
FabricModel fabricWithStorage() {
    return {.nodes = 16,
            .gpusPerNode = 8,
            .gpu = {.toHost = 4 * gigabytePerSecond},
            .nodeMtbf = 16 * hour,
            .storage = {.total = 20 * gigabytePerSecond,
                        .perNode = 5 * gigabytePerSecond,
                        .totalWrite = 10 * gigabytePerSecond}};
}

/// Runs stretches of work and a save through exponential failures, each followed by a restart that can fail too.
double goodputStretchByStretch(double interval, double save, double restart, double mtbf) {
    constexpr int stretches = 200000;
    std::mt19937 random(5);
    std::exponential_distribution<double> untilFailure(1 / mtbf);
    double wallTime = 0;
    for (int stretch = 0; stretch < stretches; ++stretch) {
        double needed = interval + save;
        double lasted = untilFailure(random);
        while (lasted < needed) {
            wallTime += lasted;
            needed = restart + interval + save;
            lasted = untilFailure(random);
        }
        wallTime += needed;
    }
    return stretches * interval / wallTime;
}

/// Failures come every hour; the times are in minutes.
RunSetup hourlyFailures(double work, double interval, double pause, double behind, double detection, double restart) {
    return {.work = work * minute,
            .fixedTime = work == 0 ? day : Seconds(),
            .mtbf = hour,
            .interval = interval * minute,
            .pause = pause * minute,
            .writeBehind = behind * minute,
            .detection = detection * minute,
            .restart = restart * minute};
}

RunSetup withSpares(RunSetup setup, Count nodes, Seconds repairTime, double repairShare) {
    setup.spareNodes = nodes;
    setup.repairTime = repairTime;
    setup.repairShare = repairShare;
    return setup;
}

} // namespace

class GoodputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theClosedFormAgreesWithPlayingEverySave() {
        const Workload workload{.checkpointTime = Seconds(50), .restartTime = Seconds(600)};
        for (const double mtbf : {900.0, 3600.0, 90000.0}) {
            const RunOutlook run = outlookOf(workload, 100 * day, Seconds(mtbf));
            VERIFY_NEAR(run.goodput, goodputStretchByStretch(run.setup.interval.value, 50, 600, mtbf), 0.01);
        }
    }

    static void everyPartAgreesWithTheSimulation() {
        const RunSetup usual = hourlyFailures(6000, 8, 0.5, 0, 2, 5);
        const std::vector<std::pair<const char*, RunSetup>> regimes{
            {"usual", usual},
            {"free checkpoints", hourlyFailures(6000, 0, 0, 0, 2, 5)},
            {"a fixed time", hourlyFailures(0, 8, 0.5, 0, 2, 5)},
            {"background", hourlyFailures(6000, 20, 0.1, 20, 2, 5)},
            {"background, two saves", hourlyFailures(110, 40, 1, 25, 2, 5)},
            {"MTBF near the interval", hourlyFailures(6000, 70, 10, 0, 5, 30)},
            {"no checkpoint", hourlyFailures(90, 90, 5, 0, 2, 5)},
            {"no spares", withSpares(usual, 0, 2 * hour, 0.9)},
            {"scarce spares", withSpares(usual, 5, 6 * hour, 0.9)},
            {"spares exhausted", withSpares(usual, 10, 2 * day, 1)},
            {"everything", withSpares(hourlyFailures(6000, 30, 1, 15, 3, 10), 20, day, 0.8)}};
        for (const auto& [name, setup] : regimes) {
            const RunOutlook run = expectedRun(setup);
            const SimulatedRuns simulated = simulateFailures(setup, {.mostFailures = 400000, .mostRuns = 400000});
            VERIFY_NEAR(run.parts.total().value, run.wallTime.value, 1e-12);
            for (const RunPart part : allRunParts) {
                QVERIFY2(std::abs(run.parts.share(part) - simulated.parts.share(part)) < 0.005,
                         fmt::format("{}, part {}: {} against {}", name, static_cast<int>(part), run.parts.share(part),
                                     simulated.parts.share(part))
                             .c_str());
            }
            if (setup.work.value > 0) {
                VERIFY_NEAR(run.wallTime.value, simulated.wallTime.value, 0.01);
                VERIFY_NEAR(run.interruptions, simulated.interruptions, 0.01);
            }
        }
    }

    /// With free checkpoints, a run's failures are Poisson. For a mean of 100, tables put the deciles at 87 and 113.
    static void theSimulatedRangeIsPoissons() {
        const SimulatedRuns simulated = simulateFailures(hourlyFailures(6000, 0, 0, 0, 1, 0), {.mostFailures = 500000});
        VERIFY_NEAR(simulated.wallTimeLow / minute - 6000, 87.0, 0.015);
        VERIFY_NEAR(simulated.wallTimeHigh / minute - 6000, 113.0, 0.015);
    }

    static void theSimulationDependsOnItsSeedAlone() {
        const RunSetup setup = hourlyFailures(6000, 8, 0.5, 0, 2, 5);
        QCOMPARE(simulateFailures(setup).wallTime, simulateFailures(setup).wallTime);
        QVERIFY(simulateFailures(setup).wallTime != simulateFailures(setup, {.seed = 2}).wallTime);
    }

    static void theBestIntervalIsYoungsAndDalysAndBeatsItsNeighbours() {
        VERIFY_NEAR(bestInterval(Seconds(1), 100 * day).value, std::sqrt(2 * (100 * day).value), 0.001);
        for (const double pause : {1e-12, 1e-6, 0.01, 0.5, 5.0, 30.0}) {
            const double x = pause / 120;
            const double daly = std::sqrt(2 * pause * 60) * (1 + std::sqrt(x) / 3 + x / 9) - pause;
            VERIFY_NEAR(bestInterval(pause * minute, hour) / minute, daly, 0.01);
        }
        for (const double pause : {0.01, 5.0, 300.0}) {
            const double best = bestInterval(pause * minute, hour) / minute;
            const auto goodputAt = [&](double interval) {
                return expectedRun(hourlyFailures(0, interval, pause, 0, 2, 5)).goodput;
            };
            QVERIFY(goodputAt(best) > goodputAt(best * 0.99) && goodputAt(best) > goodputAt(best * 1.01));
        }
    }

    /// Erlang B tables: 10 servers carry 4.461 erlangs at 1% loss and 3.092 at 0.1%; 100 carry 75.24 at 0.1%.
    static void theWaitForSparesFollowsErlangsTables() {
        VERIFY_NEAR(spareWaitRatio(9, 4.461), 0.01 / 0.99, 0.002);
        QCOMPARE(enoughSpares(3.08, 0.001), 9);
        QCOMPARE(enoughSpares(3.10, 0.001), 10);
        QCOMPARE(enoughSpares(75.2, 0.001), 99);
        QCOMPARE(enoughSpares(0, 0.001), 0);
    }

    /// Llama 3 (arXiv 2407.21783) had 419 unplanned interruptions in 54 days, one each 3.09 hours.
    static void interruptionsAreTheWallTimeOverTheMtbf() {
        const Workload workload{.runLength = RunLength::WallTime, .wallTime = 54 * day};
        VERIFY_NEAR(outlookOf(workload, {}, 3.093 * hour).interruptions, 419.0, 0.001);
    }

    static void checkpointsGoThroughTheStorageOrTheNodesLinks() {
        Workload workload{.restartTime = minute, .checkpointSize = Bytes(1024e9)};
        const auto runOn = [&](Count ranks) {
            return runOutlook({workload, Profile(), noCorrection}, fabricWithStorage(), ranks, 30 * day);
        };
        const RunOutlook synchronous = runOn(128);
        VERIFY_NEAR(synchronous.setup.pause.value, 102.4, 1e-12);
        VERIFY_NEAR(synchronous.setup.restart.value, 60 + 51.2, 1e-12);
        VERIFY_NEAR(synchronous.lostToStorage, 1 - synchronous.goodput / std::exp(-1.0 / 60), 1e-9);
        VERIFY_NEAR(runOn(8).setup.pause.value, 204.8, 1e-12);

        workload.checkpointing = Checkpointing::Background;
        VERIFY_NEAR(runOn(128).setup.pause.value, 2.0, 1e-12);
        QVERIFY(runOn(128).goodput > synchronous.goodput);
        workload.checkpointInterval = minute;
        VERIFY_NEAR(runOn(128).setup.interval.value, 102.4, 1e-12);
        workload.checkpointInterval = hour;
        workload.checkpointTime = Seconds(5);
        QCOMPARE(runOn(128).setup.interval, hour);
        QCOMPARE(runOn(128).setup.pause, Seconds(5));
    }

    /// BLOOM's 176B parameters made checkpoints of 2.3 TB (stas00/ml-engineering), which is 2.46 TB if those are TiB.
    static void aTransformersCheckpointHoldsItsOptimizerState() {
        const Phase bloom{.kind = PhaseKind::Transformer,
                          .model = {.layers = 70,
                                    .hidden = 14336,
                                    .heads = 112,
                                    .mlpHidden = 57344,
                                    .isGated = false,
                                    .vocabulary = 250880,
                                    .tiesEmbeddings = true}};
        const Workload workload;
        const Profile profile;
        const Job job{.workload = workload, .profile = profile, .correction = noCorrection, .transformer = &bloom};
        VERIFY_NEAR(runOutlook(job, fabricWithStorage(), 128, day).checkpoint.size.value, 2.3e12, 0.08);
    }

    static void failuresAreCountedFromTheDrawing() {
        Catalog catalog = testing::roundCatalog();
        catalog.accelerators[0].mtbf = 40000 * hour;
        catalog.nics[0].mtbf = 80000 * hour;
        catalog.switches[0].mtbf = 1000 * hour;
        for (LinkType& link : catalog.links) {
            link.mtbf = 160000 * hour;
        }
        // 64 nodes on 16 leaves and 8 spines, with 1,024 links. In 10,000 hours each kind of part fails this often:
        const std::array<double, failureSourceCount> expected{128, 64, 64, 64, 240};
        const FabricModel fabric = compile(testing::roundCluster(64), catalog).fabric.value();
        VERIFY_NEAR(fabric.nodeMtbf / hour, 64 * 10000.0 / 560, 1e-12);
        for (std::size_t source = 0; source < failureSourceCount; ++source) {
            VERIFY_NEAR(fabric.failureShares.at(source), expected.at(source) / 560, 1e-12);
        }
    }

    static void sparesComeFromFreeNodesAndThenGoOnTheBill() {
        Design design = testing::roundDesign(32);
        const Money drawn = testing::assessed(design).options[0].cost.bill.capital();
        design.options[0].spares = {.nodes = 5, .repairTime = day};
        QCOMPARE(testing::assessed(design).options[0].cost.bill.capital(), drawn + Money(500000));
        design.options[0].ranks = 240;
        QCOMPARE(testing::assessed(design).options[0].cost.bill.capital(), drawn + Money(300000));
    }

    static void theWaterfallFallsFromPeakToMfuTimesGoodput() {
        Ladder ladder;
        for (const auto& [term, seconds] : {std::pair{Term::Compute, 7}, {Term::Bandwidth, 2}, {Term::Bubble, 1}}) {
            ladder.target.step.terms[term] = Seconds(seconds);
        }
        ladder.target.run.parts[RunPart::Useful] = 9 * day;
        ladder.target.run.parts[RunPart::Restart] = day;
        VERIFY_NEAR(waterfallOf(ladder)[RunPart::Useful], 0.63, 1e-12);

        ladder.record.training = {.ranks = 10, .modelFlops = Flops(40e15), .peak = FlopsPerSecond(1e15)};
        ladder.record.training->step.exposed[Activity::Recompute] = Seconds(1);
        const Waterfall fall = waterfallOf(ladder);
        VERIFY_NEAR(fall[StepLoss::Kernels], 0.2, 1e-12);
        VERIFY_NEAR(fall[StepLoss::Recomputation], 0.1, 1e-12);
        VERIFY_NEAR(fall[StepLoss::Traffic], 0.2, 1e-12);
        VERIFY_NEAR(fall[RunPart::Restart], 0.04, 1e-12);
        VERIFY_NEAR(fall[RunPart::Useful], 0.36, 1e-12);
    }

    static void aShortRunPaysForNoCheckpoint() {
        VERIFY_NEAR(outlookOf({.checkpointTime = hour}, minute, 100 * day).wallTime.value, 60.0, 1e-4);
    }

    static void extremeInputsGiveFinitePartsThatAddUp() {
        std::mt19937 random(3);
        const auto oneOf = [&](std::initializer_list<double> values) {
            return *(values.begin() + random() % values.size());
        };
        const auto time = [&] { return Seconds(oneOf({0, 1e-300, 1e-3, 60, 1e6})); };
        const Profile profile;
        for (int trial = 0; trial < 5000; ++trial) {
            const Workload workload{.runLength = trial % 4 == 0 ? RunLength::WallTime : RunLength::Steps,
                                    .checkpointTime = time(),
                                    .restartTime = time(),
                                    .checkpointSize = Bytes(oneOf({0, 1, 1e12, 1e21})),
                                    .checkpointing =
                                        trial % 3 == 0 ? Checkpointing::Background : Checkpointing::Synchronous,
                                    .checkpointInterval = Seconds(oneOf({0, 0, 1e-3, 1e10})),
                                    .detectionTime = time()};
            const Job job{.workload = workload,
                          .profile = profile,
                          .correction = noCorrection,
                          .spareNodes = static_cast<Count>(oneOf({0, 3, 2e6})),
                          .repairTime = Seconds(oneOf({0, 1e-3, 1e8}))};
            FabricModel fabric = fabricWithStorage();
            fabric.nodeMtbf = Seconds(oneOf({1e-6, 60, 1e7, 1e14}));
            const RunOutlook run = runOutlook(job, fabric, 128, Seconds(oneOf({1e-12, 1, 1e7, 1e22})));
            const SimulatedRuns simulated = simulateFailures(run.setup, {.mostFailures = 50, .mostRuns = 50});
            QVERIFY(run.goodput > 0 && run.goodput <= 1 && std::isfinite(run.interruptions));
            QVERIFY(run.lostToStorage >= 0 && run.lostToStorage <= 1 - run.goodput + 1e-12);
            QVERIFY(enoughSpares(repairLoad(run.setup), 0.001) >= 0);
            VERIFY_NEAR(run.parts.total().value, run.wallTime.value, 1e-9);
            for (const RunPart part : allRunParts) {
                QVERIFY(run.parts[part].value >= 0 && simulated.parts.share(part) >= 0);
            }
        }
    }
};

REGISTER_TEST(GoodputTest);

} // namespace scalewright

#include "GoodputTest.moc"
