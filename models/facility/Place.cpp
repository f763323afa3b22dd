#include "models/facility/Place.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/cluster/Layout.h"
#include "models/facility/Moves.h"
#include "models/facility/PlacingOrder.h"

#include <algorithm>

// The placement is greedy, and goes in this order.
//
// 1. Nodes fill racks in the order of their numbers, and spare nodes follow. Members that an import puts in one rack
//    stand together.
// 2. A rack takes the first free position that suits it, row by row. Liquid-cooled nodes need a liquid row, and other
//    parts take one only when no air row suits them.
// 3. A switch goes at the top of its nodes' rack if they have just one, and it fits there. Otherwise it goes into a
//    network rack midway among those nodes. If that leaves racks with no position, the switches are instead packed
//    together after the nodes.
// 4. The cluster's moves are made in order. One that would break a limit is skipped with a warning.
//
// Parts that find no position stand in made-up rows, so that they are still paid for.

namespace scalewright {
namespace {

/// Assumed, for a cluster in a hall that names no rack type.
constexpr Count plainRackUnits = 48;

std::vector<PlacedGroup> placedGroupsOf(const Cluster& cluster, const Catalog& catalog,
                                        std::span<const Watts> addedPower) {
    std::vector<PlacedGroup> groups;
    for (const Group& group : cluster.groups) {
        const PartFacts part = partOf(group, catalog);
        groups.push_back({group.id, labelOf(group), group.kind, group.count(), part.rackUnits,
                          part.power + addedPower[groups.size()], part.weight, part.cooling,
                          group.dimensions.empty() ? 1 : group.dimensions.back().size});
    }
    return groups;
}

/// A unit is as many nodes as the fullest leaf has.
void measureUnits(std::vector<PlacedGroup>& groups, const Cluster& cluster, const WiredCluster& wired,
                  std::span<const NodeSpan> spans) {
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        const WiredBundle& bundle = wired.bundles[index];
        if (cluster.bundles[index].network == Network::Compute && groups[bundle.fromGroup].kind == GroupKind::Node &&
            groups[bundle.toGroup].kind == GroupKind::Switch) {
            Count& most = groups[bundle.fromGroup].membersPerUnit = 1;
            for (const CableRun& run : bundle.runs) {
                most = std::max(most, spans[run.to].last - spans[run.to].first + 1);
            }
        }
    }
}

void reportOversized(const Cluster& cluster, const Catalog& catalog, const RackFiller& filler, const RackType& rack,
                     std::vector<Problem>& problems) {
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        const Count domain = group.kind == GroupKind::Node ? findById(catalog.nodes, group.part)->scaleUpNodes : 1;
        const Count members = std::min(domain, group.count());
        if (filler.fitsRackType({index, 0, members})) {
            continue;
        }
        const Watts power = filler.group(index).power * real(members);
        const std::string what = members == 1 ? "one " + partOf(group, catalog).name
                                              : fmt::format("a scale-up domain of {}", counted(members, "node"));
        const std::string shortfall =
            power > rack.powerLimit ? fmt::format("draws {}, and the rack feeds {}", text(power), text(rack.powerLimit))
                                    : fmt::format("takes {:g} rack units, and the rack has {}",
                                                  filler.group(index).rackUnits * real(members), rack.units);
        problems.push_back({Severity::Error,
                            fmt::format("{}: fits no rack: {} {}. Choose another rack for the cluster than {}.",
                                        labelOf(group), what, shortfall, labelOf(rack)),
                            "groups." + group.id});
    }
}

void measureCables(FloorLayout& floor, const Cluster& cluster, const WiredCluster& wired, const Site& hall) {
    const std::vector<std::vector<MemberPlace>> places = memberPlacesOf(floor);
    const Metres longest = longestCableIn(hall);
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        const WiredBundle& bundle = wired.bundles[index];
        std::map<Metres, Count>& lengths = floor.lengths.emplace_back();
        std::vector<Count> byMetre(static_cast<std::size_t>(longest.value) + 1);
        for (const CableRun& run : bundle.runs) {
            const MemberPlace& from = places[bundle.fromGroup][run.from - wired.firstVertex[bundle.fromGroup]];
            const MemberPlace& to = places[bundle.toGroup][run.to - wired.firstVertex[bundle.toGroup]];
            if (from.rack == nullptr || to.rack == nullptr) {
                lengths[cluster.bundles[index].length] += run.cables;
            } else {
                // Only a rack that has no place can be farther away than the hall is long.
                byMetre[static_cast<std::size_t>(std::min(cableLength(from, to, hall), longest).value)] += run.cables;
            }
        }
        for (std::size_t metres = 1; metres < byMetre.size(); ++metres) {
            if (byMetre[metres] > 0) {
                lengths[Metres(static_cast<double>(metres))] += byMetre[metres];
            }
        }
    }
}

