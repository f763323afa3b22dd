#pragma once

#include "models/fabric/collectives/CollectiveTime.h"

#include <vector>

namespace scalewright {

struct SCurvePoint {
    Bytes size;
    BytesPerSecond busbw;
    std::string_view algorithm;
    /// The 80% range.
    BytesPerSecond low;
    BytesPerSecond high;
};

/// Modelled bus bandwidth against message size.
struct SCurve {
    Collective collective = Collective::AllReduce;
    Count ranks = 0;
    bool isExtrapolated = false;
    std::vector<SCurvePoint> points;

    BytesPerSecond ceiling;
};

/// The bus bandwidth at one message size. Requires a group of at least two ranks.
BytesPerSecond modelledBusbw(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                             Collective collective, const RankGroup& group, Bytes size);

/// The limit of the bus bandwidth as messages grow.
BytesPerSecond ceilingBusbw(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                            Collective collective, const RankGroup& group);

/// Covers message sizes from 1 B to 16 GiB. Requires a group of at least two ranks.
SCurve modelSCurve(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                   Collective collective, const RankGroup& group);

} // namespace scalewright
