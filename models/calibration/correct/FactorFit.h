#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace scalewright {

/// Factors on the model, each with a log-normal prior round 1, and the measurements that they are to explain.
struct FactorProblem {
    /// For each factor, the standard deviation of its log.
    std::vector<double> spreads;
    /// The weight of each measurement.
    std::vector<double> weights;
    /// Fills in each measurement's error at these factors, in units of its scatter.
    std::function<void(std::span<const double> factors, std::span<double> misses)> missesAt;
};

struct FittedFactors {
    std::vector<double> factors;
    double loss = 0;
};

/// The loss is the square of a small miss and grows only linearly with a large one, so that one wild measurement
/// cannot take over. It starts from factors of 1 unless others are given. The last call of `missesAt` is at the result.
/// Empty if the solver's answer is unusable.
std::optional<FittedFactors> fitFactors(const FactorProblem& problem, std::vector<double> start = {});

} // namespace scalewright