void makeMoves(FloorLayout& floor, const Cluster& cluster, std::vector<Problem>& problems) {
    for (const RackMove& move : cluster.moves) {
        if (const Result<> made = makeMove(floor, move); !made) {
            problems.push_back({Severity::Warning,
                                fmt::format("A rack was not moved, because {}. Reset the moves on the floor plan.",
                                            made.error().message),
                                "moves"});
        }
    }
}

/// The racks with no place: all of them, and those that an import names.
std::pair<Count, Count> leftOut(const FloorLayout& floor) {
    const auto isNamedAndOut = [&](const Rack& rack) { return !rack.label.empty() && !floor.hasPlace(rack); };
    return {countRacks(floor).withoutPlace, std::ranges::count_if(floor.racks, isNamedAndOut)};
}

FloorLayout placeInHall(const Cluster& cluster, const Catalog& catalog, const Housing& housing,
                        std::vector<PlacedGroup> groups, const RackType& type, Count spareNodes,
                        std::vector<Problem>& problems) {
    const auto wired = wire(cluster, catalog);
    const std::vector<NodeSpan> spans = wired ? nodeSpansOf(cluster, *wired) : std::vector<NodeSpan>();
    if (wired) {
        measureUnits(groups, cluster, *wired, spans);
    }
    const RackFiller empty(std::move(groups), type, housing);
    FloorLayout floor = wired ? placeAmongNodes(cluster, catalog, empty, spareNodes, *wired, spans)
                              : placePacked(cluster, catalog, empty, spareNodes);
    if (wired && !floor.misfits.empty()) {
        // Short cables give way to fitting at all.
        if (FloorLayout packed = placePacked(cluster, catalog, empty, spareNodes); leftOut(packed) < leftOut(floor)) {
            floor = std::move(packed);
        }
    }
    makeMoves(floor, cluster, problems);
    if (wired) {
        measureCables(floor, cluster, *wired, *housing.hall);
    }
    return floor;
}

} // namespace

FloorLayout place(const Cluster& cluster, const Catalog& catalog, const Housing& housing,
                  std::span<const Watts> addedPower, Count spareNodes, std::vector<Problem>& problems) {
    std::vector<PlacedGroup> groups = placedGroupsOf(cluster, catalog, addedPower);
    const RackType* named = findById(catalog.racks, cluster.rack);
    double members = 0;
    for (const PlacedGroup& group : groups) {
        members += real(group.members);
    }
    // Such a cluster does not compile either, which is reported there.
    if (members > real(mostSlots) || (named == nullptr && housing.hall == nullptr)) {
        return {.groups = std::move(groups), .ownGroups = cluster.groups.size()};
    }
    RackType type = named != nullptr ? *named : RackType{.name = "a plain one", .units = plainRackUnits};
    if (named == nullptr) {
        // A plain rack is limited by its position. One with no position is taken to feed what it must.
        type.powerLimit = std::ranges::max(housing.hall->rows, {}, &HallRow::power).power;
        for (const Group& group : cluster.groups) {
            const Count domain = group.kind == GroupKind::Node ? findById(catalog.nodes, group.part)->scaleUpNodes : 1;
            type.powerLimit = std::max(type.powerLimit, findById(groups, group.id)->power * real(domain));
        }
    }
    RackFiller filler(groups, type, housing);
    reportOversized(cluster, catalog, filler, type, problems);
    return housing.hall != nullptr
               ? placeInHall(cluster, catalog, housing, std::move(groups), type, spareNodes, problems)
               : placePacked(cluster, catalog, std::move(filler), spareNodes);
}

void setAddedPower(FloorLayout& floor, const Cluster& cluster, const Catalog& catalog,
                   std::span<const Watts> addedPower) {
    for (std::size_t group = 0; group < cluster.groups.size(); ++group) {
        floor.groups[group].power = partOf(cluster.groups[group], catalog).power + addedPower[group];
    }
    for (Rack& rack : floor.racks) {
        rack.power = {};
        for (const Slot& slot : rack.slots) {
            rack.power += floor.groups[slot.group].power * real(slot.count);
        }
    }
}

} // namespace scalewright
