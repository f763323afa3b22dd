#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"
#include "models/decision/whatif/QuestionReader.h"
#include "models/design/inputs/Parameters.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "tests/support/Designs.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

Design sampleToQuestion(const char* name) {
    return openProject(testing::sourcePath(QString("sample_projects/%1.json").arg(name)))->project.design;
}

QuestionedDesign afterQuestions(const Design& design, const std::vector<FloorQuestion>& questions) {
    AssessCache cache;
    return applyQuestions(design, questions, {}, builtInLibrary().catalog, cache).value();
}

std::optional<FloorQuestion> likeliestQuestion(const QuestionReader& reader, std::string_view typed) {
    const std::vector<QuestionGuess> guesses = reader.read(typed, 1);
    return guesses.empty() ? std::nullopt : guesses.front().question;
}

/// 32 round nodes, delivered after a month, that keep 8 GPUs busy all day for a year. A GPU-hour rents for $2.
Design steadyWorkDesign() {
    Design design = testing::roundDesign(32);
    design.economics.purchaseLeadTime = month;
    design.options[0].terms.rentPerGpuHour = Money(2);
    design.demand = {{.id = "work", .workload = "job", .pattern = DemandPattern::Steady, .ranks = 8, .jobsAtOnce = 1}};
    return design;
}

} // namespace

class FloorQuestionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void naturalPhrasesAreUnderstood() {
        const QuestionReader reader(sampleToQuestion("train-70b"));
        const InputQuestion power{"limits.power", 1.5e6};
        const InputQuestion budget{"limits.budget", 30e6};
        const std::vector<std::pair<std::string, FloorQuestion>> phrases{
            {"Only 1.5 MW", power},
            {"1500 kW", power},
            {"what if we only have 1.5MW?", power},
            {"power limit is 1.5 megawatts", power},
            {"only 1.5 MW of power", power},
            {"budget $30M", budget},
            {"only $30 million", budget},
            {"only 40 racks", InputQuestion{"limits.racks", 40.0}},
            {"electricity 0.20", InputQuestion{"economics.electricity_price", 0.2}},
            {"utilization 80%", InputQuestion{"economics.utilisation", 0.8}},
            {"deadline doubles", InputQuestion{"limits.deadline", 540 * day.value}},
            {"lead time 512 B200 six months", InputQuestion{"options.b200.terms.lead_time", 6 * month.value}},
            {"rent until delivery b200 on", InputQuestion{"options.b200.terms.rents_until_delivery", "yes"}},
            {"delivery slips three months", SlipQuestion{3 * month}},
            {"Delivery slips by 3 months.", SlipQuestion{3 * month}},
            {"the hardware is a month late", SlipQuestion{month}},
            {"buy half", PurchaseQuestion{0.5}},
            {"buy a quarter", PurchaseQuestion{0.25}},
            {"what if we buy only half as many GPUs?", PurchaseQuestion{0.5}},
            {"order 75%", PurchaseQuestion{0.75}}};
        for (const auto& [typed, question] : phrases) {
            QVERIFY2(likeliestQuestion(reader, typed) == question, typed.c_str());
        }
    }

    static void aBoardsPhrasesMeanTheSameOnEverySample() {
        using enum ScaledFigure;
        for (const char* sample : {"train-70b", "serve-70b", "four-year-plan"}) {
            const Design design = sampleToQuestion(sample);
            const QuestionReader reader(design);
            const ScaledFigure load = std::string_view(sample) == "train-70b" ? Work : Traffic;
            const ScaledFigure tokens = std::string_view(sample) == "serve-70b" ? Traffic : Tokens;
            const auto electricityTimes = [&](double factor) {
                return InputQuestion{"economics.electricity_price",
                                     toDigits(design.economics.pricePerKilowattHour.value * factor, 12)};
            };
            const std::vector<std::pair<std::string, FloorQuestion>> phrases{
                {"what if rent doubles", ScaleQuestion{Rent, 2}},
                {"what if rent halves", ScaleQuestion{Rent, 0.5}},
                {"Rents go up 20%", ScaleQuestion{Rent, 1.2}},
                {"rental prices fall by a quarter", ScaleQuestion{Rent, 0.75}},
                {"renting gets 30% cheaper", ScaleQuestion{Rent, 0.7}},
                {"rent +10%", ScaleQuestion{Rent, 1.1}},
                {"prices rise 15%", ScaleQuestion{HardwarePrices, 1.15}},
                {"GPU prices drop by half", ScaleQuestion{HardwarePrices, 0.5}},
                {"the hardware is 20% more expensive", ScaleQuestion{HardwarePrices, 1.2}},
                {"GPUs cost 10% less", ScaleQuestion{HardwarePrices, 0.9}},
                {"demand doubles", ScaleQuestion{Work, 2}},
                {"What if demand halves?", ScaleQuestion{Work, 0.5}},
                {"the work grows by half", ScaleQuestion{Work, 1.5}},
                {"twice as much work", ScaleQuestion{Work, 2}},
                {"demand is 20% lower", ScaleQuestion{Work, 0.8}},
                {"demand is cut in half", ScaleQuestion{Work, 0.5}},
                {"traffic doubles", ScaleQuestion{load, 2}},
                {"load doubles", ScaleQuestion{load, 2}},
                {"three times the traffic", ScaleQuestion{load, 3}},
                {"10x users", ScaleQuestion{load, 10}},
                {"tokens double", ScaleQuestion{tokens, 2}},
                {"twice as many GPUs", PurchaseQuestion{2}},
                {"electricity doubles", electricityTimes(2)},
                {"power prices rise by half", electricityTimes(1.5)},
                {"energy costs triple", electricityTimes(3)},
                {"electricity rises to 0.30", InputQuestion{"economics.electricity_price", 0.3}},
                {"the budget is cut to 20 million", InputQuestion{"limits.budget", 20e6}},
                {"deadline 9 months", InputQuestion{"limits.deadline", 9 * month.value}},
                {"life 3 years", InputQuestion{"economics.life", 3 * year.value}},
                {"the GPUs last six years", InputQuestion{"economics.life", 6 * year.value}},
                {"life is a year shorter", InputQuestion{"economics.life", (design.economics.life - year).value}},
                {"interest rates go up to 12%", InputQuestion{"economics.discount_rate", 0.12}},
                {"utilisation falls to 40%", InputQuestion{"economics.utilisation", 0.4}},
                {"load when idle 10%", InputQuestion{"economics.idle_load", 0.1}}};
            std::string misread;
            for (const auto& [typed, question] : phrases) {
                misread += likeliestQuestion(reader, typed) == question ? "" : fmt::format("{}: {}; ", sample, typed);
            }
            for (const char* typed : {"demand 3", "costs double", "demand falls 100%", "llama doubles", "demand"}) {
                misread += likeliestQuestion(reader, typed) ? fmt::format("{}: {}; ", sample, typed) : "";
            }
            QVERIFY2(misread.empty(), misread.c_str());
        }
    }

    static void aPlainValueGoesToAnInputThatIsUsed() {
        const auto inputFor = [](const char* sample, const char* typed) {
            return QuestionReader(sampleToQuestion(sample)).read(typed, 1).at(0).path;
        };
        const Design training = sampleToQuestion("train-70b");
        const auto rental =
            std::ranges::find_if(training.options, [](const Option& each) { return !buysHardware(each); });
        QCOMPARE(inputFor("train-70b", "rent $3"), rentPathOf(training, *rental));
        VERIFY_CONTAINS(inputFor("train-70b", "price $300k"), "catalog.nodes.");
        VERIFY_CONTAINS(inputFor("train-70b", "tokens 10T"), ".tokens");
        VERIFY_CONTAINS(inputFor("serve-70b", "traffic 500"), ".requests_per_second");
        VERIFY_CONTAINS(inputFor("four-year-plan", "growth 50%"), ".growth");
    }

    static void aFittedConstantIsFoundOnlyByItsWholeName() {
        const QuestionReader reader(sampleToQuestion("serve-70b"));
        const auto offers = [&](const char* typed) {
            return std::ranges::any_of(reader.read(typed, 1000), [](const QuestionGuess& guess) {
                return guess.label.starts_with("Elementwise traffic");
            });
        };
        QVERIFY(!offers("traffic") && !offers("elementwise"));
        QVERIFY(offers("elementwise traffic"));
    }

    static void twiceTheWorkAtTwiceTheRentCostsFourTimesAsMuch() {
        Design design = steadyWorkDesign();
        design.options[0].terms.tenure = Tenure::OnDemand;
        design.demand.push_back(
            {.id = "runs", .workload = "job", .pattern = DemandPattern::Runs, .ranks = 8, .runsPerYear = 5});
        const auto rentOf = [](const Design& each) {
            return testing::assessed(each).options[0].score->tco.lifetime[CostItem::Rent].value;
        };
        const std::vector<FloorQuestion> questions{ScaleQuestion{ScaledFigure::Work, 2},
                                                   ScaleQuestion{ScaledFigure::Rent, 2}};
        VERIFY_NEAR(rentOf(afterQuestions(design, questions).design), 4 * rentOf(design), 1e-9);
    }

    static void jobsThatShareASingleRunsWorkloadAreScaledOnce() {
        Design design = testing::roundDesign(32);
        design.demand = {{.id = "once", .workload = "job"},
                         {.id = "runs", .workload = "job", .pattern = DemandPattern::Runs, .runsPerYear = 5}};
        const Design more = afterQuestions(design, {ScaleQuestion{ScaledFigure::Work, 2}}).design;
        QCOMPARE(more.workloads[0].steps, 2 * design.workloads[0].steps);
        QCOMPARE(more.demand[1].runsPerYear, 5.0);
    }

    static void hardwarePricesScaleTheCapital() {
        const Project project = openProject(testing::sourcePath("sample_projects/train-70b.json"))->project;
        AssessCache cache;
        const auto capitalOf = [&](const Design& design) {
            return assess(design, project.readings(), cache)->options[0].cost.capital.value;
        };
        const Design raised = afterQuestions(project.design, {ScaleQuestion{ScaledFigure::HardwarePrices, 1.5}}).design;
        VERIFY_NEAR(capitalOf(raised), 1.5 * capitalOf(project.design), 1e-9);
    }

    static void ifTheChoiceBuysNothingEveryPurchaseIsHalved() {
        Design design = steadyWorkDesign();
        design.options.resize(3, design.options.front());
        design.options[1].id = "b";
        design.options[2].id = design.options[2].name = "rented";
        design.options[2].terms.tenure = Tenure::OnDemand;
        const QuestionedDesign halved = afterQuestions(design, {PurchaseQuestion{0.5}});
        QCOMPARE(halved.boughtNothing, "rented");
        QCOMPARE(halved.design.options[0].cluster.nodeCount(), 16);
        QCOMPARE(halved.design.options[1].cluster.nodeCount(), 16);
        QVERIFY(halved.design.options[2] == design.options[2]);
    }

    static void whatIsNotUnderstoodIsNeverAQuestion() {
        const QuestionReader reader(sampleToQuestion("train-70b"));
        for (const char* typed : {"", "?", "=", "only", "42", "make it better", "buy", "buy 0%", "delivery slips",
                                  "delivery slips 3", "delivery slips -3 months", "budget", "pue 0.5"}) {
            QVERIFY2(!likeliestQuestion(reader, typed), typed);
        }
        VERIFY_CONTAINS(reader.read("deadline 300", 1).at(0).fault, "give its unit");
        VERIFY_CONTAINS(reader.read("delivery slips", 1).at(0).fault, "by how long");
        VERIFY_CONTAINS(reader.read("budget €30M", 1).at(0).fault, "USD");
    }

    /// The label is what the box fills in when an input is chosen from its list.
    static void everyInputIsFoundByItsOwnLabel() {
        const Design design = sampleToQuestion("four-year-plan");
        const QuestionReader reader(design);
        int found = 0;
        forEachRecord(viewOf(design), [&](const RecordView& record) {
            for (const Parameter& parameter : record.type->parameters) {
                const ParameterView view{&parameter, record};
                if (const std::string label = reader.labelAt(view.path()); !label.empty() && found++ % 7 == 0) {
                    QVERIFY2(reader.read(label + " = ", 1).at(0).path == view.path(), label.c_str());
                }
            }
        });
        QVERIFY(found > 300);
        for (const char* path : {"limits.total_spend", "economics.pue", "horizon", "options.b.terms.tenure"}) {
            QVERIFY2(!reader.labelAt(path).empty(), path);
        }
    }

    static void aPowerLimitRefitsEachOptionToTheLargestSizeWithinIt() {
        Design design = testing::roundDesign(32);
        design.options.push_back({.id = "b", .name = "B", .workload = "job", .cluster = testing::roundCluster(4)});
        const Design refitted = afterQuestions(design, {InputQuestion{"limits.power", 200e3}}).design;
        const auto powerOf = [](Count nodes) {
            return testing::assessed(testing::roundDesign(nodes)).options[0].power();
        };
        const Count nodes = refitted.options[0].cluster.nodeCount();
        QVERIFY(powerOf(nodes) <= Watts(200e3));
        QVERIFY(powerOf(nodes + 1) > Watts(200e3));
        QVERIFY(testing::assessed(refitted).options[0].passes());
        QVERIFY(refitted.options[1] == design.options[1]);
    }

    /// Three months are 2,190 hours, in which 8 GPUs are rented at $2.
    static void aSlipKeepsTheWorkAndRentsTheGap() {
        const Design design = steadyWorkDesign();
        const OptionAssessment before = testing::assessed(design).options[0];
        const OptionAssessment after =
            testing::assessed(afterQuestions(design, {SlipQuestion{3 * month}}).design).options[0];
        QVERIFY(after.cost.detail.tranches.at(0).delivered == 4 * month);
        VERIFY_NEAR(after.schedule.timeline.total().done(), before.schedule.timeline.total().done(), 1e-9);
        QCOMPARE(before.score->tco.lifetime[CostItem::Rent].value, 0.0);
        VERIFY_NEAR(after.score->tco.lifetime[CostItem::Rent].value, 2190.0 * 8 * 2, 1e-9);
    }

    static void aServiceThatIsBridgedStartsOnTheSameDay() {
        Design design = testing::chatDesign(1);
        design.economics.purchaseLeadTime = 2 * month;
        design.economics.rentalLeadTime = day;
        design.options[0].terms.rentPerGpuHour = Money(2);
        const Assessment after = testing::assessed(afterQuestions(design, {SlipQuestion{3 * month}}).design);
        QVERIFY(after.options[0].score->finish == 2 * month);
        QVERIFY(after.options[0].score->tco.lifetime[CostItem::Rent].value > 0);
    }

    static void withNoRentKnownASlipLeavesWorkUndone() {
        Design design = steadyWorkDesign();
        design.options[0].terms.rentPerGpuHour = {};
        const Assessment after = testing::assessed(afterQuestions(design, {SlipQuestion{3 * month}}).design);
        VERIFY_NEAR(after.options[0].schedule.timeline.total().undone, 2190.0 * 8, 1e-9);
    }

    static void slipsAddUpAndMoveEveryLeadTimeWithItsRange() {
        Design design = steadyWorkDesign();
        design.economics.sources["purchase_lead_time"].high = 2 * month.value;
        design.options[0].purchases = {{.id = "first", .nodes = 16},
                                       {.id = "second", .nodes = 16, .leadTime = 2 * month}};
        const Design later = afterQuestions(design, {SlipQuestion{month}, SlipQuestion{2 * month}}).design;
        QVERIFY(later.economics.purchaseLeadTime == 4 * month);
        QVERIFY(later.economics.sources.at("purchase_lead_time").high == 5 * month.value);
        QVERIFY(later.options[0].purchases[1].leadTime == 5 * month);
    }

    static void buyingHalfHalvesEveryPhaseOfTheRecommendedOption() {
        Design design = testing::roundDesign(64);
        design.options.push_back({.id = "b", .name = "B", .workload = "job", .cluster = testing::roundCluster(32)});
        design.options[1].purchases = {{.id = "first", .nodes = 20}, {.id = "second", .nodes = 12, .ordered = month}};
        QCOMPARE(testing::assessed(design).verdict.choice, "b");
        const Design halved = afterQuestions(design, {PurchaseQuestion{0.5}}).design;
        QCOMPARE(halved.options[1].purchases.at(0).nodes, 10);
        QCOMPARE(halved.options[1].purchases.at(1).nodes, 6);
        QVERIFY(halved.options[0] == design.options[0]);
    }

    static void buyingHalfLeavesWhatIsAlreadyOwned() {
        Design design = testing::roundDesign(32);
        design.options[0].terms.tenure = Tenure::Existing;
        design.options[0].purchases = {{.id = "more", .nodes = 8}};
        const Option halved = afterQuestions(design, {PurchaseQuestion{0.5}}).design.options[0];
        QCOMPARE(halved.cluster.nodeCount(), 32);
        QCOMPARE(halved.purchases.at(0).nodes, 4);
    }

    static void halfAFleetDoesNotGrowBack() {
        const Design design = testing::chatDesign(1);
        const Count nodes = testing::assessed(design).options[0].cost.nodes;
        QVERIFY(nodes > 1);
        const OptionAssessment half =
            testing::assessed(afterQuestions(design, {PurchaseQuestion{0.5}}).design).options[0];
        QCOMPARE(half.cost.nodes, nodes / 2);
        QVERIFY(!half.passes());
    }

    static void aSmallerBaselineLeavesTheOtherOptionsWorkAsItWas() {
        Design design = testing::roundDesign(32);
        design.economics.utilisation = 0.4;
        design.options.push_back(design.options.front());
        design.options[1].id = "rented";
        design.options[1].terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(2)};
        const Design refitted = afterQuestions(design, {InputQuestion{"limits.power", 200e3}}).design;
        QVERIFY(refitted.options[0].cluster.nodeCount() < 20);
        const auto workOf = [](const Design& each) {
            return testing::assessed(each).options[1].schedule.timeline.total().asked();
        };
        // The utilisation is kept to six digits.
        VERIFY_NEAR(workOf(refitted), workOf(design), 1e-5);
    }

    static void aQuestionThatCannotApplyIsRefusedAndTheRestStand() {
        Design design = steadyWorkDesign();
        design.options[0].terms.tenure = Tenure::OnDemand;
        const QuestionedDesign result =
            afterQuestions(design, {PurchaseQuestion{0.5}, SlipQuestion{month}, InputQuestion{"economics.pue", 2.0}});
        QCOMPARE(result.refused.size(), 2U);
        QCOMPARE(result.refused[1].index, 1U);
        VERIFY_CONTAINS(result.refused[0].reason, "no option buys hardware");
        VERIFY_CONTAINS(result.refused[1].reason, "no option buys hardware");
        QCOMPARE(result.design.economics.pue, 2.0);
    }
};

REGISTER_TEST(FloorQuestionTest);

} // namespace scalewright

#include "FloorQuestionTest.moc"
