#include "models/fabric/routing/ChanceLoad.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scalewright {
namespace {

/// The Cornish-Fisher expansion, to the skewness.
std::vector<LoadLevel> nearlyNormalLevels(const ChanceLoad& load) {
    constexpr int steps = 27;
    constexpr double step = 1.0 / 3;
    constexpr double lowest = -4;
    const double deviation = std::sqrt(load.variance);
    const double skew = std::clamp(load.third / (load.variance * deviation), -0.4, 0.4);
    std::vector<LoadLevel> levels;
    levels.reserve(steps + 1);
    for (int index = 0; index <= steps; ++index) {
        const double z = lowest + step * index;
        levels.push_back({load.mean + deviation * (z + skew * (z * z - 1) / 6),
                          std::exp(-z * z / 2) * step * std::numbers::inv_sqrtpi / std::numbers::sqrt2});
    }
    return levels;
}

std::vector<LoadLevel> levelsFromBelow(const ChanceLoad& load) {
    constexpr double mostSummedMean = 32;
    constexpr double mostTrials = 1e6;
    constexpr double negligible = 1e-10;
    // A binomial's variance over its mean is step (1 - p), and its third cumulant over its variance is step (1 - 2p).
    const double spread = load.variance / load.mean;
    const double stepTimesChance = spread - load.third / load.variance;
    const bool isPoisson = stepTimesChance * mostTrials < load.mean;
    const double trials = isPoisson ? mostTrials : std::max(1.0, std::round(load.mean / stepTimesChance));
    const double step = isPoisson ? load.third / load.variance : spread + load.mean / trials;
    const double successes = isPoisson ? load.variance / (step * step) : load.mean / step;
    if (step <= 0 || successes > mostSummedMean) {
        return nearlyNormalLevels(load);
    }
    const double chance = std::min(successes / trials, 1 - negligible);
    std::vector<LoadLevel> levels;
    double exactly = std::pow(1 - chance, trials);
    for (int count = 0; count <= trials && (count < successes || exactly > negligible); ++count) {
        if (exactly > negligible) {
            levels.push_back({load.mean + step * (count - successes), exactly});
        }
        exactly *= (trials - count) / (count + 1) * chance / (1 - chance);
    }
    return levels;
}

} // namespace

ChanceLoad steppedLoad(double mean, double variance, double grain, double most) {
    if (variance <= 0 || mean >= most) {
        return {mean};
    }
    const double nearer = std::min(mean, most - mean);
    return {mean, variance, variance * (2 * variance / nearer - grain) * (nearer < mean ? -1 : 1), most};
}

ChanceLoad thinned(const ChanceLoad& load, double piece, double chance) {
    // The law of total cumulance.
    const ChanceLoad byPieces = binomialLoad(load.mean / piece, chance) * piece;
    const ChanceLoad whole = load * chance;
    return {whole.mean, whole.variance + byPieces.variance,
            whole.third + byPieces.third + 3 * whole.variance * (1 - chance) * piece};
}

std::vector<LoadLevel> levelsOf(const ChanceLoad& load) {
    const double shortfall = load.most - load.mean;
    if (load.variance <= 0 || load.mean <= 0) {
        return {{load.mean, 1}};
    }
    if (!(shortfall < load.mean)) {
        return levelsFromBelow(load);
    }
    // Near its most, a load is told better by what it lacks.
    std::vector<LoadLevel> levels = levelsFromBelow({shortfall, load.variance, -load.third});
    std::ranges::for_each(levels, [&](LoadLevel& level) { level.load = load.most - std::max(0.0, level.load); });
    std::ranges::reverse(levels);
    return levels;
}

} // namespace scalewright
