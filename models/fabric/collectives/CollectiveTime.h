#pragma once

#include "models/core/Derivation.h"
#include "models/design/Correction.h"
#include "models/design/workload/Collective.h"
#include "models/fabric/collectives/GroupPaths.h"

#include <string_view>

namespace scalewright {

struct CollectiveTime {
    /// The part that does not shrink with faster links.
    Seconds latency;
    Seconds transfer;
    Bottleneck bottleneck = Bottleneck::ScaleUp;
    /// "ring", "tree", "in-switch", "in-network" or "direct".
    std::string_view algorithm;
    /// NCCL's name for the protocol. Empty for the Simple protocol.
    std::string_view protocol;
    /// How long the call keeps the scale-up links busy, and how long it keeps each cut busy.
    Seconds scaleUpBusy;
    std::array<Seconds, maxCuts> cutBusy{};

    Seconds total() const { return latency + transfer; }
};

/// The part of that which a step's time needs.
struct CallWait {
    Seconds latency;
    Seconds transfer;
    Bottleneck bottleneck = Bottleneck::ScaleUp;
};

/// The 80% ranges of a modelled latency and transfer time, as factors.
struct CurveSpread {
    double latencyLow = 1;
    double latencyHigh = 1;
    double transferLow = 1;
    double transferHigh = 1;
};

/// The spread of the published runs, raised to `power`. It is narrower if the correction has a measured curve of a
/// similar size on the same kind of link.
CurveSpread spreadOf(const Profile& profile, const Correction& correction, Collective collective, Count ranks,
                     bool crossesNetwork, double power);

/// The 80% range of a modelled time.
struct TimeRange {
    Seconds low;
    Seconds high;
    /// The share of the modelled time that moving the bytes at the curve's ceiling would take. The transfer's range
    /// applies to this share, and the latency's range to the rest.
    double transferShare = 0;
};

/// The share of the line rate that is payload. A correction cannot raise it above 1.
inline double payloadShare(const FabricModel& fabric, const Correction& correction) {
    return std::min(1.0, fabric.linkEfficiency * correction.networkRate);
}

/// The share of the scale-up links' rate that large messages reach.
inline double scaleUpShare(const GpuRates& gpu, const Profile& profile, const Correction& correction) {
    return (gpu.interconnect == Interconnect::Switch ? profile.scaleUpEfficiency : profile.meshEfficiency) *
           correction.scaleUpRate;
}

/// The rate at which one GPU sends large messages to that many peers in its scale-up domain. A mesh and a bridge have
/// separate links to each peer, so fewer peers get less.
inline BytesPerSecond rateToPeers(const GpuRates& gpu, const Profile& profile, const Correction& correction,
                                  double peers, bool staysOnBridge = false) {
    const auto linksInUse = [&](Count all) { return all > 1 ? std::max(1.0, peers) / real(all) : 1; };
    const double own = scaleUpShare(gpu, profile, correction) *
                       (gpu.interconnect == Interconnect::Mesh ? linksInUse(gpu.meshPeers) : 1);
    const double bridge =
        staysOnBridge ? gpu.bridgeShare * linksInUse(gpu.bridged - 1) * profile.meshEfficiency * correction.scaleUpRate
                      : 0;
    return gpu.scaleUp * std::max(own, bridge);
}

/// One hop between nodes that passes `detour` more switches or routers than the shortest.
inline Seconds networkHop(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                          double detour) {
    return (fabric.hopLatency + detour * (fabric.isDirect ? profile.routerHop : fabric.switchLatency)) *
           correction.networkLatency;
}

/// Times calls of one modelled collective among one group. The fabric, the profile and the correction must outlive it.
/// The formulas are in CollectiveTime.cpp.
class CollectiveModel {
public:
    CollectiveModel(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                    Collective collective, const RankGroup& group);
    CollectiveModel(const FabricModel&, const Profile&, Correction&&, Collective, const RankGroup&) = delete;

    /// The time of the fastest algorithm that the profile and the fabric allow. `size` is as in nccl-tests. A group of
    /// one rank takes no time.
    CollectiveTime time(Bytes size, const Derivation& derivation = {}) const;

    /// The same time with none of the details, for a search that times thousands of plans.
    CallWait wait(Bytes size) const;
    TimeRange range(Bytes size) const;

    /// The limit of size over time as messages grow. Requires a group of at least two ranks.
    BytesPerSecond ceiling() const;

    /// Whether the group is larger than any published or imported run, or crosses a network that none was measured on.
    bool isExtrapolated() const;

    /// The scale-up domains that the group spans.
    Count domains() const { return m_paths.domains; }
    bool crossesNetwork() const { return m_paths.domains > 1; }

private:
    const FabricModel& m_fabric;
    const Profile& m_profile;
    const Correction& m_correction;
    Collective m_collective;
    Count m_ranks;
    GroupPaths m_paths;
};

inline CollectiveTime timeCollective(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                                     Collective collective, const RankGroup& group, Bytes size,
                                     const Derivation& derivation = {}) {
    return CollectiveModel(fabric, profile, correction, collective, group).time(size, derivation);
}

} // namespace scalewright
