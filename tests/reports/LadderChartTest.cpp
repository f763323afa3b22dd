#include "reports/content/scale/LadderChart.h"

#include "models/project/Evaluator.h"
#include "models/project/files/ProjectFiles.h"
#include "tests/support/Explored.h"
#include "tests/support/Plans.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

const Series* seriesCalled(const Plot& plot, const std::string& label) {
    const auto found = std::ranges::find(plot.series, label, [](const Series& each) { return each.look.label; });
    return found == plot.series.end() ? nullptr : &*found;
}

Plot chartOfFirst(Design design, LadderFigure figure, LadderAxis against) {
    design.explorer = {figure, against};
    const Assessment assessment = testing::assessed(design);
    return ladderChart(design, assessment, assessment.options[0], figure, against).value();
}

} // namespace

class LadderChartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyOptionHasItsLineAndItsKnee() {
        Design design = testing::smallTraining();
        design.limits.efficiencyTarget = 0.7;
        testing::addCopy(design, "slow").whatIf.bandwidth = 0.25;
        const Assessment assessment = testing::assessed(design);
        const Plot plot = ladderChart(design, assessment, assessment.options[1]).value();
        for (const OptionAssessment& option : assessment.options) {
            const Rung& knee = option.work.ladder()->knee.value();
            const QPointF place(real(knee.ranks), knee.efficiency);
            QCOMPARE(std::ranges::count(seriesCalled(plot, option.name)->points, place), 1);
            QCOMPARE(std::ranges::count(plot.tags, place, &PointTag::point), 1);
        }
        VERIFY_CONTAINS(plot.title, "“slow”: efficiency stays above 70% up to");
        VERIFY_CONTAINS(plot.x.title, "the batch is fixed at 128");
        QCOMPARE(plot.levels.at(0).y, 0.7);
        QCOMPARE(plot.y.max, 1.0);
    }

    static void powerCapitalAndCostAreThoseOfTheResizedOption() {
        Design design = testing::smallTraining();
        design.limits.budget = Money(5e6);
        design.workloads[0].tokens /= 100;
        const Plot byCapital = chartOfFirst(design, LadderFigure::Cost, LadderAxis::Capital);
        const Plot byPower = chartOfFirst(design, LadderFigure::Time, LadderAxis::Power);
        const Ladder ladder = testing::firstLadderOf(design);
        for (std::size_t index = 0; const Rung* rung : ladder.withKnee()) {
            const Count nodes = rung->ranks / 8;
            const Design resized = testing::withInput(design, "options.a.cluster.nodes", real(nodes)).value();
            const OptionAssessment option = testing::assessed(resized).options[0];
            const QPointF cost = seriesCalled(byCapital, option.name)->points.at(index);
            QCOMPARE(cost.x(), option.cost.capital.value);
            QCOMPARE(seriesCalled(byPower, option.name)->points.at(index).x(), option.power().value);
            if (rung->isGrown || rung->ranks == ladder.drawnRanks) {
                VERIFY_NEAR(cost.y(), option.score->tco.run.value, 1e-9);
            }
            ++index;
        }
        QCOMPARE(byCapital.markers.at(0).x, 5e6);
    }

    static void anOptionsOwnSizeCostsWhatTheComparisonSays() {
        AssessCache cache;
        Project project = openProject(":/sample_projects/train-70b.json")->project;
        project.design.explorer.figure = LadderFigure::Cost;
        const auto [design, assessment] = evaluate(project, cache).value();
        for (const OptionAssessment& option : assessment.options) {
            const Plot plot = ladderChart(design, assessment, option, LadderFigure::Cost).value();
            const auto own =
                std::ranges::find(seriesCalled(plot, option.name)->points, real(option.work.need->gpus), &QPointF::x);
            VERIFY_NEAR(own->y(), option.score->tco.run.value, 1e-9);
        }
    }

    static void aChangeOfPlanIsNamedWhereItHappens() {
        Design design = testing::smallTraining();
        QVERIFY(std::ranges::none_of(chartOfFirst(design, LadderFigure::Efficiency, LadderAxis::Gpus).tags,
                                     &PointTag::isMinor));
        design.options[0].replanning = Replanning::EverySize;
        const Plot plot = chartOfFirst(design, LadderFigure::Throughput, LadderAxis::Gpus);
        const Ladder ladder = testing::firstLadderOf(design);
        int changes = 0;
        for (const Rung* before = nullptr; const Rung* rung : ladder.withKnee()) {
            if (before != nullptr && before->plan.tensor != rung->plan.tensor) {
                ++changes;
                QVERIFY(std::ranges::any_of(plot.tags, [&](const PointTag& tag) {
                    return tag.point.x() == real(rung->ranks) &&
                           tag.label.starts_with(fmt::format("TP {}", rung->plan.tensor));
                }));
            }
            before = rung;
        }
        QVERIFY(changes > 0);
    }

    static void measuredRunsAreDots() {
        AssessCache cache;
        const auto [design, assessment] =
            evaluate(openProject(":/sample_projects/nightly-var.json")->project, cache).value();
        const Plot plot = ladderChart(design, assessment, assessment.options[0], LadderFigure::Time).value();
        std::vector<QPointF> measured;
        for (const SweptSize& size : assessment.options[0].work.swept()->sizes) {
            if (size.isMeasured) {
                measured.emplace_back(real(size.gpus), size.typical.value);
            }
        }
        QCOMPARE(seriesCalled(plot, "Measured")->points, measured);
    }

    static void aMeasuredStepIsAsMuchLessEfficientAsItIsSlower() {
        const Design design = testing::smallTraining();
        const Rung modelled = testing::firstLadderOf(design).target;
        const Correction correction{
            .steps = {{.ranks = 64, .sequenceLength = 2048, .step = modelled.step.total() * 2, .batch = 128},
                      {.ranks = 64, .sequenceLength = 512, .step = Seconds(1), .batch = 128}}};
        ClusterSizes sizes(design.options[0].cluster, design.catalog);
        const Ladder ladder =
            buildLadder(sizes, jobOf(design, design.options[0], correction), {.granule = 8, .targetRanks = 64}).value();
        QCOMPARE(ladder.measured.size(), 1U);
        VERIFY_NEAR(ladder.measured[0].efficiency, modelled.efficiency / 2, 1e-12);
    }
};

REGISTER_TEST(LadderChartTest);

} // namespace scalewright

#include "LadderChartTest.moc"
