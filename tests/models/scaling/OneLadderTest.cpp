#include "models/design/json/DesignJson.h"
#include "tests/support/Explored.h"
#include "tests/support/Testing.h"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include <map>

namespace scalewright {
namespace {

/// A transformer with a fixed or a searched plan and a fixed or a growing batch, or drawn phases.
Design anyLadderDesign() {
    const int kind = *rc::gen::inRange(0, 5);
    Design design = kind == 0 ? testing::roundDesign(16) : testing::smallTraining();
    Option& option = design.options[0];
    option.replanning = kind == 1 ? Replanning::EverySize : Replanning::Never;
    option.whatIf = {*rc::gen::element(0.125, 1.0, 2.0), *rc::gen::element(1.0, 8.0), *rc::gen::element(0.1, 1.0)};
    option.placement.nodes = *rc::gen::element(NodeOrder::Packed, NodeOrder::Scattered);
    option.spares = {*rc::gen::element<Count>(0, 2), day};
    option.ranks = *rc::gen::element<Count>(0, 32, 128);
    design.limits.efficiencyTarget = *rc::gen::element(0.3, 0.6, 0.8);
    if (Phase& phase = design.workloads[0].phases[0]; kind > 0) {
        phase.largestBatch = *rc::gen::element<Count>(0, 500);
        phase.batchGrowsFrom = *rc::gen::element<Count>(0, 32);
    }
    return design;
}

Design growingBatch() {
    Design design = testing::smallTraining();
    Phase& phase = design.workloads[0].phases[0];
    phase.largestBatch = 512;
    phase.batchGrowsFrom = 64;
    phase.criticalBatch = 384;
    design.workloads[0].runLength = RunLength::Steps;
    design.workloads[0].steps = 1000;
    return design;
}

} // namespace

class OneLadderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyRungIsTheDesignEvaluatedAtThatSize() {
        QVERIFY(rc::check([] {
            Design design = anyLadderDesign();
            const Ladder ladder = testing::firstLadderOf(design);
            const Rung& rung = **rc::gen::elementOf(ladder.withKnee());
            design.options[0].ranks = rung.ranks;
            const Ladder there = testing::firstLadderOf(design);
            RC_ASSERT(there.target.ranks == rung.ranks);
            RC_ASSERT(there.target.plan == rung.plan);
            RC_ASSERT(there.target.step.total().value == rung.step.total().value);
            RC_ASSERT(there.target.efficiency == rung.efficiency);
            RC_ASSERT(there.target.run.wallTime.value == rung.run.wallTime.value);
            RC_ASSERT(there.target.bottleneck == rung.bottleneck);
            RC_ASSERT(there.kneeRanks() == ladder.kneeRanks() ||
                      (ladder.kneeIsLowerBound && there.kneeRanks() > ladder.kneeRanks()) ||
                      (there.kneeIsLowerBound && there.kneeRanks() < ladder.kneeRanks()));
        }));
    }

    static void oneBaselineHoldsForEveryPlanSizeAndNetwork() {
        const auto rateAtFullEfficiency = [](const Design& design) {
            const Rung target = testing::firstLadderOf(design).target;
            return target.tokensPerGpuSecond() / target.efficiency;
        };
        const double baseline = rateAtFullEfficiency(testing::smallTraining());
        std::vector<Design> others(5, testing::smallTraining());
        others[0].options[0].plan = {.tensor = 8, .recompute = Recompute::Full};
        others[1].options[0].replanning = Replanning::EverySize;
        others[2].options[0].whatIf.bandwidth = 0.1;
        others[3].options[0].ranks = 256;
        others[4] = testing::withInput(others[4], "options.a.cluster.nic_speed", 100e9).value();
        for (const Design& other : others) {
            VERIFY_NEAR(rateAtFullEfficiency(other), baseline, 1e-12);
        }
    }

    static void noDoublingBeatsTheBaseline() {
        // The first is most efficient on eight times the fewest nodes that hold it.
        for (const char* model : {"GPT-3 175B", "Llama 3.1 8B", "Llama 3.1 70B", "Mixtral 8x7B"}) {
            Design design = testing::presetTraining(model, testing::h100Cluster(512), 2048, 2048);
            design.options[0].replanning = Replanning::EverySize;
            // A network that is fast, and still slower than NVLink.
            design.options[0].whatIf.bandwidth = 4;
            const Ladder ladder = testing::firstLadderOf(design);
            const double most = std::ranges::max(ladder.rungs, {}, &Rung::efficiency).efficiency;
            QVERIFY2(most > 0.95 && most <= 1 + 1e-9, fmt::format("{}: {}", model, most).c_str());
        }
    }

    static void theRangeOfTheEfficiencyHoldsItAndStaysUnderAHundredPercent() {
        Design design = testing::smallTraining();
        design.options[0].replanning = Replanning::EverySize;
        const Ladder ladder = testing::firstLadderOf(design);
        // The step's own range would reach past it.
        QVERIFY(ladder.rungs.front().efficiency / ladder.rungs.front().range.low > 1);
        for (const Rung& rung : ladder.rungs) {
            QVERIFY(rung.leastEfficiency <= rung.efficiency && rung.efficiency <= rung.mostEfficiency);
            QVERIFY(rung.mostEfficiency <= 1);
        }
    }

