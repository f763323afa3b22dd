#pragma once

#include "models/fabric/FabricModel.h"

#include <algorithm>
#include <array>

namespace scalewright {

/// The ranks of one collective: `size` of them, `stride` apart, in a job of `jobRanks`. The whole job is split into
/// such groups, and they all run at once.
struct RankGroup {
    Count jobRanks = 1;
    Count size = 1;
    Count stride = 1;
};

/// The links that hold a transfer back.
enum class Bottleneck { ScaleUp, Nics, Uplinks };

/// The line rate that each cut leaves one group for one pattern of traffic. It is infinite for a cut that is not
/// crossed.
class CutRates {
public:
    CutRates() { m_rates.fill(unlimitedRate); }

    BytesPerSecond at(std::size_t cut) const { return m_rates.at(cut); }
    void limit(std::size_t cut, BytesPerSecond rate) { m_rates.at(cut) = std::min(m_rates.at(cut), rate); }

    /// The narrowest cut. A non-blocking tier ties with the NICs, which are then named.
    std::size_t narrowest() const;
    BytesPerSecond rate() const { return at(narrowest()); }
    Bottleneck bottleneck() const { return narrowest() == 0 ? Bottleneck::Nics : Bottleneck::Uplinks; }

private:
    std::array<BytesPerSecond, maxCuts> m_rates;
};

/// What the network offers one group.
struct GroupPaths {
    /// The scale-up domains that it lies in, and its ranks in each.
    Count domains = 1;
    Count ranksPerDomain = 1;
    /// Whether its ranks in a domain all lie on one bridge.
    bool staysOnBridge = false;
    /// What one ring gets, over all its NICs.
    CutRates ring;
    /// The size of an alltoall over the time that the cut needs for it.
    CutRates allToAll;
    /// What switches that sum the data get: they send one stream up, wherever the nodes are.
    CutRates summed;
    /// Switches or routers passed, beyond those between two nodes under one switch: between neighbours of a ring, and
    /// between the two farthest members.
    double meanDetour = 0;
    double longestDetour = 0;
};

/// Takes time in proportion to the cuts' runs, not to the ranks, and does not allocate.
GroupPaths pathsOf(const FabricModel& fabric, const RankGroup& group);

} // namespace scalewright
