#include "models/facility/Place.h"

#include "models/core/Ids.h"
#include "models/cost/BillOfMaterials.h"
#include "models/fabric/generate/Generators.h"
#include "models/facility/HallChecks.h"
#include "models/facility/Moves.h"
#include "models/project/BuiltIn.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <rapidcheck.h>

#include <set>

namespace scalewright {
namespace {

Count someOf(Count least, Count most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

/// Nodes of 8 rack units and 100 kg, in a 42U rack of 100 kg that feeds 200 kW.
Catalog rackedCatalog() {
    Catalog catalog = testing::roundCatalog();
    catalog.nodes.front().rackUnits = 8;
    catalog.nodes.front().weight = Kilograms(100);
    catalog.racks.push_back({"rack", "Rack", 42, 200 * kilowatt, Money(1000), Kilograms(100)});
    return catalog;
}

Site hallWith(std::vector<HallRow> rows) {
    return {.rows = std::move(rows)};
}

BillOfMaterials billInHall(const Cluster& cluster, const Site& site, const Catalog& catalog = rackedCatalog(),
                           Count spares = 0) {
    return countParts({cluster, compile(cluster, catalog)}, catalog, spares, {site.hasHall() ? &site : nullptr});
}

Cluster rackedCluster(Count nodes, Topology topology = Topology::RailOptimized) {
    return generate({topology, "node", "switch", "ideal", nodes}, rackedCatalog()).value();
}

Count quantityOf(const BillOfMaterials& bill, const std::string& item) {
    const auto line = std::ranges::find(bill.lines, item, &BillLine::item);
    return line == bill.lines.end() ? 0 : line->quantity;
}

Site anyHall() {
    Site site;
    for (Count row = someOf(0, 8); row > 0; --row) {
        site.rows.push_back({fmt::format("r{}", row), "", someOf(1, 30), real(someOf(5, 150)) * kilowatt,
                             static_cast<Cooling>(someOf(0, 1)), Kilograms(real(someOf(0, 1) * someOf(300, 2000)))});
    }
    return site;
}

/// Adds each rack up again from its members.
void assertWithinLimits(const FloorLayout& floor, const RackType& type) {
    std::set<RackPlace> places;
    for (const Rack& rack : floor.racks) {
        const HallRow& row = floor.rows.at(rack.place.row);
        RC_ASSERT(places.insert(rack.place).second && rack.place.position < row.positions);
        Watts power;
        Kilograms weight;
        double top = 0;
        for (const Slot& slot : rack.slots) {
            const PlacedGroup& group = floor.groups[slot.group];
            RC_ASSERT(slot.bottom >= top - 1e-6 && group.cooling <= row.cooling);
            top = slot.bottom + group.rackUnits * real(slot.count);
            power += group.power * real(slot.count);
            weight += group.weight * real(slot.count);
        }
        RC_ASSERT(top <= real(type.units) + 1e-6);
        RC_ASSERT(power.value <= std::min(row.power, type.powerLimit).value + 1e-3);
        RC_ASSERT(row.floorLoad.value == 0 ||
                  (weight < rack.weight && rack.weight.value <= row.floorLoad.value + 1e-3));
    }
}

} // namespace

class PlaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void noRackExceedsALimitAndEveryPartStandsOnce() {
        const Catalog& catalog = builtInLibrary().catalog;
        QVERIFY(rc::check([&] {
            auto cluster =
                generate({.topology = static_cast<Topology>(someOf(0, 6)),
                          .nodeType = *rc::gen::element<std::string>("dgx-h100", "dgx-b200", "gb200-tray", "l40s-node"),
                          .switchType = *rc::gen::element<std::string>("qm9700", "q3400"),
                          .transport = "infiniband",
                          .nodes = someOf(1, 400),
                          .storageType = "flash-appliance"},
                         catalog);
            RC_PRE(cluster.has_value());
            const Site site = anyHall();
            for (Count move = site.hasHall() ? someOf(0, 5) : 0; move > 0; --move) {
                cluster->moves.push_back({(*rc::gen::elementOf(site.rows)).id, someOf(0, 9),
                                          (*rc::gen::elementOf(site.rows)).id, someOf(0, 9)});
            }
            const Count spares = someOf(0, 3);
            const BillOfMaterials bill = billInHall(*cluster, site, catalog, spares);
            const FloorLayout& floor = *bill.floor;
            assertWithinLimits(floor, *findById(catalog.racks, cluster->rack));

            const auto places = memberPlacesOf(floor);
            Count slotted = 0;
            Watts power;
            for (const Rack& rack : floor.racks) {
                power += rack.power;
                for (const Slot& slot : rack.slots) {
                    slotted += slot.count;
                }
            }
            for (std::size_t group = 0; group < places.size(); ++group) {
                RC_ASSERT(std::ssize(places[group]) == cluster->groups[group].count() + (group == 0 ? spares : 0));
                RC_ASSERT(std::ranges::count(places[group], nullptr, &MemberPlace::rack) == 0);
                slotted -= std::ssize(places[group]);
            }
            RC_ASSERT(slotted == 0);
            RC_ASSERT(floor.misfits.empty() == (bill.racks.withoutPlace == 0));
            RC_ASSERT(firstError(bill.problems) != nullptr || testing::isNear(power.value, bill.power().value, 1e-9));
            const Count domain = findById(catalog.nodes, cluster->groups[0].part)->scaleUpNodes;
            for (Count node = 0; node < cluster->nodeCount(); ++node) {
                RC_ASSERT(places[0][node].rack == places[0][node - node % domain].rack);
            }
        }));
    }

