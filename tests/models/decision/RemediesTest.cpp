#include "models/decision/whatif/Remedies.h"

#include "models/core/Ids.h"
#include "models/decision/review/DesignReview.h"
#include "models/project/files/ProjectFiles.h"
#include "models/scaling/ExposedTraffic.h"
#include "reports/wording/RemedyWording.h"
#include "tests/support/Explored.h"
#include "tests/support/Testing.h"

#include <set>

namespace scalewright {
namespace {

Assessment withRemedies(const Design& design) {
    AssessCache cache;
    Assessment assessment = assess(design, {}, cache).value();
    assessment.remedies =
        std::make_shared<const Remedies>(findRemedies(design, assessment, builtInLibrary().catalog, cache).value());
    return assessment;
}

std::set<std::string_view> leversThatHelp(const Design& design) {
    const Assessment assessment = withRemedies(design);
    std::set<std::string_view> names;
    for (const Remedy& remedy : assessment.remedies->options.at(0)) {
        names.insert(leverName(remedy.lever));
    }
    return names;
}

/// Gradients cross a thin, hashed fabric between scattered nodes that often fail and save slowly.
Design poorlyBuilt() {
    FabricSpec spec = testing::h100Cluster(1024);
    spec.oversubscription = 4;
    spec.storageType = builtInLibrary().catalog.storage.front().id;
    Design design =
        testing::presetTraining("Llama 3.1 70B", spec, 256, 2048, {.tensor = 8, .recompute = Recompute::Full});
    design = testing::withInput(design, "options.a.cluster.appliances", 1).value();
    design = testing::withInput(design, "options.a.cluster.nics", 4).value();
    Option& option = design.options[0];
    option.cluster.routing = Routing::Static;
    option.cluster.flowsPerConnection = 1;
    option.placement.nodes = NodeOrder::Scattered;
    option.whatIf.mtbf = 0.125;
    option.spares.repairTime = day;
    return design;
}

/// Experts spread over eight nodes, with no tensor parallelism.
Design wideExperts() {
    return testing::presetTraining("DeepSeek-V3", testing::h100Cluster(2048), 4096, 4096,
                                   {.pipeline = 16, .expert = 64, .recompute = Recompute::Full});
}

Design overgrownBatch() {
    Design design = testing::smallTraining();
    Phase& phase = design.workloads[0].phases[0];
    phase.largestBatch = phase.criticalBatch = 512;
    phase.batchGrowsFrom = 16;
    return design;
}

/// A sum of 100 GB follows each step's compute, and crosses a thin core.
Design drawnSum() {
    FabricSpec spec = testing::h100Cluster(8192);
    spec.spineOversubscription = 8;
    Design design = testing::presetTraining("Llama 3.1 8B", spec, 128, 2048);
    Workload drawn = testing::roundDesign(1).workloads[0];
    drawn.id = design.workloads[0].id;
    drawn.phases[1].size = Bytes(100e9);
    design.workloads[0] = drawn;
    design.options[0].placement.nodes = NodeOrder::Scattered;
    return design;
}

/// One node's cable runs at a twentieth of its speed, and holds up every collective.
Design withSlowCable() {
    Design design = wideExperts();
    Bundle& cables = design.options[0].cluster.bundles.front();
    cables.degraded = {{0, 0}};
    cables.degradedTo = 0.05;
    return design;
}

} // namespace

class RemediesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void applyingEachRemedyGainsWhatItPromised() {
        std::set<std::size_t> kindsSeen;
        for (const Design& design : {poorlyBuilt(), wideExperts(), drawnSum(), overgrownBatch(), withSlowCable()}) {
            const Assessment before = withRemedies(design);
            const OptionAssessment& was = before.options[0];
            QVERIFY(was.isSound());
            for (const Remedy& remedy : before.remedies->options[0]) {
                Design changed = design;
                VERIFY_OK(pull(remedy.lever, changed, "a", builtInLibrary().catalog));
                VERIFY_OK(settleEdit(design, changed, builtInLibrary().catalog));
                const OptionAssessment now = testing::assessed(changed).options[0];
                const Seconds gained = was.work.ladder()->target.run.wallTime - now.work.ladder()->target.run.wallTime;
                VERIFY_NEAR(gained.value, remedy.timeGained.value, 1e-9);
                QVERIFY(gained >= was.work.ladder()->target.run.wallTime * 0.01);
                QCOMPARE(now.work.ladder()->kneeRanks(), remedy.kneeRanks);
                QCOMPARE(now.cost.capital - was.cost.capital, remedy.addedCapital);
                kindsSeen.insert(remedy.lever.index());
            }
        }
        for (std::size_t kind = 0; kind < std::variant_size_v<Lever>; ++kind) {
            QVERIFY2(kindsSeen.contains(kind), std::to_string(kind).c_str());
        }
    }

    static void aSlowCableIsRepairedForNoCapital() {
        const Assessment assessment = withRemedies(withSlowCable());
        const std::vector<Remedy>& remedies = assessment.remedies->options[0];
        const auto repair =
            std::ranges::find(remedies, "repair", [](const Remedy& remedy) { return leverName(remedy.lever); });
        QVERIFY(repair != remedies.end());
        QCOMPARE(repair->addedCapital, Money());
        const auto healthyPace = testing::firstLadderOf(wideExperts()).target.pace();
        VERIFY_NEAR(repair->gain, 1 - healthyPace / assessment.options[0].work.ladder()->target.pace(), 1e-9);
        QVERIFY(!leversThatHelp(wideExperts()).contains("repair"));
    }

