#include "models/fabric/flows/HashFlows.h"

#include "models/core/Units.h"

#include <algorithm>

namespace scalewright {

void hashFlows(double flows, std::span<double> parts, RandomStream& random) {
    // From this many on each link, their number is as good as normal.
    constexpr double manyFlows = 16;
    const double links = real(std::ssize(parts));
    std::ranges::fill(parts, 0);
    if (flows < manyFlows * links) {
        for (auto left = static_cast<Count>(flows); left > 0; --left) {
            ++parts[random() % parts.size()];
        }
        return;
    }
    double left = flows;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const double chance = 1 / (links - static_cast<double>(index));
        const double drawn = left * chance + random.normals().first * std::sqrt(left * chance * (1 - chance));
        parts[index] = std::clamp(std::round(drawn), 0.0, left);
        left -= parts[index];
    }
}

} // namespace scalewright
