#include "models/cost/Prices.h"
#include "models/decision/risk/Risk.h"
#include "models/demand/HistoryStream.h"
#include "models/design/inputs/Parameters.h"
#include "reports/content/decision/TrustContent.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/content/money/TcoContent.h"
#include "reports/content/scale/BoardScaling.h"
#include "reports/slides/Story.h"
#include "reports/wording/VerdictWording.h"
#include "tests/support/Evaluated.h"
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
    design.rules.decision.examplePriceError = 0;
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

    static void aReplacementRunsThePresentClusterUntilItsDelivery() {
        for (const Tenure tenure : {Tenure::Own, Tenure::Committed, Tenure::OwnAndBurst}) {
            Design design = busyOwnedCluster();
            design.options[0].overrides = {{"site", "economics.electricity_price", "$0.25"}};
            addReplacement(design, tenure).terms.leadTime = 15 * month;
            design.options[1].overrides.clear();
            const Assessment assessment = testing::assessed(design);
            // The load is level, so keeping the cluster costs the same in each of its 48 months.
            const Money aMonth = assessment.options[0].score->tco.spend() / 48;
            const OptionAssessment& replacement = assessment.options[1];
            QVERIFY(aMonth.value > 0);
            VERIFY_NEAR(replacement.cost.detail.ledger.years[1].cash[CostItem::PresentCluster].value, 12 * aMonth.value,
                        1e-6);
            VERIFY_NEAR(replacement.score->tco.lifetime[CostItem::PresentCluster].value, 15 * aMonth.value, 1e-6);
            QCOMPARE(replacement.schedule.timeline.total().rented, 0.0);
            VERIFY_NEAR(replacement.schedule.timeline.total().onPresent, gpusKeptBusy / 2 * (15 * month / hour), 1e-4);
        }
    }

    static void whatThePresentClusterLacksIsRented() {
        for (const bool rentsOverflow : {false, true}) {
            Design design = busyOwnedCluster();
            design.demand[0].jobsPerDay *= 2;
            addReplacement(design, Tenure::Own).terms.rentsOverflow = rentsOverflow;
            const Tco tco = testing::assessed(design).options[1].score->tco;
            // It lacks 16 GPUs, whose work takes 8 of the new type at $2 an hour.
            VERIFY_NEAR(tco.lifetime[CostItem::Rent].value, 8 * 2 * (3 * month / hour), 1e-4);
            QCOMPARE(tco.leadTime, 3 * month);
        }
    }

    static void thePresentClusterStopsAtTheEndOfItsLife() {
        Design design = busyOwnedCluster();
        addReplacement(design, Tenure::Own);
        design.options[0].terms.lifeLeft = month;
        const Tco tco = testing::assessed(design).options[1].score->tco;
        VERIFY_NEAR(tco.lifetime[CostItem::Rent].value, 2 * gpusKeptBusy / 2 * (2 * month / hour), 1e-4);
    }

    static void theSimulationsKeepThePresentCluster() {
        Design design = busyOwnedCluster();
        addReplacement(design, Tenure::Own);
        design.profile.computeLow = design.profile.computeHigh = 1;
        VERIFY_NEAR(riskOfOwning(design).options[1]->sampled.spend.p50,
                    testing::assessed(design).options[1].score->tco.spend().value, 1e-6);
    }

    static void aGrowthWithNoRangeIsStillUncertain() {
        Design design = busyOwnedCluster();
        design.options[0].terms.tenure = Tenure::OnDemand;
        const auto spendAt = [&](double growth) {
            design.demand[0].growth = growth;
            return testing::assessed(design).options[0].score->tco.spend().value;
        };
        // The 90th percentile of a triangle from 10% to 30% is 30% − 10% × √0.2.
        const double atP90 = spendAt(0.3 - 0.1 * std::sqrt(0.2));
        const double stated = spendAt(0.2);
        design.rules.decision.simulations = 10'000;
        VERIFY_NEAR(riskOfOwning(design).options[0]->sampled.spend.p90, atP90, 0.005);
        QVERIFY(setProvenance(design, "demand.jobs.growth", {.low = 0.2, .high = 0.2}).has_value());
        VERIFY_NEAR(riskOfOwning(design).options[0]->sampled.spend.p90, stated, 1e-9);
    }

    static void anExamplePriceIsUncertainUntilItIsQuoted() {
        Design design = busyOwnedCluster();
        design.options[0].terms.tenure = Tenure::OnDemand;
        design.rules.decision.examplePriceError = 0.1;
        design.rules.decision.simulations = 10'000;
        const double stated = testing::assessed(design).options[0].score->tco.spend().value;
        VERIFY_NEAR(riskOfOwning(design).options[0]->sampled.spend.p90, stated * (1.1 - 0.1 * std::sqrt(0.2)), 0.003);
        QVERIFY(setProvenance(design, rentPathOf(design, design.options[0]), {Basis::Quoted}).has_value());
        VERIFY_NEAR(riskOfOwning(design).options[0]->sampled.spend.p90, stated, 1e-9);
    }

    static void theBoardIsToldWhatBecomesOfThePresentCluster() {
        Design design = busyOwnedCluster();
        design.startDate = "2027-03-01";
        addReplacement(design, Tenure::Own).terms.tradeIn = Money(5e6);
        design.options[0].terms.lifeLeft = year;
        const Assessment assessment = testing::assessed(design);
        const VerdictWords verdict = verdictWords(design, assessment);
        VERIFY_CONTAINS(verdict.sentence, "buy 64 GPUs, in place of the 64 already owned");
        QCOMPARE(std::ranges::count(verdict.reasons,
                                    "The present cluster runs until 31 May 2027, and is then traded in for $5M."),
                 1);
        const Slide timeline = timelineSlide({design, assessment, assessment.options[1]});
        QCOMPARE(std::get<Lanes>(timeline.picture).lanes.front().figure, "Until 31 May 2027");
        QCOMPARE(tcoSummaryTable(assessment, Formatter(design)).rows.at(2).cells.at(0).text,
                 "Of which hardware bought again");
    }

    static void theRemainingLifeHasASwitchingValue() {
        Design design = busyOwnedCluster();
        addReplacement(design, Tenure::Own).cluster = testing::roundCluster(4);
        design.options[1].cluster.groups[0].part = "fast";
        design.options[0].terms.lifeLeft = year;
        const Risk risk = riskOfOwning(design);
        const auto flip = std::ranges::find(risk.flips, "options.a.terms.life_left",
                                            [](const FlipPoint& each) { return each.input.path; });
        QVERIFY(flip != risk.flips.end());
        for (const auto& [factor, choice] : {std::pair(0.99, "new"), std::pair(1.01, "a")}) {
            design.options[0].terms.lifeLeft = Seconds(flip->value * factor);
            QCOMPARE(testing::assessed(design).verdict.choice, choice);
        }
    }

    static void aSwingOnASlideEndsInTheOrderOfItsRange() {
        Design design = busyOwnedCluster();
        design.options[0].terms.tenure = Tenure::Own;
        design.rules.decision.examplePriceError = 0.1;
        QVERIFY(
            setProvenance(design, "economics.life", {.low = (2 * year).value, .high = (6 * year).value}).has_value());
        const Assessment assessment = testing::withRisk({design}).assessment;
        const Slide slide = riskSlide({design, assessment, assessment.options[0]});
        const Swing& life = assessment.risk->options[0]->swings.front();
        QVERIFY(life.presentValue[0] > life.presentValue[1]);
        QVERIFY(std::get<Lanes>(slide.picture)
                    .lanes.front()
                    .figure.starts_with(Formatter(design).money(life.presentValue[0])));
    }

    static void aClusterCanDoTheHistoryThatItRan() {
        // A job of 8 GPUs starts every 8 minutes and takes an hour, so 64 GPUs are 94% busy and none waits.
        JobHistory history;
        for (int job = 0; job < 1000; ++job) {
            history.jobs.push_back({.submitted = minute * (8 * job), .duration = hour, .gpus = 8});
        }
        Design design = busyOwnedCluster();
        design.demand[0] = streamOf(history, "jobs.txt", design.rules.decision).value();
        design.demand[0].id = "jobs";
        design.demand[0].workload = "job";
        const OptionAssessment kept = testing::assessed(design).options[0];
        QVERIFY(kept.passes());
        QVERIFY(kept.schedule.queues.at(0).value().atPercentile <= hour);
        // The history does not show that a shorter wait can be kept, and random arrivals would miss it.
        design.demand[0].longestWait = 30 * minute;
        QVERIFY(!testing::assessed(design).options[0].passes());
    }

    static void theWaitForADeliveryIsNeverFree() {
        Design design = busyOwnedCluster();
        addReplacement(design, Tenure::Own);
        design.options[0].terms.lifeLeft = month;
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
