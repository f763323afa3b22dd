#include "models/workload/halo/HaloOnGrid.h"

#include "models/core/KnownResults.h"
#include "models/fabric/collectives/PackedGrid.h"
#include "models/workload/flows/HaloTransfers.h"

#include <boost/container_hash/hash.hpp>

#include <tuple>

namespace scalewright {
namespace {

/// All that the count depends on. The faces are in parts of the largest, so that a larger cell changes nothing.
struct CountedHalo {
    NodeGrid grid;
    Triple boxes{};
    Triple block{};
    std::array<Bytes, gridAxes> faces{};
    bool isPeriodic = false;
    /// For each cut, the axis that its ring runs along, if the grid is laid along the rings.
    std::vector<std::size_t> ringAxes;
    Count unitRanks = 1;

    bool operator==(const CountedHalo&) const = default;
};

} // namespace

std::optional<std::array<Seconds, maxCuts>> countFacesOnGrid(const HaloLayout& layout, const FabricModel& fabric) {
    std::optional<NodeGrid> grid = fabric.scaleUpNodes == 1 ? nodeGridOf(fabric) : std::nullopt;
    if (!grid) {
        return std::nullopt;
    }
    const Bytes largest = std::ranges::max(layout.boxes.faces);
    HaloLayout scaled = layout;
    std::ranges::for_each(scaled.boxes.faces, [&](Bytes& face) { face = Bytes(static_cast<float>(face / largest)); });
    CountedHalo asked{std::move(*grid),   layout.boxes.counts,     layout.blocks[0],
                      scaled.boxes.faces, layout.boxes.isPeriodic, {},
                      layout.unitRanks};
    for (std::size_t cut = 0; cut < maxCuts && layout.rings; ++cut) {
        asked.ringAxes.push_back(layout.rings->at(cut).axis);
    }
    static KnownResults<CountedHalo, std::vector<double>> known;
    const std::vector<double> times = known.get(
        boost::hash_value(std::tuple(asked.boxes, asked.faces[0].value, asked.faces[1].value, asked.faces[2].value)),
        [&](const CountedHalo& counted) { return counted == asked; },
        [&] { return std::pair(asked, slowestOfAxes(asked.grid, transfersOf(scaled, fabric).all)); });
    std::array<Seconds, maxCuts> busy{};
    std::ranges::transform(times, busy.begin() + 1,
                           [&](double time) { return largest * time / nodeLinkRate(fabric.cuts[1]); });
    return busy;
}

} // namespace scalewright
