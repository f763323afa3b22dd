#include "models/project/BuiltIn.h"
#include "models/workload/ModelChecks.h"
#include "models/workload/Step.h"
#include "models/workload/training/LayerSplit.h"
#include "models/workload/training/PlanRules.h"
#include "models/workload/training/StepBounds.h"
#include "models/workload/training/TrainingMemory.h"
#include "tests/support/Designs.h"
#include "tests/support/IdealTraining.h"
#include "tests/support/Testing.h"

#include <rapidcheck.h>

namespace scalewright {
namespace {

using testing::bytesOf;
using testing::IdealTraining;

Count pick(std::vector<Count> choices) {
    return *rc::gen::elementOf(std::move(choices));
}

void randomize(IdealTraining& training) {
    TransformerShape& model = training.phase().model;
    model.layers = pick({1, 7, 30, 61, 96});
    model.experts = pick({0, 8, 64});
    model.expertHidden = 2048;
    model.denseLayers = pick({0, 3});
    model.attention = static_cast<AttentionKind>(pick({0, 1}));
    model.predictionLayers = pick({0, 0, 1});
    if (model.layers > 7 && pick({0, 1}) == 1) {
        model.groups = {{.layers = 9, .window = 128},
                        {.layers = 5, .attention = AttentionKind::Linear, .mlp = MlpKind::None}};
    }
    RC_PRE(!faultInModel(model));
    training.phase().adapterRank = pick({0, 0, 16});
    training.phase().adapterTargets = static_cast<AdapterTargets>(pick({0, 1, 2}));
    training.plan = {.tensor = pick({1, 2, 8, 16}),
                     .pipeline = pick({1, 2, 4, 16}),
                     .interleave = pick({1, 2, 40}),
                     .context = pick({1, 2}),
                     .expert = pick({1, 2, 8}),
                     .microBatch = pick({1, 3}),
                     .zero = static_cast<ZeroStage>(pick({0, 1, 2, 3})),
                     .shardRanks = pick({0, 0, 2, 8}),
                     .isSequenceParallel = pick({0, 1}) == 1,
                     .recompute = static_cast<Recompute>(pick({0, 1, 2})),
                     .firstStageLayers = pick({0, 0, 1, 9}),
                     .lastStageLayers = pick({0, 0, 2}),
                     .fusesAttention = pick({0, 1}) == 1,
                     .foldsExperts = pick({0, 1}) == 1,
                     .schedule = static_cast<PipelineSchedule>(pick({0, 1, 2}))};
    training.profile = builtInLibrary().defaults.profile;
    training.stack = *rc::gen::elementOf(builtInLibrary().catalog.stacks);
    training.stack.offloadShare = real(pick({0, 0, 1})) / 2;
    training.fabric.gpu.toHost = BytesPerSecond(1e10);
}

} // namespace

class TransformerStepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Equation 3 of arXiv 2104.04473 counts full recomputation and the masked half of attention.
    static void hardwareFlopsAreThoseOfThePublishedFormula() {
        IdealTraining training;
        training.plan = {.tensor = 8, .recompute = Recompute::Full, .fusesAttention = false};
        const double published =
            96.0 * 1536 * 2048 * 96 * 12288 * 12288 * (1 + 2048 / (6.0 * 12288) + 51200 / (16.0 * 96 * 12288));
        VERIFY_NEAR(training.on(64).hardwareFlops.value, published, 1e-12);

        training.makeMemoryAndNetworkFree();
        const TrainingDetail ideal = training.on(64);
        VERIFY_NEAR(ideal.step.terms.total().value, published / 64e15, 1e-6);
        VERIFY_NEAR(ideal.hardwareUtilisation(ideal.step.terms.total()), 1.0, 1e-6);
    }

    static void latentAttentionAndExpertsCostSixFlopsAnActiveWeight() {
        IdealTraining training;
        training.phase().model = {.layers = 61,
                                  .hidden = 7168,
                                  .heads = 128,
                                  .headSize = 192,
                                  .mlpHidden = 18432,
                                  .vocabulary = 129280,
                                  .experts = 256,
                                  .expertsPerToken = 8,
                                  .expertHidden = 2048,
                                  .sharedExpertHidden = 2048,
                                  .denseLayers = 3,
                                  .attention = AttentionKind::Latent,
                                  .queryRank = 1536,
                                  .kvRank = 512,
                                  .ropeSize = 64,
                                  .valueSize = 128};
        training.plan = {.tensor = 2, .expert = 32};
        training.makeMemoryAndNetworkFree();
        const ActivityTimes times = training.on(64).step.exposed;
        const Seconds matrices = times[Activity::Projections] + times[Activity::Mlp] + times[Activity::Head];
        // DeepSeek-V3 (arXiv 2412.19437) has 37B active weights.
        VERIFY_NEAR(matrices.value * 64e15 / (6.0 * 1536 * 2048), 37e9, 0.015);
    }

