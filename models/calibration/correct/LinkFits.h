#pragma once

#include "models/calibration/correct/CalibrationKey.h"
#include "models/fabric/collectives/CollectiveTime.h"

#include <map>
#include <span>
#include <vector>

namespace scalewright {

struct TimedSize {
    Bytes size;
    Seconds time;
};

/// A measured S-curve, with the system that it ran on. It has points, and each has a size and a time above zero.
struct CurveSample {
    CalibrationKey calibrationKey;
    FabricModel fabric;
    Collective collective = Collective::AllReduce;
    RankGroup group;
    std::vector<TimedSize> points;

    bool crossesNetwork() const { return pathsOf(fabric, group).domains > 1; }
};

struct LinkFit {
    double rate = 1;
    double latency = 1;
    /// For a network: the factor on the scale-up links of collectives that cross it; that on the latency inside a node,
    /// if no curve inside one gives it; and the nodes that both hold for.
    double mixedRate = 1;
    double nodeLatency = 1;
    std::string node;
    std::vector<CurveAnchor> anchors;
};

/// By the keys of Kinship.
struct LinkFits {
    std::map<std::string, LinkFit> nodes;
    std::map<std::string, LinkFit> networks;

    /// With only the factors of links set.
    Correction correctionFor(const CalibrationKey& calibrationKey) const;
};

/// Curves inside a scale-up domain correct its links; with those fixed, the others correct their network. A network
/// that the model finds idle is blamed only if its curves fall under `healthyShare` of the model.
LinkFits fitLinks(std::span<const CurveSample> samples, const Profile& profile, double healthyShare);

/// The median over the points of the size of log(measured / modelled).
double typicalMiss(const CurveSample& sample, const Profile& profile);

} // namespace scalewright
