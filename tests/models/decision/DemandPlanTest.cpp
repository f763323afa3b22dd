#include "models/core/Ids.h"
#include "models/decision/risk/Risk.h"
#include "models/decision/search/DesignSearch.h"
#include "models/design/demand/DemandEdits.h"
#include "models/design/inputs/Relevance.h"
#include "models/design/inputs/Validation.h"
#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Plans.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

double presentValueOf(const OptionAssessment& option) {
    return option.score->tco.presentValue.value;
}

/// 32 GPUs, owned or rented on demand.
Design ownOrRentFor(double runs) {
    Design design = testing::plannedDesign(4);
    design.demand = {testing::runsAYear(runs)};
    testing::addCopy(design, "rent").terms.tenure = Tenure::OnDemand;
    return design;
}

} // namespace

class DemandPlanTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void idleHardwareIsPaidFor() {
        Design design = testing::plannedDesign(32);
        design.options[0].ranks = 8;
        testing::addCopy(design, "fits").cluster = testing::roundCluster(1);
        QCOMPARE(testing::assessed(design).verdict.choice, "fits");
    }

    static void utilisationAndRentFollowFromTheWork() {
        const Assessment assessment = testing::assessed(ownOrRentFor(24));
        VERIFY_NEAR(assessment.options[0].score->tco.use, 0.75, 1e-6);
        VERIFY_NEAR(presentValueOf(assessment.options[1]), 24 * 4 * 8760 * 2.0, 1e-6);
        QCOMPARE(assessment.verdict.choice, "a");
        QCOMPARE(testing::assessed(ownOrRentFor(1)).verdict.choice, "rent");
    }

    static void tooMuchWorkFailsUnlessTheOverflowIsRented() {
        Design design = ownOrRentFor(40);
        const OptionAssessment tooSmall = testing::assessed(design).options[0];
        QCOMPARE(tooSmall.outcome(), Outcome::Fail);
        VERIFY_CONTAINS(testing::verdictTextOf(design), "“A” is short of GPUs for 20% of the work");
        design.options[0].terms.rentsOverflow = true;
        VERIFY_NEAR(presentValueOf(testing::assessed(design).options[0]) - presentValueOf(tooSmall), 8 * 4 * 8760 * 2.0,
                    1e-5);
        VERIFY_CONTAINS(testing::verdictTextOf(design), "rents GPUs on demand for 20% of it");
    }

    static void partOfTheWorkIsNeverRankedAgainstAllOfIt() {
        Design design = ownOrRentFor(8);
        design.demand.push_back({.id = "once", .workload = "job", .ranks = 8});
        Option& part = testing::addCopy(design, "part");
        part.cluster = testing::roundCluster(1);
        part.leftOut = {"once"};
        const Assessment assessment = testing::assessed(design);
        QVERIFY(presentValueOf(assessment.options[2]) < presentValueOf(assessment.options[0]));
        QVERIFY(presentValueOf(assessment.options[2]) < presentValueOf(assessment.options[1]));
        VERIFY_CONTAINS(verdictText(design, assessment), "Choose “rent”");
        VERIFY_CONTAINS(verdictText(design, assessment), "“part” costs less, but leaves work undone");
    }

    static void anotherWayOfDoingTheWorkIsNamed() {
        Design design = ownOrRentFor(1);
        Workload shorter = design.workloads[0];
        shorter.id = design.options[1].workload = "shorter";
        shorter.steps = 500;
        design.workloads.push_back(shorter);
        VERIFY_CONTAINS(testing::verdictTextOf(design), "It does the work with “shorter”, where “A” uses “job”.");
    }

    static void aStatedUtilisationIsTheSameFurtherWorkForEveryOption() {
        Design design = ownOrRentFor(4);
        testing::addFastNode(design);
        design.economics.utilisation = 0.5;
        testing::addCopy(design, "large").cluster = testing::roundCluster(8);
        testing::addCopy(design, "fast").cluster.groups[0].part = "fast";
        const Assessment assessment = testing::assessed(design);
        VERIFY_NEAR(assessment.options[0].score->tco.use, 0.5, 1e-6);
        VERIFY_NEAR(presentValueOf(assessment.options[1]), 16 * 4 * 8760 * 2.0, 1e-6);
        VERIFY_NEAR(assessment.options[2].score->tco.use, 0.25, 1e-6);
        VERIFY_NEAR(assessment.options[3].score->tco.use, 0.25, 1e-6);
    }

    static void recurringWorkStartsOnTheSameDayForEveryOption() {
        Design design = ownOrRentFor(8);
        design.economics.purchaseLeadTime = year;
        for (const Assessment assessment = testing::assessed(design);
             const OptionAssessment& option : assessment.options) {
            VERIFY_NEAR(option.schedule.timeline.total().done(), 8 * 3 * 8760.0, 1e-6);
        }
    }

    static void aBatchGetsTheFewestGpusThatKeepItsWindow() {
        Design design = testing::plannedDesign(32);
        design.workloads[0].steps = 10;
        design.demand = {{.id = "nightly", .workload = "job", .pattern = DemandPattern::Batch, .window = 2 * hour}};
        // A run is 87.6 GPU-hours, and twice that after four years of this growth.
        QCOMPARE(testing::assessed(design).options[0].work.need->gpus, 64);
        design.demand[0].growth = 0.19;
        QCOMPARE(testing::assessed(design).options[0].work.need->gpus, 128);
        design.demand[0].ranks = 64;
        QCOMPARE(testing::assessed(design).options[0].tightestLimit().kind, LimitKind::BatchWindows);
    }

    static void aStreamThatFitsStartsWithinItsLongestWait() {
        Design design = testing::plannedDesign(1);
        design.workloads[0].steps = 1;
        design.demand = {{.id = "jobs",
                          .workload = "job",
                          .pattern = DemandPattern::Stream,
                          .jobsPerDay = 80,
                          .longestWait = hour,
                          .lengthSpread = 1}};
        // Each job takes a node for 1.095 h, so 3.65 nodes are busy. By Erlang's formula, 5 leave a 95th percentile of
        // 1.7 h, and 6 one of 0.65 h.
        design.options[0].cluster = testing::roundCluster(5);
        QCOMPARE(testing::assessed(design).options[0].outcome(), Outcome::Fail);
        design.options[0].cluster = testing::roundCluster(6);
        const OptionAssessment option = testing::assessed(design).options[0];
        QCOMPARE(option.outcome(), Outcome::Pass);
        VERIFY_NEAR(option.schedule.queues[0]->atPercentile / hour, 0.65, 0.1);
    }

    static void jobsThatShareTheStorageMustFitIt() {
        Design design = testing::plannedDesign(8);
        design.options[0].cluster = generate({.nodeType = "node",
                                              .switchType = "switch",
                                              .transport = "ideal",
                                              .nodes = 8,
                                              .storageType = "storage"},
                                             design.catalog)
                                        .value();
        design.workloads[0].phases = {
            {.id = "read", .kind = PhaseKind::StorageRead, .size = Bytes(20e9), .division = Division::SplitOverRanks}};
        design.demand = {
            {.id = "one", .workload = "job", .pattern = DemandPattern::Steady, .ranks = 8, .jobsAtOnce = 4},
            {.id = "two", .workload = "job", .pattern = DemandPattern::Steady, .ranks = 8, .jobsAtOnce = 4}};
        const OptionAssessment option = testing::assessed(design).options[0];
        QCOMPARE(option.outcome(), Outcome::Fail);
        QCOMPARE(option.tightestLimit().kind, LimitKind::SharedStorage);
    }

    static void anEntryThatCannotRunIsNamed() {
        Design design = ownOrRentFor(1);
        Workload large = design.workloads[0];
        large.id = "large";
        large.memory = Bytes(1e12);
        design.workloads.push_back(large);
        design.demand.push_back({.id = "large", .workload = "large", .ranks = 8});
        VERIFY_CONTAINS(testing::assessed(design).options[0].problems.at(0).message,
                        "large cannot run here. Its 1 TB do not fit 8 GPUs");
        design.demand[1] = {.id = "late", .workload = "job", .start = 5 * year};
        VERIFY_CONTAINS(testing::assessed(design).options[0].problems.at(0).message, "the horizon ends after 4 years");
    }

    static void aFinishRangeCountsTheOtherWorkBeingSlowToo() {
        Design design = openProject(":/sample_projects/expand-or-retune.json")->project.design;
        design.evidence.clear();
        design.options.resize(1);
        design.options[0].terms.rentsOverflow = false;
        design.demand.resize(1);
        design.demand[0] = {.id = "late", .workload = "train", .due = 2 * year};
        design.demand.push_back({.id = "early", .workload = "train", .due = year});
        const OptionAssessment alone = testing::assessed(design).options[0];
        // Two equal runs in turn: the second ends after twice the time of one, at either end of the range.
        const StepRange range = alone.work.need->range;
        const Seconds run = alone.work.need->run->expected;
        VERIFY_NEAR(alone.score->finish / run, 2.0, 1e-6);
        VERIFY_NEAR(alone.finishRange()[1] / run, 2 * range.high, 1e-6);
        design.demand[0].due = run * (1 + range.high + (range.high - 1) / 2);
        design.demand[1].due = run * range.high * 1.01;
        QCOMPARE(testing::assessed(design).options[0].outcome(), Outcome::PassIfConfirmed);
        // The pass mark is the step at which the second run ends on its due date.
        const Seconds step = alone.work.ladder()->target.step.total();
        VERIFY_NEAR(alone.review.passMark / step, range.high, 1e-6);
        VERIFY_NEAR(testing::assessed(design).options[0].review.passMark / step, design.demand[0].due / (2 * run),
                    1e-4);
    }

    static void rememberedPlansChangeNoFigure() {
        Design design = openProject(":/sample_projects/expand-or-retune.json")->project.design;
        design.evidence.clear();
        design.options = {*findById(design.options, "retune")};
        const auto figuresIn = [&](AssessCache& cache) {
            const OptionAssessment option = assess(design, {}, cache)->options[0];
            return std::pair{option.work.ladder()->target.step.total().value, presentValueOf(option)};
        };
        AssessCache kept;
        auto before = figuresIn(kept);
        const auto edits = std::to_array<std::function<void()>>(
            {[&] { design.workloads[0].tokens *= 2; }, [&] { design.workloads[0].phases[0].sequenceLength *= 4; },
             [&] { findById(design.catalog.accelerators, "h100-sxm-80gb")->memory = Bytes(48e9); }});
        for (const auto& edit : edits) {
            edit();
            AssessCache fresh;
            const auto after = figuresIn(kept);
            QVERIFY(after != before);
            QCOMPARE(after, figuresIn(fresh));
            before = after;
        }
    }

    static void theMainWorkChangesNoFigure() {
        Project project = openProject(":/sample_projects/four-year-plan.json")->project;
        Design& design = project.design;
        design.options.resize(2);
        AssessCache cache;
        const Assessment before = assess(design, {}, cache).value();
        for (const Demand& entry : std::vector(design.demand)) {
            makeMainWork(design, entry.id);
            VERIFY_OK(validate(design));
            const Assessment after = assess(design, {}, cache).value();
            QCOMPARE(after.verdict.choice, before.verdict.choice);
            VERIFY_NEAR(presentValueOf(after.options[1]), presentValueOf(before.options[1]), 1e-9);
        }
        QVERIFY(readDesign(writeDesign(design), builtInLibrary()).value() == design);
    }

    static void aSettingThatItsPatternDoesNotReadIsRefused() {
        Design design = ownOrRentFor(1);
        VERIFY_OK(checkUsed(design, "demand.runs.growth"));
        VERIFY_FAILS_WITH(checkUsed(design, "demand.runs.longest_wait"), "only if pattern is stream");
    }

    static void theFlipPointIsWhereThePresentValuesCross() {
        const Design design = ownOrRentFor(12);
        AssessCache cache;
        const Assessment assessment = assess(design, {}, cache).value();
        const std::vector<FlipPoint> flips = assessRisk(design, assessment, cache)->flips;
        const auto flip = std::ranges::find_if(flips, [](const FlipPoint& each) {
            return each.input.path == "demand.runs.runs_per_year" && !each.isAbove();
        });
        QVERIFY(flip != flips.end());
        VERIFY_NEAR(flip->value, presentValueOf(assessment.options[0]) / (4 * 8760 * 2), 1e-4);
    }

    static void theSearchFindsTheSmallestClusterThatDoesAllTheWork() {
        Design design = ownOrRentFor(40);
        design.demand.push_back(
            {.id = "steady", .workload = "job", .pattern = DemandPattern::Steady, .ranks = 8, .jobsAtOnce = 2});
        design.space = {{}, 8, 256, false, {"rail-optimized"}, {1}, {Tenure::Own}};
        const SearchProgress progress = searchDesigns(design, design.options[0], Study(), design.catalog).value();
        QCOMPARE(progress.frontier.back().ranks, 64);
        VERIFY_OK(addFoundOption(design, Option(design.options[0]), progress.frontier.back(), Catalog(design.catalog)));
        VERIFY_NEAR(presentValueOf(testing::assessed(design).options.back()),
                    progress.frontier.back().score.tco.presentValue.value, 1e-9);
    }
};

REGISTER_TEST(DemandPlanTest);

} // namespace scalewright

#include "DemandPlanTest.moc"
