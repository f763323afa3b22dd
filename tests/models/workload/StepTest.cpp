#include "models/workload/Step.h"

#include "models/core/MaxOfNormals.h"
#include "models/workload/WorkloadChecks.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <random>

namespace scalewright {
namespace {

/// Times a step on 16 ranks, with no latency.
StepTime stepOf(const Workload& workload, std::vector<TimelineSpan>* timeline = nullptr, Count ranks = 16) {
    FabricModel fabric = testing::roundFabric(4);
    fabric.hopLatency = {};
    fabric.storage = {BytesPerSecond(20e9), BytesPerSecond(4e9)};
    const Profile profile = testing::ringProfile();
    StepRecord record;
    const StepTime step = StepModel({workload, profile, noCorrection}).step(fabric, ranks, &record);
    if (timeline) {
        *timeline = record.timeline;
    }
    return step;
}

Phase computeFor(const std::string& id, double seconds) {
    return testing::computePhase(id, Seconds(16 * seconds));
}

/// A broadcast over one NIC of 50 GB/s.
Phase sendFor(const std::string& id, double seconds) {
    return testing::collectivePhase(id, Collective::Broadcast, Bytes(50e9 * seconds), Among::EachRail);
}

} // namespace

class StepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void ranksWaitForTheSlowestOnlyIfSomethingJoinsThem() {
        const Profile profile{.jitter = 0.02};
        const auto waitOf = [&](const Workload& workload) {
            return StepModel({workload, profile, noCorrection})
                .step(testing::roundFabric(4), 32)
                .terms[Term::Variance]
                .value;
        };
        Workload workload{.phases = {computeFor("a", 1)}};
        QCOMPARE(waitOf(workload), 0.0);
        workload.phases.push_back(sendFor("b", 1));
        QVERIFY(waitOf(workload) > 0);
    }
    static void orderedPhasesAddUp() {
        const StepTime step = stepOf({.phases = {computeFor("a", 2), sendFor("b", 3)}, .edges = {{"e", "a", "b"}}});
        VERIFY_NEAR(step.terms[Term::Compute].value, 2.0, 1e-12);
        VERIFY_NEAR(step.terms[Term::Bandwidth].value, 3.0, 1e-12);
        QCOMPARE(step.hidden.value, 0.0);
    }

    static void unorderedCommunicationHidesBehindCompute() {
        std::vector<TimelineSpan> timeline;
        const StepTime step = stepOf({.phases = {computeFor("a", 2), sendFor("b", 3)}}, &timeline);
        VERIFY_NEAR(step.total().value, 3.0, 1e-12);
        VERIFY_NEAR(step.terms[Term::Bandwidth].value, 1.0, 1e-12);
        VERIFY_NEAR(step.hidden.value, 2.0, 1e-12);
        QCOMPARE(timeline.size(), 3U);
        QVERIFY(timeline[1].isHidden && !timeline[2].isHidden && timeline[2].start == timeline[1].end);
    }

    static void phasesOnOneResourceShareItEqually() {
        // The short one runs at half speed and ends at 2 s; then 5 s of compute hides the rest of the long one.
        const StepTime step = stepOf({.phases = {sendFor("short", 1), sendFor("long", 3), computeFor("then", 5)},
                                      .edges = {{"e", "short", "then"}}});
        VERIFY_NEAR(step.total().value, 7.0, 1e-12);
        VERIFY_NEAR(step.hidden.value, 2.0, 1e-12);
    }

    static void computeIsTheSlowerOfWorkAndTraffic() {
        Phase phase{.id = "a", .work = Flops(16e15), .memoryTraffic = Bytes(16e12), .kernelEfficiency = 0.5};
        VERIFY_NEAR(stepOf({.phases = {phase}}).total().value, 2.0, 1e-12);
        phase.memoryTraffic = Bytes(80e12);
        VERIFY_NEAR(stepOf({.phases = {phase}}).total().value, 5.0, 1e-12);
    }

    static void aMeasuredTimeHoldsAtItsReferenceAndFollowsAmdahl() {
        Workload workload{.referenceRanks = 8, .phases = {testing::computePhase("a", Seconds(21.25), 0.1)}};
        VERIFY_NEAR(stepOf(workload, nullptr, 8).total().value, 21.25, 1e-12); // so one rank takes 100 s
        VERIFY_NEAR(stepOf(workload, nullptr, 32).terms[Term::Serial].value, 10.0, 1e-12);
        VERIFY_NEAR(stepOf(workload, nullptr, 32).terms[Term::Compute].value, 90.0 / 32, 1e-12);
        workload.scaling = Scaling::Weak;
        VERIFY_NEAR(stepOf(workload, nullptr, 32).total().value, 21.25, 1e-12);
    }

    static void aReadIsHeldByTheNodesAndThenByTheStorage() {
        const Workload workload{.phases = {{.id = "r",
                                            .kind = PhaseKind::StorageRead,
                                            .size = Bytes(80e9),
                                            .division = Division::SplitOverRanks}}};
        VERIFY_NEAR(stepOf(workload, nullptr, 16).terms[Term::Storage].value, 10.0, 1e-12);
        VERIFY_NEAR(stepOf(workload, nullptr, 64).terms[Term::Storage].value, 4.0, 1e-12);
        const FabricModel withoutStorage = testing::roundFabric(4);
        VERIFY_CONTAINS(checkWorkload(workload, &withoutStorage).back().message, "no working storage is connected");
    }

    static void theTermsAddUpToTheLastFinishOnRandomGraphs() {
        std::mt19937 random(3);
        for (int trial = 0; trial < 100; ++trial) {
            Workload workload{.phases = {computeFor("0", 1)}};
            for (unsigned index = 1; index < 12; ++index) {
                const std::string id = std::to_string(index);
                workload.phases.push_back(
                    (random() % 2 == 0 ? computeFor : sendFor)(id, static_cast<double>(random() % 5)));
                workload.edges.push_back({id, std::to_string(random() % index), id});
            }
            std::vector<TimelineSpan> timeline;
            const StepTime step = stepOf(workload, &timeline);
            VERIFY_NEAR(step.total().value, std::ranges::max(timeline, {}, &TimelineSpan::end).end.value, 1e-9);
        }
    }

    /// Harter, "Expected values of normal order statistics", Biometrika 48 (1961).
    static void theSlowestRankMatchesTheTables() {
        QCOMPARE(expectedMaxOfNormals(1), 0.0);
        VERIFY_NEAR(expectedMaxOfNormals(10), 1.53875, 0.01);
        VERIFY_NEAR(expectedMaxOfNormals(100), 2.50759, 0.01);
    }
};

REGISTER_TEST(StepTest);

} // namespace scalewright

#include "StepTest.moc"
