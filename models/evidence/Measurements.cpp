#include "models/evidence/Measurements.h"

#include <algorithm>

namespace scalewright {

BytesPerSecond CollectiveRun::peakBusbw() const {
    BytesPerSecond peak;
    for (const CollectiveRow& row : rows) {
        peak = std::max(peak, row.timing().busbw);
    }
    return peak;
}

bool CollectiveRun::isOfOneRank() const {
    // With two ranks or more, busbw is at least half of algbw, so above this algbw it is never rounded to 0.
    const auto movesData = [](const CollectiveRow& row) { return row.timing().algbw >= 0.05 * gigabytePerSecond; };
    return ranks == 1 || (peakBusbw().value == 0 && std::ranges::any_of(rows, movesData));
}

} // namespace scalewright
