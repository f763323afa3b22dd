#include "models/calibration/sweeps/ImpossibleSweep.h"

#include "models/core/QuantityText.h"

namespace scalewright {
namespace {

/// An assumption. Data that begins to fit a cache gains far less: OpenSBLI on ARCHER2 reaches 120%.
constexpr double mostEfficiencyGain = 3;

/// An assumption, set above the slowdown of a job that leaves NVLink for TCP.
constexpr double mostSlowdown = 50;

/// The median of two repeats hides half of a run that stopped early.
double bestEfficiency(const SweepSize& size) {
    return size.efficiency * (size.repeats < 3 ? size.median / size.fastest : 1);
}

} // namespace

std::optional<std::string> whyImpossible(std::span<const SweepSize> sizes) {
    for (std::size_t index = 1; index < sizes.size(); ++index) {
        const SweepSize& size = sizes[index];
        const SweepSize& before = sizes[index - 1];
        // To recover from one slow size is no gain.
        const SweepSize& earlier = sizes[index - std::min<std::size_t>(index, 2)];
        const SweepSize& better = earlier.efficiency > before.efficiency ? earlier : before;
        const SweepSize& base = better.efficiency < 1 ? better : sizes.front();
        if (const double gain = bestEfficiency(size) / base.efficiency; gain > mostEfficiencyGain) {
            return fmt::format("size {} would be {} efficient against size {}", countText(size.size), percentText(gain),
                               countText(base.size));
        }
        if (const double slowdown = size.median / before.median; slowdown > mostSlowdown) {
            return fmt::format("size {} takes {:.0f} times as long as size {}", countText(size.size), slowdown,
                               countText(before.size));
        }
    }
    return std::nullopt;
}

} // namespace scalewright
