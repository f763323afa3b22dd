#pragma once

#include "models/calibration/correct/LinkFits.h"
#include "models/workload/Step.h"

#include <optional>

namespace scalewright {

/// The factor that scales a trimmed batch's time to the whole batch. Every sequence is taken to cost the same.
inline double untrimmedOverTrimmed(const Job& job, const StepTime& step) {
    return job.transformer ? real(job.batch) / real(step.batch) : 1;
}

inline Seconds busyTime(const StepTime& step) {
    return step.terms[Term::Compute] + step.terms[Term::Serial];
}

/// The waiting time as a profiler counts it: a rank that waits for a stage or a straggler does so inside a
/// communication kernel.
inline Seconds waitingTime(const StepTime& step) {
    return step.total() - busyTime(step) - step.terms[Term::Storage];
}

/// What a profiler saw of one rank.
struct ProfiledSplit {
    /// The compute time in one step. Zero if the trace marks no steps.
    Seconds compute;
    /// The time for which only communication ran, divided by the compute time.
    double waitOverCompute = 0;
};

/// A measured step, with the system and the job that it ran on. canBeTimed must hold for its plan on its ranks.
struct StepSample {
    CalibrationKey calibrationKey;
    FabricModel fabric;
    Workload workload;
    ParallelPlan plan;
    /// Set if the workload has a transformer.
    std::optional<StackProfile> stack;
    Count ranks = 0;
    /// Either the step's time is above zero, or the split is set.
    Seconds step;
    std::optional<ProfiledSplit> split;

    Job jobWith(const Profile& profile, const Correction& correction) const;
    Job jobWith(const Profile&, Correction&&) const = delete;

    /// The modelled step, scaled to the whole batch.
    StepTime modelled(const Profile& profile, const Correction& correction, StepRecord* record = nullptr) const;

    /// log(measured / modelled) of the step's time, or of a trace's compute and wait together. Empty for a trace that
    /// marks no steps.
    std::optional<double> miss(const Profile& profile, const Correction& correction) const;
};

struct JobFit {
    double kernelTime = 1;
    double serialTime = 1;
    /// Both maps are keyed by network.
    std::map<std::string, double> trafficTime;
    std::multimap<std::string, StepAnchor> anchors;
    /// The index of the state of the links that the job is taken to have run on.
    std::size_t links = 0;
    double loss = 0;
};

struct JobFits {
    /// By software, and then by job.
    std::map<std::string, std::map<std::string, JobFit>> fits;
    /// The share of a factor's logarithm that carries over to another job or another network.
    double carryOver = 0;

    /// Adds the factors of the job to those of the links.
    Correction correctionFor(const CalibrationKey& calibrationKey, const LinkFits& links) const;
};

/// Fits the error that the corrected links leave. A log does not say what state the links were in, so each job is taken
/// to have run in the state that explains it best, or the first in a tie. Requires at least one state. A job with no
/// usable fit gets factors of 1 and no anchors.
JobFits fitJobs(std::span<const StepSample> samples, const std::vector<const LinkFits*>& linkStates,
                const Profile& profile);

} // namespace scalewright