    static void eachLimitIsNamedWhenItKeepsNodesOut() {
        Catalog liquid = rackedCatalog();
        liquid.nodes.front().cooling = Cooling::Liquid;
        const auto causeIn = [](const HallRow& row, const Catalog& catalog = rackedCatalog()) {
            const std::vector<Problem> problems =
                checkHall(*billInHall(rackedCluster(32), hallWith({row}), catalog).floor);
            return problems.empty() ? "none" : problems.front().message;
        };
        QCOMPARE(causeIn({"a", "", 9}), "none");
        VERIFY_CONTAINS(causeIn({"a", "", 7}), "no place for 8 of them, because every rack position is taken");
        VERIFY_CONTAINS(causeIn({"a", "", 40, 9 * kilowatt}),
                        "needs at least 10 kW, and no free position feeds more than 9 kW");
        VERIFY_CONTAINS(causeIn({"a", "", 40, 40 * kilowatt, Cooling::Air, Kilograms(190)}), "weighs at least 200 kg");
        VERIFY_CONTAINS(causeIn({"a", "", 40}, liquid), "need liquid cooling");
    }

    static void aLeafInTheRackOfNodesWithNoPlaceDoesNotBlameThePositions() {
        Catalog liquid = rackedCatalog();
        liquid.nodes.front().cooling = Cooling::Liquid;
        const BillOfMaterials bill = billInHall(rackedCluster(4, Topology::FatTree), hallWith({{"a", "", 40}}), liquid);
        const std::vector<Problem> problems = checkHall(*bill.floor);
        QCOMPARE(problems.size(), 1U);
        VERIFY_CONTAINS(problems[0].message, "no liquid-cooled position is free. Also left out: Leaves (1).");
    }

    static void aNamedRackKeepsItsPlaceWhenTheHallOverflows() {
        Cluster cluster = rackedCluster(32);
        Group& leaves = *std::ranges::find(cluster.groups, GroupKind::Switch, &Group::kind);
        cluster.groups[0].memberRacks.assign(32, std::string(unknownRack));
        cluster.groups[0].memberRacks.back() = "r1";
        leaves.memberRacks.assign(static_cast<std::size_t>(leaves.count()), "net");
        const BillOfMaterials bill = billInHall(cluster, hallWith({{"a", "", 4}}));
        const auto isNamedAndPlaced = [&](const Rack& rack) {
            return !rack.label.empty() && bill.floor->hasPlace(rack);
        };
        QCOMPARE(std::ranges::count_if(bill.floor->racks, isNamedAndPlaced), 2);
    }

    static void theFloorLoadAndThePowerSetTheNodesOfARack() {
        const auto racksIn = [](const HallRow& row) {
            return billInHall(rackedCluster(30), hallWith({row})).racks.ofNodes;
        };
        QCOMPARE(racksIn({"a", "", 99, 100 * kilowatt}), 6);
        QCOMPARE(racksIn({"a", "", 99, 35 * kilowatt}), 10);
        QCOMPARE(racksIn({"a", "", 99, 100 * kilowatt, Cooling::Air, Kilograms(350)}), 15);
    }

