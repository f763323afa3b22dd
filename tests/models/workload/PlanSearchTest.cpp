#include "models/core/Ids.h"
#include "models/fabric/Compile.h"
#include "models/workload/search/BestPlan.h"
#include "models/workload/search/NearestPlan.h"
#include "models/workload/search/PlanRanking.h"
#include "models/workload/search/PlanSpace.h"
#include "tests/support/Designs.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Testing.h"

#include <algorithm>
#include <limits>
#include <random>

namespace scalewright {
namespace {

constexpr std::size_t everyPlan = std::numeric_limits<std::size_t>::max();

FabricModel fabricToSearch(const Design& design) {
    const Option& option = design.options.front();
    return adjusted(compile(option.cluster, design.catalog).fabric.value(), option.whatIf, option.placement);
}

Design randomTraining(std::mt19937& random) {
    const auto oneOf = [&]<class T>(std::initializer_list<T> values) {
        return values.begin()[random() % values.size()];
    };
    FabricSpec cluster = testing::h100Cluster(Count{8} * oneOf({1, 2, 3, 4, 6, 8, 16, 40, 64}));
    cluster.topology = oneOf({Topology::RailOptimized, Topology::FatTree});
    cluster.nodeType = oneOf({"dgx-h100", "dgx-a100-40gb", "mi300x-node"});
    cluster.oversubscription = oneOf({1.0, 3.0});
    const std::vector<TransformerShape>& presets = builtInModels().models;
    Design design = testing::presetTraining(presets[random() % presets.size()].name, cluster,
                                            oneOf({16, 48, 100, 256, 960}), oneOf({1024, 2048, 4096}));
    Option& option = design.options[0];
    option.stack = builtInLibrary().catalog.stacks[random() % builtInLibrary().catalog.stacks.size()].id;
    option.cluster.routing = oneOf({Routing::Adaptive, Routing::Static});
    option.whatIf = {.bandwidth = oneOf({0.05, 1.0, 4.0}), .latency = oneOf({1.0, 20.0})};
    option.placement.nodes = oneOf({NodeOrder::Packed, NodeOrder::Scattered});
    if (oneOf({true, false})) {
        option.placement.axisOrder = {ParallelAxis::Tensor, ParallelAxis::Pipeline};
    }
    option.plan = {.precision = oneOf({NumberFormat::Bf16, NumberFormat::Bf16, NumberFormat::Fp8}),
                   .fusesAttention = oneOf({true, true, false}),
                   .schedule = static_cast<PipelineSchedule>(oneOf({0, 0, 1, 2}))};
    Workload& workload = design.workloads[0];
    workload.phases[0].batchTolerance = oneOf({0.0, 0.1});
    TransformerShape& model = workload.phases[0].model;
    model.layers = oneOf({5, 8, 12, 22});
    model.groups.resize(std::min<std::size_t>(model.groups.size(), 2));
    for (LayerGroup& group : model.groups) {
        group.layers = 1;
    }
    workload.phases[0].largestBatch = oneOf({0, 0, 4000});
    design.profile.tuning = oneOf({Tuning::Tuned, Tuning::NotSaid});
    if (oneOf({true, false, false})) {
        workload.phases.push_back(testing::collectivePhase("sum", Collective::AllReduce, Bytes(oneOf({1e6, 1e11})),
                                                           oneOf({Among::AllRanks, Among::DataAxis})));
        workload.edges.assign(random() % 2, {"order", "model", "sum"});
    }
    adoptParts(design, builtInLibrary().catalog);
    StackProfile& stack = *findById(design.catalog.stacks, option.stack);
    stack.overlapsExperts = oneOf({true, false});
    stack.offloadShare = oneOf({0.0, 0.0, 0.6});
    return design;
}

std::vector<ParallelPlan> plansOf(const std::vector<PlacedPlan>& placed) {
    std::vector<ParallelPlan> plans(placed.size());
    std::ranges::transform(placed, plans.begin(), &PlacedPlan::plan);
    return plans;
}

} // namespace

class PlanSearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void thePrunedSearchFindsWhatBruteForceDoes_data() {
        QTest::addColumn<bool>("hasAdapters");
        QTest::newRow("all weights") << false;
        QTest::newRow("LoRA, and other phases every third step") << true;
    }

