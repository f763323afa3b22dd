#include "models/calibration/LeastSquares.h"

#include "models/calibration/correct/FactorFit.h"
#include "tests/support/Testing.h"

#include <cmath>
#include <limits>

namespace scalewright {
namespace {

using Unknowns = std::span<const double>;

/// A problem of the nonlinear regression set of NIST's Statistical Reference Datasets (StRD).
struct CertifiedProblem {
    std::string_view name;
    double (*model)(Unknowns b, double x);
    std::vector<double> xs;
    std::vector<double> ys;
    std::vector<std::vector<double>> starts;
    std::vector<double> certified;
    double certifiedLoss = 0;
};

/// Each has the two starts that NIST gives, the farther first.
std::vector<CertifiedProblem> certifiedProblems() {
    const auto rise = [](Unknowns b, double x) { return b[0] * (1 - std::exp(-b[1] * x)); };
    return {{"Misra1a",
             rise,
             {77.6, 114.9, 141.1, 190.8, 239.9, 289.0, 332.8, 378.4, 434.8, 477.3, 536.8, 593.1, 689.1, 760.0},
             {10.07, 14.73, 17.94, 23.93, 29.61, 35.18, 40.02, 44.82, 50.76, 55.05, 61.01, 66.40, 75.47, 81.78},
             {{500, 1e-4}, {250, 5e-4}},
             {2.3894212918e2, 5.5015643181e-4},
             1.2455138894e-1},
            {"BoxBOD",
             rise,
             {1, 2, 3, 5, 7, 10},
             {109, 149, 149, 191, 213, 224},
             {{1, 1}, {100, 0.75}},
             {2.1380940889e2, 5.4723748542e-1},
             1.1680088766e3},
            {"Rat42",
             [](Unknowns b, double x) { return b[0] / (1 + std::exp(b[1] - b[2] * x)); },
             {9, 14, 21, 28, 42, 57, 63, 70, 79},
             {8.93, 10.80, 18.59, 22.33, 39.35, 56.11, 61.73, 64.62, 67.08},
             {{100, 1, 0.1}, {75, 2.5, 0.07}},
             {7.2462237576e1, 2.6180768402, 6.7359200066e-2},
             8.0565229338},
            {"MGH09",
             [](Unknowns b, double x) { return b[0] * (x * x + x * b[1]) / (x * x + x * b[2] + b[3]); },
             {4, 2, 1, 0.5, 0.25, 0.167, 0.125, 0.1, 0.0833, 0.0714, 0.0625},
             {0.1957, 0.1947, 0.1735, 0.16, 0.0844, 0.0627, 0.0456, 0.0342, 0.0323, 0.0235, 0.0246},
             {{25, 39, 41.5, 39}, {0.25, 0.39, 0.415, 0.39}},
             {1.9280693458e-1, 1.9128232873e-1, 1.2305650693e-1, 1.3606233068e-1},
             3.0750560385e-4}};
}

/// The solver wants unknowns for which 1 is a large step, so it works in multiples of NIST's nearer start.
SolverSummary solveCertified(const CertifiedProblem& problem, std::vector<double> start, const SolverOptions& options) {
    const std::vector<double>& scale = problem.starts.back();
    const auto unscaled = [&](Unknowns unknowns) {
        std::vector<double> b(scale.size());
        std::ranges::transform(unknowns, scale, b.begin(), std::multiplies());
        return b;
    };
    const auto residualsAt = [&](Unknowns unknowns, std::span<double> residuals) {
        const std::vector<double> b = unscaled(unknowns);
        std::ranges::transform(problem.xs, problem.ys, residuals.begin(),
                               [&](double x, double y) { return problem.model(b, x) - y; });
    };
    std::ranges::transform(start, scale, start.begin(), std::divides());
    SolverSummary summary = leastSquares(std::move(start), problem.xs.size(), residualsAt, options);
    summary.unknowns = unscaled(summary.unknowns);
    return summary;
}

/// Its only minimum is zero, at (1, 1), at the end of a curved valley.
void rosenbrock(Unknowns x, std::span<double> residuals) {
    residuals[0] = 10 * (x[1] - x[0] * x[0]);
    residuals[1] = 1 - x[0];
}

} // namespace

class LeastSquaresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void itFindsTheCertifiedValuesFromBothStarts() {
        for (const CertifiedProblem& problem : certifiedProblems()) {
            for (const std::vector<double>& start : problem.starts) {
                const SolverSummary summary = solveCertified(
                    problem, start, {.mostTrials = 2000, .lossTolerance = 1e-14, .differenceStep = 1e-8});
                QVERIFY2(summary.stop == SolverStop::Converged, std::string(problem.name).c_str());
                VERIFY_NEAR(summary.loss, problem.certifiedLoss, 1e-9);
                for (std::size_t index = 0; index < start.size(); ++index) {
                    VERIFY_NEAR(summary.unknowns[index], problem.certified[index], 1e-6);
                }
            }
        }
    }

