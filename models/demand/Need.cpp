#include "models/demand/Need.h"

#include <algorithm>
#include <cmath>

namespace scalewright {

double FleetSensitivity::workingGpusAt(double factor) const {
    const auto above = std::ranges::upper_bound(sizes, factor, {}, &GpusAtLoad::load);
    const GpusAtLoad& below = *std::prev(above);
    return above == sizes.end()
               ? below.gpus * factor / below.load
               : std::lerp(below.gpus, above->gpus, (factor - below.load) / (above->load - below.load));
}

double FleetSensitivity::gpusAt(double factor) const {
    const double working = workingGpusAt(factor);
    if (!isSized) {
        return granule * std::ceil((working + lost) / granule - 1e-9);
    }
    // The simulated sizes are rounded up already, so a size between them goes to the nearest granule.
    const auto above = std::ranges::lower_bound(sizes, factor, {}, &GpusAtLoad::load);
    const double simulated = (above == sizes.end() ? sizes.back() : *above).gpus;
    return lost + std::max(sizes.front().gpus, simulated + granule * std::round((working - simulated) / granule));
}

} // namespace scalewright
