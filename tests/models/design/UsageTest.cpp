#include "models/design/inputs/Usage.h"

#include "models/design/inputs/Relevance.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

bool inputMatters(const Design& design, const std::string& key) {
    return matters(design, findParameter(design, "options.a." + key).value());
}

} // namespace

class UsageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRowNeedsAllTheFactsOfOneAlternative() {
        const Parameter row{.usedFor = {use::training + use::experts, use::service}};
        QVERIFY(row.isUsedFor(use::training + use::experts + use::fp8));
        QVERIFY(row.isUsedFor(use::service));
        QVERIFY(!row.isUsedFor(use::training));
        QVERIFY(Parameter().isUsedFor({}));
    }

    static void aPlanMattersAsFarAsTheJobReadsIt() {
        Design design = testing::roundDesign(1);
        QVERIFY(inputMatters(design, "plan.tensor"));
        QVERIFY(!inputMatters(design, "plan.precision"));
        QVERIFY(!inputMatters(design, "serving.replicas"));

        Phase& phase = design.workloads[0].phases[0];
        phase.kind = PhaseKind::Transformer;
        QVERIFY(inputMatters(design, "plan.micro_batch"));
        QVERIFY(!inputMatters(design, "plan.expert"));
        phase.model.experts = 8;
        QVERIFY(inputMatters(design, "plan.expert"));

        design.options[0].replanning = Replanning::EverySize;
        QVERIFY(!inputMatters(design, "plan.tensor"));
        QVERIFY(inputMatters(design, "plan.precision"));
    }

    static void aServiceReadsItsFleetAndNoParallelPlan() {
        Design design = testing::roundDesign(1);
        design.workloads[0].kind = WorkloadKind::Service;
        QVERIFY(inputMatters(design, "serving.weights"));
        QVERIFY(!inputMatters(design, "ranks"));
        QVERIFY(!inputMatters(design, "plan.tensor"));

        design.workloads[0].service.kind = ServiceKind::Batched;
        QVERIFY(inputMatters(design, "serving.replicas"));
        QVERIFY(!inputMatters(design, "serving.weights"));
    }

    static void aSweepLeavesThePhasesUnused() {
        Design design = testing::roundDesign(1);
        const RecordView phase = findRecord(design, "workloads.job.phases.compute").value();
        QVERIFY(!isOfUnusedWork(design, phase));
        design.workloads[0].sweep = "measured";
        QVERIFY(isOfUnusedWork(design, phase));
        QVERIFY(!isOfUnusedWork(design, findRecord(design, "workloads.job").value()));
    }
};

REGISTER_TEST(UsageTest);

} // namespace scalewright

#include "UsageTest.moc"
