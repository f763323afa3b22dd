#include "reports/content/topology/FloorContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "reports/content/topology/TopologyDiagram.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace scalewright {
namespace {

std::string feedText(const HallRow& row) {
    return fmt::format("{}, {}", row.cooling == Cooling::Liquid ? "Liquid" : "Air", text(row.power));
}

/// Empty unless an import named it.
std::string givenName(const FloorLayout& floor, const Cluster& cluster, std::size_t group, Count member) {
    const Group* drawn = group < floor.ownGroups ? findById(cluster.groups, floor.groups[group].id) : nullptr;
    return drawn && member < std::ssize(drawn->memberNames) ? drawn->memberNames[member] : "";
}

std::string placedName(const FloorLayout& floor, const Cluster& cluster, std::size_t index, Count member) {
    const PlacedGroup& group = floor.groups[index];
    if (member >= group.members) {
        return fmt::format("Spare node {}", member - group.members);
    }
    const std::string given = givenName(floor, cluster, index, member);
    return given.empty() ? fmt::format("{}-{}", group.id, member) : given;
}

std::string slotText(const FloorLayout& floor, const Cluster& cluster, const Slot& slot) {
    const PlacedGroup& group = floor.groups[slot.group];
    const Count last = slot.first + slot.count - 1;
    std::string first = placedName(floor, cluster, slot.group, slot.first);
    if (slot.count == 1) {
        return first;
    }
    if (slot.first >= group.members) {
        return counted(slot.count, "spare node");
    }
    return last < group.members && givenName(floor, cluster, slot.group, slot.first).empty()
               ? fmt::format("{} {}–{}", group.name, slot.first, last)
               : fmt::format("{} to {}", first, placedName(floor, cluster, slot.group, last));
}

std::vector<std::string> contentsOfRack(const FloorLayout& floor, const Cluster& cluster, const Rack& rack) {
    constexpr std::size_t mostListed = 12;
    std::vector<std::string> lines;
    for (std::size_t slot = 0; slot < std::min(rack.slots.size(), mostListed); ++slot) {
        lines.push_back(slotText(floor, cluster, rack.slots[slot]));
    }
    if (rack.slots.size() > mostListed) {
        lines.emplace_back("and more");
    }
    return lines;
}

Gauge powerGauge(const Rack& rack) {
    return {fmt::format("{} of {}", text(rack.power), text(rack.limit)), rack.power / rack.limit};
}

Gauge weightGauge(const FloorLayout& floor, const Rack& rack) {
    const Kilograms limit = floor.rows[rack.place.row].floorLoad;
    return limit.value > 0 ? Gauge{fmt::format("{} of {}", text(rack.weight), text(limit)), rack.weight / limit}
                           : Gauge{text(rack.weight)};
}

std::string rackTitle(const FloorLayout& floor, const Rack& rack) {
    const std::string name = floor.hasPlace(rack) ? floor.nameOf(rack.place) : "No place";
    return rack.label.empty() ? name : fmt::format("{} ({})", name, rack.label);
}

Elevation elevationOfRack(const FloorLayout& floor, const Cluster& cluster, const Rack& rack) {
    Elevation elevation{
        rackTitle(floor, rack), rack.units, floor.hasPlace(rack), {}, {powerGauge(rack), weightGauge(floor, rack)}};
    for (const Slot& slot : rack.slots) {
        const PlacedGroup& group = floor.groups[slot.group];
        // A part with no height plugs into another.
        if (group.rackUnits == 0) {
            continue;
        }
        ElevationStack stack{slot.bottom, group.rackUnits, {}, slotText(floor, cluster, slot), inkOf(group.kind)};
        for (Count member = slot.first; member < slot.first + slot.count; ++member) {
            stack.names.push_back(placedName(floor, cluster, slot.group, member));
        }
        elevation.stacks.push_back(std::move(stack));
    }
    return elevation;
}

Count endOfRun(const FloorLayout& floor, RackPlace first, Count count) {
    return std::min(first.position + count, floor.rows[first.row].positions);
}

} // namespace

FloorPlan floorPlanOf(const FloorLayout& floor) {
    FloorPlan plan{.placedRows = floor.isInHall() ? floor.hallRows : floor.rows.size()};
    for (const HallRow& row : floor.rows) {
        const bool hasPlace = plan.rows.size() < plan.placedRows;
        plan.rows.push_back({floor.nameOfRow(plan.rows.size()), hasPlace ? feedText(row) : "", row.positions,
                             row.cooling == Cooling::Liquid});
        plan.longestRow = std::max(plan.longestRow, row.positions);
    }
    Watts most = kilowatt;
    for (const Rack& rack : floor.racks) {
        plan.rows[rack.place.row].racks.push_back({rack.place.position, rack.power, rack.holdsNodes});
        most = std::max(most, rack.power);
    }
    plan.scale = powerScaleFor(most);
    return plan;
}

std::vector<Elevation> elevationsOf(const FloorLayout& floor, const Cluster& cluster, RackPlace first, Count count) {
    std::vector<Elevation> elevations;
    for (RackPlace place = first; place.position < endOfRun(floor, first, count); ++place.position) {
        const Rack* rack = floor.rackAt(place);
        elevations.push_back(
            rack ? elevationOfRack(floor, cluster, *rack)
                 : Elevation{.name = floor.nameOf(place), .gauges = {{feedText(floor.rows[place.row])}}});
    }
    return elevations;
}

Count tallestRack(const FloorLayout& floor) {
    constexpr Count usualHeight = 42;
    return floor.racks.empty() ? usualHeight : std::ranges::max_element(floor.racks, {}, &Rack::units)->units;
}

std::string positionText(const FloorLayout& floor, const Cluster& cluster, RackPlace place) {
    const Rack* rack = floor.rackAt(place);
    if (rack == nullptr) {
        return fmt::format("{} is free.\n{}", floor.nameOf(place), feedText(floor.rows[place.row]));
    }
    return fmt::format("{}\n{}\nPower: {}\nHeight: {:g}U of {}U\nWeight: {}", rackTitle(floor, *rack),
                       fmt::join(contentsOfRack(floor, cluster, *rack), "\n"), powerGauge(*rack).text, rack->usedUnits,
                       rack->units, weightGauge(floor, *rack).text);
}

Table rackContentsTable(const FloorLayout& floor, const Cluster& cluster, RackPlace first, Count count) {
    Table table{{{"Rack"}, {"Holds, from the bottom up"}, {"Rack units", true}}};
    for (RackPlace place = first; place.position < endOfRun(floor, first, count); ++place.position) {
        if (const Rack* rack = floor.rackAt(place)) {
            table.add({rackTitle(floor, *rack),
                       fmt::format("{}", fmt::join(contentsOfRack(floor, cluster, *rack), "; ")),
                       fmt::format("{:g} of {}", rack->usedUnits, rack->units)});
        }
    }
    return table;
}

} // namespace scalewright
