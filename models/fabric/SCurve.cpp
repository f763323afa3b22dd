#include "models/fabric/SCurve.h"

#include <cmath>

namespace scalewright {

BytesPerSecond modelledBusbw(const FabricModel& fabric, const Profile& profile, Collective collective,
                             const RankGroup& group, Bytes size) {
    return size * busFactor(collective, group.size) / timeCollective(fabric, profile, collective, group, size).total();
}

SCurve modelSCurve(const FabricModel& fabric, const Profile& profile, Collective collective, const RankGroup& group) {
    constexpr int pointsPerDoubling = 4;
    constexpr int doublings = 34;
    constexpr Bytes largeEnoughToHideLatency{1e30};
    SCurve curve{collective, group.size, pathsOf(fabric, group).nodes};
    for (int point = 0; point <= doublings * pointsPerDoubling; ++point) {
        const Bytes size(std::exp2(static_cast<double>(point) / pointsPerDoubling));
        const CollectiveTime time = timeCollective(fabric, profile, collective, group, size);
        curve.points.push_back({size, size * busFactor(collective, group.size) / time.total(), time.algorithm});
    }
    curve.ceiling = modelledBusbw(fabric, profile, collective, group, largeEnoughToHideLatency);
    return curve;
}

} // namespace scalewright
