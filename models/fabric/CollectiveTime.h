#pragma once

#include "models/design/Collective.h"
#include "models/design/Working.h"
#include "models/fabric/GroupPaths.h"

#include <string_view>

namespace scalewright {

struct CollectiveTime {
    /// The part that does not shrink with faster links.
    Seconds latency;
    Seconds transfer;
    Bottleneck bottleneck = Bottleneck::ScaleUp;
    std::string_view algorithm;

    Seconds total() const { return latency + transfer; }
};

/// One call of a modelled collective, by the fastest algorithm that the profile allows. `size` is as in nccl-tests.
/// A group of one rank takes no time. The formulas are in docs/models.md.
CollectiveTime timeCollective(const FabricModel& fabric, const Profile& profile, Collective collective,
                              const RankGroup& group, Bytes size, const Working& working = {});

} // namespace scalewright
