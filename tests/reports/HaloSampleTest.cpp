#include "models/core/QuantityText.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/workload/PhaseContent.h"
#include "reports/memo/Memo.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <QTemporaryFile>

#include <string>
#include <vector>

namespace scalewright {
namespace {

Evaluation haloSample() {
    AssessCache cache;
    return evaluate(openProject(":/sample_projects/halo-torus-vs-dragonfly.json").value().project, cache).value();
}

} // namespace

class HaloSampleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theTorusWinsTheHaloAndLosesTheAllReduce() {
        const Assessment assessment = haloSample().assessment;
        const std::vector<OptionAssessment>& options = assessment.options;
        const auto cost = [&](std::size_t option) { return options.at(option).score.value().tco.run; };
        for (const OptionAssessment& option : options) {
            const Rung& target = std::get<SteppedResult>(option.work.result).target();
            const Rung& first = std::get<SteppedResult>(options[0].work.result).target();
            QCOMPARE(target.ranks, first.ranks);
            QCOMPARE(target.steps, first.steps);
            VERIFY_NEAR(target.step.terms[Term::Compute].value, first.step.terms[Term::Compute].value, 1e-9);
        }
        QCOMPARE(assessment.verdict.choice, "torus-halo");
        QVERIFY(cost(0) < cost(1) && cost(2) > cost(3));
        QVERIFY(!options[2].passes() && options[3].passes());
    }

    static void theMemoPutsThePhasesSideBySide() {
        const Evaluation evaluation = haloSample();
        const std::vector<PhaseComparison> comparisons = comparePhases(evaluation.design, evaluation.assessment);
        QCOMPARE(comparisons.size(), 2U);
        VERIFY_CONTAINS(comparisons[0].finding, "“Halo on a torus” costs");
        VERIFY_CONTAINS(comparisons[0].table.rows[0].cells[1].text, "links along x, y, z");
        VERIFY_CONTAINS(comparisons[0].table.rows[0].cells[2].text, "Nodes to Switches");
        VERIFY_CONTAINS(comparisons[1].finding, "“All-reduce on a dragonfly” costs");
        VERIFY_CONTAINS(stepsChart(evaluation.assessment).title, "All-reduce on a torus");

        QTemporaryFile file;
        QVERIFY(file.open() && writeMemo(evaluation, file) && file.flush());
        const std::string memo = testing::pdfText(file.fileName());
        VERIFY_CONTAINS(memo, comparisons[0].finding);
        VERIFY_CONTAINS(memo, comparisons[1].finding);
    }

    /// On 16 ranks the ring takes 2 × 15/16 × 1 GB at 400 GB/s, and two hops of 10 µs.
    static void aPhaseBehindComputeIsSaidToBeHidden() {
        Design design = testing::roundDesign(2);
        design.workloads[0].edges.clear();
        const Table table = comparePhases(design, testing::assessed(design)).at(0).table;
        VERIFY_CONTAINS(table.rows[0].cells[1].text, text(Seconds(1000.0 / 16)) + ": the GPUs");
        VERIFY_CONTAINS(table.rows[1].cells[1].text, "4.71 ms (100% hidden)");
    }
};

REGISTER_TEST(HaloSampleTest);

} // namespace scalewright

#include "HaloSampleTest.moc"
