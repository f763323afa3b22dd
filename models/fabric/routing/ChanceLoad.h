#pragma once

#include <limits>
#include <vector>

namespace scalewright {

/// A load that chance decides, by hashes or by placement. It is known by its first three cumulants.
struct ChanceLoad {
    double mean = 0;
    double variance = 0;
    double third = 0;
    double most = std::numeric_limits<double>::infinity();

    ChanceLoad operator*(double factor) const {
        return {mean * factor, variance * factor * factor, third * factor * factor * factor, most * factor};
    }
    /// The two are independent.
    ChanceLoad operator+(const ChanceLoad& other) const {
        return {mean + other.mean, variance + other.variance, third + other.third, most + other.most};
    }
    bool operator==(const ChanceLoad&) const = default;
};

/// How many of the trials succeed.
inline ChanceLoad binomialLoad(double trials, double chance) {
    const double variance = trials * chance * (1 - chance);
    return {trials * chance, variance, variance * (1 - 2 * chance)};
}

/// A load that changes in steps of `grain`, as a binomial does.
ChanceLoad steppedLoad(double mean, double variance, double grain, double most = ChanceLoad().most);

/// The part of a load that goes one way, if each piece of it does so with this chance.
ChanceLoad thinned(const ChanceLoad& load, double piece, double chance);

struct LoadLevel {
    double load = 0;
    double chance = 0;
};

/// The values that it can take, ascending: those of a binomial or a shifted Poisson with its cumulants.
std::vector<LoadLevel> levelsOf(const ChanceLoad& load);

} // namespace scalewright
