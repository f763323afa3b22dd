#include "models/core/Ids.h"
#include "models/decision/risk/Risk.h"
#include "models/decision/sizing/ApplyRules.h"
#include "models/decision/sizing/ResizeOption.h"
#include "models/design/inputs/Parameters.h"
#include "models/design/json/DesignJson.h"
#include "models/fabric/generate/Generators.h"
#include "models/project/BuiltIn.h"
#include "reports/content/decision/ReviewContent.h"
#include "reports/wording/SizeWording.h"
#include "reports/wording/VerdictWording.h"
#include "tests/support/Designs.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

Design withRule(const Design& design, const std::string& key, const std::string& typed) {
    Design next = design;
    return setParameter(next, "options.a.cluster." + key, typed)
        .and_then([&] { return applyRules(design, next, design.catalog); })
        .map([&] { return next; })
        .value();
}

OptionAssessment assessedAlone(const Design& design) {
    return testing::assessed(design).options.front();
}

Result<Count> nodesFitting(const Design& design, const SizeLimits& limits) {
    AssessCache cache;
    return resizeOption(design, {}, "a", {.limits = limits}, design.catalog, cache)
        .map([](const ResizedOption& resized) { return resized.design.options.front().cluster.nodeCount(); });
}

Design inSmallHall(Count nodes) {
    Design design = testing::roundDesign(nodes);
    design.site.rows = {{"a", "", 10}, {"b", "", 10}};
    return design;
}

} // namespace

class SizingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aFitIsTheLargestOfAllSizesThatAreTriedInTurn() {
        const Design design = testing::roundDesign(64);
        std::vector<OptionAssessment> bySize;
        for (Count nodes = 1; nodes <= 140; ++nodes) {
            bySize.push_back(assessedAlone(withRule(design, "nodes", std::to_string(nodes))));
        }
        const auto lastWhere = [&](auto test) {
            return bySize.rend() - std::find_if(bySize.rbegin(), bySize.rend(), test);
        };
        for (const double kilowatts : {40, 333, 350, 700, 1030, 1400}) {
            QCOMPARE(nodesFitting(design, {.power = kilowatts * kilowatt}).value(),
                     lastWhere([&](const OptionAssessment& each) { return each.power() <= kilowatts * kilowatt; }));
        }
        for (const double budget : {1e6, 4.1e6, 7.7e6, 15e6}) {
            QCOMPARE(nodesFitting(design, {Money(budget)}).value(),
                     lastWhere([&](const OptionAssessment& each) { return each.cost.capital.value <= budget; }));
        }
        VERIFY_FAILS_WITH(nodesFitting(design, {.power = 5 * kilowatt}), "even 1 node would be over the limit");
    }

    static void theVerdictNamesTheLargestSizeThatPassesOrWhatThatMisses() {
        Design design = testing::roundDesign(128);
        design.limits.power = 700 * kilowatt;
        const Count nodes = nodesFitting(design, {.power = design.limits.power}).value();
        VERIFY_CONTAINS(verdictText(design, testing::assessed(design)),
                        fmt::format("The largest size that would pass is {} nodes", nodes));
        QVERIFY(assessedAlone(withRule(design, "nodes", std::to_string(nodes))).passes());
        QVERIFY(!assessedAlone(withRule(design, "nodes", std::to_string(nodes + 1))).passes());
        design.limits.deadline = assessedAlone(design).score->finish * 1.2;
        VERIFY_CONTAINS(verdictText(design, testing::assessed(design)), "GPUs), but it is then");
    }

    /// Twenty positions of 40 kW hold 18 racks of four nodes, and two of switches.
    static void whatTheHallCannotHoldFails() {
        const OptionAssessment tooLarge = assessedAlone(inSmallHall(96));
        QVERIFY(tooLarge.isSound() && !tooLarge.passes());
        QCOMPARE(tooLarge.tightestLimit().kind, LimitKind::Hall);
        QCOMPARE(tooLarge.largestFit->nodes, 72);
        QVERIFY(assessedAlone(inSmallHall(64)).passes());

        Design rented = inSmallHall(96);
        rented.options.front().terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(2)};
        QVERIFY(assessedAlone(rented).passes());
    }

    static void aResizeNamesEveryLimitThatItMisses() {
        Design design = inSmallHall(32);
        design.limits.power = 700 * kilowatt;
        AssessCache cache;
        const ResizedOption resized = resizeOption(design, {}, "a", {.nodes = 96}, design.catalog, cache).value();
        const std::string said = resizedText(resized, Formatter(design));
        VERIFY_CONTAINS(said, "over the power limit");
        VERIFY_CONTAINS(said, "too large for the hall");
    }

    static void aDoublingIsHeldToThePowerLimitAndTheHall() {
        const auto answersAt = [](Count nodes) {
            Design design = inSmallHall(nodes);
            design.limits.power = 800 * kilowatt;
            const Cluster doubled = withRule(design, "nodes", std::to_string(2 * nodes)).options.front().cluster;
            const Table table = doublingTestTable(design, assessedAlone(design),
                                                  planResizing(design, design.options.front(), doubled).value());
            return table.rows.at(2).cells[1].text + table.rows.at(3).cells[1].text;
        };
        QCOMPARE(answersAt(32), "YesYes");
        QCOMPARE(answersAt(64), "NoNo");
    }

    static void theHallIsPaidForOnceAndLiquidHasItsOwnPue() {
        Design design = inSmallHall(32);
        design.economics = {
            .life = year, .pue = 1.5, .pricePerKilowattHour = Money(0.1), .idleLoad = 1, .liquidPue = 1.1};
        design.horizon = 2 * year;
        const Tco air = assessedAlone(design).score->tco;
        design.site.buildCost = Money(3e6);
        design.site.rows.front().cooling = design.catalog.nodes.front().cooling = Cooling::Liquid;
        const OptionAssessment liquid = assessedAlone(design);
        const Tco& tco = liquid.score->tco;
        VERIFY_NEAR(tco.capital().value, liquid.cost.bill.capital().value, 1e-12);
        VERIFY_NEAR((tco.capital() - tco.lifetime[CostItem::Replacement]).value, 3e6, 1e-9);
        const double kilowattYears = 2 * 8760 * 0.1;
        VERIFY_NEAR(air.lifetime[CostItem::Energy].value, air.rating / kilowatt * 1.5 * kilowattYears, 1e-9);
        VERIFY_NEAR(tco.lifetime[CostItem::Energy].value,
                    (320 * 1.1 + (tco.rating / kilowatt - 320) * 1.5) * kilowattYears, 1e-9);
    }

    static void aHalvedDrawingIsBilledAndUsedAsDrawn() {
        Design design = testing::roundDesign(128);
        design.options.front().ranks = 768;
        design.options.front().purchases = {{.id = "first", .nodes = 96}, {.id = "second", .nodes = 32}};
        const Design half = withRule(design, "nodes", "64");
        QCOMPARE(gpuCountsText(assessedAlone(half)), "512 GPUs are in the design, all paid for and used.");
        QCOMPARE(half.options.front().purchases.front().nodes, 48);

        design = testing::roundDesign(64);
        design.options.front().ranks = 768;
        design.options.front().spares.nodes = 1;
        QCOMPARE(gpuCountsText(assessedAlone(design)),
                 "512 GPUs are in the design, but 776 are paid for, and the work uses 768.");
    }

    static void aQuoteIsAppliedAtItsUnitPricesAndHoldsAgainAtItsOwnSize() {
        Design design = testing::roundDesign(128);
        design.options.front().quote.lines = {
            {.id = "nodes", .quantity = 128, .unitPrice = Money(80000), .part = "nodes.node"},
            {.id = "care", .unitPrice = Money(760000), .kind = LineKind::Software},
            {.id = "off", .unitPrice = Money(1100000), .kind = LineKind::Discount}};
        const Design half = withRule(design, "nodes", "64");
        const OptionAssessment assessed = assessedAlone(half);
        VERIFY_NEAR(assessed.cost.capital.value, (64 * 80000 + 380000) * 0.9 + 24 * 10000 + 1024 * 1050, 1e-12);
        QVERIFY(assessed.cost.hasExpiredQuote);
        const OptionAssessment back = assessedAlone(withRule(half, "nodes", "128"));
        QCOMPARE(back.cost.capital.value, assessedAlone(design).cost.capital.value);
        QVERIFY(!back.cost.hasExpiredQuote);
        QVERIFY(withRule(half, "nodes", "128") == design);
    }

    static void halfOfAQuotedClusterIsPricedAndPlacedAsAResizeWould() {
        Design design = inSmallHall(128);
        design.options.front().quote.lines = {
            {.id = "nodes", .quantity = 128, .unitPrice = Money(80000), .part = "nodes.node"}};
        AssessCache cache;
        const Risk risk = assessRisk(design, testing::assessed(design), cache).value();
        const OptionScore& half = risk.options.front()->half.value().score;
        const OptionScore resized = *assessedAlone(withRule(design, "nodes", "64")).score;
        QVERIFY(half.held(LimitKind::Hall).passes());
        VERIFY_NEAR(half.tco.capital().value, resized.tco.capital().value, 1e-12);
    }

    static void nodesThatAreAddedToOwnedHardwareAreBought() {
        Design design = testing::roundDesign(64);
        design.options.front().terms.tenure = Tenure::Existing;
        const Design grown = withRule(withRule(withRule(design, "nodes", "32"), "nodes", "96"), "nodes", "128");
        const OptionAssessment assessed = assessedAlone(grown);
        QCOMPARE(assessed.cost.capital.value, 64 * 100000.0 + 24 * 10000 + 1024 * 1050);
        QCOMPARE(assessed.gpus.billed, 1024);
        VERIFY_NEAR(assessed.power().value, assessedAlone(testing::roundDesign(128)).power().value, 1e-12);
        QVERIFY(withRule(grown, "nodes", "64") == design);
    }

    static void rewiringOwnedHardwareBuysTheNewPartsOnly() {
        const Design tapered = withRule(testing::roundDesign(128), "oversubscription", "2");
        Design owned = tapered;
        owned.options.front().terms.tenure = Tenure::Existing;
        VERIFY_OK(applyRules(tapered, owned, tapered.catalog));
        QCOMPARE(assessedAlone(owned).cost.capital.value, 0.0);

        Design full = withRule(owned, "oversubscription", "1");
        const double added =
            (assessedAlone(testing::roundDesign(128)).cost.capital - assessedAlone(tapered).cost.capital).value;
        QVERIFY(added > 512 * 1050);
        QCOMPARE(assessedAlone(full).cost.capital.value, added);
        QCOMPARE(assessedAlone(withRule(full, "oversubscription", "2")).cost.capital.value, 0.0);
        full.options.front().terms.ownsRewiring = true;
        QCOMPARE(assessedAlone(full).cost.capital.value, 0.0);
    }

    static void railsWithNoSpinesGetNoneFromOtherNics() {
        Design design = testing::roundDesign(32);
        Cluster& cluster = design.options.front().cluster;
        std::erase_if(cluster.groups, [](const Group& group) { return group.id == "spines"; });
        std::erase_if(cluster.bundles, [](const Bundle& bundle) { return bundle.to == "spines"; });
        const Cluster fewer = withRule(design, "nics", "4").options.front().cluster;
        QCOMPARE(fewer.groups.size(), 2U);
        QCOMPARE(fewer.groups.back().count(), 4);
    }

    static void moreNicsRaiseANodesPriceAndPower() {
        const Design design = withRule(testing::roundDesign(32), "nics", "16");
        const NodeType& node = *nodeTypeOf(design.options.front().cluster, design.catalog);
        QCOMPARE(node.price.value, 100000.0 + 8 * 1600);
        QCOMPARE(node.power.value, 10000.0 + 8 * 25);
    }

    static void aRangeOnTheRuleIsRewiredAtEachEnd() {
        Design design = testing::roundDesign(64);
        VERIFY_OK(setProvenance(design, "options.a.cluster.nodes", {.low = 32, .high = 128}));
        AssessCache cache;
        const Risk risk = assessRisk(design, testing::assessed(design), cache).value();
        const std::vector<Swing>& swings = risk.options.front()->swings;
        const auto swing =
            std::ranges::find(swings, "options.a.cluster.nodes", [](const Swing& each) { return each.input.path; });
        QVERIFY(swing != swings.end());
        for (const std::size_t end : {0, 1}) {
            const OptionScore score = *assessedAlone(testing::roundDesign(end == 0 ? 32 : 128)).score;
            VERIFY_NEAR(swing->presentValue.at(end).value, score.tco.presentValue.value, 1e-9);
            VERIFY_NEAR(swing->finish.at(end).value, score.finish.value, 1e-9);
        }
    }

    static void slowerNicsChangeAKeptFleetOnlyIfItsReplicasLeaveANode() {
        for (const Count tensor : {4, 16}) {
            Design design = testing::chatDesign(4);
            design.options.front().id = "a";
            design.options.front().serving.tensor = tensor;
            design.options.front().serving.pooling = Pooling::Aggregated;
            const Design rewired = withRule(withRule(design, "nodes", "64"), "nic_speed", "100 Gb/s");
            AssessCache cache;
            const auto fleetOf = [&](const Design& each) {
                return assess(each, {}, cache)->options.front().work.service()->fleet;
            };
            const auto before = fleetOf(design);
            const auto after = fleetOf(rewired);
            QCOMPARE(before->size.alone.worstRatio == after->size.alone.worstRatio, tensor == 4);
            QCOMPARE(after->size.alone.worstRatio, assessedAlone(rewired).work.service()->size().alone.worstRatio);
        }
    }

    static void aStoredClusterStillGoesBackToItsPattern() {
        Design design = blankDesign(builtInLibrary());
        design.options.front().id = "a";
        design.options.front().cluster =
            generate({Topology::FatTree, "dgx-h100", "qm9700", "infiniband", 100}, builtInLibrary().catalog).value();
        design.options.front().cluster.moves = {{"a", 0, "b-2", 11}};
        design.site.rows = {{"a"}, {"b-2", "Second", 12, 130 * kilowatt, Cooling::Liquid, Kilograms(1500)}};
        design.catalog = builtInLibrary().catalog;
        const Design changed = withRule(withRule(design, "switch_type", "tomahawk5-400g"), "nodes", "3");
        QCOMPARE(changed.options.front().cluster.transport, "roce");
        const Design read = readDesign(writeDesign(changed), builtInLibrary()).value();
        QVERIFY(read == changed);
        QVERIFY(withRule(withRule(read, "nodes", "100"), "switch_type", "qm9700") == design);
    }
};

REGISTER_TEST(SizingTest);

} // namespace scalewright

#include "SizingTest.moc"
