#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/memo/Assumptions.h"
#include "reports/content/memo/BoardContent.h"
#include "tests/support/Designs.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Testing.h"

namespace scalewright {

class ExpertSampleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRackScaleDomainLetsExpertsSpreadAndShortensTheStep() {
        const Assessment assessment =
            testing::assessed(openProject(":/sample_projects/moe-nvl72-vs-hgx.json")->project.design);
        const Rung& rack = assessment.options.at(0).work.stepped()->target();
        const Rung& eight = assessment.options.at(2).work.stepped()->target();
        QVERIFY(rack.plan.expert > 8 && eight.plan.expert <= 8);
        QVERIFY(eight.step.total() > rack.step.total() * 1.05);
        QCOMPARE(assessment.verdict.choice, "nvl72");
    }

    static void aWinnerOnLittleEvidencePassesOnlyIfConfirmedAndPageOneSaysWhy() {
        const auto designOn = [](const char* node) {
            FabricSpec cluster = testing::h100Cluster(256);
            cluster.nodeType = node;
            Design design = testing::presetTraining("Llama 3.1 8B", cluster, 256, 4096);
            design.options[0].terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(2)};
            design.workloads[0].checkpointTime = Seconds(10);
            return design;
        };
        QVERIFY(testing::assessed(designOn("dgx-h100")).options[0].conditions.empty());
        const Design design = designOn("mi355x-node");
        const Assessment thin = testing::assessed(design);
        QCOMPARE(thin.options[0].outcome(), Outcome::PassIfConfirmed);
        VERIFY_CONTAINS(releaseCondition(design, thin), "time the job on at least 32 GPUs of this kind");
        VERIFY_CONTAINS(weakestEvidenceText(design, thin), "by 1 organisation, on at most 64 GPUs");
    }

    static void aStackForAnotherMakersGpusGivesWayToTheGenericOne() {
        const auto timedWith = [](const char* node, const char* stack) {
            FabricSpec cluster = testing::h100Cluster(64);
            cluster.nodeType = node;
            Design design = testing::presetTraining("Llama 3.1 8B", cluster, 256, 4096);
            design.options[0].stack = stack;
            adoptParts(design, builtInLibrary().catalog);
            return testing::assessed(design).options.at(0);
        };
        const auto stepOf = [](const OptionAssessment& option) { return option.work.stepped()->target().step.total(); };
        const auto warnings = [](const OptionAssessment& option) {
            return std::ranges::count_if(option.problems, [](const Problem& problem) {
                return testing::contains(problem.message, "is timed with the generic stack");
            });
        };
        QCOMPARE(stepOf(timedWith("mi355x-node", "nemo")), stepOf(timedWith("mi355x-node", "generic")));
        QCOMPARE(warnings(timedWith("mi355x-node", "nemo")), 1);
        QVERIFY(stepOf(timedWith("mi355x-node", "primus")) != stepOf(timedWith("mi355x-node", "generic")));
        QVERIFY(stepOf(timedWith("dgx-h100", "nemo")) != stepOf(timedWith("dgx-h100", "generic")));
        QCOMPARE(warnings(timedWith("dgx-h100", "nemo")), 0);
    }

    static void aSetPlanIsRefusedOnlyIfNoneOfItsMemorysRangeFits() {
        Design design = testing::presetTraining("Llama 3.1 8B", testing::h100Cluster(64), 256, 4096);
        design.workloads[0].checkpointTime = Seconds(10);
        design.profile.training.memory.low = 0.9;
        const Bytes peak = testing::assessed(design).options.at(0).work.stepped()->target().step.memory;
        const auto problemsWith = [&](double share) {
            design.catalog.accelerators.front().memory = peak * share;
            std::string all;
            const Assessment assessment = testing::assessed(design);
            for (const Problem& problem : assessment.options.at(0).problems) {
                all += (problem.severity == Severity::Error ? "Error: " : "") + problem.message;
            }
            return all;
        };
        QVERIFY(!testing::contains(problemsWith(1.01), "memory"));
        QCOMPARE(testing::assessed(design).options[0].outcome(), Outcome::Pass);
        VERIFY_CONTAINS(problemsWith(0.91), "may well run out of memory");
        QVERIFY(!testing::contains(problemsWith(0.91), "Error"));
        const Assessment unsure = testing::assessed(design);
        QCOMPARE(unsure.options[0].outcome(), Outcome::PassIfConfirmed);
        VERIFY_CONTAINS(releaseCondition(design, unsure),
                        "run the job on 64 GPUs, since as planned it may not fit their memory");
        const auto isUnsureAfter = [&](const ParallelPlan& measured) {
            Correction correction;
            correction.steps = {{.ranks = 64, .plan = measured, .sequenceLength = 4096}};
            return timeRung(jobOf(design, design.options[0], correction), unsure.options[0].work.stepped()->fabric, 64)
                .mayRunOutOfMemory;
        };
        QVERIFY(!isUnsureAfter(design.options[0].plan) && isUnsureAfter({.tensor = 8}));
        VERIFY_CONTAINS(problemsWith(0.89), "Error: Each GPU needs");
    }

    static void layerGroupsShareTheirModelsSourceInTheMemo() {
        const Design design = testing::presetTraining("Qwen3-Next 80B-A3B", testing::h100Cluster(64), 256, 4096,
                                                      {.expert = 8, .zero = ZeroStage::Weights});
        const Table table = assumptionTable(design, testing::assessed(design));
        const auto row =
            std::ranges::find(table.rows, "Its linear layers", [](const Row& each) { return each.cells[0].text; });
        QVERIFY(row != table.rows.end());
        VERIFY_CONTAINS(row->cells[1].text, "Layers: 36");
        QCOMPARE(row->cells[2].text, "published");
    }
};

REGISTER_TEST(ExpertSampleTest);

} // namespace scalewright

#include "ExpertSampleTest.moc"
