#include "models/workload/serving/FleetOutlook.h"
#include "models/workload/serving/ReplicaShapes.h"
#include "tests/models/workload/serving/ChatFleet.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// Whether replicas with their cover take fewer GPUs than the fleet, and meet the targets.
bool beatsFleet(const testing::ChatFleet& chat, const FleetSize& size, const Pools& pools,
                const ReplicaCounts& working) {
    const ReplicaCounts covered = addedCounts(working, lostOf(pools, chat.service.nodesDown));
    const FleetTimes times = chat.setup().timesOf(pools);
    return footprintOf(pools, covered).isSmallerThan(size.footprint()) &&
           chat.tester().passes({times, working}, Effort::AllSeeds);
}

/// The nodes that replicas take if each goes, largest first, into the first scale-up domain with room.
Count nodesByFirstFit(std::vector<Count> replicas, Count gpusPerNode, Count domainNodes) {
    std::ranges::sort(replicas, std::greater());
    std::vector<Count> used;
    for (const Count gpus : replicas) {
        const auto room =
            std::ranges::find_if(used, [&](Count own) { return own + gpus <= gpusPerNode * domainNodes; });
        (room == used.end() ? used.emplace_back() : *room) += gpus;
    }
    return (std::ssize(used) - 1) * domainNodes + divideRoundingUp(used.back(), gpusPerNode);
}

} // namespace

class FleetSizingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void noAggregatedShapeNeedsFewerGpus() {
        testing::ChatFleet chat("Llama 3.1 70B", 2);
        chat.plan.pooling = Pooling::Aggregated;
        const FleetSize size = chat.size().value();
        QVERIFY(chat.measure(chat.timesOf(size.shape()), *size.atPeak).passes());
        QVERIFY(std::ranges::count(size.trials, true, &ShapeTrial::fits) > 2);
        for (const ShapeTrial& trial : size.trials) {
            for (Count replicas = 1; trial.fits && replicas < size.gpus(); ++replicas) {
                QVERIFY(!beatsFleet(chat, size, {trial.pool}, {replicas}));
            }
        }
    }

    static void noPairOfShapesInAnyRatioNeedsFewerNodes() {
        testing::ChatFleet chat;
        chat.service.prompt = {4000, 0.5};
        chat.service.betweenTokens = 25 * millisecond;
        chat.service.firstToken = Seconds(2);
        chat.service.load.requestsPerSecond = 30;
        chat.fabric = testing::ChatFleet("Llama 3.1 70B", 2).fabric;
        const FleetSize size = chat.size().value();
        QVERIFY(size.isDisaggregated() && chat.measure(chat.setup().timesOf(size.pools), *size.atPeak).passes());
        QVERIFY(size.footprint().isSmallerThan(footprintOf(size.rivalPools, size.rivalReplicas)));
        for (const Count prefill : {2, 4, 8}) {
            for (const Count decode : {2, 4, 8}) {
                const Pools pools = chat.poolsOf({prefill}, {decode});
                // Each way to fill one node fewer, of which two are the cover.
                const Count gpus = 8 * (size.nodes() - 3);
                for (Count first = 1; first * prefill + decode <= gpus; ++first) {
                    QVERIFY(!beatsFleet(chat, size, pools, {first, (gpus - first * prefill) / decode}));
                }
            }
        }
    }

    static void aThinNetworkKeepsTheFleetAggregated() {
        testing::ChatFleet chat("Llama 3.1 70B", 2);
        chat.service.prompt = {4000, 0.5};
        chat.service.betweenTokens = 25 * millisecond;
        chat.service.firstToken = Seconds(2);
        QVERIFY(chat.size()->isDisaggregated());
        chat.fabric = adjusted(chat.fabric, {.bandwidth = 0.002});
        QVERIFY(!chat.size()->isDisaggregated());
    }

    static void theExpertAxisIsTriedToTheWholeDomainAndBeyond() {
        testing::ChatFleet chat("DeepSeek-V3");
        chat.fabric.gpusPerNode = 4;
        chat.fabric.scaleUpNodes = 18;
        chat.fabric.nodes = 36;
        const std::vector<ReplicaShape> shapes = shapesToTry(chat.setup(), PoolRole::Decode).value();
        for (const Count expert : {8, 24, 32, 72, 128}) {
            QCOMPARE(std::ranges::count(shapes, ReplicaShape{1, expert}), 1);
        }
    }

    static void replicasArePackedAsFirstFitWouldPackThem() {
        for (const auto& [first, last] : {std::pair<Count, Count>{4, 32}, {8, 48}, {16, 16}, {24, 2}, {1, 72}}) {
            const Pools pools{{PoolRole::Prefill, {1, first}, 4, 18}, {PoolRole::Decode, {1, last}, 4, 18}};
            for (Count code = 0; code < 400; ++code) {
                const ReplicaCounts counts{1 + code % 20, 1 + code / 20};
                std::vector<Count> replicas(counts.front(), first);
                replicas.insert(replicas.end(), counts.back(), last);
                QCOMPARE(footprintOf(pools, counts).nodes, nodesByFirstFit(replicas, 4, 18));
            }
        }
        QCOMPARE(footprintOf({{PoolRole::Aggregated, {16}, 8}}, {3}).nodes, 6);
    }

    static void theFrontierFallsAndLiesAboveTheFleet() {
        const testing::ChatFleet chat("Llama 3.1 70B", 2);
        const FleetOutlook outlook = outlookOfFleet(chat.setup(), {}, {}, {chat.tester()}).value();
        const std::vector<FrontierPoint>& frontier = outlook.frontier;
        QVERIFY(frontier.size() > 5 && std::ranges::is_sorted(frontier, {}, &FrontierPoint::perUser) &&
                std::ranges::is_sorted(frontier, std::greater(), &FrontierPoint::perGpu));
        const double perUser = 1 / outlook.whole.latencies[Latency::BetweenTokens].mean.value.value;
        QVERIFY(std::ranges::lower_bound(frontier, perUser, {}, &FrontierPoint::perUser)->perGpu >
                outlook.whole.outputTokensPerSecond / real(outlook.size.gpus()));
    }

    static void eachHoursReplicasAreWithinOneOfTheFewest() {
        testing::ChatFleet chat;
        chat.plan.pooling = Pooling::Aggregated;
        const FleetTester tester = chat.tester();
        const FleetTrialRunner runner{tester};
        const ByHour<double> shares{0.1, 0.2, 0.5, 0.8, 1};
        const FleetOutlook outlook = outlookOfFleet(chat.setup(), shares, {}, runner).value();
        const FleetTimes times = chat.setup().timesOf(outlook.size.pools);
        for (std::size_t at = 0; shares.at(at) > 0; ++at) {
            const ReplicaCounts fewest =
                FleetSearch(runner, times).fewest({1}, Effort::AllSeeds, shares.at(at)).value();
            QVERIFY(std::abs(outlook.hourlyReplicas.at(at).back() - outlook.size.withCover(fewest).back()) <= 1);
        }
        QCOMPARE(outlook.hourlyReplicas.back(), ReplicaCounts{0});
    }

    static void moreReplicasDoNotHelpAStepThatIsTooSlow() {
        testing::ChatFleet chat;
        // Reading an eighth of 70 GB at 3.35 TB/s takes 2.6 ms.
        chat.service.betweenTokens = 2 * millisecond;
        const FleetSize size = chat.size().value();
        QVERIFY(size.isPastHelp() && !size.atPeak);
        QCOMPARE(size.shape().tensor, 8);
    }

    static void aShapeThatCannotBeSaysWhy() {
        testing::ChatFleet chat("Llama 3.1 405B");
        chat.plan.weights = NumberFormat::Bf16;
        VERIFY_FAILS_WITH(chat.size(), "do not fit a replica of 8 GPUs");
        chat.plan.tensor = 3;
        VERIFY_FAILS_WITH(chat.size(), "128 heads cannot be split over 3 GPUs");
        chat.plan.tensor = 16;
        VERIFY_FAILS_WITH(chat.size(), "One replica takes 16 GPUs, and the cluster has 8");
        chat.plan.engineVersion = "newest";
        VERIFY_FAILS_WITH(chat.size(), "'newest' is neither a version");
    }

    static void aStoppedSizingIsCancelled() {
        const std::stop_source source;
        source.request_stop();
        VERIFY_FAILS_WITH(testing::ChatFleet().size(source.get_token()), "cancelled");
    }
};

REGISTER_TEST(FleetSizingTest);

} // namespace scalewright

#include "FleetSizingTest.moc"
