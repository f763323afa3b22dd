#include "models/cost/Tco.h"

#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// 100 GPUs for $1M, rated at 100 kW.
constexpr CostBasis hundredGpus{.hardware = Money(1e6),
                                .gpus = 100,
                                .rating = Watts(1e5),
                                .jobGpus = 100,
                                .onDemandPrice = Money(1),
                                .committedPrice = Money(0.6),
                                .run = 10 * hour};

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
        const OptionAssessment option = testing::assessed(design).options[0];
        QCOMPARE(option.cost.bill.capital(CostCategory::Links).value, 2'621'440.0);
        QCOMPARE(option.cost.capital().value, 50'429'440.0);
        QCOMPARE(option.score->tco.capital().value, 50'429'440.0);
    }

    /// aiinframap.com's example: 1,024 GPUs at $30,000 and 700 W come to $32.83M over five years.
    static void aPublishedLifetimeComesToItsTotal() {
        const Tco cost = tcoOf({.hardware = Money(30.72e6), .gpus = 1024, .rating = Watts(1024 * 700)}, {},
                               {5 * year, 1, 0.7, 1.2, Money(0.08)});
        VERIFY_NEAR(cost.lifetime.total().value, 32.83e6, 1e-4);
        VERIFY_NEAR(cost.lifetime[CostItem::Energy].value, 2.11e6, 1e-3);
    }

    static void cashIsDiscountedYearByYearFromTheOrder() {
        const Economics economics{.life = 2 * year,
                                  .discountRate = 0.1,
                                  .residualShare = 0.2,
                                  .supportShare = 0.1,
                                  .purchaseLeadTime = year / 2};
        std::vector<CashYear> cash;
        const Tco cost = tcoOf(hundredGpus, {}, economics, &cash);
        const std::array expected{1e6, 50e3, 100e3, 50e3 - 200e3};
        QCOMPARE(cash.size(), expected.size());
        for (std::size_t index = 0; index < expected.size(); ++index) {
            VERIFY_NEAR(cash[index].cash.total().value, expected.at(index), 1e-9);
        }
        VERIFY_NEAR(cost.presentValue.value, 1e6 + 50e3 / 1.1 + 100e3 / 1.21 - 150e3 / 1.331, 1e-9);
    }

    static void everyRunningCostIsCounted() {
        const Economics economics{.utilisation = 0.5,
                                  .load = 0.8,
                                  .pue = 1.5,
                                  .pricePerKilowattHour = Money(0.1),
                                  .idleLoad = 0.2,
                                  .colocationPerKilowattMonth = Money(100),
                                  .staffPerGpuYear = Money(500),
                                  .kilogramsPerKilowattHour = 0.4};
        const Tco cost = tcoOf(hundredGpus, {}, economics);
        VERIFY_NEAR(cost.lifetime[CostItem::Energy].value, 100 * 0.5 * 1.5 * 8760 * 0.1, 1e-9);
        VERIFY_NEAR(cost.lifetime[CostItem::Colocation].value, 120e3, 1e-9);
        VERIFY_NEAR(cost.lifetime[CostItem::Staff].value, 50e3, 1e-9);
        VERIFY_NEAR(cost.carbonKilograms, 100 * 0.8 * 1.5 * 10 * 0.4, 1e-9);
    }

    static void atTheBreakEvenUseOwningCostsWhatRentingDoes() {
        Economics economics{.life = 4 * year,
                            .utilisation = 0.9,
                            .pue = 1.3,
                            .pricePerKilowattHour = Money(0.1),
                            .idleLoad = 0.3,
                            .discountRate = 0.08,
                            .residualShare = 0.1,
                            .supportShare = 0.05};
        economics.utilisation = tcoOf(hundredGpus, {}, economics).breakEvenUse.value();
        VERIFY_NEAR(tcoOf(hundredGpus, {}, economics).presentValue.value,
                    tcoOf(hundredGpus, {Tenure::OnDemand}, economics).presentValue.value, 1e-9);
    }

    static void aCommitmentPaysForItsIdleHours() {
        const Tco cost = tcoOf(hundredGpus, {Tenure::Committed}, {.utilisation = 0.5});
        VERIFY_NEAR(cost.lifetime.total().value, 100 * 8760 * 0.6, 1e-9);
        VERIFY_NEAR(cost.gpuHour.value, 1.2, 1e-9);
        VERIFY_NEAR(cost.breakEvenUse.value(), 0.6, 1e-9);
        VERIFY_NEAR(tcoOf(hundredGpus, {Tenure::OnDemand}, {.utilisation = 0.5}).run.value, 1000.0, 1e-9);
    }

    static void aBurstBuysTheDrawingAndRentsTheRest() {
        Design design = testing::roundDesign(32);
        const Money drawn = testing::assessed(design).options[0].cost.capital();
        design.options[0].ranks = 512;
        design.options[0].terms = {.tenure = Tenure::OwnAndBurst, .rentPerGpuHour = Money(2), .peakShare = 0.1};
        const OptionAssessment option = testing::assessed(design).options[0];
        QCOMPARE(option.cost.capital().value, drawn.value);
        VERIFY_NEAR(option.score->tco.lifetime[CostItem::Rent].value, 256 * 8760 * 0.1 * 2, 1e-9);
    }
};

REGISTER_TEST(TcoTest);

} // namespace scalewright

#include "TcoTest.moc"
