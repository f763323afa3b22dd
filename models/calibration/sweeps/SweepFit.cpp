#include "models/calibration/sweeps/SweepFit.h"

#include "models/calibration/LeastSquares.h"
#include "models/calibration/Score.h"
#include "models/core/Normal.h"

#include <algorithm>
#include <cmath>
#include <map>

// The 80% range is exp(±1.28 σ × the doublings past the sweep, at least one), and no narrower than the repeats. σ² adds
// a floor to the squared misses of forecasting the last sizes from those below them. With too few sizes for that, σ is
// a multiple of the floor.

namespace scalewright {

std::vector<SweepSize> sizesOf(const ScalingSweep& sweep) {
    std::map<Count, std::vector<double>> repeats;
    for (const SweepPoint& point : sweep.points) {
        repeats[point.size].push_back(point.time.value);
    }
    std::vector<SweepSize> sizes;
    for (const auto& [size, times] : repeats) {
        SweepSize& each =
            sizes.emplace_back(SweepSize{size, std::ssize(times), Seconds(quantileOf(times, 0.5)),
                                         Seconds(std::ranges::min(times)), Seconds(std::ranges::max(times))});
        const double growth = real(size) / real(sizes.front().size);
        each.speedup = sizes.front().median / each.median * (sweep.isWeak ? growth : 1);
        each.efficiency = each.speedup / growth;
    }
    return sizes;
}

SweepFit::SweepFit(std::span<const SweepSize> sizes, bool isWeak) : m_sizes(sizes.begin(), sizes.end()) {
    // In units of the first time, so that the fit is of relative errors and of numbers near 1.
    const Seconds unit = sizes.front().median;
    std::vector<std::vector<double>> rows;
    for (const SweepSize& each : sizes) {
        const double weight = unit / each.median;
        rows.push_back({isWeak ? 0 : weight / real(each.size), weight, weight * std::log2(real(each.size))});
    }
    std::ranges::transform(nonNegativeFit(rows), m_coefficients.begin(), [&](double share) { return unit * share; });
}

SweepFit::SweepFit(const ScalingSweep& sweep, const CalibrationConstants& constants)
    : SweepFit(sizesOf(sweep), sweep.isWeak) {
    m_doublingsAtMeasurement = constants.fitting.doublingsAtMeasurement;
    double squares = 0;
    Count tests = 0;
    for (std::size_t known = m_sizes.size() - 1; known >= 2 && tests < constants.fitting.mostBacktests;
         --known, ++tests) {
        const SweepSize& next = m_sizes[known];
        const SweepFit earlier(sizes().first(known), sweep.isWeak);
        const double doublings = std::max(1.0, std::log2(real(next.size) / real(m_sizes[known - 1].size)));
        squares += std::pow(std::log(next.median / earlier.bent(real(next.size))) / doublings, 2);
    }
    const double least = sweep.isWeak ? constants.weakSweepFloor : constants.strongSweepFloor;
    m_spread =
        tests == 0 ? constants.fitting.untestedWidening * least : std::hypot(least, std::sqrt(squares / real(tests)));
}

Seconds SweepFit::smooth(double size) const {
    const auto [a, b, c] = m_coefficients;
    // c alone would give no time at all on one GPU.
    return std::max(a / size + b + c * std::log2(size), c / 2);
}

Seconds SweepFit::bent(double size) const {
    const auto next =
        std::ranges::lower_bound(m_sizes, size, {}, [](const SweepSize& each) { return real(each.size); });
    const SweepSize& above = next == m_sizes.end() ? m_sizes.back() : *next;
    const SweepSize& below = next == m_sizes.begin() ? *next : *(next - 1);
    const auto missAt = [&](const SweepSize& each) { return std::log(each.median / smooth(real(each.size))); };
    const double along =
        &above == &below ? 0 : std::log(size / real(below.size)) / std::log(real(above.size) / real(below.size));
    return smooth(size) * std::exp(std::lerp(missAt(below), missAt(above), along));
}

SweepForecast SweepFit::at(double size) const {
    const auto doublingsTo = [&](const SweepSize& each) { return std::abs(std::log2(size / real(each.size))); };
    const SweepSize& nearest = *std::ranges::min_element(m_sizes, {}, doublingsTo);
    const bool isOutside = size < real(m_sizes.front().size) || size > real(m_sizes.back().size);
    const double width =
        deviationsAtP90 * m_spread * std::max(doublingsTo(nearest), isOutside ? 1 : m_doublingsAtMeasurement);
    const Seconds time = bent(size);
    return {time, time / std::exp(std::max(width, std::log(nearest.median / nearest.fastest))),
            time * std::exp(std::max(width, std::log(nearest.slowest / nearest.median))), isOutside};
}

} // namespace scalewright
