#include "models/core/QuantityText.h"
#include "models/design/catalog/CatalogEntries.h"
#include "models/design/finance/ChangeCurrency.h"
#include "models/design/inputs/KeepAsOption.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/inputs/Validation.h"
#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/wording/LimitWording.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// A owns 256 GPUs for $3.86M, and B rents the same at $1 an hour.
Design ownedAndRented() {
    Design design = testing::roundDesign(32);
    design.options.push_back({.id = "b",
                              .name = "B",
                              .workload = "job",
                              .cluster = testing::roundCluster(32),
                              .terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(1)}});
    return design;
}

Design trainingSample() {
    Design design = openProject(samplePath())->project.design;
    design.evidence.clear();
    return design;
}

} // namespace

class OutcomeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void rentedGpusNeedNoCapitalAndNoRoomOnSite() {
        Design design = ownedAndRented();
        design.limits = {.budget = Money(1), .power = Watts(1)};
        const Assessment assessment = testing::assessed(design);
        QCOMPARE(assessment.options[0].outcome(), Outcome::Fail);
        QCOMPARE(assessment.options[1].outcome(), Outcome::Pass);
        VERIFY_CONTAINS(verdictText(design, assessment), "Choose “B”: rent up to 256 GPUs on demand, at ");
        QCOMPARE(assessment.options[0].cost.byUse.onDemand, Money(1));
    }

    static void theLeadTimeCountsAgainstTheDeadline() {
        Design design = ownedAndRented();
        design.options[1].terms.rentPerGpuHour = Money(1e5);
        design.limits.deadline = 30 * day;
        QCOMPARE(testing::assessed(design).verdict.choice, "a");
        design.economics.purchaseLeadTime = 40 * day;
        const Assessment assessment = testing::assessed(design);
        QCOMPARE(assessment.verdict.choice, "b");
        QCOMPARE(marginText(assessment.options[0].limits.at(0), Formatter(design)), "10 days late");
    }

    static void aLimitWithinTheModelsErrorPassesOnlyIfConfirmed() {
        Design design = testing::roundDesign(32);
        design.profile.computeHigh = 1.25;
        const Seconds run = testing::assessed(design).options[0].score->finish;
        for (const auto& [factor, outcome] :
             {std::pair{0.99, Outcome::Fail}, {1.1, Outcome::PassIfConfirmed}, {1.5, Outcome::Pass}}) {
            design.limits.deadline = run * factor;
            const OptionAssessment option = testing::assessed(design).options[0];
            QCOMPARE(option.outcome(), outcome);
            const std::optional<Confirmation>& test = option.limits.at(0).test;
            QCOMPARE(test && testing::contains(confirmationText(*test), "256 GPUs"),
                     outcome == Outcome::PassIfConfirmed);
        }
    }

    static void aQuoteThatHasRunOutMustBeRenewed() {
        Design design = ownedAndRented();
        design.startDate = "2027-03-01";
        design.limits.runBudget = Money(1e9);
        design.options[1].terms.sources["rent"] = {.basis = Basis::Quoted, .expires = "2027-03-01"};
        OptionAssessment option = testing::assessed(design).options[1];
        QVERIFY(option.outcome() == Outcome::Pass && !option.cost.hasExamplePrices);
        design.startDate = "2027-03-02";
        option = testing::assessed(design).options[1];
        QCOMPARE(option.outcome(), Outcome::PassIfConfirmed);
        VERIFY_CONTAINS(option.problems.at(0).message, "expires on 1 Mar 2027");
    }

    static void theScoreIsAWeightedGeometricMeanAndDecidesNothing() {
        Design design = ownedAndRented();
        design.options[0].terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(16)};
        design.score = {ScoreMethod::Geometric, 3, 1};
        const Assessment assessment = testing::assessed(design);
        VERIFY_NEAR(assessment.blended.at("a").value, 0.5, 1e-9); // as fast, and 16 times as expensive
        VERIFY_NEAR(assessment.blended.at("b").value, 1.0, 1e-9);
    }

    static void aKeptWhatIfMovesOnlyTheNewOption() {
        Design design = testing::roundDesign(32);
        design.economics.pricePerKilowattHour = Money(0.1);
        design.economics.idleLoad = 1;
        const std::vector<MovedInput> moved{{"economics.electricity_price", 0.2},
                                            {"catalog.nodes.node.price", 150e3},
                                            {"workloads.job.steps", 2000},
                                            {"limits.efficiency_target", 0.9}};
        QCOMPARE(keepAsOption(design, "a", moved).value(), std::vector<std::string>{"Efficiency target"});
        VERIFY_OK(validate(design));
        const std::vector<OptionAssessment> options = testing::assessed(design).options;
        VERIFY_NEAR(options[1].score->tco.lifetime[CostItem::Energy] / options[0].score->tco.lifetime[CostItem::Energy],
                    2.0, 1e-9);
        QCOMPARE((options[1].cost.capital - options[0].cost.capital).value, 32 * 50e3);
        VERIFY_NEAR(options[1].score->finish / options[0].score->finish, 2.0, 0.01);
        design.options.erase(design.options.begin());
        VERIFY_CONTAINS(testing::verdictTextOf(design),
                        "rests on figures of its own (Electricity per kWh: $0.20; Price (Node): $150");
        design.options[0].overrides[0].path = "profile.jitter";
        VERIFY_FAILS_WITH(validate(design), "must name a figure under economics");
    }

    static void anotherCurrencyScalesEveryAmountAndKeepsTheChoice() {
        Design design = trainingSample();
        design.options[0].overrides.push_back({"power", "economics.electricity_price", "$0.30"});
        const Assessment inDollars = testing::assessed(design);
        changeCurrency(design, "EUR", 0.5);
        const auto reread = readDesign(writeDesign(design), builtInLibrary());
        VERIFY_OK(reread);
        QVERIFY(*reread == design);
        const Assessment inEuros = testing::assessed(design);
        QCOMPARE(inEuros.verdict.choice, inDollars.verdict.choice);
        VERIFY_CONTAINS(verdictText(design, inEuros), "€");
        for (std::size_t index = 0; index < design.options.size(); ++index) {
            VERIFY_NEAR(inEuros.options[index].score->tco.presentValue /
                            inDollars.options[index].score->tco.presentValue,
                        0.5, 1e-5);
        }
        design.catalog.nodes.clear();
        adoptParts(design, builtInLibrary().catalog);
        QCOMPARE(findParameter(design, "catalog.nodes.dgx-h100.price")->value(), Value(155e3));
    }

    static void aConvertedPriceIsNotAChangedOne() {
        Design design = trainingSample();
        changeCurrency(design, "EUR", 0.9137);
        QVERIFY(differingEntries(design.catalog, builtInLibrary().catalog).empty());
        design.catalog.nodes[0].price = Money(1);
        QCOMPARE(differingEntries(design.catalog, builtInLibrary().catalog),
                 std::vector{"catalog.nodes." + design.catalog.nodes[0].id});
    }

    static void anAmountInAnotherCurrencyIsRefused() {
        constexpr TextUnit euros(Unit::Currency, Currency("EUR"));
        for (const char* typed : {"€1.5M", "1.5M EUR", "EUR 1,500,000", "1500k"}) {
            QCOMPARE(parseQuantity(typed, euros).value(), 1.5e6);
        }
        QVERIFY(!parseQuantity("$1.5M", euros));
    }
};

REGISTER_TEST(OutcomeTest);

} // namespace scalewright

#include "OutcomeTest.moc"
