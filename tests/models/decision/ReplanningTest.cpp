#include "models/demand/stepped/PlanComparison.h"
#include "models/workload/training/TrainingMemory.h"
#include "reports/content/scale/ScalingContent.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Designs.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Testing.h"

#include <algorithm>

namespace scalewright {
namespace {

/// 16 replicas of 16 GPUs, with 6 sequences each.
Design llamaOn256(Replanning replanning = Replanning::Never) {
    Design design =
        testing::presetTraining("Llama 3.1 70B", testing::h100Cluster(256), 96, 2048, {.tensor = 4, .pipeline = 4});
    design.options[0].replanning = replanning;
    return design;
}

OptionAssessment onlyOption(const Design& design) {
    return testing::assessed(design).options.at(0);
}

SteppedResult steppedResultOf(const Design& design) {
    return std::get<SteppedResult>(onlyOption(design).work.result);
}

Ladder ladderOfTraining(const Design& design) {
    return steppedResultOf(design).ladder;
}

Money costOfStep(const Design& design) {
    const OptionAssessment option = onlyOption(design);
    return option.score.value().tco.run * option.work.need.value().stepShare;
}

} // namespace

class ReplanningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aFixedPlanWidensFromWhereItFitsUntilTheBatchRunsOut() {
        const Design design = llamaOn256();
        const SteppedResult stepped = steppedResultOf(design);
        const Ladder& ladder = stepped.ladder;
        const Rung& first = ladder.rungs.front();
        for (Count ranks = 16; ranks < first.ranks; ranks += 16) {
            QVERIFY(planFault(testing::firstJob(design), stepped.fabric.gpu, ranks) != PlanFault::None);
        }
        const Seconds baseline = first.step.total() * real(first.ranks) * first.efficiency;
        for (const Rung& rung : ladder.rungs) {
            QVERIFY(rung.plan == design.options[0].plan);
            QCOMPARE(rung.step.batch, 96);
            QVERIFY(rung.step.memory <= stepped.fabric.gpu.memory);
            VERIFY_NEAR(rung.efficiency, baseline / (rung.step.total() * real(rung.ranks)), 1e-12);
            VERIFY_NEAR(rung.steps, 1e12 / (96 * 2048), 1e-12);
        }
        // One sequence for each replica.
        QCOMPARE(ladder.rungs.back().ranks, 96 * 16);
        VERIFY_CONTAINS(ladderNote(design, onlyOption(design)), "stops at 1,536 GPUs: the batch runs out");
    }

    static void aPoorPlanAtTheSmallestSizeFlattersNoOther() {
        Design design = llamaOn256();
        design.options[0].replanning = Replanning::EverySize;
        const Ladder ladder = ladderOfTraining(design);
        double most = 0;
        for (const Rung& rung : ladder.rungs) {
            most = std::max(most, rung.efficiency);
            VERIFY_NEAR(rung.efficiency / ladder.target.efficiency,
                        rung.tokensPerGpuSecond() / ladder.target.tokensPerGpuSecond(), 1e-9);
        }
        QVERIFY(ladder.rungs.front().efficiency < most && most <= 1);
    }

    static void aSavingSmallerThanTheModelsErrorIsCalledSo() {
        Design design = llamaOn256();
        design.options[0].terms.tenure = Tenure::OnDemand;
        design.options.push_back(design.options[0]);
        design.options[1].id = "b";
        design.workloads.push_back(design.workloads[0]);
        design.options[1].workload = design.workloads[1].id = "longer";
        design.workloads[1].tokens += design.workloads[1].tokens / 50;
        VERIFY_CONTAINS(testing::verdictTextOf(design), "That gap is within the model's error");
        design.options[1].plan.recompute = Recompute::Full;
        QVERIFY(!testing::contains(testing::verdictTextOf(design), "model's error"));
    }