    static void fp8SpeedsOnlyTheLayersMatrices() {
        IdealTraining training;
        training.fabric.gpu.peakBf16 = FlopsPerSecond(1e15);
        training.fabric.gpu.peakFp8 = FlopsPerSecond(2e15);
        const ActivityTimes before = training.on(8).step.exposed;
        training.plan.precision = NumberFormat::Fp8;
        const ActivityTimes after = training.on(8).step.exposed;
        VERIFY_NEAR(before[Activity::Mlp] / after[Activity::Mlp], 2.0, 1e-12);
        VERIFY_NEAR(before[Activity::Attention] / after[Activity::Attention], 1.0, 1e-12);
        VERIFY_NEAR(before[Activity::Head] / after[Activity::Head], 1.0, 1e-12);
    }

    static void aNarrowFormatRunsAtItsPeakAndNeedsItsTensorCores() {
        IdealTraining training;
        training.fabric.gpu.peakBf16 = FlopsPerSecond(1e15);
        training.fabric.gpu.peakFp8 = FlopsPerSecond(2e15);
        const Seconds wide = training.on(8).step.exposed[Activity::Mlp];
        for (const auto& [format, speedUp] :
             {std::pair{NumberFormat::Mxfp8, 2.0}, {NumberFormat::Fp4, 5.0}, {NumberFormat::Mxfp4, 5.0}}) {
            training.plan.precision = format;
            training.fabric.gpu.peakFp4 = {};
            QCOMPARE(divisionFault(training.job(), training.fabric.gpu, 8), PlanFault::Precision);
            training.fabric.gpu.peakFp4 = FlopsPerSecond(5e15);
            VERIFY_NEAR(wide / training.on(8).step.exposed[Activity::Mlp], speedUp, 1e-12);
        }
    }

    static void theHostSetsThePaceOfSmallLayersUnlessGraphsReplayThem() {
        IdealTraining training;
        training.phase().model = {.layers = 10, .hidden = 256, .heads = 2, .mlpHidden = 1024};
        training.phase().globalBatch = 1;
        training.makeMemoryAndNetworkFree();
        training.stack.layerHostTime = Seconds(0.002);
        training.stack.stepOverhead = Seconds(0.03);
        training.profile.training.graphShare = 0.25;
        VERIFY_NEAR(training.on(1).step.terms.total().value, 10 * 0.002 + 0.03, 1e-4);
        training.stack.usesCudaGraphs = true;
        VERIFY_NEAR(training.on(1).step.terms.total().value, (10 * 0.002 + 0.03) / 4, 1e-4);
    }

    static void offloadFreesActivationsAndWaitsOnlyForASlowLink() {
        IdealTraining training;
        training.phase().model.vocabulary = 1;
        training.phase().globalBatch = 8;
        const Bytes all = stageMemory(training.job(), 8, 0).activations;
        training.stack.offloadShare = 0.75;
        VERIFY_NEAR(stageMemory(training.job(), 8, 0).activations / all, 0.25, 1e-5);
        QCOMPARE(divisionFault(training.job(), training.fabric.gpu, 8), PlanFault::Offload);

        training.fabric.gpu.toHost = BytesPerSecond(1e12);
        QCOMPARE(training.on(8).step.exposed[Activity::Offload].value, 0.0);
        training.fabric.gpu.toHost = BytesPerSecond(1e6);
        VERIFY_NEAR(training.on(8).step.terms.total().value, 2 * 0.75 * all.value / 1e6, 1e-4);
    }

    /// Table 2 of arXiv 2412.19437: twice the parameters, and the activations of p + 1 micro-batches.
    static void dualPipeHoldsTwoStagesAndNeedsAnEvenPipeline() {
        IdealTraining training;
        training.phase().model.vocabulary = 1;
        training.plan = {.pipeline = 8};
        const StageMemory plain = stageMemory(training.job(), 64, 0);
        training.plan.schedule = PipelineSchedule::DualPipe;
        const StageMemory twoWay = stageMemory(training.job(), 64, 0);
        VERIFY_NEAR(twoWay.weights / plain.weights, 2.0, 1e-12);
        VERIFY_NEAR(twoWay.activations / plain.activations, 9.0 / 8, 1e-5);
        training.plan.pipeline = 3;
        VERIFY_CONTAINS(explainFault(divisionFault(training.job(), training.fabric.gpu, 48), training.job(),
                                     training.fabric.gpu, 48),
                        "DualPipe needs even numbers of stages");
    }

