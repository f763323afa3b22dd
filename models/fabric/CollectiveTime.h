#pragma once

#include "models/design/Collective.h"
#include "models/design/Working.h"
#include "models/fabric/GroupPaths.h"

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

/// Four measurements in five are expected between these.
struct TimeRange {
    Seconds low;
    Seconds high;
    /// The share of the modelled time that moving the bytes at the curve's ceiling would take. It gets the transfer's
    /// range, and the rest gets the latency's.
    double transferShare = 0;
};

/// Times calls of one modelled collective among one group. The fabric and the profile must outlive it. The formulas are
/// in docs/collectives.md.
class CollectiveModel {
public:
    CollectiveModel(const FabricModel& fabric, const Profile& profile, Collective collective, const RankGroup& group);

    /// By the fastest algorithm that the profile allows. `size` is as in nccl-tests. A group of one rank takes no time.
    CollectiveTime time(Bytes size, const Working& working = {}) const;

    TimeRange range(Bytes size) const;

    /// The size over the time, as messages grow. The group has at least two ranks.
    BytesPerSecond ceiling() const;

    /// Whether the group is larger than any published run, or crosses a network that none was measured on.
    bool isExtrapolated() const;

private:
    const FabricModel& m_fabric;
    const Profile& m_profile;
    Collective m_collective;
    Count m_ranks;
    GroupPaths m_paths;
};

inline CollectiveTime timeCollective(const FabricModel& fabric, const Profile& profile, Collective collective,
                                     const RankGroup& group, Bytes size, const Working& working = {}) {
    return CollectiveModel(fabric, profile, collective, group).time(size, working);
}

} // namespace scalewright
