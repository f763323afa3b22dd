#pragma once

#include "models/fabric/FabricModel.h"

#include <algorithm>
#include <array>

namespace scalewright {

/// The links that limit a transfer.
enum class Bottleneck { ScaleUp, Nics, Uplinks };

/// The line rate that one group gets at each cut, for one pattern of traffic. It is infinite for a cut that is not
/// crossed.
class CutRates {
public:
    BytesPerSecond at(std::size_t cut) const { return m_rates.at(cut); }
    void limit(std::size_t cut, BytesPerSecond rate) {
        m_rates.at(cut) = std::min(m_rates.at(cut), rate);
        m_limited = std::max(m_limited, cut + 1);
    }

    /// The index of the slowest cut. If a non-blocking tier ties with the NICs, the NICs are chosen.
    std::size_t narrowest() const;
    BytesPerSecond rate() const { return at(narrowest()); }
    Bottleneck bottleneck() const { return narrowest() == 0 ? Bottleneck::Nics : Bottleneck::Uplinks; }

private:
    /// Copying this is several times faster than zeroing the rates and then filling them. Were it constexpr, GCC would
    /// copy a whole GroupPaths with a string instruction, which is slow to start.
    static inline const auto noLimits = [] {
        std::array<BytesPerSecond, maxCuts> rates;
        rates.fill(unlimitedRate);
        return rates;
    }();

    std::array<BytesPerSecond, maxCuts> m_rates = noLimits;
    /// No cut from this one on has a limit.
    std::size_t m_limited = 0;
};

/// The bandwidth and the distances that one group of ranks gets from the network.
struct GroupPaths {
    /// The number of scale-up domains that the group spans, and of its ranks in each.
    Count domains = 1;
    Count ranksPerDomain = 1;
    /// Whether its ranks in a domain all lie on one bridge.
    bool staysOnBridge = false;
    /// The rate of one ring, over all its NICs.
    CutRates ring;
    /// The size of an alltoall, divided by the time that each cut needs for it.
    CutRates allToAll;
    /// The rate of in-network reduction (SHARP), in which switches send one stream up, wherever the nodes are.
    CutRates summed;
    /// The switches or routers on a path, beyond those between two nodes under one switch. The mean is between
    /// neighbours of a ring, and the longest is between the two farthest members.
    double meanDetour = 0;
    double longestDetour = 0;
};

/// With OnlyShift, the ring's rates are those of sending to the next rank by the shortest way.
enum class PathRates { All, OnlyRing, OnlyShift };

/// Takes time in proportion to the cuts' runs, not to the ranks, but for the first call for a packed group on a torus.
/// Rates that are not wanted mean nothing.
GroupPaths pathsOf(const FabricModel& fabric, const RankGroup& group, PathRates wanted = PathRates::All);

/// For a scattered job that spans several scale-up domains: as its ring would have, if each domain instead exchanged
/// its byte with `peers` others on their rails, over `connections` in all.
GroupPaths pathsToPeers(const FabricModel& fabric, Count ranks, double peers, double connections);

} // namespace scalewright
