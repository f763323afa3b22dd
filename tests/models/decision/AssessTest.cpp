#include "reports/json/AssessmentJson.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// A: 256 GPUs for $3.86M. B: 512 GPUs for $7.72M, a little less efficient.
Design twoOptions() {
    Design design = testing::roundDesign(32);
    design.options.push_back({.id = "b", .name = "B", .workload = "job", .cluster = testing::roundCluster(64)});
    return design;
}

const Rung& targetOf(const Assessment& assessment) {
    return assessment.options.front().work.ladder()->target;
}

} // namespace

class AssessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theVerdictFollowsTheLimits() {
        Design design = twoOptions();
        QCOMPARE(testing::assessed(design).verdict.choice, "a");

        design.limits.deadline = 50 * minute; // A takes about 65 minutes, and B half that
        QCOMPARE(testing::assessed(design).verdict.choice, "b");
        VERIFY_CONTAINS(testing::verdictTextOf(design), "Choose “B”: buy 512 GPUs. It finishes in 32.7 min. It is the "
                                                        "only option within the limits, at a present value of $7.72M.");

        design.limits.budget = Money(7e6);
        // 57 nodes, 24 switches and 968 links come to $6.96M, and one more node to $7.06M.
        QCOMPARE(testing::verdictTextOf(design), "No option passes. The nearest, “B”, is $715k over budget. The "
                                                 "largest size that would pass is 57 nodes (456 GPUs).");
        QCOMPARE(testing::assessed(design).verdict.choice, "");
    }

    static void aMillionGpusAreAssessed() {
        Design design = testing::roundDesign(512);
        design.catalog.switches.front().ports = 256;
        design.options[0].ranks = 1'048'576;
        const Assessment assessment = testing::assessed(design);
        QCOMPARE(assessment.verdict.choice, "a");
        QCOMPARE(targetOf(assessment).ranks, 1'048'576);
    }

    static void anOptionWithAnErrorIsNeverChosen() {
        Design design = twoOptions();
        design.options[0].cluster.groups[2].dimensions[0].size = 1;
        const Assessment assessment = testing::assessed(design);
        QCOMPARE(assessment.verdict.choice, "b");
        QCOMPARE(assessment.options[0].problems.at(0).path, "options.a.cluster.groups.spines");
    }

    static void whatIfChangesSpeedButNotPriceAndSaysSo() {
        Design design = testing::roundDesign(32);
        const Assessment drawn = testing::assessed(design);
        design.options[0].whatIf = {.bandwidth = 0.5, .latency = 3, .mtbf = 4};
        const Assessment changed = testing::assessed(design);
        const Terms& before = targetOf(drawn).step.terms;
        VERIFY_NEAR(targetOf(changed).step.terms[Term::Bandwidth] / before[Term::Bandwidth], 2.0, 1e-9);
        VERIFY_NEAR(targetOf(changed).step.terms[Term::Latency] / before[Term::Latency], 3.0, 1e-9);
        VERIFY_NEAR(targetOf(changed).run.interruptions / targetOf(drawn).run.interruptions, 0.25, 0.01);
        QCOMPARE(changed.options[0].cost.bill.capital().value, drawn.options[0].cost.bill.capital().value);
        VERIFY_CONTAINS(verdictText(design, changed), "what-if settings");
    }

    static void aJobPastTheDrawingPaysForTheGrownCluster() {
        Design design = twoOptions();
        design.options[0].ranks = 505;
        const Assessment assessment = testing::assessed(design);
        QCOMPARE(targetOf(assessment).ranks, 512);
        QCOMPARE(assessment.options[0].cost.bill.capital().value, assessment.options[1].cost.bill.capital().value);
    }

    static void theCacheNeverChangesTheAnswer() {
        AssessCache cache;
        Design design = twoOptions();
        for (int edit = 0; edit < 3; ++edit) {
            QCOMPARE(assessmentJson(design, *assess(design, {}, cache)),
                     assessmentJson(design, testing::assessed(design)));
            design.catalog.transports[0].hopLatency += Seconds(edit == 0 ? 1e-3 : 0);
            design.options[1].cluster.bundles[0].speed = gigabitPerSecond * (edit == 1 ? 100 : 400);
        }
    }
};

REGISTER_TEST(AssessTest);

} // namespace scalewright

#include "AssessTest.moc"
