#include "models/decision/network/HotLinks.h"
#include "models/decision/network/Neighbours.h"
#include "models/decision/sizing/ApplyRules.h"
#include "models/design/catalog/Protocols.h"
#include "models/design/json/DesignJson.h"
#include "tests/support/Flows.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Testing.h"

using namespace scalewright;

namespace {

SimulatedStep firstSimulated(const Design& design) {
    return simulateStep(design, design.options.front(), testing::assessed(design).options.front()).value();
}

Neighbours firstNeighbours(const Design& design) {
    const Result<Neighbours> found = simulateNeighbours(design, 0, testing::assessed(design), builtInLibrary().catalog);
    if (!found) {
        qWarning("%s", found.error().message.c_str());
    }
    return found.value();
}

/// Two jobs, each on half of 96 round nodes, that compute for `compute` and then send an alltoall of 1 GB.
Design twoRoundJobs(double taper, Seconds compute) {
    Design design = testing::roundDesign(96);
    design.options[0].cluster = testing::roundCluster(96, taper);
    design.workloads[0].phases = {testing::computePhase("compute", compute * 384),
                                  testing::collectivePhase("sum", Collective::AllToAll, Bytes(1e9))};
    design.horizon = year;
    design.demand = {{.id = "one", .workload = "job", .ranks = 384}, {.id = "two", .workload = "job", .ranks = 384}};
    design.options[0].ranks = 384;
    return design;
}

/// Two runs of Mixtral, each on half of 1,024 H100s whose leaves are oversubscribed 2:1, among other jobs.
Design twoMixtralRuns(const std::string& switchType, const std::string& transport) {
    FabricSpec spec = testing::h100Cluster(1024);
    spec.topology = Topology::FatTree;
    spec.switchType = switchType;
    spec.transport = transport;
    spec.oversubscription = 2;
    Design design = testing::presetTraining("Mixtral 8x7B", spec, 512, 4096, {});
    Option& option = design.options[0];
    option.replanning = Replanning::EverySize;
    option.placement.nodes = NodeOrder::Scattered;
    option.ranks = 512;
    design.demand = {{.id = "one", .workload = "train", .ranks = 512},
                     {.id = "two", .workload = "train", .ranks = 512}};
    design.limits.deadline = 2 * year;
    return design;
}

double deadlineMarginOf(const OptionAssessment& assessed) {
    return 1 - std::ranges::find(assessed.limits, LimitKind::Deadline, &LimitCheck::kind)->ratio();
}

} // namespace

class NetworkUnderLoadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The ring moves 2 × 511/512 GB through 400 GB/s, after 1,000 s / 512 of compute.
    static void aRoundStepByHand() {
        const SimulatedStep simulated = firstSimulated(testing::roundDesign(64));
        const double transfer = 2 * 511.0 / 512 / 400;
        VERIFY_NEAR(simulated.step.value, simulated.modelStep.value, 1e-9);
        const std::vector<HotLink> hottest = hottestLinks(simulated);
        VERIFY_NEAR(hottest.front().busy * simulated.step.value, transfer, 1e-5);
        QCOMPARE(hottest.front().alike, 2 * 512);
        QCOMPARE(std::ranges::max(simulated.load.between({}, Seconds(1000.0 / 512))), 0.0F);
        QVERIFY(std::ranges::max(simulated.load.between(Seconds(1000.0 / 512), simulated.step)) > 0.7F);
    }

    /// The formulas give the mean over all placements, and the simulation the time of one.
    static void theSimulatedStepIsThatOfTheRoutesAndNotOfTheFormulas() {
        Design design = testing::roundDesign(96);
        design.options[0].cluster = testing::roundCluster(96, 3);
        const SimulatedStep packed = firstSimulated(design);
        design.options[0].placement.nodes = NodeOrder::Scattered;
        const SimulatedStep scattered = firstSimulated(design);
        const Seconds slower = scattered.load.exchanges.at(0).busy - packed.load.exchanges.at(0).busy;
        VERIFY_NEAR((scattered.step - packed.step).value, slower.value, 1e-5);
        QVERIFY(!testing::isNear((scattered.modelStep - packed.modelStep).value, slower.value, 1e-3));
    }

    /// Tapered, and with a slow cable.
    static void aTrainingStepAgreesWithinATenthOnEveryShape() {
        for (const Generator& shape : generators()) {
            for (const Routing routing : {Routing::Adaptive, Routing::Static, Routing::Sprayed}) {
                FabricSpec spec = testing::h100Cluster(2048);
                spec.topology = shape.topology;
                spec.nodeType = shape.topology == Topology::RackScale ? "gb200-tray" : spec.nodeType;
                spec.nodes = shape.topology == Topology::RackScale ? 288 : spec.nodes;
                spec.oversubscription = shape.topology == Topology::Torus ? 1 : 3;
                Design design = testing::presetTraining("Mixtral 8x7B", spec, 2048, 4096);
                Option& option = design.options[0];
                option.replanning = Replanning::EverySize;
                option.cluster.routing = routing;
                const auto top = std::ranges::find(option.cluster.bundles, Network::Storage, &Bundle::network) - 1;
                top->degraded = {{1, 1}};
                for (const NodeOrder order : {NodeOrder::Packed, NodeOrder::Scattered}) {
                    option.placement.nodes = order;
                    const SimulatedStep simulated = firstSimulated(design);
                    VERIFY_NEAR(simulated.modelStep.value, simulated.step.value, 0.1);
                }
            }
        }
    }

    static void aHaloExchangeIsRoutedFaceByFace() {
        Design design = testing::roundDesign(64);
        design.workloads[0].phases[1] = {.id = "sum", .kind = PhaseKind::Halo, .grid = {800, 800, 800, Bytes(50), 2}};
        // A node holds a cube of eight boxes, and sends 24 faces of 1 MB through 400 GB/s.
        const SimulatedStep simulated = firstSimulated(design);
        VERIFY_NEAR(simulated.load.exchanges.at(0).busy.value, 24e6 / 400e9, 1e-6);
    }

    static void neighboursCostNothingOnANonBlockingAdaptiveTree() {
        const Neighbours found = firstNeighbours(twoRoundJobs(1, microsecond));
        QCOMPARE(found.mix.size(), 2);
        for (const NeighbourSteps& steps : found.mix) {
            VERIFY_NEAR(steps.together.packed.value, steps.alone.value, 1e-6);
            VERIFY_NEAR(steps.together.fragmented.value, steps.alone.value, 1e-6);
        }
    }

    /// At 3:1 a leaf has 48 nodes, so packed each job has its own. Fragmented, a job that always sends has about 24
    /// nodes under each leaf, which send half their gigabyte through half of 16 uplinks.
    static void fragmentedJobsShareTheUplinks() {
        const Neighbours busy = firstNeighbours(twoRoundJobs(3, microsecond));
        const NeighbourSteps& steps = busy.mix.front();
        VERIFY_NEAR(steps.together.packed.value, steps.alone.value, 1e-6);
        VERIFY_NEAR(steps.together.fragmented.value, 24 * 0.5e9 / (8 * testing::roundLinkRate), 0.03);
        VERIFY_NEAR(busy.placementGain, 1 - steps.alone / steps.together.fragmented, 0.01);

        // Jobs that compute nearly all the time seldom meet, and half the uplinks are then enough.
        const NeighbourSteps idle = firstNeighbours(twoRoundJobs(3, Seconds(10))).mix.front();
        QVERIFY(idle.together.fragmented - idle.alone < (steps.together.fragmented - steps.alone) / 20);
    }

    static void aTaperStopsPayingSoonerWhenJobsAreFragmented() {
        const Neighbours found = firstNeighbours(twoRoundJobs(1, Seconds(0.05)));
        QCOMPARE(found.tapers.front().taper, 1.0);
        QVERIFY(std::ranges::is_sorted(found.tapers, {}, &TaperOutcome::saving));
        const TaperOutcome& three = *std::ranges::find(found.tapers, 3.0, &TaperOutcome::taper);
        QVERIFY(three.saving.value > 0 && std::abs(three.timeLost.packed) < 1e-3 && three.timeLost.fragmented > 0.01);
        QVERIFY(found.bestTaper(NodeOrder::Packed).taper >= 3 && found.bestTaper(NodeOrder::Scattered).taper < 7);
        const TaperOutcome* losing = found.firstLosingTaper(NodeOrder::Scattered);
        QVERIFY(losing != nullptr && losing->price * losing->timeLost.fragmented > losing->saving);
    }

    static void aSlowCableDoesNotChangeTheAdviceOnATaper() {
        Design design = twoRoundJobs(1, Seconds(0.05));
        const Neighbours sound = firstNeighbours(design);
        design.options[0].cluster.bundles.front().degraded = {{0, 0}};
        const Neighbours faulty = firstNeighbours(design);
        QVERIFY(faulty.isRepaired && !sound.isRepaired && !sound.tapers.empty());
        const auto lost = [](const TaperOutcome& each) { return each.timeLost.fragmented; };
        QVERIFY(std::ranges::equal(faulty.tapers, sound.tapers, {}, lost, lost));
    }

    static void aRentedNetworkHasNoTaperToChooseAndNoHardwareToSave() {
        Design design = twoRoundJobs(3, microsecond);
        design.options[0].terms.tenure = Tenure::OnDemand;
        const Neighbours found = firstNeighbours(design);
        QVERIFY(found.placementGain > 0.1 && found.placementWorth.value == 0 && found.tapers.empty());
    }

    static void infinibandBeatsEcmpRoceAtTwoToOneUnderTwoJobs() {
        const Design infiniband = twoMixtralRuns("qm9700", "infiniband");
        Design roce = infiniband;
        // The same radix and cabling, so that only the transport differs.
        std::ranges::find(roce.catalog.switches, "qm9700", &SwitchType::id)->protocol = Protocol::Ethernet;
        roce.options[0].cluster.transport = "roce-ecmp";
        adoptParts(roce, builtInLibrary().catalog);

        const Neighbours adaptive = firstNeighbours(infiniband);
        const Neighbours hashed = firstNeighbours(roce);
        QCOMPARE(adaptive.mix.size(), 2);
        QVERIFY(hashed.mix[0].together.fragmented > adaptive.mix[0].together.fragmented * 1.02);
        QVERIFY(firstSimulated(roce).step > firstSimulated(infiniband).step * 1.02);
        QVERIFY(deadlineMarginOf(testing::assessed(roce).options[0]) <
                deadlineMarginOf(testing::assessed(infiniband).options[0]) - 1e-4);
    }

    /// A plan that was chosen for packed nodes would make the least taper look slowest.
    static void fragmentedJobsRunThePlanThatSuitsThem() {
        Design design = twoMixtralRuns("tomahawk5-400g", "roce-ecmp");
        const Neighbours ofScattered = firstNeighbours(design);
        design.options[0].placement.nodes = NodeOrder::Packed;
        const Neighbours ofPacked = firstNeighbours(design);
        QCOMPARE(ofPacked.mix[0].together.fragmented.value, ofScattered.mix[0].together.fragmented.value);
        QCOMPARE(ofPacked.placementGain, ofScattered.placementGain);
    }

    static void theTransportFollowsTheSwitchesAndNics() {
        Design design = twoMixtralRuns("qm9700", "infiniband");
        const auto swapSwitches = [&](const char* type) {
            const Design before = design;
            design.options[0].cluster.asked.switchType = type;
            const std::string error = testing::errorOf(settleEdit(before, design, builtInLibrary().catalog));
            const RoutingRule rule = routingOf(design.options[0].cluster, design.catalog);
            return std::tuple(error == "no error" ? design.options[0].cluster.transport : error, rule.routing,
                              rule.flowsPerConnection);
        };
        design.options[0].cluster.routing = Routing::Adaptive;
        QVERIFY(swapSwitches("tomahawk5-400g") == std::tuple("roce", Routing::Static, 16));
        QVERIFY(swapSwitches("sn5600-400g") == std::tuple("spectrum-x", Routing::Adaptive, 2));
        QVERIFY(swapSwitches("tomahawk5-400g") == std::tuple("roce", Routing::Static, 16));

        design.options[0].cluster.transport = "spectrum-x";
        VERIFY_CONTAINS(testing::assessed(design).options[0].problems.front().message,
                        "needs switches and NICs of the platform Spectrum-X");
    }

    static void aTypedDesignOfTheFirstFormatKeepsItsRouting() {
        const auto routingRead = [](const std::string& transport, const std::string& routing) {
            const Design design =
                readDesign(fmt::format(R"({{"format_version": 1, "workloads": [{{"id": "job", "steps": 1}}], "options":
                    [{{"id": "a", "workload": "job", "cluster": {{"transport": "{}", "routing": "{}"}}}}]}})",
                                       transport, routing),
                           builtInLibrary())
                    .value();
            const Cluster& cluster = design.options[0].cluster;
            const RoutingRule rule = routingOf(cluster, design.catalog);
            return std::tuple(cluster.routing, rule.routing,
                              rule.routing == Routing::Static ? rule.flowsPerConnection : 0);
        };
        QVERIFY(routingRead("infiniband", "adaptive") == std::tuple(Routing::AsTransport, Routing::Adaptive, 0));
        QVERIFY(routingRead("roce", "adaptive") == std::tuple(Routing::Adaptive, Routing::Adaptive, 0));
        QVERIFY(routingRead("roce", "static") == std::tuple(Routing::Static, Routing::Static, 4));
    }

    static void theAdaptiveRoutingThatTheFirstReleaseSavedGivesWayToTheTransports() {
        const Design design =
            readDesign(R"({"format_version": 1, "economics": {}, "rules": {}, "curves": {}, "profile": {},
            "workloads": [{"id": "job", "steps": 1}],
            "options": [{"id": "a", "workload": "job", "cluster": {"transport": "roce", "routing": "adaptive"}}]})",
                       builtInLibrary())
                .value();
        QCOMPARE(routingOf(design.options[0].cluster, design.catalog).routing, Routing::Static);
    }

    static void resultsDoNotDependOnThreads() {
        Design design = twoRoundJobs(3, Seconds(0.01));
        design.options[0].cluster.routing = Routing::Static;
        const Assessment assessment = testing::assessed(design);
        const auto stepOn = [&](unsigned threads) {
            return simulateNeighbours(design, 0, assessment, design.catalog, {{}, threads})->mix[1].together.fragmented;
        };
        QCOMPARE(stepOn(1).value, stepOn(3).value);
    }

    static void aJobPastTheLimitIsRefusedWithIt() {
        const Design design = testing::roundDesign(2049);
        VERIFY_FAILS_WITH(simulateStep(design, design.options[0], testing::assessed(design).options[0]),
                          "takes 16,392 GPUs, and at most 16,384 can be simulated");
    }
};

REGISTER_TEST(NetworkUnderLoadTest);
#include "NetworkUnderLoadTest.moc"
