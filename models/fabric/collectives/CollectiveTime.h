#pragma once

#include "models/core/Derivation.h"
#include "models/design/workload/Collective.h"
#include "models/fabric/collectives/GroupPaths.h"

#include <string_view>

namespace scalewright {

/// The largest job among the published runs that the collective constants were fitted on.
inline constexpr Count largestFittedRanks = 144;

struct CollectiveTime {
    /// The part that does not shrink with faster links.
    Seconds latency;
    Seconds transfer;
    Bottleneck bottleneck = Bottleneck::ScaleUp;
    /// "ring", "tree", "in-switch", "in-network" or "direct".
    std::string_view algorithm;
    /// NCCL's name for it; empty for its plain one.
    std::string_view protocol;
    /// How long the call keeps the scale-up links busy, and each cut.
    Seconds scaleUpBusy;
    std::array<Seconds, maxCuts> cutBusy{};

    Seconds total() const { return latency + transfer; }
};

/// Factors on a modelled latency and transfer, between which four measurements in five are expected.
struct CurveSpread {
    double latencyLow = 1;
    double latencyHigh = 1;
    double transferLow = 1;
    double transferHigh = 1;
};

/// The published runs' spread raised to `power`, and narrowed near the profile's measured curves of that tier.
CurveSpread spreadOf(const Profile& profile, Collective collective, Count ranks, bool crossesNetwork, double power);

/// Four measurements in five are expected between these.
struct TimeRange {
    Seconds low;
    Seconds high;
    /// The share of the modelled time that moving the bytes at the curve's ceiling would take. It gets the transfer's
    /// range, and the rest gets the latency's.
    double transferShare = 0;
};

/// The share of the line rate that is payload. No measurement takes it past the line rate.
inline double payloadShare(const FabricModel& fabric, const Profile& profile) {
    return std::min(1.0, fabric.linkEfficiency * profile.correction.networkRate);
}

/// The share of the scale-up links' rate that large messages reach.
inline double scaleUpShare(const GpuRates& gpu, const Profile& profile) {
    return (gpu.interconnect == Interconnect::Switch ? profile.scaleUpEfficiency : profile.meshEfficiency) *
           profile.correction.scaleUpRate;
}

/// What one GPU sends to that many others of its scale-up domain, in large messages. A mesh and a bridge have links
/// of their own to each peer, so fewer peers get less.
inline BytesPerSecond rateToPeers(const GpuRates& gpu, const Profile& profile, double peers,
                                  bool staysOnBridge = false) {
    const auto linksInUse = [&](Count all) { return all > 1 ? std::max(1.0, peers) / real(all) : 1; };
    const double own =
        scaleUpShare(gpu, profile) * (gpu.interconnect == Interconnect::Mesh ? linksInUse(gpu.meshPeers) : 1);
    const double bridge = staysOnBridge ? gpu.bridgeShare * linksInUse(gpu.bridged - 1) * profile.meshEfficiency *
                                              profile.correction.scaleUpRate
                                        : 0;
    return gpu.scaleUp * std::max(own, bridge);
}

/// One hop between nodes that passes `detour` more switches or routers than the shortest.
inline Seconds networkHop(const FabricModel& fabric, const Profile& profile, double detour) {
    return (fabric.hopLatency + detour * (fabric.isDirect ? profile.routerHop : fabric.switchLatency)) *
           profile.correction.networkLatency;
}

/// Times calls of one modelled collective among one group. The fabric and the profile must outlive it. The formulas are
/// in docs/collectives.md.
class CollectiveModel {
public:
    CollectiveModel(const FabricModel& fabric, const Profile& profile, Collective collective, const RankGroup& group);

    /// By the fastest algorithm that the profile and the fabric allow. `size` is as in nccl-tests. A group of one rank
    /// takes no time.
    CollectiveTime time(Bytes size, const Derivation& derivation = {}) const;

    TimeRange range(Bytes size) const;

    /// The size over the time, as messages grow. The group has at least two ranks.
    BytesPerSecond ceiling() const;

    /// Whether the group is larger than any published or imported run, or crosses a network that none was measured on.
    bool isExtrapolated() const;

    bool crossesNetwork() const { return m_paths.domains > 1; }

private:
    const FabricModel& m_fabric;
    const Profile& m_profile;
    Collective m_collective;
    Count m_ranks;
    GroupPaths m_paths;
};

inline CollectiveTime timeCollective(const FabricModel& fabric, const Profile& profile, Collective collective,
                                     const RankGroup& group, Bytes size, const Derivation& derivation = {}) {
    return CollectiveModel(fabric, profile, collective, group).time(size, derivation);
}

} // namespace scalewright
