#include "models/cost/Tco.h"

#include "reports/content/memo/AskText.h"
#include "reports/wording/VerdictWording.h"
#include "tests/support/Plans.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// 80 GPUs for $1M, rated at 100 kW, of which the work keeps 40 busy.
Design halfBusyDesign() {
    Design design = testing::plannedDesign(10);
    design.catalog.switches[0].price = Money();
    design.catalog.switches[0].power = Watts();
    for (LinkType& link : design.catalog.links) {
        link.cablePrice = link.transceiverPrice = Money();
        link.powerPerEnd = Watts();
        link.sources["cable_price"].basis = Basis::Quoted;
    }
    design.catalog.switches[0].sources["price"].basis = Basis::Quoted;
    design.demand = {testing::runsAYear(40)};
    return design;
}

OptionAssessment firstOf(const Design& design) {
    return testing::assessed(design).options[0];
}

Tco costOfFirst(const Design& design) {
    return firstOf(design).score->tco;
}

} // namespace

class TcoTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// A published sheet for 1,024 H100: 128 servers at $310k, 48 switches at $36k, $2,621,440 of cabling and $6.4M for
    /// the facility.
    static void aPublishedBillComesToItsTotal() {
        Design design = testing::roundDesign(128);
        design.catalog.nodes[0].price = Money(310'000);
        design.catalog.switches[0].price = Money(36'000);
        design.catalog.links[1].cablePrice = Money(1280 - 2 * 500);
        design.options[0].terms.otherCapital = Money(6.4e6);
        const OptionAssessment option = firstOf(design);
        QCOMPARE(option.cost.bill.capital(CostCategory::Links).value, 2'621'440.0);
        QCOMPARE(option.cost.bill.capital().value, 50'429'440.0);
        QCOMPARE(option.score->tco.capital().value, 50'429'440.0);
    }

    /// aiinframap.com's example: 1,024 GPUs at $30,000 and 700 W come to $32.83M over five years.
    static void aPublishedLifetimeComesToItsTotal() {
        const CostBasis basis{.ordered = {.hardware = Money(30.72e6), .gpus = 1024, .rating = Watts(1024 * 700)}};
        const Economics economics{.life = 5 * year, .load = 0.7, .pue = 1.2, .pricePerKilowattHour = Money(0.08)};
        VERIFY_NEAR(gpuHourAtUse(1, basis, {}, economics, 5 * year).value * 1024 * 5 * 8760, 32.83e6, 1e-4);
    }

    static void cashIsDiscountedYearByYearFromTheStartDate() {
        Design design = halfBusyDesign();
        design.economics = {.life = 2 * year,
                            .discountRate = 0.1,
                            .residualShare = 0.2,
                            .supportShare = 0.1,
                            .purchaseLeadTime = year / 2};
        const OptionAssessment option = firstOf(design);
        // At the horizon a quarter of its life is left, so it is worth 20% + 80% / 4.
        const std::array expected{1e6, 50e3, 100e3 - 400e3};
        const std::vector<CashYear>& years = option.cost.detail.ledger.years;
        QCOMPARE(years.size(), expected.size());
        for (std::size_t index = 0; index < expected.size(); ++index) {
            VERIFY_NEAR(years[index].cash.total().value, expected.at(index), 1e-9);
        }
        VERIFY_NEAR(option.score->tco.presentValue.value, 1e6 + 50e3 / 1.1 - 300e3 / 1.21, 1e-9);
        VERIFY_NEAR(option.score->tco.spend().value, 1.15e6, 1e-9);
    }

    static void everyRunningCostIsCounted() {
        Design design = halfBusyDesign();
        design.economics = {.load = 0.8,
                            .pue = 1.5,
                            .pricePerKilowattHour = Money(0.1),
                            .idleLoad = 0.2,
                            .colocationPerKilowattMonth = Money(100),
                            .staffPerGpuYear = Money(500),
                            .kilogramsPerKilowattHour = 0.4};
        const Tco cost = costOfFirst(design);
        VERIFY_NEAR(cost.lifetime[CostItem::Energy].value, 100 * 0.5 * 1.5 * 8760 * 0.1, 1e-6);
        VERIFY_NEAR(cost.lifetime[CostItem::Colocation].value, 120e3, 1e-9);
        VERIFY_NEAR(cost.lifetime[CostItem::Staff].value, 40e3, 1e-9);
        VERIFY_NEAR(cost.carbonKilograms, 1.25 * 0.8 * 1.5 * 8760 * 0.4, 1e-6);
    }

    static void atTheBreakEvenUseOwningCostsWhatRentingDoes() {
        Design design = halfBusyDesign();
        design.economics = {.life = 4 * year,
                            .pue = 1.3,
                            .pricePerKilowattHour = Money(0.1),
                            .idleLoad = 0.3,
                            .discountRate = 0.08,
                            .residualShare = 0.1,
                            .supportShare = 0.05};
        design.demand[0].runsPerYear = 80 * firstOf(design).cost.byUse.breakEven.value();
        const Money owned = costOfFirst(design).presentValue;
        design.options[0].terms.tenure = Tenure::OnDemand;
        VERIFY_NEAR(owned.value, costOfFirst(design).presentValue.value, 1e-6);
    }

    static void aCommitmentPaysForItsIdleHoursAndCountsAgainstTheLimits() {
        Design design = halfBusyDesign();
        design.options[0].terms = {.tenure = Tenure::Committed, .commitment = 3 * year};
        design.limits.budget = Money(1e6);
        const OptionAssessment option = firstOf(design);
        VERIFY_NEAR(option.score->tco.spend().value, 80 * 4 * 8760.0, 1e-9);
        VERIFY_NEAR(option.score->held(LimitKind::Budget).figure, 80 * 3 * 8760.0, 1e-9);
        VERIFY_NEAR(option.score->tco.gpuHour.value, 2.0, 1e-6);
        VERIFY_NEAR(option.cost.byUse.breakEven.value(), 0.5, 1e-9);
        QCOMPARE(option.outcome(), Outcome::Fail);
        design.options[0].terms.commitment = 6 * year;
        VERIFY_NEAR(costOfFirst(design).spend().value, 80 * 6 * 8760.0, 1e-9);
        design.options[0].terms.commitment = year;
        design.demand[0].end = year * 1.5;
        VERIFY_NEAR(costOfFirst(design).spend().value, 80 * 2 * 8760.0, 1e-9);
    }

    static void aRentalPricesStorageEgressAndSupport() {
        Design design = halfBusyDesign();
        design.options[0].terms = {.tenure = Tenure::OnDemand,
                                   .stored = 100 * terabyte,
                                   .storagePerTerabyteMonth = Money(20),
                                   .egressAMonth = 10 * terabyte,
                                   .egressPerTerabyte = Money(90),
                                   .rentalSupportShare = 0.1};
        const Tco cost = costOfFirst(design);
        VERIFY_NEAR(cost.lifetime[CostItem::Data].value, 48 * 2900.0, 1e-9);
        VERIFY_NEAR(cost.lifetime[CostItem::Support].value, 0.1 * 40 * 4 * 8760 * 2, 1e-6);
    }

    static void aBurstBuysTheDrawingAndRentsTheRest() {
        Design design = testing::plannedDesign(32);
        const Money drawn = firstOf(design).cost.capital;
        design.options[0].ranks = 512;
        design.options[0].terms = {.tenure = Tenure::OwnAndBurst};
        VERIFY_NEAR(costOfFirst(design).lifetime[CostItem::Rent].value, 8760 / 2.0 * 2, 1e-6);
        design.options[0].terms.peakShare = 0.1;
        QCOMPARE(firstOf(design).cost.capital.value, drawn.value);
        VERIFY_NEAR(costOfFirst(design).lifetime[CostItem::Rent].value, 256 * 4 * 8760 * 0.1 * 2, 1e-9);
    }

    static void eachPaymentIsDiscountedFromItsDay() {
        Design design = halfBusyDesign();
        design.economics.discountRate = 0.21;
        design.economics.life = design.horizon = 100 * year;
        design.economics.purchaseLeadTime = year / 2;
        Option& option = design.options[0];
        option.terms = {.paidAtOrder = 0.3, .heldBack = 0.1, .acceptanceTime = year / 2};
        option.purchases = {{.id = "now", .nodes = 6}, {.id = "later", .ordered = year, .priceFactor = 0.5}};
        const double staged = 0.3 + 0.6 / 1.1 + 0.1 / 1.21;
        const OptionAssessment assessed = firstOf(design);
        VERIFY_NEAR(assessed.cost.capital.value, 800e3, 1e-9);
        VERIFY_NEAR(assessed.cost.detail.ledger.today[CostItem::Capital].value, staged * (600e3 + 200e3 / 1.21), 1e-9);
    }

    static void hardwareThatWearsOutBeforeTheHorizonIsBoughtAgain() {
        Design design = halfBusyDesign();
        design.horizon = 6 * year;
        design.economics.residualShare = 0.2;
        const Tco cost = costOfFirst(design);
        VERIFY_NEAR(cost.lifetime[CostItem::Replacement].value, 1e6, 1e-9);
        VERIFY_NEAR(cost.lifetime[CostItem::Residual].value, -200e3 - 600e3, 1e-9);
    }

    static void quotedSupportReplacesTheAssumedWhileItLasts() {
        Design design = halfBusyDesign();
        design.economics.supportShare = 0.1;
        design.options[0].ownLines = {
            {.id = "care", .kind = LineKind::Support, .unitPrice = Money(1), .term = 3 * year}};
        VERIFY_NEAR(costOfFirst(design).lifetime[CostItem::Support].value, 100e3, 1e-9);
    }

    static void whatIsOwnedIsSunkAndOnlyWhatIsAddedIsAskedFor() {
        Design design = halfBusyDesign();
        design.economics.supportShare = 0.1;
        design.economics.residualShare = 0.5;
        design.economics.purchaseLeadTime = year;
        design.options[0].terms.tenure = Tenure::Existing;
        VERIFY_NEAR(costOfFirst(design).presentValue.value, 400e3, 1e-9);
        VERIFY_CONTAINS(askBreakdownText(design, testing::assessed(design)), "The ask is $400k of running costs.");
        design.options[0].purchases = {{.id = "more", .nodes = 2}};
        VERIFY_CONTAINS(askBreakdownText(design, testing::assessed(design)), "The ask is $200k of capital and");
        VERIFY_CONTAINS(verdictText(design, testing::assessed(design)), "add 16 GPUs to the 80 already owned");
        VERIFY_NEAR(costOfFirst(design).lifetime[CostItem::Support].value, 400e3 + 3 * 20e3, 1e-9);
    }

    static void rentUntilDeliveryCoversOnlyThatTime() {
        Design design = halfBusyDesign();
        design.economics.purchaseLeadTime = year / 2;
        design.demand = {{.id = "all",
                          .workload = "job",
                          .pattern = DemandPattern::Steady,
                          .ranks = 8,
                          .start = year / 4,
                          .jobsAtOnce = 2}};
        QCOMPARE(firstOf(design).outcome(), Outcome::Fail);
        design.options[0].terms.rentsUntilDelivery = true;
        QCOMPARE(firstOf(design).outcome(), Outcome::Pass);
        VERIFY_NEAR(costOfFirst(design).lifetime[CostItem::Rent].value, 16 * 8760 / 4.0 * 2, 1e-9);
    }
};

REGISTER_TEST(TcoTest);

} // namespace scalewright

#include "TcoTest.moc"