    static void thePrunedSearchFindsWhatBruteForceDoes() {
        QFETCH(const bool, hasAdapters);
        int running = 0;
        for (unsigned seed = 1; seed <= 120; ++seed) {
            std::mt19937 random(seed);
            Design design = randomTraining(random);
            if (hasAdapters) {
                std::vector<Phase>& phases = design.workloads[0].phases;
                phases.front().adapterRank = seed % 2 == 0 ? 8 : 256;
                phases.front().adapterTargets = static_cast<AdapterTargets>(random() % 3);
                phases.back().everySteps = 3;
            }
            const FabricModel fabric = fabricToSearch(design);
            const Correction measured{.trafficTime = std::array{1.0, 0.5, 3.0}.at(seed % 3)};
            const Job job = jobOf(design, design.options.front(), measured);
            const PlanRanking all = rankPlans(job, fabric, fabric.gpus(), 1).value();
            const std::optional<TimedPlan> best = bestPlan(job, fabric, fabric.gpus());
            QCOMPARE(best.has_value(), all.running > 0);
            QCOMPARE(anyPlanRuns(job, fabric, fabric.gpus()), all.running > 0);
            if (best) {
                ++running;
                QVERIFY2(best->plan == all.plans[0].plan,
                         fmt::format("seed {}: {} for {}", seed, planText(best->plan, fabric.gpus()),
                                     planText(all.plans[0].plan, fabric.gpus()))
                             .c_str());
                const Seconds pace(double{best->pace.whole});
                QVERIFY(bestPlan(job, fabric, fabric.gpus(), {}, pace).value().plan == best->plan);
                QVERIFY(!bestPlan(job, fabric, fabric.gpus(), {}, pace * 0.999));
            }
        }
        QVERIFY(running > 60 && running < 120);
    }

    static void aSmallSpaceHasThePlansThatCanBeCountedByHand() {
        // Two layers and two sequences on two GPUs, each with 3 kinds of recomputation.
        //   DP 2: no sharding, or one of 3 stages             4
        //   PP 2: micro-batches of 1 or 2                     2
        //   TP 2: the same, with sequence parallelism or not  4
        Design design = testing::presetTraining("Llama 3.1 8B", testing::h100Cluster(8), 2, 1024);
        design.workloads[0].phases[0].model.layers = 2;
        const PlanRanking ranking = rankPlans(testing::firstJob(design), fabricToSearch(design), 2, everyPlan).value();
        QCOMPARE(ranking.running, 3 * (4 + 2 + 4));
        QCOMPARE(ranking.tried(), ranking.running);
        QCOMPARE(ranking.layouts.size(), 3U);

        // One sequence is too few for two replicas, and leaves one micro-batch size.
        design.workloads[0].phases[0].globalBatch = 1;
        const PlanRanking starved = rankPlans(testing::firstJob(design), fabricToSearch(design), 2, everyPlan).value();
        QCOMPARE(starved.running, 3 * (1 + 2));
        QCOMPARE(starved.refused.at(PlanFault::NoBatch), 3 * 4);
    }

    static void everyRankedPlanRunsAndTakesTheTimeThatItsStepDoes() {
        Design design = testing::presetTraining("Llama 3.1 70B", testing::h100Cluster(64), 100, 2048,
                                                {.precision = NumberFormat::Fp8});
        design.workloads[0].phases[0].batchTolerance = 0.1;
        const FabricModel fabric = fabricToSearch(design);
        StepModel steps(testing::firstJob(design));
        const PlanRanking ranking = rankPlans(steps.job(), fabric, 64, everyPlan).value();
        QCOMPARE(std::ssize(ranking.plans), ranking.running);
        QVERIFY(ranking.refused.at(PlanFault::Memory) > 0);
        QVERIFY(std::ranges::adjacent_find(ranking.plans, {}, &PlacedPlan::plan) == ranking.plans.end());
        double previous = 0;
        for (const PlacedPlan& placed : ranking.plans) {
            const ParallelPlan& plan = steps.job().plan = placed.plan;
            StepRecord record;
            const StepTime step = steps.step(fabric, 64, &record);
            VERIFY_NEAR(placed.step.value, step.total().value, 1e-12);
            QCOMPARE(planFault(steps.job(), fabric.gpu, 64), PlanFault::None);
            QCOMPARE(plan.precision, NumberFormat::Fp8);
            QVERIFY(plan.pipeline * plan.interleave <= 80 + 2);
            QVERIFY(plan.interleave == 1 || record.training->microBatches >= plan.pipeline);
            const double perSequence = step.total().value / real(step.batch);
            QVERIFY(std::exchange(previous, perSequence) <= perSequence * (1 + 1e-6));
        }
    }

