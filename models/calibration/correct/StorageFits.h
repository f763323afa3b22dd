#pragma once

#include "models/calibration/correct/CalibrationKey.h"
#include "models/design/Correction.h"

#include <map>
#include <span>

namespace scalewright {

/// A measured rate, with the model's two limits on the system that it ran on. All are above zero.
struct StorageSample {
    CalibrationKey calibrationKey;
    bool isWrite = false;
    Count nodes = 0;
    BytesPerSecond rate;
    /// What the whole storage gives, and what the links of these nodes carry together.
    BytesPerSecond total;
    BytesPerSecond links;
    /// Whether it ran on one node of several, and so says little of the whole storage.
    bool isOfOneNode = false;

    BytesPerSecond modelled(const StorageFactors& factors = {}) const {
        return std::min(total * factors.total, links * factors.perNode);
    }
};

/// The factors on reads and on writes, for each type of storage.
class StorageFits {
public:
    StorageFits() = default;

    /// A run corrects the limit that is its bottleneck in the model, and the run on the most nodes decides. One that
    /// reaches `healthyShare` of what its nodes were seen to manage says nothing of the storage's own limit.
    StorageFits(std::span<const StorageSample> samples, double healthyShare);

    /// The factor on a node's links holds only for the kind of node that it was measured on.
    StorageFactors factorsFor(const CalibrationKey& key, bool isWrite) const;

private:
    struct Fit {
        double total = 1;
        /// Keyed by CalibrationKey::node.
        std::map<std::string, double> perNode;
    };

    std::map<std::pair<std::string, bool>, Fit> m_fits;
};

} // namespace scalewright
