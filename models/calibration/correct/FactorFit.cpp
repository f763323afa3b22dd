#include "models/calibration/correct/FactorFit.h"

#include "models/calibration/LeastSquares.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scalewright {

std::optional<FittedFactors> fitFactors(const FactorProblem& problem, std::vector<double> start) {
    /// Keeps every trial finite.
    constexpr double largestLog = 12;
    const std::size_t count = problem.spreads.size();
    start.resize(count, 1);
    for (std::size_t index = 0; index < count; ++index) {
        start[index] = std::log(start[index]) / problem.spreads[index];
    }
    FittedFactors fit{std::vector<double>(count)};
    const auto residualsAt = [&](std::span<const double> deviations, std::span<double> residuals) {
        for (std::size_t index = 0; index < count; ++index) {
            residuals[index] = deviations[index];
            fit.factors[index] =
                std::exp(std::clamp(deviations[index] * problem.spreads[index], -largestLog, largestLog));
        }
        const std::span<double> misses = residuals.subspan(count);
        problem.missesAt(fit.factors, misses);
        for (std::size_t index = 0; index < misses.size(); ++index) {
            const double softened = 2 * (std::hypot(1, misses[index]) - 1);
            misses[index] = std::copysign(std::sqrt(problem.weights[index] * softened), misses[index]);
        }
        fit.loss = std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
    };
    const SolverSummary summary = leastSquares(std::move(start), count + problem.weights.size(), residualsAt);
    return summary.isUsable() ? std::optional(std::move(fit)) : std::nullopt;
}

} // namespace scalewright
