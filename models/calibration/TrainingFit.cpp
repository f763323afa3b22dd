#include "models/calibration/TrainingFit.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace scalewright {
namespace {

/// The 10th and 90th percentiles of measured over held-out predicted time. The generic stack stands for software that
/// nobody has measured, so on each side its range is that of the widest stack.
std::vector<FittedConstant> stackRanges(const TrainingPredictor& predictor,
                                        std::span<const TrainingPrediction> heldOut) {
    std::map<std::string, std::vector<double>> byStack;
    std::vector<double> all;
    for (std::size_t index = 0; index < heldOut.size(); ++index) {
        all.push_back(std::log(*predictor.cases()[index].measured / heldOut[index].step));
        byStack[heldOut[index].stack].push_back(all.back());
    }
    const FittingConstants& fitting = predictor.design().profile.calibration.fitting;
    std::vector<FittedConstant> factors;
    for (const auto& [key, share] : {std::pair{"step_low", 0.1}, std::pair{"step_high", 0.9}}) {
        std::map<std::string, double> logs;
        double widest = 0;
        for (const StackProfile& stack : predictor.design().catalog.stacks) {
            const std::vector<double>& own = byStack[stack.id];
            const double runs = real(std::ssize(own));
            const double pooled = std::lerp(quantileOf(all, share), quantileOf(own.empty() ? all : own, share),
                                            runs / (runs + fitting.pooledRuns));
            widest = share < 0.5 ? std::min(widest, pooled) : std::max(widest, pooled);
            logs[stack.id] = pooled;
        }
        logs[std::string(genericStack)] = widest;
        for (const auto& [stack, log] : logs) {
            factors.push_back({.path = fmt::format("catalog.stacks.{}.{}", stack, key), .value = std::exp(log)});
        }
    }
    return factors;
}

} // namespace

FitProblem fitProblemOf(const TrainingPredictor& predictor, std::vector<Prior> priors) {
    const FittingConstants& fitting = predictor.design().profile.calibration.fitting;
    FitProblem problem{.priors = std::move(priors)};
    for (const TrainingCase& run : predictor.cases()) {
        problem.observations.push_back({run.source, *run.measured, fitting.siteStepScatter});
    }
    problem.predict = [&predictor](const Design& design) {
        std::vector<Seconds> steps;
        std::ranges::transform(predictor.predict(design), std::back_inserter(steps), &TrainingPrediction::step);
        return steps;
    };
    return problem;
}

Result<TrainingFit> fitAndValidate(const TrainingPredictor& predictor, const std::vector<Prior>& priors) {
    return validatedFit<TrainingPrediction>(predictor, fitProblemOf(predictor, priors),
                                            [&](const auto& heldOut) { return stackRanges(predictor, heldOut); });
}

std::vector<HeldOutRun> heldOutRuns(std::span<const TrainingCase> cases, const TrainingFit& fit) {
    std::vector<HeldOutRun> runs;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const TrainingCase& run = cases[index];
        const TrainingPrediction& made = fit.heldOut[index];
        runs.push_back({run.id, run.source, run.modelName, run.system.accelerator, made.stack, run.ranks, *run.measured,
                        made.step, made.low, made.high});
    }
    return runs;
}

} // namespace scalewright