    static void theRankingDoesNotDependOnTheThreadsOrOnHowManyAreKept() {
        const Design design = testing::presetTraining("Mixtral 8x7B", testing::h100Cluster(64), 64, 2048,
                                                      {.tensor = 2, .pipeline = 4, .expert = 8});
        const FabricModel fabric = fabricToSearch(design);
        const PlanRanking one = rankPlans(testing::firstJob(design), fabric, 64, everyPlan, {.threads = 1}).value();
        const PlanRanking many = rankPlans(testing::firstJob(design), fabric, 64, 50, {.threads = 7}).value();
        QVERIFY(plansOf(many.plans) == plansOf({one.plans.begin(), one.plans.begin() + 50}));
        QVERIFY(plansOf(many.layouts) == plansOf(one.layouts));
        QVERIFY(many.refused == one.refused);
        QCOMPARE(many.own->place, 1 + std::ranges::count_if(one.plans, [&](const PlacedPlan& placed) {
                                      return placed.pace < one.own->pace;
                                  }));
    }

    static void theJobsOwnPlanIsRankedEvenIfTheSearchLeavesItsKindOut() {
        // It has twice as many virtual stages as the model has layers.
        const ParallelPlan own{.tensor = 8, .pipeline = 16, .interleave = 16, .recompute = Recompute::Full};
        const Design design = testing::presetTraining("Llama 3.1 405B", testing::h100Cluster(1024), 128, 1024, own);
        const PlanRanking ranking =
            rankPlans(testing::firstJob(design), fabricToSearch(design), 1024, everyPlan).value();
        QVERIFY(ranking.own->plan == own);
        QCOMPARE(std::ranges::count_if(
                     ranking.plans,
                     [](const PlacedPlan& placed) { return placed.plan.pipeline * placed.plan.interleave > 126 + 2; }),
                 1);
    }

    static void onlyPlansWithHeadroomAreRecommended() {
        Design design = testing::presetTraining("Llama 3.1 70B", testing::h100Cluster(64), 128, 4096);
        FabricModel fabric = fabricToSearch(design);
        const TimedPlan roomy = bestPlan(testing::firstJob(design), fabric, 64).value();
        design.options[0].plan = roomy.plan;
        fabric.gpu.memory = roomy.memory * 1.01;

        const PlanRanking ranking = rankPlans(testing::firstJob(design), fabric, 64, everyPlan).value();
        QVERIFY(ranking.own && ranking.own->plan == roomy.plan);
        QVERIFY(ranking.refused.at(PlanFault::Headroom) > 0);
        for (const PlacedPlan& placed : ranking.plans) {
            QVERIFY(placed.memory <= fabric.gpu.memory * 0.9);
        }
        QVERIFY(bestPlan(testing::firstJob(design), fabric, 64).value().plan == ranking.plans.front().plan);
    }

    /// DeepSeek ran EP 64 and PP 16 with no tensor axis (arXiv 2412.19437, section 3.2).
    static void deepSeeksOwnLayoutIsWithinTheRangeOfTheBest_data() {
        QTest::addColumn<QString>("stack");
        QTest::newRow("its own stack") << "deepseek";
        QTest::newRow("Megatron-Core") << "megatron-core";
        QTest::newRow("generic") << "generic";
    }

