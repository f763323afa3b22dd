#include "models/design/RecordTypes.h"
#include "models/design/site/Site.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

bool hasRows(const Site& site) {
    return site.hasHall();
}

// clang-format off
RecordType describeHallRow() {
    return Describe<HallRow>("Row of the hall")
        .count(&HallRow::positions, "positions", "Rack positions", {1, 1000}, "The racks that the row has room for.").listedWhenBlank()
        .quantity(&HallRow::power, "power", "Power per position", {100, 1e7}, "The most that one position can feed and cool.").listedWhenBlank()
        .choice(&HallRow::cooling, "cooling", "Cooling", coolingChoices(),
                "Liquid-cooled nodes need a liquid row. Air-cooled parts take one only when no air row has room.")
        .quantity(&HallRow::floorLoad, "floor_load", "Floor load per position", {10, 1e6}, "The most that one loaded rack may weigh.")
            .zeroMeans("no limit")
        .done();
}

RecordType describeSite() {
    static const RecordType row = describeHallRow();
    return Describe<Site>("Hall")
        .quantity(&Site::buildCost, "build_cost", "Cost to build", {1, 1e17},
                  "Paid once, at the first order, by each option that buys hardware. In the US a megawatt costs $9.3M to $15M "
                  "(Cushman & Wakefield, 2025). Colocation is charged as well, unless you set it to 0.")
            .zeroMeans("already built").when(hasRows)
        .quantity(&Site::rackPitch, "rack_pitch", "Rack pitch", {0.1, 10}, "From one rack position to the next.")
            .when(hasRows).more().listedWhenBlank()
        .quantity(&Site::rowPitch, "row_pitch", "Row pitch", {0.5, 100}, "From one row to the next, with the aisle.")
            .when(hasRows).more().listedWhenBlank()
        .quantity(&Site::trayHeight, "tray_height", "Cable tray height", {0.1, 20}, "Cables between racks climb to it.")
            .when(hasRows).more().listedWhenBlank()
        .quantity(&Site::cableSlack, "cable_slack", "Cable slack", {0, 50}, "Added to each cable that leaves its rack, for bends and service loops.")
            .when(hasRows).more().listedWhenBlank()
        .list(&Site::rows, "rows", row, 500)
        .done();
}
// clang-format on

} // namespace

const RecordType& siteType() {
    static const RecordType type = describeSite();
    return type;
}

} // namespace scalewright
