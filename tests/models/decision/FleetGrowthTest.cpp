#include "models/cost/SettleFleets.h"
#include "models/decision/BuiltOption.h"
#include "models/design/cluster/ClusterRule.h"
#include "models/diagnosis/acceptance/LoadProof.h"
#include "models/fabric/Resize.h"
#include "reports/content/scale/FleetContent.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

constexpr double firstChatLoad = 150;

/// Three years of the chat service, bought and rented on demand.
Design growingChatDesign(double growth, double requestsPerSecond = firstChatLoad) {
    Design design = testing::chatDesign();
    design.workloads[0].service.load.requestsPerSecond = requestsPerSecond;
    design.horizon = 3 * year;
    design.demand = {{.id = "chat", .workload = design.workloads[0].id, .growth = growth}};
    Option rented = design.options[0];
    rented.id = rented.name = "rented";
    rented.terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(3)};
    design.options.push_back(std::move(rented));
    return design;
}

double lastChatLoadOf(const Design& design) {
    return firstChatLoad * std::pow(1 + design.demand[0].growth, (3 * year - design.economics.purchaseLeadTime) / year);
}

} // namespace

class FleetGrowthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aGrownFleetIsAsLargeAsOneSizedForItsLastLoad() {
        const Design design = growingChatDesign(0.6);
        const Assessment grown = testing::assessed(design);
        const Assessment direct = testing::assessed(growingChatDesign(0, lastChatLoadOf(design)));
        const Count gpus = direct.options[0].gpus.billed;
        QVERIFY(gpus > grown.options[0].figures.needs[0].need.gpus);
        for (const OptionAssessment& option : grown.options) {
            QVERIFY(option.passes());
            QCOMPARE(option.schedule.timeline.peak.gpus, real(gpus));
            QCOMPARE(option.schedule.timeline.total().undone, 0);
            VERIFY_NEAR(option.cost.detail.asks[0].gpuHours(), option.schedule.timeline.total().done(), 1e-9);
        }
        const OptionAssessment& bought = grown.options[0];
        QCOMPARE(bought.gpus.billed, gpus);
        QCOMPARE(bought.cost.capital.value, direct.options[0].cost.capital.value);
        QCOMPARE(8 * asBuilt(design, design.options[0], bought).option.cluster.nodeCount(), gpus);
        VERIFY_NEAR(testedRate(*bought.work.service()), lastChatLoadOf(design), 1e-9);
        VERIFY_CONTAINS(fleetFinding(*bought.work.service()), "at 150 requests/s at the start");
        VERIFY_CONTAINS(fleetFinding(*bought.work.service()), fmt::format("which takes {} GPUs", gpus));
    }

    static void theSizesOnTheWayAreWithinANodeOfThoseSizedDirectly() {
        const Ask ask = testing::assessed(growingChatDesign(0.6)).options[1].cost.detail.asks[0];
        for (const double factor : {1.5, 2.5}) {
            const Count gpus = testing::assessed(growingChatDesign(0, firstChatLoad * factor)).options[0].gpus.billed;
            QVERIFY(std::abs(ask.grownByHour(factor).front() - real(gpus)) <= 8);
        }
    }

    static void aSetSizeOrARentedOverflowKeepsTheFirstSize() {
        Design design = growingChatDesign(0.6);
        design.options[0].terms.rentsOverflow = true;
        const OptionAssessment overflowing = testing::assessed(design).options[0];
        const ServiceResult& serving = *overflowing.work.service();
        QCOMPARE(overflowing.gpus.billed, 8 * serving.size().nodes());
        QVERIFY(overflowing.passes() && overflowing.schedule.timeline.total().rented > 0);

        design.options[0].terms.rentsOverflow = false;
        design.options[0].serving = planOf(serving.size(), serving.plan);
        const OptionAssessment kept = testing::assessed(design).options[0];
        QCOMPARE(kept.gpus.billed, overflowing.gpus.billed);
        QVERIFY(!kept.passes() && kept.schedule.timeline.total().undone > 0);
    }

    static void thePurchaseFollowsTheInputsThatTheRiskMoves() {
        Design design = growingChatDesign(0.6);
        const Assessment assessment = testing::assessed(design);
        const OptionAssessment& bought = assessment.options[0];
        OptionFigures loaded = bought.figures;
        loaded.needs[0].need.fleet.value().load = 1.5;
        const OptionScore ofMoreLoad = scoreOf(loaded, design.options[0], design, assessment.basis);
        design.demand[0].growth = 0.9;
        const OptionScore ofMoreGrowth = scoreOf(bought.figures, design.options[0], design, assessment.basis);
        for (const OptionScore& score : {ofMoreLoad, ofMoreGrowth}) {
            QVERIFY(score.held(LimitKind::Work).passes());
            QVERIFY(score.tco.gpus > bought.gpus.billed);
        }
    }

    static void growthPastAnyClusterIsRefused() {
        Design design = growingChatDesign(99);
        design.horizon = 5 * year;
        const OptionAssessment option = testing::assessed(design).options[0];
        QVERIFY(firstError(option.problems) != nullptr);
        VERIFY_CONTAINS(firstError(option.problems)->message, "Lower its growth");
    }

    static void aServiceIsInServiceWhenItsWorkAndItsRentStart() {
        Design design = growingChatDesign(0);
        for (const Seconds deadline : {Seconds(), 30 * day}) {
            design.limits.deadline = deadline;
            const Assessment assessment = testing::assessed(design);
            const OptionAssessment& rented = assessment.options[1];
            const Seconds start = deadline.value > 0 ? deadline : design.economics.purchaseLeadTime;
            QCOMPARE(rented.score.value().finish.value, start.value);
            VERIFY_NEAR(rented.score.value().tco.lifetime[CostItem::Rent].value,
                        3 * real(rented.gpus.used) * ((3 * year - start) / hour), 1e-9);
            QVERIFY(rented.passes());
            QCOMPARE(assessment.options[0].passes(), deadline.value == 0);
        }
    }

    static void theGeneratorsStorageGrowsAsTheGeneratorSizesIt() {
        const Catalog& catalog = builtInLibrary().catalog;
        const auto generated = [&](Count nodes) {
            FabricSpec spec{Topology::RailOptimized, "dgx-h200", "qm9700", "infiniband", nodes};
            spec.storageType = "flash-appliance";
            return generate(spec, catalog).value();
        };
        for (const Count drawn : {1, 4, 65}) {
            for (const Count nodes : {6, 13, 64, 65, 300}) {
                QCOMPARE(ruleOf(resize(generated(drawn), catalog, nodes).value()).appliances,
                         ruleOf(generated(nodes)).appliances);
            }
        }
        Cluster richer = generated(4);
        findById(richer.groups, "storage")->dimensions.front().size = 2;
        QCOMPARE(ruleOf(resize(richer, catalog, 12).value()).appliances, 6);
    }
};

REGISTER_TEST(FleetGrowthTest);

} // namespace scalewright

#include "FleetGrowthTest.moc"