    /// Four nodes and their leaf share a rack of 45 kW, in which no cable is over 2 m. With 40 kW the leaf stands next
    /// door, and every cable climbs to the tray.
    static void thePositionsChooseCopperOrOptics() {
        const Cluster cluster = rackedCluster(4, Topology::FatTree);
        const BillOfMaterials together = billInHall(cluster, hallWith({{"a", "", 2, 45 * kilowatt}}));
        QCOMPARE(quantityOf(together, "Copper cable"), 32);
        QCOMPARE(together.racks.total(), 1);
        const BillOfMaterials apart = billInHall(cluster, hallWith({{"a", "", 2}}));
        QCOMPARE(quantityOf(apart, "Optical cable"), 32);
        // From the middles of the nodes, 4, 12, 20 and 28 units up, to the leaf's at 0.5: 6.6, 6.2, 5.9 and 5.5 m.
        QVERIFY((apart.floor->lengths.front() == std::map<Metres, Count>{{Metres(6), 16}, {Metres(7), 16}}));
    }

    static void aCableThatNothingReachesIsAnError() {
        Cluster cluster = rackedCluster(4, Topology::FatTree);
        cluster.moves = {{"a", 1, "a", 199}};
        const BillOfMaterials bill = billInHall(cluster, hallWith({{"a", "", 200}}));
        VERIFY_CONTAINS(firstError(bill.problems)->message, "No cable in the catalog carries 400 Gb/s over 126 m");
    }

    static void aUnitMovesWithItsLeavesUnlessTheRowCannotFeedIt() {
        Cluster cluster = rackedCluster(64);
        const Site site = hallWith({{"a", "", 9}, {"b", "", 10}, {"c", "", 9}, {"weak", "", 9, 20 * kilowatt}});
        const FloorLayout before = *billInHall(cluster, site).floor;
        const std::vector<RackPlace> unit = racksOfUnit(before, {0, 0});
        QCOMPARE(unit.size(), 9U);
        VERIFY_FAILS_WITH(movesTo(before, unit, {3, 0}), "rack A-01 needs 40 kW, and WEAK-01 feeds 20 kW");
        cluster.moves = movesTo(before, unit, {2, 0}).value();
        const BillOfMaterials after = billInHall(cluster, site);
        QVERIFY(after.problems.empty() && after.floor->rackAt({0, 0}) == nullptr);
        QCOMPARE(after.floor->rackAt({2, 8})->slots.front().first, 28);
        QCOMPARE(after.floor->rackAt({1, 0})->slots.front().first, before.rackAt({1, 0})->slots.front().first);

        cluster.moves = {{"a", 0, "gone", 0}};
        VERIFY_CONTAINS(billInHall(cluster, site).problems.at(0).message, "A rack was not moved");
    }

    /// Eight racks of nodes at 40 of 45 kW and 32 of 42 units, and one of 24 switches.
    static void strandedPowerAndSpaceAreWhatTheRacksLeave() {
        const BillOfMaterials bill = billInHall(rackedCluster(32), hallWith({{"a", "", 12, 45 * kilowatt}}));
        const Count switches = quantityOf(bill, "Switch");
        const HallUse use = hallUseOf(*bill.floor, bill.power() + 50 * kilowatt);
        QCOMPARE(use.positionsUsed, 9);
        const auto strandedWithin = [&](Watts limit) { return hallUseOf(*bill.floor, limit).strandedPower.value; };
        VERIFY_NEAR(strandedWithin({}), 9 * 45e3 - bill.power().value, 1e-12);
        // The three free positions can take 135 kW.
        VERIFY_NEAR(strandedWithin(bill.power() + 145 * kilowatt), 10e3, 1e-9);
        QCOMPARE(use.strandedPower.value, 0.0);
        QCOMPARE(use.strandedUnits, 8 * 10.0 + 42 - real(switches));
        QCOMPARE(use.strandedPositions, 2);
    }

    static void membersWithOneRackNameStandTogether() {
        Cluster cluster = rackedCluster(5);
        cluster.groups[0].memberRacks = {"r7", "r7", "r2", "r7", std::string(unknownRack)};
        const BillOfMaterials bill = billInHall(cluster, {});
        const auto nodes = memberPlacesOf(*bill.floor).front();
        QCOMPARE(bill.racks.ofNodes, 3);
        QVERIFY(nodes[0].rack == nodes[3].rack && nodes[0].rack->label == "r7" && nodes[2].rack->label == "r2");
    }
};

REGISTER_TEST(PlaceTest);

} // namespace scalewright

#include "PlaceTest.moc"