    static void theDefaultOptionsComeWithinAThousandthFromTheNearerStart() {
        for (const CertifiedProblem& problem : certifiedProblems()) {
            const SolverSummary summary = solveCertified(problem, problem.starts.back(), {});
            QVERIFY2(summary.stop == SolverStop::Converged && summary.isUsable(), std::string(problem.name).c_str());
            VERIFY_NEAR(summary.loss, problem.certifiedLoss, 1e-5);
            for (std::size_t index = 0; index < problem.certified.size(); ++index) {
                VERIFY_NEAR(summary.unknowns[index], problem.certified[index], 1e-3);
            }
        }
    }

    static void anExactFitConvergesAndTheLastCallIsAtTheAnswer() {
        std::vector<double> last;
        const SolverSummary summary = leastSquares({-1.2, 1}, 2, [&](Unknowns x, std::span<double> residuals) {
            last.assign(x.begin(), x.end());
            rosenbrock(x, residuals);
        });
        QCOMPARE(summary.stop, SolverStop::Converged);
        VERIFY_NEAR(summary.unknowns[0], 1.0, 1e-8);
        VERIFY_NEAR(summary.unknowns[1], 1.0, 1e-8);
        QVERIFY(last == summary.unknowns);
    }

    static void runningOutOfTrialsLeavesAUsableImprovement() {
        const SolverSummary summary = leastSquares({-1.2, 1}, 2, rosenbrock, {.mostTrials = 5});
        QCOMPARE(summary.stop, SolverStop::OutOfIterations);
        QVERIFY(summary.isUsable());
        QVERIFY(summary.loss > 0.01 && summary.loss < 24.2); // the loss at the start
    }

    static void aKinkStopsProgressAtAUsablePoint() {
        const SolverSummary summary = leastSquares(
            {2}, 1, [](Unknowns x, std::span<double> residuals) { residuals[0] = 1 + std::abs(x[0] - 2); });
        QCOMPARE(summary.stop, SolverStop::NoProgress);
        QVERIFY(summary.isUsable());
        QCOMPARE(summary.unknowns[0], 2.0);
    }

    static void residualsOrSlopesThatAreNotFiniteAreUnusable() {
        const auto root = [](Unknowns x, std::span<double> residuals) { residuals[0] = 1 + std::sqrt(-x[0]); };
        const auto pole = [](Unknowns x, std::span<double> residuals) { residuals[0] = 1 / x[0]; };
        // At 0 the root is finite, and only its slope is not.
        for (const SolverSummary& summary :
             {leastSquares({1}, 1, root), leastSquares({0}, 1, root), leastSquares({0}, 1, pole)}) {
            QCOMPARE(summary.stop, SolverStop::NotFinite);
            QVERIFY(!summary.isUsable());
        }
    }

    static void aTrialThatIsNotFiniteOnlyShortensTheStep() {
        bool hasLeftTheDomain = false;
        const SolverSummary summary = leastSquares({10}, 1, [&](Unknowns x, std::span<double> residuals) {
            hasLeftTheDomain = hasLeftTheDomain || x[0] < 5;
            residuals[0] = std::log(x[0] - 5);
        });
        QVERIFY(hasLeftTheDomain);
        QCOMPARE(summary.stop, SolverStop::Converged);
        VERIFY_NEAR(summary.unknowns[0], 6.0, 1e-8);
    }

    static void anInvalidProblemIsNotTried() {
        const auto sum = [](Unknowns x, std::span<double> residuals) { residuals[0] = x[0] + x[1]; };
        for (const SolverSummary& summary :
             {leastSquares({3, 4}, 1, sum), leastSquares({3, 4}, 2, rosenbrock, {.mostTrials = 0})}) {
            QCOMPARE(summary.stop, SolverStop::InvalidProblem);
            QVERIFY(!summary.isUsable());
            QVERIFY(summary.unknowns == std::vector<double>({3, 4}));
        }
    }

    static void aProblemWithNoUnknownsIsAlreadySolved() {
        const SolverSummary summary =
            leastSquares({}, 1, [](Unknowns, std::span<double> residuals) { residuals[0] = 3; });
        QCOMPARE(summary.stop, SolverStop::Converged);
        QCOMPARE(summary.loss, 9.0);
    }

    static void anUnusableFitGivesNoFactors() {
        const auto fitTo = [](double measured) {
            return fitFactors({{1}, {1}, [=](Unknowns factors, std::span<double> misses) {
                                   misses[0] = std::log(measured / factors[0]) / 0.001;
                               }});
        };
        VERIFY_NEAR(fitTo(2).value().factors[0], 2.0, 1e-3);
        QVERIFY(!fitTo(0));
        QVERIFY(!fitTo(std::numeric_limits<double>::quiet_NaN()));
    }
};

REGISTER_TEST(LeastSquaresTest);

} // namespace scalewright

#include "LeastSquaresTest.moc"