    static void deepSeeksOwnLayoutIsWithinTheRangeOfTheBest() {
        QFETCH(const QString, stack);
        Design design = testing::presetTraining("DeepSeek-V3", testing::h100Cluster(2048), 15360, 4096,
                                                {.precision = NumberFormat::Fp8});
        design.options[0].stack = stack.toStdString();
        adoptParts(design, builtInLibrary().catalog);
        FabricModel fabric = fabricToSearch(design);
        fabric.gpu.scaleUp = findById(builtInLibrary().catalog.accelerators, std::string("h800-sxm-80gb"))->scaleUpRate;
        Job job = testing::firstJob(design);
        const PlanRanking ranking = rankPlans(job, fabric, 2048, 1).value();
        job.plan = ranking.plans.front().plan;
        const double high = rangeOf(job, StepModel(job).step(fabric, 2048)).high;
        const auto wide = std::ranges::find_if(ranking.layouts, [](const PlacedPlan& placed) {
            return placed.plan.expert >= 64 && placed.plan.tensor <= 2 && placed.plan.pipeline >= 8;
        });
        QVERIFY(wide != ranking.layouts.end());
        QVERIFY2(1 + wide->slowerThan(ranking.plans.front()) <= high, planText(wide->plan, 2048).c_str());
    }

    static void aLoserIsToldWhatCostsItMost() {
        const Design design = testing::presetTraining("Llama 3.1 8B", testing::h100Cluster(8), 8, 4096);
        const FabricModel fabric = fabricToSearch(design);
        const Job job = testing::firstJob(design);
        PlanTimer timer(job, fabric, 8);
        const auto causeOf = [&](const ParallelPlan& loser, const ParallelPlan& winner) {
            return lossOf(timer.time(loser), timer.time(winner), job, fabric, 8).activity;
        };
        QVERIFY(causeOf({.tensor = 4, .recompute = Recompute::Full}, {.tensor = 4}) == Activity::Recompute);
        QVERIFY(causeOf({.pipeline = 8}, {}) == Activity::Bubble);
    }

    static void theNearestPlanIsNeverFarSlowerThanTheBest() {
        // One change, to ZeRO-3, makes it fit, and then gathers every expert for every micro-batch.
        const Design design =
            testing::presetTraining("DeepSeek-V3", testing::h100Cluster(1024), 1024, 4096, {.tensor = 8});
        const FabricModel fabric = fabricToSearch(design);
        const TimedPlan best = bestPlan(testing::firstJob(design), fabric, 1024).value();
        QVERIFY(nearestPlan(testing::firstJob(design), fabric, 1024).value().slowerThan(best) <= 1);
    }

    static void theNearestPlanChangesAsLittleAsItCan() {
        const auto nearestTo = [](const ParallelPlan& plan, const char* node = "dgx-h100") {
            FabricSpec cluster = testing::h100Cluster(96);
            cluster.nodeType = node;
            const Design design = testing::presetTraining("Llama 3.1 8B", cluster, 96, 2048, plan);
            return nearestPlan(testing::firstJob(design), fabricToSearch(design), 96).value().plan;
        };
        // 24 replicas take 4 sequences each: 5 at a time is too many, and no replica of a size that divides 96 fixes
        // it.
        QVERIFY((nearestTo({.tensor = 4, .microBatch = 5}) == ParallelPlan{.tensor = 4, .microBatch = 4}));
        // 6 does not divide 32 heads, and only another TP fixes that.
        ParallelPlan fixed = nearestTo({.tensor = 6, .recompute = Recompute::Selective});
        QVERIFY(fixed.tensor == 4 || fixed.tensor == 8);
        fixed.tensor = 6;
        QVERIFY((fixed == ParallelPlan{.tensor = 6, .recompute = Recompute::Selective}));
        // An A100 has no FP8.
        QVERIFY((nearestTo({.tensor = 4, .precision = NumberFormat::Fp8}, "dgx-a100") == ParallelPlan{.tensor = 4}));

        const Design tooLarge = testing::presetTraining("Llama 3.1 405B", testing::h100Cluster(16), 16, 2048);
        QVERIFY(!nearestPlan(testing::firstJob(tooLarge), fabricToSearch(tooLarge), 16));
    }

    static void itStopsWhenAskedTo() {
        const Design design = testing::presetTraining("Llama 3.1 8B", testing::h100Cluster(64), 64, 2048);
        std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS_WITH(rankPlans(testing::firstJob(design), fabricToSearch(design), 64, 1, {stop.get_token()}),
                          "cancelled");
        QVERIFY(!bestPlan(testing::firstJob(design), fabricToSearch(design), 64, stop.get_token()));
    }
};

REGISTER_TEST(PlanSearchTest);

} // namespace scalewright

#include "PlanSearchTest.moc"
