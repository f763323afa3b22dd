#include "models/design/inputs/Validation.h"
#include "models/fabric/generate/Generators.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

#include <numeric>
#include <random>

namespace scalewright {
namespace {

TenantDay tenantOf(Count gpusEach, const ByHour<Count>& units, bool canWait) {
    const ResourceUse each{gpusEach};
    TenantDay tenant{.unitGpus = gpusEach, .units = units, .waitingJob = canWait ? std::optional(each) : std::nullopt};
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        tenant.hours.at(at).add(each, units.at(at));
    }
    return tenant;
}

/// A job of 8 GPUs by day, and up to three of 16 by night and one by day. A step of those is 9 s of compute and then
/// 20 GB from storage, which takes 0.25 s.
Design sharedRoundDesign(Count nodes) {
    Design design = testing::roundDesign(nodes);
    design.catalog.storage[0].readRate = BytesPerSecond(80e9);
    design.options[0].cluster = generate({.nodeType = "node",
                                          .switchType = "switch",
                                          .transport = "ideal",
                                          .nodes = nodes,
                                          .storageType = "storage"},
                                         design.catalog)
                                    .value();
    design.options[0].ranks = 8;
    design.workloads[0].dailyProfile = {0, 1};
    Workload& batch = design.workloads.emplace_back();
    batch.id = "batch";
    batch.memory = Bytes(1e12);
    batch.phases = {
        testing::computePhase("work", Seconds(9 * 16)),
        {.id = "read", .kind = PhaseKind::StorageRead, .size = Bytes(20e9), .division = Division::SplitOverRanks}};
    batch.edges = {{"order", "work", "read"}};
    batch.dailyProfile = {1, 0.3};
    batch.canQueue = true;
    design.options[0].tenants = {{"batch", "batch", 16, 3}};
    return design;
}

} // namespace

class SharedClusterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void queueingFindsTheFewestNodesThatHoldTheWork() {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            const Count gpusEach = 1 + static_cast<Count>(random() % 24);
            ByHour<Count> base{};
            ByHour<Count> jobs{};
            std::ranges::generate(base, [&] { return static_cast<Count>(random() % 60); });
            std::ranges::generate(jobs, [&] { return static_cast<Count>(random() % 7); });
            const Count work = std::reduce(jobs.begin(), jobs.end());
            const auto holds = [&](Count nodes) {
                const auto room = [&](Count used) { return (8 * nodes - used) / gpusEach; };
                return 8 * nodes >= std::ranges::max(base) &&
                       std::transform_reduce(base.begin(), base.end(), Count{0}, std::plus(), room) >= work;
            };
            Count fewest = 1;
            while (!holds(fewest)) {
                ++fewest;
            }
            const SharedDay queued =
                withQueueing(sharedDay({tenantOf(1, base, false), tenantOf(gpusEach, jobs, true)}, 8), 8);
            QCOMPARE(queued.nodes, fewest);
            QCOMPARE(queued.tenants[0].units, base);
            QCOMPARE(std::reduce(queued.tenants[1].units.begin(), queued.tenants[1].units.end()), work);
        }
    }

    static void thePeakIsOfTheSumAndNotTheSumOfThePeaks() {
        const OptionAssessment option = testing::assessed(sharedRoundDesign(6)).options[0];
        const SharingResult& sharing = *option.work.sharing;
        QCOMPARE(sharing.asked.peak.gpus, 48);
        QCOMPARE(sumOfPeaks(sharing.asked).gpus, 56);
        QCOMPARE(sharing.asked.peak.memory, Bytes(3e12));
        VERIFY_NEAR(sharing.asked.peak.storage.value, 3 * 20e9 / 9.25, 1e-6);
        // Two jobs at all hours, and the 8 GPUs by day. Of 48 job-hours, 12 move.
        QCOMPARE(sharing.queued.peak.gpus, 40);
        QCOMPARE(sharing.queued.delayedShare, 0.25);
        QCOMPARE(option.outcome(), Outcome::Pass);
    }

    static void aClusterShortOfThePeakFailsUnlessItQueues() {
        Design design = sharedRoundDesign(5);
        VERIFY_CONTAINS(testing::verdictTextOf(design), "8 GPUs short at 00:00");
        design.options[0].queuesBatchWork = true;
        VERIFY_CONTAINS(testing::verdictTextOf(design), "holds 2 workloads at their concurrent peak of 40 GPUs");
    }

    static void aRingsTrafficLeavesEachNode() {
        Design design = sharedRoundDesign(6);
        design.workloads[1].phases[1] = testing::collectivePhase("read", Collective::AllReduce, Bytes(16e9));
        // Each of two nodes sends 2 × 15 / 16 of 16 GB a step, which with its 75 ms at 400 GB/s takes 9.075 s.
        VERIFY_NEAR(testing::assessed(design).options[0].work.sharing->asked.peak.fabric.value, 3 * 2 * 30e9 / 9.075,
                    0.001);
    }

    static void aServiceIsSizedForEachHoursLoad() {
        Design design = testing::chatDesign(4);
        design.workloads[0].service.load.requestsPerSecond = 200;
        design.workloads[0].dailyProfile = {0, 0.5, 1};
        design.options[0].serving.tensor = 1;
        addTenantFromTemplate(design, design.options[0], serviceTemplates().back());
        adoptParts(design, builtInLibrary().catalog);
        VERIFY_OK(validate(design));
        const OptionAssessment option = testing::assessed(design).options[0];
        const ByHour<Count>& replicas = option.work.sharing->asked.tenants[0].units;
        design.workloads[0].service.load.requestsPerSecond = 100;
        QCOMPARE(replicas[0], 0);
        QVERIFY(std::abs(replicas[8] - testing::assessed(design).options[0].work.service()->size().replicas) <= 1);
        QCOMPARE(replicas[16], option.work.service()->size().replicas);
    }

    static void aTenantThatCannotRunIsNamed() {
        Design design = sharedRoundDesign(6);
        design.options[0].tenants[0].ranks = 8;
        const Assessment assessment = testing::assessed(design);
        VERIFY_CONTAINS(firstError(assessment.options[0].problems)->message,
                        "batch cannot share the cluster: its 1 TB do not fit 8 GPUs");
    }
};

REGISTER_TEST(SharedClusterTest);

} // namespace scalewright

#include "SharedClusterTest.moc"
