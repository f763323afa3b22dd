#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace scalewright {

/// Fills in the residuals at these unknowns.
using ResidualsAt = std::function<void(std::span<const double> unknowns, std::span<double> residuals)>;

struct SolverOptions {
    /// The most points to try, not counting those that measure the slopes.
    int mostTrials = 400;
    /// The search ends when a step lowers the loss by less than this share.
    double lossTolerance = 1e-6;
    /// The step of the forward differences. It is wide enough to see past the rounding and the small kinks of a model.
    double differenceStep = 1e-3;
};

enum class SolverStop {
    /// The loss is level at the answer, or as good as zero.
    Converged,
    /// The loss may still have been falling when the trials ran out.
    OutOfIterations,
    /// The slopes point downhill, but no step along them gains enough, as at a kink or a jump in the residuals.
    NoProgress,
    /// A residual was infinite or not a number, at the start or where a slope was measured.
    NotFinite,
    /// There are fewer residuals than unknowns, or an option is out of range, so nothing was tried.
    InvalidProblem
};

struct SolverSummary {
    SolverStop stop = SolverStop::InvalidProblem;
    /// The best point that was reached.
    std::vector<double> unknowns;
    /// The sum of the squared residuals there.
    double loss = 0;

    /// Whether the search ran soundly, so that the answer is finite and no worse than the start. It need not be a
    /// minimum.
    bool isUsable() const { return stop != SolverStop::NotFinite && stop != SolverStop::InvalidProblem; }
};

/// Why the solver stopped: a clause, to be placed in an error message.
std::string_view explainStop(SolverStop stop);

/// Minimises the sum of the squared residuals near `start`, by Levenberg-Marquardt. The unknowns should be scaled so
/// that 1 is a large step. The last call of `residualsAt` is at the summary's unknowns.
[[nodiscard]] SolverSummary leastSquares(std::vector<double> start, std::size_t residualCount,
                                         const ResidualsAt& residualsAt, const SolverOptions& options = {});

/// The non-negative coefficients that bring each row's weighted sum nearest to 1. Requires at least one row. It tries
/// every subset of the columns, so there must be few. In a tie it prefers the earliest columns.
std::vector<double> nonNegativeFit(const std::vector<std::vector<double>>& rows);

} // namespace scalewright