    /// Section 2.2 of arXiv 2104.04473: (p − 1) / (v m) of the ideal time.
    static void theBubbleIsThatOfThePublishedSchedules() {
        for (const Count interleave : {1, 3}) {
            IdealTraining training;
            training.phase().model.vocabulary = 1;
            training.phase().globalBatch = 32;
            training.plan = {.pipeline = 8, .interleave = interleave};
            training.makeMemoryAndNetworkFree();
            const Terms terms = training.on(16).step.terms;
            VERIFY_NEAR(terms[Term::Bubble] / terms[Term::Compute], 7.0 / real(interleave * 16), 1e-4);
        }
    }

    /// Figure 1 of arXiv 1910.02054: 7.5B parameters on 64 GPUs.
    static void shardingSavesThePublishedMemory() {
        constexpr std::array published{120e9, 31.4e9, 16.6e9, 1.88e9};
        for (std::size_t stage = 0; stage < published.size(); ++stage) {
            IdealTraining training;
            training.phase().model = {.layers = 25, .hidden = 5000, .heads = 50, .mlpHidden = 20000, .isGated = false};
            training.plan.zero = static_cast<ZeroStage>(stage);
            const StageMemory memory = stageMemory(training.job(), 64, 0);
            VERIFY_NEAR((memory.weights + memory.gradients + memory.optimizer).value, published.at(stage), 0.005);
        }
    }

    /// Table 2 and section 4.2.3 of arXiv 2205.05198, less the 2 s b h of its dropout masks.
    static void activationsAreThoseOfThePublishedTable() {
        IdealTraining training;
        const auto perLayer = [&](bool isSequenceParallel, Recompute recompute, Count interleave = 1) {
            training.plan = {.tensor = 8,
                             .pipeline = 8,
                             .interleave = interleave,
                             .isSequenceParallel = isSequenceParallel,
                             .recompute = recompute,
                             .fusesAttention = false};
            return stageMemory(training.job(), 64, 0).activations.value / (96.0 * 2048 * 12288);
        };
        const double scores = 5.0 * 96 * 2048 / 12288;
        VERIFY_NEAR(perLayer(false, Recompute::None), 8 + (24 + scores) / 8, 1e-12);
        VERIFY_NEAR(perLayer(true, Recompute::None), (32 + scores) / 8, 1e-12);
        VERIFY_NEAR(perLayer(true, Recompute::Selective), 32.0 / 8, 1e-12);
        VERIFY_NEAR(perLayer(false, Recompute::Full), 2.0, 1e-12);
        VERIFY_NEAR(perLayer(false, Recompute::Full, 3), 2 * (1 + 7.0 / (8 * 3)), 1e-12);
    }

    /// Section 7 of arXiv 1910.02054: ZeRO-1 and ZeRO-2 move what plain data parallelism does, and ZeRO-3 half as much
    /// again.
    static void shardingMovesThePublishedVolume() {
        IdealTraining training;
        training.phase().globalBatch = 64;
        const double weights = 96.0 * 12 * 12288 * 12288 + 2.0 * 51200 * 12288;
        const double ring = 2 * (63.0 / 64) * 2 * weights / 400e9;
        for (const ZeroStage zero : {ZeroStage::None, ZeroStage::Optimizer, ZeroStage::Gradients, ZeroStage::Weights}) {
            training.plan.zero = zero;
            VERIFY_NEAR(training.on(64).step.terms[Term::Bandwidth].value,
                        ring * (zero == ZeroStage::Weights ? 1.5 : 1), 1e-9);
        }
    }

    static void hybridShardingKeepsTheGathersInsideANode() {
        IdealTraining training;
        training.plan = {.zero = ZeroStage::Weights, .shardRanks = 8};
        const TrainingDetail hybrid = training.on(64);
        for (const TrafficFlow& flow : hybrid.traffic) {
            QCOMPARE(flow.call.cutBusy[0].value > 0, flow.collective == Collective::AllReduce);
        }
        const double weights = 96.0 * 12 * 12288 * 12288 + 2.0 * 51200 * 12288;
        VERIFY_NEAR(bytesOf(hybrid, Activity::DataTraffic, Collective::AllReduce).value, 2 * weights / 8, 1e-12);
    }

