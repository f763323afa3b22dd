#pragma once

#include "models/design/Profile.h"
#include "models/evidence/Results.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace scalewright {

/// The repeats of a sweep at one size.
struct SweepSize {
    Count size = 0;
    Count repeats = 0;
    Seconds median;
    Seconds fastest;
    Seconds slowest;
    /// These compare the medians with those of the smallest size. In a weak sweep the speedup is that of the work done
    /// in a second.
    double speedup = 1;
    double efficiency = 1;
};

/// The sizes of a sweep, in ascending order.
std::vector<SweepSize> sizesOf(const ScalingSweep& sweep);

struct SweepForecast {
    Seconds time;
    /// The 80% range.
    Seconds low;
    Seconds high;
    bool isExtrapolated = false;
};

/// time = a / n + b + c log2 n, with no coefficient negative, and no a for a weak sweep. It is bent to pass through
/// each measured size, so that a slowdown or a superlinear point stays as it was measured.
class SweepFit {
public:
    SweepFit(const ScalingSweep& sweep, const CalibrationConstants& constants);

    std::span<const SweepSize> sizes() const { return m_sizes; }

    /// Requires a size of at least 1.
    SweepForecast at(double size) const;

    /// a, b and c.
    const std::array<Seconds, 3>& coefficients() const { return m_coefficients; }

    /// The standard deviation, in log time, of a forecast one doubling past the sweep.
    double spread() const { return m_spread; }

private:
    SweepFit(std::span<const SweepSize> sizes, bool isWeak);

    Seconds smooth(double size) const;
    Seconds bent(double size) const;

    std::vector<SweepSize> m_sizes;
    std::array<Seconds, 3> m_coefficients{};
    double m_spread = 0;
    /// At a measured size, the range is as wide as it is this many doublings away.
    double m_doublingsAtMeasurement = 0;
};

} // namespace scalewright
