#include "models/fabric/collectives/SCurve.h"

#include <cmath>

namespace scalewright {

BytesPerSecond modelledBusbw(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                             Collective collective, const RankGroup& group, Bytes size) {
    return size * busFactor(collective, group.size) /
           timeCollective(fabric, profile, correction, collective, group, size).total();
}

BytesPerSecond ceilingBusbw(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                            Collective collective, const RankGroup& group) {
    return CollectiveModel(fabric, profile, correction, collective, group).ceiling() *
           busFactor(collective, group.size);
}

SCurve modelSCurve(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                   Collective collective, const RankGroup& group) {
    constexpr int pointsPerDoubling = 4;
    constexpr int doublings = 34;

    const CollectiveModel model(fabric, profile, correction, collective, group);
    SCurve curve{collective, group.size, model.isExtrapolated()};
    for (int point = 0; point <= doublings * pointsPerDoubling; ++point) {
        const Bytes size(std::exp2(static_cast<double>(point) / pointsPerDoubling));
        const CollectiveTime time = model.time(size);
        const TimeRange range = model.range(size);
        const Bytes onBus = size * busFactor(collective, group.size);
        curve.points.push_back({size, onBus / time.total(), time.algorithm, onBus / range.high, onBus / range.low});
    }
    curve.ceiling = ceilingBusbw(fabric, profile, correction, collective, group);
    return curve;
}

} // namespace scalewright
