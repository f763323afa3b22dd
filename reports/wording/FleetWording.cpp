#include "reports/wording/FleetWording.h"

#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

namespace scalewright {

std::string fleetText(const Pools& pools, const ReplicaCounts& replicas) {
    const std::string gpus = counted(pools.front().shape.gpus(), "GPU");
    if (pools.size() == 1) {
        return fmt::format("{} of {}", counted(replicas.front(), "replica"), gpus);
    }
    return fmt::format("{} of {} and {} of {}", counted(replicas.front(), "prefill replica"), gpus,
                       counted(replicas.back(), "decode replica"), countText(pools.back().shape.gpus()));
}

std::string fleetText(const FleetSize& size) {
    return fleetText(size.pools, size.replicas);
}

std::string replicasText(const ReplicaCounts& replicas) {
    return replicas.size() == 1 ? counted(replicas.front(), "replica")
                                : fmt::format("{} prefill and {} decode replicas", countText(replicas.front()),
                                              countText(replicas.back()));
}

std::string shapeText(ReplicaShape shape) {
    std::vector<std::string> axes;
    for (const auto& [name, width] :
         {std::pair{"TP", shape.tensor}, std::pair{"EP", shape.expert}, std::pair{"PP", shape.pipeline}}) {
        if (width > 1) {
            axes.push_back(fmt::format("{} {}", name, width));
        }
    }
    return axes.empty() ? "TP 1" : fmt::format("{}", fmt::join(axes, " × "));
}

std::string poolsText(const Pools& pools) {
    const std::string last = shapeText(pools.back().shape);
    return pools.size() == 1 ? last : fmt::format("prefill at {}, decode at {}", shapeText(pools.front().shape), last);
}

std::string_view titleOf(PoolRole role) {
    return std::to_array<std::string_view>({"Aggregated", "Prefill", "Decode"}).at(static_cast<std::size_t>(role));
}

std::string percentileText(double share) {
    return fmt::format("p{:.4g}", 100 * share);
}

std::string nodesDownText(Count nodesDown) {
    if (nodesDown == 0) {
        return "";
    }
    return fmt::format("with {} down", nodesDown == 1 ? "a node" : counted(nodesDown, "node"));
}

std::string hourText(std::size_t hourOfDay) {
    return fmt::format("{:02}:00", hourOfDay);
}

std::string millionLabel(const Service& service) {
    return service.isLanguage() ? "1M output tokens" : "A million requests";
}

std::string_view titleOf(Latency latency) {
    return ByLatency<std::string_view>{{"TTFT", "TPOT", "Whole answer"}}[latency];
}

std::string loadText(const Service& service, double load) {
    const double amount = peakLoadOf(service) * load;
    return service.load.arrivals == Arrivals::ClosedLoop ? counted(std::llround(amount), "client")
                                                         : roundedText(amount, Unit::None) + " requests/s";
}

std::string_view atTheStartText(const ServiceResult& serving) {
    return serving.grown ? " at the start" : "";
}

std::string grownFleetSentence(const ServiceResult& serving) {
    const std::optional<GrownFleet>& grown = serving.grown;
    return grown ? fmt::format("The load grows to {}, which takes {}, as {}.", loadText(grown->service),
                               counted(serving.gpusHeldBy(grown->size.pools, grown->size.replicas), "GPU"),
                               replicasText(grown->size.replicas))
                 : "";
}

std::string testedLoadText(const ServiceResult& serving) {
    const std::string load = loadText(serving.heldService());
    return serving.holdsGrowth() ? "the final load of " + load : load + std::string(atTheStartText(serving));
}

} // namespace scalewright
