#include "models/workload/serving/replica/ReplicaTimes.h"

#include "models/workload/serving/replica/RequestStream.h"

#include <algorithm>

namespace scalewright {
namespace {

/// A batch that is smaller than any measured one takes as long as the smallest. Requires a batch no larger than the
/// largest.
Seconds interpolated(const std::vector<BatchTime>& times, Count items) {
    const auto above = std::ranges::lower_bound(times, items, {}, &BatchTime::items);
    if (above == times.begin()) {
        return above->time;
    }
    const BatchTime& below = *std::prev(above);
    return below.time + (above->time - below.time) * real(items - below.items) / real(above->items - below.items);
}

} // namespace

ReplicaTimes languageTimes(const Service& service, const ReplicaModel& replica) {
    ReplicaTimes times{replica.costs(), {Seconds()}, offline(replica, meanRequestOf(service)).requestsPerSecond};
    for (Count tokens = 1; tokens <= times.costs.chunkTokens; ++tokens) {
        times.passes.push_back(replica.pass(real(tokens)));
    }
    return times;
}

ReplicaTimes batchedTimes(const Service& service, const ServingPlan& plan, double factor) {
    const Count measured = service.batchTimes.back().items;
    const Count largest = plan.largestBatch > 0 ? std::min(plan.largestBatch, measured) : measured;
    ReplicaTimes times{{.largestBatch = std::max<Count>(1, largest / service.itemsPerRequest)}, {Seconds()}};
    for (Count calls = 1; calls <= times.costs.largestBatch; ++calls) {
        // A call with more items than one batch holds takes several in a row.
        const Count items = calls * service.itemsPerRequest;
        const Count full = (items - 1) / largest;
        times.passes.push_back((interpolated(service.batchTimes, largest) * real(full) +
                                interpolated(service.batchTimes, items - full * largest)) *
                               factor);
    }
    times.offlineRequestsPerSecond = real(times.costs.largestBatch) / times.passes.back().value / real(service.fanOut);
    return times;
}

} // namespace scalewright
