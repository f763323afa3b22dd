#pragma once

#include "models/calibration/correct/LinkFits.h"
#include "models/workload/Step.h"

#include <optional>

namespace scalewright {

/// A batch that does not divide among the replicas takes as long for each sequence as the part that does.
inline double untrimmedOverTrimmed(const Job& job, const StepTime& step) {
    return job.transformer ? real(job.batch) / real(step.batch) : 1;
}

inline Seconds busyTime(const StepTime& step) {
    return step.terms[Term::Compute] + step.terms[Term::Serial];
}

/// As a profiler counts it: a rank that waits for a stage or a straggler does so inside a communication kernel.
inline Seconds waitingTime(const StepTime& step) {
    return step.total() - busyTime(step) - step.terms[Term::Storage];
}

/// What a profiler saw of one rank.
struct ProfiledSplit {
    /// In one step. Zero if the trace marks no steps.
    Seconds compute;
    /// The time for which only communication ran, over that for which compute did.
    double waitOverCompute = 0;
};

/// A measured step, with the system and the job that it ran on. Its plan can be timed on its ranks.
struct StepSample {
    CalibrationKey calibrationKey;
    FabricModel fabric;
    Workload workload;
    ParallelPlan plan;
    /// Set if the workload has a transformer.
    std::optional<StackProfile> stack;
    Count ranks = 0;
    /// It has a time above zero, or else a split.
    Seconds step;
    std::optional<ProfiledSplit> split;

    Job jobWith(const Profile& profile) const;

    /// For the whole batch.
    StepTime modelled(const Profile& profile, StepRecord* record = nullptr) const;

    /// Log of measured over modelled: of the step, or of a profile's compute and wait together. Empty for a profile
    /// that marks no steps.
    std::optional<double> miss(const Profile& profile) const;
};

struct JobFit {
    double kernelTime = 1;
    double serialTime = 1;
    /// Both by network.
    std::map<std::string, double> trafficTime;
    std::multimap<std::string, StepAnchor> anchors;
    /// The index of the links that the job is taken to have run on.
    std::size_t links = 0;
    double loss = 0;
};

struct JobFits {
    /// By software, and then by job.
    std::map<std::string, std::map<std::string, JobFit>> fits;
    /// The share of a log factor that another job or another network gets.
    double carryOver = 0;

    /// Adds the factors of the job to those of the links.
    Correction correctionFor(const CalibrationKey& calibrationKey, const LinkFits& links) const;
};

/// Fits what the corrected links leave unexplained. A log does not say what state the links were in, so each job is
/// taken to have run on those that explain it best, the first of equals. There is at least one state.
JobFits fitJobs(std::span<const StepSample> samples, const std::vector<const LinkFits*>& linkStates,
                const Profile& profile);

} // namespace scalewright