    static void theKneeIsTheLargestSizeThatRunsAndMeetsTheTarget() {
        for (const double target : {0.01, 0.3, 0.5, 0.7, 0.9}) {
            Design design = llamaOn256();
            design.limits.efficiencyTarget = target;
            const Ladder ladder = ladderOfTraining(design);
            Count knee = 0;
            for (Count replicas = 1; replicas <= 96; ++replicas) {
                design.options[0].ranks = 16 * replicas;
                const OptionWork work = 96 % replicas == 0 ? onlyOption(design).work : OptionWork();
                if (const Ladder* sized = work.ladder()) {
                    knee = sized->target.efficiency >= target ? 16 * replicas : knee;
                }
            }
            QCOMPARE(ladder.kneeRanks(), knee);
            QVERIFY(!ladder.kneeIsLowerBound);
        }
    }

    static void aTrimmedBatchMakesNoStepLookCheaper() {
        Design design = llamaOn256();
        const Money whole = costOfStep(design);
        design.workloads[0].phases[0].globalBatch = 100;
        design.workloads[0].phases[0].batchTolerance = 0.1;
        VERIFY_NEAR(costOfStep(design) / whole, 100.0 / 96, 1e-9);
    }

    static void replanningIsNeverSlowerAndReachesFurther() {
        const Ladder fixed = ladderOfTraining(llamaOn256());
        const Ladder others = ladderOfTraining(llamaOn256(Replanning::OtherSizes));
        QVERIFY(others.target.plan == fixed.target.plan);
        Design deep = llamaOn256();
        deep.options[0].plan.pipeline = 16;
        QVERIFY(others.rungs.front().ranks < ladderOfTraining(deep).rungs.front().ranks);
        QVERIFY(others.rungs.back().ranks > fixed.rungs.back().ranks);
        for (const Rung& rung : fixed.rungs) {
            const auto same = std::ranges::find(others.rungs, rung.ranks, &Rung::ranks);
            QVERIFY(same == others.rungs.end() || same->step.total() <= rung.step.total());
        }

        Design design = llamaOn256(Replanning::EverySize);
        design.options[0].plan.tensor = 7;
        const OptionAssessment every = onlyOption(design);
        const PlanComparison comparison = comparePlans(design, design.options[0], noCorrection, 1).value();
        QVERIFY(every.work.ladder()->target.plan == comparison.best().plan);
        QCOMPARE(every.drawing->fabric.loads->ranks, 256);
        VERIFY_NEAR(every.drawing->fabric.loads->step.value, comparison.best().step.value, 1e-12);
    }

    static void aPlanThatCannotRunOffersOneThatCan() {
        const std::vector<std::pair<ParallelPlan, PlanFault>> cases{
            {{.tensor = 4, .zero = ZeroStage::None, .recompute = Recompute::Full}, PlanFault::Memory},
            {{.tensor = 4, .pipeline = 128}, PlanFault::Ranks},
            {{.tensor = 2, .pipeline = 128}, PlanFault::Stages},
            {{.tensor = 4, .pipeline = 5}, PlanFault::None},
            {{.tensor = 4, .pipeline = 7}, PlanFault::None},
            {{.tensor = 4, .pipeline = 4, .microBatch = 7}, PlanFault::NoBatch},
            {{.tensor = 4096, .pipeline = 4096, .context = 4096}, PlanFault::Ranks}};
        for (const auto& [plan, fault] : cases) {
            Design design = llamaOn256();
            design.workloads[0].phases[0].globalBatch = fault == PlanFault::NoBatch ? 96 : 192;
            design.options[0].plan = plan;
            const OptionAssessment assessed = onlyOption(design);
            if (fault == PlanFault::None) {
                // It leaves the GPUs that it does not divide: 12 replicas of 20, or 8 of 28.
                QCOMPARE(assessed.work.ladder()->target.ranks, plan.pipeline == 5 ? 240 : 224);
                continue;
            }
            const PlanTrouble& trouble = std::get<Untimed>(assessed.work.result).planTrouble.value();
            QCOMPARE(trouble.fault, fault);
            QCOMPARE(trouble.detail.has_value(), fault == PlanFault::Memory);
            QVERIFY(!assessed.isTimed() && !assessed.drawing->fabric.loads);
            VERIFY_CONTAINS(assessed.problems.at(0).message, trouble.reason + " The nearest plan that runs is");
            QCOMPARE(assessed.problems.at(0).path, "options.a.plan");
            trouble.nearest.value().applyTo(design.options[0]);
            QCOMPARE(ladderOfTraining(design).target.ranks, 256);
            VERIFY_NEAR(ladderOfTraining(design).target.step.total().value, trouble.nearest->step.value, 1e-12);
        }
    }

