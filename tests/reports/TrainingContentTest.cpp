#include "models/project/files/ProjectFiles.h"
#include "reports/content/decision/TrustContent.h"
#include "reports/content/workload/ActivityContent.h"
#include "reports/content/workload/StageContent.h"
#include "reports/content/workload/TierContent.h"
#include "tests/support/Designs.h"
#include "tests/support/Explored.h"
#include "tests/support/Testing.h"

#include <algorithm>

namespace scalewright {
namespace {

/// With only Meta's own job, at its own plan.
Design metasJob() {
    Design design = openProject(":/sample_projects/llama3-405b.json").value().project.design;
    design.options.resize(1);
    design.options.front().replanning = Replanning::Never;
    return design;
}

double lengthOfFilledBars(const BarChart& chart) {
    double length = 0;
    for (const BarRow& row : chart.rows) {
        for (const BarSegment& segment : row.segments) {
            length += segment.mark == Mark::Fill ? segment.to - segment.from : 0;
        }
    }
    return length;
}

} // namespace

class TrainingContentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theFilledBarsAddUpToTheStep() {
        Design design = metasJob();
        // The read is then exposed, and has a bar of its own.
        design.workloads.front().edges.push_back({"order", "read", "model"});
        const Assessment assessment = testing::assessed(design);
        const TrainedOption trained = trainingOf(design, assessment.options.front()).value();
        const BarChart chart = activityChart(trained);
        VERIFY_NEAR(lengthOfFilledBars(chart), trained.target.step.total().value, 1e-9);
        QCOMPARE(std::ranges::count(chart.rows, "Other phases", &BarRow::label), 1);
    }

    static void stateSpaceLayersAreNotCalledAttention() {
        const auto labelsFor = [](const std::vector<LayerGroup>& groups) {
            Design design = testing::smallTraining();
            TransformerShape& model = design.workloads.front().phases.front().model;
            model.groups = groups;
            for (LayerGroup& group : model.groups) {
                group.layers = model.layers / std::ssize(groups);
            }
            const Assessment assessment = testing::assessed(design);
            std::string labels = "|";
            for (const BarRow& row : activityChart(trainingOf(design, assessment.options.front()).value()).rows) {
                labels += row.label + "|";
            }
            return labels;
        };
        const LayerGroup stateSpace{.id = "mamba", .attention = AttentionKind::StateSpace};
        VERIFY_CONTAINS(labelsFor({}), "|Attention|");
        VERIFY_CONTAINS(labelsFor({stateSpace}), "|State space|");
        VERIFY_CONTAINS(labelsFor({stateSpace, {.id = "full"}}), "|Attention and state space|");
    }

    // The published step of 6.72 s follows from 400 TFLOP/s a GPU (arXiv 2407.21783, table 4).
    static void metasJobFitsAndItsRangeHoldsTheMeasuredStep() {
        const Design design = metasJob();
        const Assessment assessment = testing::assessed(design);
        const TrainedOption trained = trainingOf(design, assessment.options.front()).value();
        VERIFY_CONTAINS(trainingFacts(trained), "405,853,388,800 parameters");
        const double measuredOverModelled = Seconds(6.72) / trained.target.step.total();
        QVERIFY(trained.target.range.low < measuredOverModelled && measuredOverModelled < trained.target.range.high);
        // Tensor groups fill a node, and a replica's 128 GPUs lie inside one pod.
        const Table tiers = tierFigures(trained).table;
        QCOMPARE(tiers.columns.at(1).heading, "Tensor traffic");
        QCOMPARE(tiers.rows.at(1).cells.at(1).text, "none");
        QCOMPARE(tiers.columns.at(2).heading, "Pipeline traffic");
        QCOMPARE(tiers.rows.back().cells.at(2).text, "none");
    }

    static void eachPlanStandsUnderItsOptionsName() {
        const Design design = metasJob();
        const Table table = trainingTable(design, testing::assessed(design));
        QCOMPARE(table.columns.at(1).heading, design.options.front().name);
        VERIFY_CONTAINS(table.rows.at(0).cells.at(1).text, "PP 16");
    }

    static void aDeepLongPipelineStaysSmallAndShowsItsSlowestStage() {
        TrainingDetail detail{.plan = {.pipeline = 64, .interleave = 2},
                              .microBatches = 6400,
                              .stages = {64, {.layers = 2, .forward = Seconds(1), .inputGradient = Seconds(2)}}};
        detail.stages[6].inputGradient = Seconds(2.1);
        const BarChart chart = pipelineFigure(detail, Seconds(2e4)).chart.value();
        QVERIFY(chart.rows.size() <= 16);
        QCOMPARE(std::ranges::count(chart.rows, "Stage 7, 2 layers", &BarRow::label), 1);
        QCOMPARE(chart.rows.back().label, "Stage 64, 2 layers");
        QCOMPARE(chart.leftOut->label, "6,272 more micro-batches");
        for (const BarRow& row : chart.rows) {
            QVERIFY(row.segments.size() < 100);
        }
    }

    static void theCautionSpeaksOfTheWorkloadsThatAreRun() {
        VERIFY_CONTAINS(trustNote(metasJob()), "errors on published runs");
        QVERIFY(!testing::contains(trustNote(metasJob()), "assumed error"));
        VERIFY_CONTAINS(trustNote(testing::roundDesign(2)), "assumed error");
        const Design serving = openProject(":/sample_projects/serve-70b.json").value().project.design;
        const Assessment notYetSized;
        VERIFY_CONTAINS(scalewright::trustNote(serving, notYetSized), "fitted to published benchmarks");
    }
};

REGISTER_TEST(TrainingContentTest);

} // namespace scalewright

#include "TrainingContentTest.moc"
