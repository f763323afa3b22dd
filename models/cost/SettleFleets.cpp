#include "models/cost/SettleFleets.h"

#include <cmath>
#include <utility>

namespace scalewright {
namespace {

/// Makes the moved load the assessed one, so that growth counts from it.
void rebaseSizes(FleetSensitivity& fleet, double load, double slowedFactor) {
    const double least = fleet.sizes.front().gpus;
    for (GpusAtLoad& size : std::span(fleet.sizes).subspan(1)) {
        const double added = size.gpus * (slowedFactor - 1);
        size.load /= std::max(load, 1e-9);
        size.gpus =
            std::max(least, size.gpus + (fleet.isSized ? fleet.granule * std::round(added / fleet.granule) : added));
    }
}

void orderForFleet(const EntryNeed& entry, OptionFigures& figures) {
    if (HardwareLot& lot = figures.basis.ordered; figures.leastFleetGpus) {
        const double gpus = real(entry.grownGpus() + entry.standbyGpus);
        const double ordered = figures.fleetStep * std::ceil(gpus / figures.fleetStep);
        lot = lot.scaledBy((gpus > *figures.leastFleetGpus ? ordered : *figures.leastFleetGpus) / lot.gpus);
    }
}

void settleFleet(EntryNeed& entry, OptionFigures& figures) {
    FleetSensitivity& fleet = *entry.need.fleet;
    const double load = std::exchange(fleet.load, 1);
    const double slowdown = std::exchange(fleet.slowdown, 1);
    if (fleet.sizes.empty() || (load == 1 && slowdown == 1)) {
        return;
    }
    const double atPeak = fleet.workingGpusAt(1);
    const double asLoad = std::pow(slowdown, slowdown < 1 ? fleet.fastExponent : fleet.slowExponent);
    const double needed = fleet.workingGpusAt(load) * asLoad;
    const double ratio = std::max(fleet.aloneRatio * slowdown, fleet.isSized ? 0 : load * asLoad / fleet.room);
    const auto ratioOf = [](const LimitValue& held) { return held.limit > 0 ? held.figure / held.limit : 0; };
    const double worst = ratioOf(std::ranges::max(fleet.latencies, {}, ratioOf));
    for (LimitValue& held : fleet.latencies) {
        held.figure *= ratio / worst;
    }
    rebaseSizes(fleet, load, asLoad);
    if (!fleet.isSized) {
        return;
    }
    const double before = real(entry.heldGpus());
    const double added = std::max(needed, fleet.sizes.front().gpus) - atPeak;
    const double gpus = std::max(1.0, before + fleet.granule * std::round(added / fleet.granule));
    entry.need.gpus = std::max<Count>(1, std::llround(gpus) - entry.standbyGpus);
    for (double& inHour : entry.byHour) {
        inHour *= gpus / before;
    }
    orderForFleet(entry, figures);
}

} // namespace

bool hasUnsettledFleet(const OptionFigures& figures) {
    return std::ranges::any_of(figures.needs, [](const EntryNeed& entry) {
        return entry.need.fleet && (entry.need.fleet->load != 1 || entry.need.fleet->slowdown != 1);
    });
}

OptionFigures settledFleets(OptionFigures figures) {
    for (EntryNeed& entry : figures.needs) {
        if (entry.need.fleet) {
            settleFleet(entry, figures);
        }
    }
    return figures;
}

std::optional<OptionFigures> holdingLoad(const OptionFigures& figures, double load) {
    if (!figures.leastFleetGpus || figures.needs.empty()) {
        return std::nullopt;
    }
    const std::optional<FleetSensitivity>& fleet = figures.needs.front().need.fleet;
    if (!fleet || !fleet->isSized || fleet->heldLoad == load) {
        return std::nullopt;
    }
    OptionFigures holding = figures;
    EntryNeed& entry = holding.needs.front();
    entry.need.fleet.emplace(*fleet).heldLoad = load;
    if (entry.grownGpus() == figures.needs.front().grownGpus()) {
        return std::nullopt;
    }
    orderForFleet(entry, holding);
    return holding;
}

} // namespace scalewright
