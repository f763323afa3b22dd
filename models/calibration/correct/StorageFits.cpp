#include "models/calibration/correct/StorageFits.h"

#include "models/calibration/Score.h"

#include <tuple>

namespace scalewright {
namespace {

/// One sample for each size, at the median rate of its repeats. The fewest nodes come first.
std::vector<StorageSample> mergedStorageRepeats(std::span<const StorageSample> samples) {
    using Key = std::tuple<Count, bool, std::string, std::string, double>;
    std::map<Key, std::pair<StorageSample, std::vector<double>>> bySize;
    for (const StorageSample& sample : samples) {
        const CalibrationKey& key = sample.calibrationKey;
        auto& [any, rates] = bySize[{sample.nodes, sample.isWrite, key.storage, key.node, sample.total.value}];
        any = sample;
        rates.push_back(sample.rate.value);
    }
    std::vector<StorageSample> merged;
    merged.reserve(bySize.size());
    for (const auto& [key, repeats] : bySize) {
        merged.emplace_back(repeats.first).rate = BytesPerSecond(quantileOf(repeats.second, 0.5));
    }
    return merged;
}

} // namespace

StorageFits::StorageFits(std::span<const StorageSample> samples, double healthyShare) {
    for (const StorageSample& sample : mergedStorageRepeats(samples)) {
        Fit& fit = m_fits[{sample.calibrationKey.storage, sample.isWrite}];
        double& perNode = fit.perNode.try_emplace(sample.calibrationKey.node, 1).first->second;
        const BytesPerSecond ofNodes = sample.links * perNode;
        const bool nodesBind = sample.isOfOneNode || sample.links <= sample.total ||
                               (ofNodes < sample.total * fit.total && sample.rate >= ofNodes * healthyShare);
        // The limit that was not the bottleneck is at least the rate, so the model gives the measurement back.
        if (nodesBind) {
            perNode = sample.rate / sample.links;
            fit.total = std::max(fit.total, sample.rate / sample.total);
        } else {
            fit.total = sample.rate / sample.total;
            perNode = std::max(perNode, sample.rate / sample.links);
        }
    }
}

StorageFactors StorageFits::factorsFor(const CalibrationKey& key, bool isWrite) const {
    const auto fit = m_fits.find({key.storage, isWrite});
    if (fit == m_fits.end()) {
        return {};
    }
    const auto perNode = fit->second.perNode.find(key.node);
    return {fit->second.total, perNode == fit->second.perNode.end() ? 1 : perNode->second};
}

} // namespace scalewright
