#include "models/calibration/sweeps/ImpossibleSweep.h"

#include "models/core/QuantityText.h"

namespace scalewright {
namespace {

/// With two repeats the median would hide half the effect of a run that stopped early, so the fastest is used.
double bestEfficiency(const SweepSize& size) {
    return size.efficiency * (size.repeats < 3 ? size.median / size.fastest : 1);
}

} // namespace

std::optional<SweepImpossibility> findImpossibility(std::span<const SweepSize> sizes,
                                                    const FittingConstants& constants) {
    for (std::size_t index = 1; index < sizes.size(); ++index) {
        const SweepSize& size = sizes[index];
        const SweepSize& before = sizes[index - 1];
        // A recovery from one slow size does not count as a gain.
        const SweepSize& earlier = sizes[index - std::min<std::size_t>(index, 2)];
        const SweepSize& better = earlier.efficiency > before.efficiency ? earlier : before;
        const SweepSize& base = better.efficiency < 1 ? better : sizes.front();
        if (const double gain = bestEfficiency(size) / base.efficiency; gain > constants.mostEfficiencyGain) {
            return SweepImpossibility{SweepImpossibility::Kind::TooEfficient, size.size, base.size, gain};
        }
        if (const double slowdown = size.median / before.median; slowdown > constants.mostSlowdown) {
            return SweepImpossibility{SweepImpossibility::Kind::TooSlow, size.size, before.size, slowdown};
        }
    }
    return std::nullopt;
}

std::string explainImpossibility(const SweepImpossibility& found) {
    if (found.kind == SweepImpossibility::Kind::TooEfficient) {
        return fmt::format("size {} would be {} efficient against size {}", countText(found.size),
                           percentText(found.ratio), countText(found.baseSize));
    }
    return fmt::format("size {} takes {:.0f} times as long as size {}", countText(found.size), found.ratio,
                       countText(found.baseSize));
}

} // namespace scalewright
