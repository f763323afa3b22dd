#include "models/decision/risk/Risk.h"
#include "models/design/inputs/Parameters.h"
#include "reports/content/decision/TrustContent.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/content/scale/BoardScaling.h"
#include "tests/support/Plans.h"
#include "tests/support/Testing.h"

#include <set>

namespace scalewright {
namespace {

constexpr double gpusKeptBusy = 40;

/// 64 owned GPUs, of which a history of jobs of 4 and 16 GPUs keeps 40 busy. New hardware takes three months.
Design busyOwnedCluster() {
    Design design = testing::plannedDesign(8);
    testing::addFastNode(design);
    design.options[0].terms.tenure = Tenure::Existing;
    design.economics.purchaseLeadTime = 3 * month;
    design.economics.rentalLeadTime = 3 * day;
    design.rules.decision.simulations = 200;
    design.profile.computeLow = 0.8;
    design.profile.computeHigh = 1.25;
    design.demand = {{.id = "jobs",
                      .workload = "job",
                      .pattern = DemandPattern::Stream,
                      .ranks = 8,
                      .jobsPerDay = 96,
                      .longestWait = day,
                      .history = {{"small", 4, 0.5, hour}, {"large", 16, 0.5, hour}}}};
    return design;
}

Option& addReplacement(Design& design, Tenure tenure) {
    Option& option = testing::addCopy(design, "new");
    option.terms.tenure = tenure;
    option.cluster.groups[0].part = "fast";
    return option;
}

Risk riskOfOwning(const Design& design) {
    AssessCache cache;
    return assessRisk(design, testing::assessed(design), cache).value();
}

} // namespace

class WorkUnderWayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void anotherOptionTakesNoWorkFromTheOwnedCluster() {
        const Money alone = testing::assessed(busyOwnedCluster()).options[0].score->tco.presentValue;
        for (const Tenure tenure : {Tenure::Own, Tenure::OnDemand, Tenure::Committed}) {
            Design design = busyOwnedCluster();
            addReplacement(design, tenure);
            const Assessment assessment = testing::assessed(design);
            QCOMPARE(assessment.options[0].score->tco.presentValue, alone);
            VERIFY_NEAR(assessment.options[0].schedule.timeline.total().done(), gpusKeptBusy * (4 * year / hour), 1e-6);
            QVERIFY(assessment.options[1].passes());
            VERIFY_NEAR(assessment.options[1].schedule.timeline.total().done(), gpusKeptBusy / 2 * (4 * year / hour),
                        1e-4);
        }
    }

    static void aReplacementPaysRentUntilItsDelivery() {
        for (const bool rentsOverflow : {false, true}) {
            Design design = busyOwnedCluster();
            addReplacement(design, Tenure::Own).terms.rentsOverflow = rentsOverflow;
            const Tco tco = testing::assessed(design).options[1].score->tco;
            VERIFY_NEAR(tco.lifetime[CostItem::Rent].value, 2 * gpusKeptBusy / 2 * (3 * month / hour), 1e-4);
            QCOMPARE(tco.leadTime, 3 * month);
        }
    }

    static void theWaitForADeliveryIsNeverFree() {
        Design design = busyOwnedCluster();
        addReplacement(design, Tenure::Own);
        design.catalog.accelerators.back().onDemandPerHour = {};
        const Assessment assessment = testing::assessed(design);
        QVERIFY(!assessment.options[1].passes());
        VERIFY_CONTAINS(assessment.options[1].problems.at(0).message, "no rent for this GPU");
    }

    static void aStartOfZeroDaysIsAtOnce() {
        Design design = busyOwnedCluster();
        design.options[0].terms.tenure = Tenure::Own;
        for (const char* typed : {"0 days", "at once"}) {
            QVERIFY(setParameter(design, "demand.jobs.start", typed).has_value());
            QVERIFY(testing::assessed(design).options[0].cost.detail.asks[0].start < minute);
            QVERIFY(setParameter(design, "demand.jobs.start", "delivery").has_value());
            QCOMPARE(testing::assessed(design).options[0].cost.detail.asks[0].start, 3 * month);
        }
    }

    static void theModelsErrorMovesOnlyTheHoursThatWereNotRecorded() {
        Design design = busyOwnedCluster();
        testing::addCopy(design, "same").terms.tenure = Tenure::OnDemand;
        addReplacement(design, Tenure::OnDemand);
        const Risk risk = riskOfOwning(design);
        QCOMPARE(risk.options[1]->sampled.spend.p90, risk.options[1]->sampled.spend.p10);
        QVERIFY(risk.options[2]->sampled.spend.p90 > risk.options[2]->sampled.spend.p10);
    }

    static void theStandInIsNamedWithWhatItAssumes() {
        Design design = busyOwnedCluster();
        design.workloads[0].name = "Stand-in";
        addReplacement(design, Tenure::Own);
        const Assessment assessment = testing::assessed(design);
        VERIFY_CONTAINS(trustNote(design, assessment), "assumed to speed up as “Stand-in” does: 2 times as fast");
        VERIFY_CONTAINS(scalingPlotOf(design, assessment.options[0], "The job").title, "Your jobs use 4 to 16 GPUs");
    }

    static void aQueueThatIsLeftUndonePromisesNoWait() {
        Design design = busyOwnedCluster();
        design.demand[0].growth = 0.5;
        const Assessment assessment = testing::assessed(design);
        QCOMPARE(demandTable(design, assessment.options.data()).rows.at(0).cells.back().text, "Some jobs never start");
    }

    static void everyRivalLeadsTheSwitchingValues() {
        Design design = busyOwnedCluster();
        design.options[0].terms.rentsOverflow = true;
        design.economics.purchaseLeadTime = {};
        for (const Count nodes : {4, 12}) {
            testing::addCopy(design, fmt::format("add-{}", nodes)).purchases = {{.id = "more", .nodes = nodes}};
        }
        design.catalog.accelerators[0].onDemandPerHour = Money(20);
        // Brute force gives each winner along the growth, which is zero in the design.
        std::set<std::string> rivals;
        for (const double growth : {0.1, 0.2, 0.3, 0.4, 0.5}) {
            Design grown = design;
            grown.demand[0].growth = growth;
            rivals.insert(testing::assessed(grown).verdict.choice);
        }
        rivals.erase(design.options[0].id);
        QCOMPARE(rivals.size(), 2U);
        const Risk risk = riskOfOwning(design);
        QCOMPARE((std::set{risk.flips.at(0).choice, risk.flips.at(1).choice}), rivals);
        QCOMPARE(risk.flips[0].input.path, "demand.jobs.growth");
    }
};

REGISTER_TEST(WorkUnderWayTest);

} // namespace scalewright

#include "WorkUnderWayTest.moc"