    static void aPlanThatHasRunIsNotRefusedBecauseItsStackIsUnnamed() {
        // Meta's published plan for Llama 3.1 405B (arXiv 2407.21783, table 4).
        Design design = testing::presetTraining("Llama 3.1 405B", testing::h100Cluster(16384), 2048, 8192,
                                                {.tensor = 8,
                                                 .pipeline = 16,
                                                 .interleave = 8,
                                                 .zero = ZeroStage::Gradients,
                                                 .firstStageLayers = 7,
                                                 .lastStageLayers = 7});
        design.options[0].stack.clear();
        adoptParts(design, builtInLibrary().catalog);
        const Rung rung = ladderOfTraining(design).target;
        QVERIFY(rung.mayRunOutOfMemory);
        // The model's own error does not account for it.
        QVERIFY(memoryRangeOf(design.profile, rung.step.memory).low > Bytes(80.0 * (1 << 30)));
    }

    static void anAwkwardClusterLeavesGpusIdle() {
        // 37 nodes, and 37 divides neither the batch nor the heads.
        Design design = testing::presetTraining("Llama 3.1 8B", testing::h100Cluster(296), 256, 1024);
        const PlanOffer offer = std::get<Untimed>(onlyOption(design).work.result).planTrouble.value().nearest.value();
        QVERIFY(offer.resizesJob && offer.ranks < 296);
        offer.applyTo(design.options[0]);
        QCOMPARE(ladderOfTraining(design).target.ranks, offer.ranks);
    }

    static void aModelThatNoPlanFitsSaysSo() {
        Design design = testing::presetTraining("Llama 3.1 405B", testing::h100Cluster(16), 16, 2048);
        for (const Replanning replanning : {Replanning::Never, Replanning::EverySize}) {
            design.options[0].replanning = replanning;
            VERIFY_CONTAINS(onlyOption(design).problems.at(0).message, "No other plan runs either: use more GPUs");
        }
        VERIFY_FAILS_WITH(comparePlans(design, design.options[0], noCorrection, 1), "for lack of memory");
    }

    static void theFinishDateHasTheRangeOfTheStep() {
        Design design = llamaOn256();
        design.catalog.stacks.back().stepLow = design.catalog.stacks.front().stepLow = 0.5;
        design.catalog.stacks.back().stepHigh = design.catalog.stacks.front().stepHigh = 2;
        design.profile.training.range = {};
        const OptionAssessment option = onlyOption(design);
        const auto start = std::chrono::sys_days(std::chrono::year(2027) / 1 / 1) + std::chrono::weeks(12);
        const double days = option.work.ladder()->target.run.wallTime / day;
        QCOMPARE((option.finish.value().earliest - start).count(), static_cast<Count>(days / 2));
        QCOMPARE((option.finish.value().latest - start).count(), static_cast<Count>(days * 2));
    }

    static void onlyATransformerHasContextAndExpertAxes() {
        Design design = testing::roundDesign(3);
        const Seconds plain = ladderOfTraining(design).target.step.total();
        design.options[0].plan = {.context = 7, .expert = 5};
        design.options[0].replanning = Replanning::EverySize;
        QCOMPARE(ladderOfTraining(design).target.step.total(), plain);
        VERIFY_FAILS_WITH(comparePlans(design, design.options[0], noCorrection, 1), "no transformer");
    }

    static void storageIsTheBottleneckWhenCheckpointsWaitForIt() {
        StepTime step;
        step.terms[Term::Compute] = Seconds(1);
        QCOMPARE(largestLoss(step, {.goodput = 0.7, .lostToStorage = 0.2}, {}), Constraint::Storage);
        QCOMPARE(largestLoss(step, {.goodput = 0.7, .lostToStorage = 0.1}, {}), Constraint::Failure);
    }
};

REGISTER_TEST(ReplanningTest);

} // namespace scalewright

#include "ReplanningTest.moc"
