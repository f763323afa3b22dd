#include "reports/wording/FleetWording.h"

#include "models/core/QuantityText.h"

namespace scalewright {

std::string fleetText(const FleetSize& size) {
    return fmt::format("{} of {}", counted(size.replicas, "replica"), counted(size.shape.gpus(), "GPU"));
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
    return service.isLanguage() ? "A million tokens" : "A million requests";
}

std::string_view titleOf(Latency latency) {
    return ByLatency<std::string_view>{{"First token", "Later tokens", "Whole answer"}}[latency];
}

std::string loadText(const Service& service, double load) {
    const double amount = peakLoadOf(service) * load;
    return service.load.arrivals == Arrivals::ClosedLoop ? counted(std::llround(amount), "client")
                                                         : roundedText(amount, Unit::None) + " requests/s";
}

} // namespace scalewright