    static void theExposedTrafficIsNamedWithItsLink() {
        const Design design = wideExperts();
        const Assessment assessment = withRemedies(design);
        const std::string advice = bottleneckAndRemedyText(design, assessment, assessment.options[0]);
        VERIFY_CONTAINS(advice, "waiting for expert dispatch on the NICs");
        for (const Remedy& remedy : assessment.remedies->options[0]) {
            QVERIFY(!testing::contains(leverText(remedy.lever), "tensor traffic"));
        }

        const Design drawn = drawnSum();
        const Ladder ladder = testing::firstLadderOf(drawn);
        const ExposedTraffic traffic = mostExposedTraffic(ladder, drawn.workloads[0]).value();
        QCOMPARE(std::get<std::size_t>(traffic.source), 1U);
        QVERIFY(traffic.link == Bottleneck::Uplinks);
        VERIFY_NEAR(traffic.share, ladder.target.step.communicationShare(), 1e-9);
    }

    static void aLargerDomainAloneGainsWhatSuchNodesDo() {
        Design design = openProject(":/sample_projects/moe-nvl72-vs-hgx.json")->project.design;
        design.options = {design.options.at(2)};
        // The same GPU under another id, so that the domain's own gain is given.
        Accelerator copy = *acceleratorOf(design.options[0].cluster, design.catalog);
        copy.id = findById(design.catalog.nodes, "gb200-tray-nvl8")->accelerator = "copy";
        design.catalog.accelerators.push_back(copy);
        const Assessment assessment = withRemedies(design);
        const std::vector<Remedy>& remedies = assessment.remedies->options[0];
        const auto domain =
            std::ranges::find(remedies, "domain", [](const Remedy& remedy) { return leverName(remedy.lever); });
        QVERIFY(domain != remedies.end());
        VERIFY_NEAR(std::get<lever::LargerDomain>(domain->lever).gainOfDomain.value(), domain->gain, 0.02);
    }

    static void theKneeIsBlamedOnTheLossThatGrew() {
        Design design = overgrownBatch();
        design.limits.efficiencyTarget = 0.6;
        QCOMPARE(kneeCauseText(testing::firstLadderOf(design)), "the tokens that a larger batch needs");
        design = testing::roundDesign(16);
        design.workloads[0].phases[0].serialFraction = 0.01;
        QCOMPARE(kneeCauseText(testing::firstLadderOf(design)), "serial work");
    }

    static void whatWouldGainNothingIsNotAdvised() {
        Design design = testing::roundDesign(16);
        design.workloads[0].phases[1].size = Bytes(1);
        design.options[0].cluster.routing = Routing::Static;
        design.options[0].placement.nodes = NodeOrder::Scattered;
        QVERIFY(leversThatHelp(design).empty());
    }

    static void aRentedClusterIsNotRewired() {
        Design design = poorlyBuilt();
        design.options[0].terms.tenure = Tenure::OnDemand;
        const std::set<std::string_view> names = leversThatHelp(design);
        QVERIFY(names.contains("plan"));
        for (const char* hardware : {"nics", "nic_speed", "taper", "routing", "domain", "storage"}) {
            QVERIFY(!names.contains(hardware));
        }
    }

    static void aRemedyThatBreaksTheBudgetSaysSo() {
        Design design = poorlyBuilt();
        design.limits.budget = testing::assessed(design).options[0].cost.capital * 1.0001;
        const Assessment assessment = withRemedies(design);
        const std::vector<Remedy>& remedies = assessment.remedies->options[0];
        QVERIFY(std::ranges::any_of(remedies, [](const Remedy& remedy) { return remedy.breaks.has_value(); }));
        for (const Remedy& remedy : remedies) {
            QCOMPARE(remedy.breaks == LimitKind::Budget, remedy.addedCapital > design.limits.budget * 0.0001);
        }
    }

    static void aPlanATenthSlowerThanTheBestIsAFinding() {
        const auto slowPlanOf = [](const Design& design) -> std::optional<SlowPlan> {
            const Assessment assessment = withRemedies(design);
            for (const ReviewPoint& point : reviewOption(design, assessment, assessment.options[0])) {
                if (const auto* slow = std::get_if<SlowPlan>(&point.finding)) {
                    return *slow;
                }
            }
            return std::nullopt;
        };
        Design design = testing::smallTraining();
        design.options[0].plan.recompute = Recompute::Full;
        const SlowPlan slow = slowPlanOf(design).value();
        const Seconds own = testing::firstLadderOf(design).target.run.wallTime;
        design.rules.decision.slowPlanShare = slow.slowerBy * 1.01;
        QVERIFY(!slowPlanOf(design));
        design.options[0].replanning = Replanning::EverySize;
        VERIFY_NEAR(own / testing::firstLadderOf(design).target.run.wallTime, 1 + slow.slowerBy, 1e-9);
    }
};

REGISTER_TEST(RemediesTest);

} // namespace scalewright

#include "RemediesTest.moc"
