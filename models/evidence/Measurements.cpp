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

} // namespace scalewright