    static void aPlanThatNeverMeetsTheTargetHasNoKnee() {
        Design design = testing::smallTraining();
        design.options[0].plan.recompute = Recompute::Full;
        design.limits.efficiencyTarget = 0.9;
        const OptionAssessment option = testing::assessed(design).options.at(0);
        QVERIFY(!option.work.ladder()->knee && !option.work.ladder()->kneeIsLowerBound);
        VERIFY_CONTAINS(option.problems.at(0).message, "No size meets it.");
    }

    static void anEfficiencyThatRoundsToItsTargetIsJustShortOfIt() {
        Design design = testing::smallTraining();
        design.limits.efficiencyTarget = testing::firstLadderOf(design).target.efficiency * (1 + 1e-6);
        VERIFY_CONTAINS(testing::assessed(design).options.at(0).problems.at(0).message, "the job is just short of the");
    }

    static void aGrownBatchNeedsTheTokensOfTheTradeOffCurve() {
        // The run's S steps and E sequences lie on (S / Smin − 1)(E / Emin − 1) = 1, with Emin / Smin = 384. The run of
        // 1,000 steps of 128 puts Smin at 250.
        std::map<Count, Count> batches;
        for (const Rung& rung : testing::firstLadderOf(growingBatch()).rungs) {
            batches[rung.ranks] = rung.step.batch;
            VERIFY_NEAR((rung.steps / 250 - 1) * (rung.steps * real(rung.step.batch) / (250 * 384) - 1), 1.0, 1e-9);
        }
        QCOMPARE(batches.at(32), 128);
        QCOMPARE(batches.at(64), 128);
        QCOMPARE(batches.at(128), 256);
        QCOMPARE(batches.at(512), 512);
    }

    static void theExtraTokensCostEfficiencyAndTime() {
        Design design = growingBatch();
        design.options[0].ranks = 256;
        const Rung costly = testing::firstLadderOf(design).target;
        Phase& phase = design.workloads[0].phases[0];
        phase.criticalBatch = 0;
        phase.qualityRuns = {{128, 1'000'000}, {512, 1'000'000}};
        const Rung free = testing::firstLadderOf(design).target;
        VERIFY_NEAR(free.efficiency / costly.efficiency, (384.0 + 512) / (384 + 128), 1e-9);
        VERIFY_NEAR(free.steps, 250.0, 1e-9);
        // With nothing said, growth is not free.
        phase.qualityRuns.clear();
        QVERIFY(testing::firstLadderOf(design).target.steps > 260);
    }

    static void theCriticalBatchIsFittedToRuns() {
        // Tokens = 1e9 × (1 + batch / 2,000).
        const std::vector<QualityRun> runs{{500, 1'250'000'000}, {2000, 2'000'000'000}, {8000, 5'000'000'000}};
        VERIFY_NEAR(fitCriticalBatch(runs).value(), 2000.0, 1e-9);

        Design design = growingBatch();
        design.workloads[0].phases[0].criticalBatch = 0;
        const std::string path = "workloads.train.phases.model.quality_runs";
        for (const char* typed : {"500:1.25G, 2000:2G", "2000: 2G; 500 : 1.25G"}) {
            VERIFY_OK(setParameter(design, path, typed));
            VERIFY_NEAR(testing::firstLadderOf(design).growth.critical.sequences, 2000.0, 1e-9);
        }
        QVERIFY(readDesign(writeDesign(design), builtInLibrary())->workloads[0].phases == design.workloads[0].phases);
        VERIFY_FAILS_WITH(setParameter(design, path, "500"), "1024:15T");
        for (const char* hopeless : {"500:1G", "500:1G, 500:2G", "500:1G, 1000:3G"}) {
            VERIFY_OK(setParameter(design, path, hopeless));
            VERIFY_CONTAINS(testing::assessed(design).options.at(0).problems.at(0).message, "No critical batch fits");
        }
    }

    static void everyOptionOfAVersionOneDesignKeepsItsBatch() {
        Design design = testing::smallTraining();
        design.workloads[0].phases[0].largestBatch = 1024;
        design.options.push_back(design.options[0]);
        design.options[1].id = "large";
        design.options[1].ranks = 250;
        nlohmann::json stored = nlohmann::json::parse(writeDesign(design));
        stored["format_version"] = 1;
        const Assessment assessment = testing::assessed(readDesign(stored.dump(), builtInLibrary()).value());
        for (const OptionAssessment& option : assessment.options) {
            QCOMPARE(option.work.ladder()->target.step.batch, 128);
            QVERIFY(option.work.ladder()->rungs.back().step.batch > 128);
        }
    }
};

REGISTER_TEST(OneLadderTest);

} // namespace scalewright

#include "OneLadderTest.moc"
