#include "models/calibration/LeastSquares.h"

#include <Eigen/QR>
#include <algorithm>
#include <unsupported/Eigen/LevenbergMarquardt>

namespace scalewright {
namespace {

class ForwardDifferences : public Eigen::DenseFunctor<double> {
public:
    ForwardDifferences(std::size_t unknowns, std::size_t residuals, const ResidualsAt& residualsAt, double step)
        : DenseFunctor(static_cast<int>(unknowns), static_cast<int>(residuals)), m_residualsAt(residualsAt),
          m_step(step) {}

    int operator()(const InputType& unknowns, ValueType& residuals) const {
        m_residualsAt(std::span(unknowns.data(), unknowns.size()), std::span(residuals.data(), residuals.size()));
        return 0;
    }

    /// A negative result makes the solver stop with the status UserAsked.
    int df(const InputType& unknowns, JacobianType& slopes) const {
        ValueType here(values());
        ValueType there(values());
        (*this)(unknowns, here);
        for (Eigen::Index index = 0; index < inputs(); ++index) {
            (*this)(unknowns + m_step * InputType::Unit(inputs(), index), there);
            slopes.col(index) = (there - here) / m_step;
        }
        return slopes.allFinite() ? 0 : -1;
    }

private:
    const ResidualsAt& m_residualsAt;
    double m_step;
};

/// `isSettled` says that the loss is level or negligible. Eigen reports success whenever its steps have become small,
/// which also happens when every step fails.
SolverStop stopFor(Eigen::LevenbergMarquardtSpace::Status status, bool isSettled) {
    switch (status) {
    case Eigen::LevenbergMarquardtSpace::ImproperInputParameters:
        return SolverStop::InvalidProblem;
    case Eigen::LevenbergMarquardtSpace::UserAsked:
        return SolverStop::NotFinite;
    case Eigen::LevenbergMarquardtSpace::TooManyFunctionEvaluation:
        return SolverStop::OutOfIterations;
    default:
        return isSettled ? SolverStop::Converged : SolverStop::NoProgress;
    }
}

} // namespace

std::string_view explainStop(SolverStop stop) {
    switch (stop) {
    case SolverStop::Converged:
        return "it converged";
    case SolverStop::OutOfIterations:
        return "it ran out of iterations";
    case SolverStop::NoProgress:
        return "no step improved it";
    case SolverStop::NotFinite:
        return "the model's error against a measurement is not a finite number";
    case SolverStop::InvalidProblem:
        break;
    }
    return "it has too few measurements, or a setting that is out of range";
}

SolverSummary leastSquares(std::vector<double> start, std::size_t residualCount, const ResidualsAt& residualsAt,
                           const SolverOptions& options) {
    ForwardDifferences problem(start.size(), residualCount, residualsAt, options.differenceStep);
    Eigen::VectorXd unknowns = Eigen::VectorXd::Map(start.data(), problem.inputs());
    Eigen::VectorXd residuals(problem.values());
    if (start.empty()) {
        problem(unknowns, residuals);
        return {residuals.allFinite() ? SolverStop::Converged : SolverStop::NotFinite, {}, residuals.squaredNorm()};
    }
    Eigen::LevenbergMarquardt<ForwardDifferences> solver(problem);
    solver.setFactor(1); // the first step has a length of about 1
    solver.setFtol(options.lossTolerance);
    solver.setMaxfev(options.mostTrials);
    auto status = solver.minimizeInit(unknowns);
    const double initialNorm = solver.fnorm();
    while (status == Eigen::LevenbergMarquardtSpace::NotStarted || status == Eigen::LevenbergMarquardtSpace::Running) {
        status = solver.minimizeOneStep(unknowns);
    }
    problem(unknowns, residuals);
    std::ranges::copy(unknowns, start.begin());

    // gnorm is the largest cosine between the residuals and one unknown's slopes. Its square is the share of the loss
    // that moving that unknown alone should remove.
    constexpr double levelCosine = 0.01;
    const bool isSettled = solver.gnorm() <= levelCosine || solver.fnorm() <= options.lossTolerance * initialNorm;
    return {stopFor(status, isSettled), std::move(start), residuals.squaredNorm()};
}

std::vector<double> nonNegativeFit(const std::vector<std::vector<double>>& rows) {
    const Eigen::Index columns = std::ssize(rows.front());
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(std::ssize(rows));
    std::vector<double> best(columns);
    double leastMiss = ones.norm();
    for (unsigned subset = 1; subset < 1U << columns; ++subset) {
        Eigen::MatrixXd matrix(ones.size(), columns);
        for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
            for (Eigen::Index column = 0; column < columns; ++column) {
                matrix(row, column) = (subset >> column & 1U) == 0 ? 0 : rows[row][column];
            }
        }
        // The solver gives a coefficient of zero to a column of zeros.
        const Eigen::VectorXd fit = matrix.colPivHouseholderQr().solve(ones);
        if (const double miss = (matrix * fit - ones).norm(); fit.minCoeff() >= 0 && miss < leastMiss - 1e-9) {
            leastMiss = miss;
            std::ranges::copy(fit, best.begin());
        }
    }
    return best;
}

} // namespace scalewright
