#include "models/calibration/TrainingPredictor.h"

#include "models/calibration/correct/JobFits.h"
#include "models/evidence/input/Fields.h"
#include "models/workload/Step.h"
#include "models/workload/training/PlanRules.h"

#include <algorithm>

namespace scalewright {
namespace {

/// The first profile that lists the framework, or lists none, and covers the year. The generic one comes last.
std::size_t stackFor(const TrainingCase& run, const Catalog& catalog) {
    const auto found = std::ranges::find_if(catalog.stacks, [&](const StackProfile& stack) {
        const bool isNamed =
            stack.frameworks.empty() || std::ranges::count(stack.frameworks, folded(run.framework), folded) > 0;
        const bool hasEnded = stack.untilYear > 0 && (run.year == 0 || run.year > stack.untilYear);
        return isNamed && !hasEnded && (run.year == 0 || run.year >= stack.fromYear);
    });
    return std::min<std::size_t>(found - catalog.stacks.begin(), catalog.stacks.size() - 1);
}

TrainingPrediction predictJob(const Job& job, const FabricModel& fabric, Count ranks) {
    const StepTime step = StepModel(job).step(fabric, ranks);
    const StepRange range = rangeOf(job, step);
    const Seconds time = step.total() * untrimmedOverTrimmed(job, step);
    return {time, time * range.low, time * range.high, step.memory, step.memory <= fabric.gpu.memory, job.stack->id};
}

} // namespace

Result<TrainingPredictor> TrainingPredictor::make(const TextTable& table, const Library& library) {
    auto cases = readTrainingCases(table);
    if (!cases) {
        return passOn(cases);
    }
    TrainingPredictor predictor(std::move(*cases), library);
    for (const TrainingCase& run : predictor.m_cases) {
        if (const auto added = predictor.addJob(run); !added) {
            return fail("line {}: {}", run.line, added.error().message);
        }
    }
    return predictor;
}

Result<> TrainingPredictor::addJob(const TrainingCase& run) {
    const auto system = m_fabrics.add(run.system);
    if (!system) {
        return passOn(system);
    }
    m_jobs.push_back({{.phases = {run.transformer}}, stackFor(run, design().catalog), *system});
    const Job job = jobAt(m_jobs.size() - 1, design(), noCorrection);
    const GpuRates& gpu = m_fabrics.fabric(*system).gpu;
    const PlanFault fault = divisionFault(job, gpu, run.ranks);
    return canBeTimed(fault) ? Result<>() : fail("{}", explainFault(fault, job, gpu, run.ranks));
}

Job TrainingPredictor::jobAt(std::size_t index, const Design& constants, const Correction& correction) const {
    const Workload& workload = m_jobs[index].workload;
    const Phase& transformer = workload.phases.front();
    return {workload,
            constants.profile,
            correction,
            m_cases[index].plan,
            &transformer,
            &constants.catalog.stacks[m_jobs[index].stack],
            transformer.globalBatch};
}

std::vector<TrainingPrediction> TrainingPredictor::predict(const Design& constants) const {
    const std::vector<FabricModel> fabrics = m_fabrics.fabricsWith(constants.catalog);
    std::vector<TrainingPrediction> predictions;
    predictions.reserve(m_cases.size());
    for (std::size_t index = 0; index < m_cases.size(); ++index) {
        predictions.push_back(
            predictJob(jobAt(index, constants, noCorrection), fabrics[m_jobs[index].system], m_cases[index].ranks));
    }
    return predictions;
}

CalibrationKey TrainingPredictor::calibrationKeyAt(std::size_t index) const {
    const TrainingCase& run = m_cases[index];
    CalibrationKey calibrationKey = calibrationKeyOf(run.system);
    calibrationKey.software =
        fmt::format("{} {} {}", calibrationKey.node, folded(run.framework), static_cast<int>(run.plan.precision));
    calibrationKey.job = shapeKeyOf(run.transformer.model);
    return calibrationKey;
}

std::vector<TrainingPrediction> TrainingPredictor::predictCalibrated() const {
    std::vector<StepSample> samples;
    for (std::size_t index = 0; index < m_cases.size(); ++index) {
        if (const TrainingCase& run = m_cases[index]; run.measured) {
            const CaseJob& job = m_jobs[index];
            samples.push_back({calibrationKeyAt(index), m_fabrics.fabric(job.system), job.workload, run.plan,
                               design().catalog.stacks[job.stack], run.ranks, *run.measured});
        }
    }
    const LinkFits uncorrected;
    const JobFits fits = fitJobs(samples, {&uncorrected}, design().profile);

    std::vector<TrainingPrediction> predictions;
    for (std::size_t index = 0; index < m_cases.size(); ++index) {
        const Correction correction = fits.correctionFor(calibrationKeyAt(index), uncorrected);
        predictions.push_back(predictJob(jobAt(index, design(), correction), m_fabrics.fabric(m_jobs[index].system),
                                         m_cases[index].ranks));
    }
    return predictions;
}

Score scoreOf(std::span<const TrainingCase> cases, std::span<const TrainingPrediction> predictions) {
    std::vector<ScoredTime> times;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (const auto& measured = cases[index].measured) {
            times.push_back({*measured, predictions[index].step, predictions[index].low, predictions[index].high});
        }
    }
    return scoreOf(times);
}

} // namespace scalewright