    static void eachAxisMovesWhatItsAlgorithmNeeds() {
        IdealTraining training;
        training.phase().globalBatch = 4;
        training.phase().model.experts = 8;
        training.phase().model.expertsPerToken = 2;
        training.plan = {
            .tensor = 4, .pipeline = 2, .interleave = 3, .context = 2, .expert = 8, .isSequenceParallel = false};
        const TrainingDetail detail = training.on(64);
        // One micro-batch of half a sequence, through 48 layers.
        const double vectors = 2.0 * 1024 * 12288;
        VERIFY_NEAR(bytesOf(detail, Activity::TensorTraffic, Collective::AllReduce).value, 48 * 4 * vectors, 1e-12);
        VERIFY_NEAR(bytesOf(detail, Activity::ExpertTraffic, Collective::AllToAll).value, 48 * 4 * 2 * vectors, 1e-12);
        VERIFY_NEAR(bytesOf(detail, Activity::PipelineTraffic, Collective::SendRecv).value, 2 * 3 * vectors, 1e-12);
        VERIFY_NEAR(bytesOf(detail, Activity::ContextTraffic, Collective::ReduceScatter).value,
                    48 * 2 * (2 * vectors) / 4, 1e-12);
    }

    static void aThinSpineSlowsExpertsThatCrossIt() {
        IdealTraining training;
        training.phase().model.experts = 2048;
        training.phase().globalBatch = 2048;
        training.plan = {.expert = 2048};
        training.fabric = testing::roundFabric(256);
        const Seconds full = training.on(2048).step.exposed[Activity::ExpertTraffic];
        training.fabric = testing::roundFabric(256, 7);
        const TrainingStep thin = training.on(2048).step;
        QVERIFY(thin.exposed[Activity::ExpertTraffic] > 2 * full);
        QCOMPARE(thin.bottleneck, Bottleneck::Uplinks);
    }

    static void aPlanThatCannotRunSaysWhy() {
        IdealTraining training;
        const auto reason = [&](const ParallelPlan& plan, Count ranks) {
            training.plan = plan;
            return explainFault(planFault(training.job(), training.fabric.gpu, ranks), training.job(),
                                training.fabric.gpu, ranks);
        };
        VERIFY_CONTAINS(reason({.tensor = 8, .pipeline = 7}, 64), "64 GPUs do not divide into replicas of 56");
        VERIFY_CONTAINS(reason({.pipeline = 128}, 128), "96 layers cannot fill 128 stages");
        VERIFY_CONTAINS(reason({.tensor = 64}, 64), "TP 64 does not divide 96 heads");
        VERIFY_CONTAINS(reason({.microBatch = 4}, 512), "too small for 512 replicas");
        VERIFY_CONTAINS(reason({.microBatch = 2}, 512), "1,024 is past the batch tolerance");
        VERIFY_CONTAINS(reason({.precision = NumberFormat::Fp8}, 512), "no FP8");
        VERIFY_CONTAINS(reason({.tensor = 2, .pipeline = 2}, 64), "A GPU of stage 1 needs");
        QCOMPARE(reason({.tensor = 8, .pipeline = 8}, 512), "");
    }

    static void anyPlanGivesFiguresThatAddUp() {
        QVERIFY(rc::check([] {
            IdealTraining training;
            randomize(training);
            const Job job = training.job();
            RC_PRE(canBeTimed(divisionFault(job, training.fabric.gpu, 512)));
            const TrainingDetail detail = training.on(512);
            const Seconds total = detail.step.terms.total();

            Seconds activities;
            for (std::size_t activity = 0; activity < activityCount; ++activity) {
                RC_ASSERT(detail.step.exposed[static_cast<Activity>(activity)].value >= 0);
                activities += detail.step.exposed[static_cast<Activity>(activity)];
            }
            RC_ASSERT(testing::isNear(activities.value, total.value, 1e-9));
            Job unsharded = job;
            unsharded.plan.zero = ZeroStage::None;
            const Seconds rest = MicroBatchCost(unsharded, training.fabric, 512).leastStep(job, detail.microBatches);
            const Seconds least = ShardingCost(job, training.fabric, 512).leastStep(rest, detail.microBatches);
            RC_ASSERT(least.value <= total.value * (1 + 1e-12));

            Count layers = 0;
            Bytes fullest;
            for (const StageDetail& stage : detail.stages) {
                RC_ASSERT(stage.layers >= 1);
                layers += stage.layers;
                fullest = std::max(fullest, stage.memory.total());
            }
            RC_ASSERT(layers == training.phase().model.layers);
            RC_ASSERT(testing::isNear(fullest.value, detail.step.memory.value, 1e-12));
        }));
    }

    /// As Llama 3 405B has it (arXiv 2407.21783, section 3.3.2).
    static void theEndStagesAreTheShortOnes() {
        const LayerSplit split({.layers = 126}, {.pipeline = 16});
        for (Count stage = 0; stage < 16; ++stage) {
            QCOMPARE(split.layersOf(stage), stage == 0 || stage == 15 ? 7 : 8);
        }
    }
};

REGISTER_TEST(TransformerStepTest);

} // namespace scalewright

#include "TransformerStepTest.moc"
