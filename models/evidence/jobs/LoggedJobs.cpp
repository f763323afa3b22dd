#include "models/evidence/jobs/LoggedJobs.h"

#include "models/evidence/jobs/TrainingSetup.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

namespace scalewright {
namespace {

/// An assumption: a job that resumes keeps its median step to within this share.
constexpr double samePaceBand = 0.05;

/// An assumption: the clocks of a job's hosts differ by less than this, and launching a job takes longer.
constexpr Seconds mostClockSkew{5};

/// How many of the last jobs a stretch may belong to, when their lines interleave.
constexpr std::size_t mostJobsAtOnce = 16;

struct JobSoFar {
    LoggedStretch whole;
    std::optional<Seconds> pace;
};

/// The median step time. Empty if there are too few steps to outweigh the first, which compiles kernels.
std::optional<Seconds> paceOf(const LoggedStretch& stretch) {
    std::vector<Seconds> times;
    for (const auto& entry : stretch.steps) {
        if (entry.second.time) {
            times.push_back(*entry.second.time);
        }
    }
    if (times.size() < 3) {
        return std::nullopt;
    }
    const auto middle = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, middle);
    return *middle;
}

bool isPartOf(const JobSoFar& next, const JobSoFar& job) {
    const LoggedStretch& before = job.whole;
    const LoggedStretch& after = next.whole;
    if (before.framework != after.framework || !setupsAgree(before.setup, after.setup)) {
        return false;
    }
    const Count first = after.steps.begin()->first;
    if (!after.followsSetup && first > before.steps.rbegin()->first) {
        return true;
    }
    const bool hasSamePace =
        !job.pace || !next.pace || std::abs(next.pace->value - job.pace->value) <= samePaceBand * job.pace->value;
    if (before.start && after.start && *after.start >= *before.start - mostClockSkew &&
        *after.start <= *before.end + mostClockSkew && hasSamePace) {
        return true;
    }
    const bool startsOver = first <= before.steps.begin()->first;
    return hasSamePace && !(startsOver && (after.followsSetup || after.start));
}

JobRun runOf(LoggedStretch& stretch) {
    JobRun job{.name = std::move(stretch.framework), .setup = stretch.setup, .status = std::move(stretch.failure)};
    job.steps.reserve(stretch.steps.size());
    for (const auto& entry : stretch.steps) {
        job.steps.push_back(entry.second);
    }
    return job;
}

void joinStretch(JobSoFar& next, JobSoFar& job) {
    LoggedStretch& whole = job.whole;
    const bool goesFurther = next.whole.steps.rbegin()->first > whole.steps.rbegin()->first;
    if (goesFurther || whole.failure.empty()) {
        whole.failure = std::move(next.whole.failure);
    }
    completeSetup(whole.setup, next.whole.setup);
    whole.steps.merge(next.whole.steps);
    whole.end = std::max(whole.end, next.whole.end);
    job.pace = job.pace ? job.pace : next.pace;
}

} // namespace

std::vector<JobRun> jobsOf(std::vector<LoggedStretch> stretches, std::vector<Count>& linesThatRepeatSteps) {
    std::vector<JobSoFar> jobs;
    for (LoggedStretch& stretch : stretches) {
        const std::optional<Seconds> pace = paceOf(stretch);
        JobSoFar next{std::move(stretch), pace};
        const Count first = next.whole.steps.begin()->first;
        auto recent = std::span(jobs).last(std::min(jobs.size(), mostJobsAtOnce)) | std::views::reverse;
        const auto job = std::ranges::find_if(recent, [&](const JobSoFar& each) { return isPartOf(next, each); });
        if (job != recent.end()) {
            if (first <= job->whole.steps.rbegin()->first) {
                linesThatRepeatSteps.push_back(next.whole.firstLine);
            }
            joinStretch(next, *job);
            continue;
        }
        if (!jobs.empty() && !next.whole.followsSetup && first <= jobs.back().whole.steps.rbegin()->first) {
            // It is another launch, whose own setup the file has lost.
            next.whole.setup = {.globalBatch = next.whole.setup.globalBatch};
        }
        jobs.push_back(std::move(next));
    }
    std::vector<JobRun> runs;
    runs.reserve(jobs.size());
    for (JobSoFar& job : jobs) {
        runs.push_back(runOf(job.whole));
    }
    return runs;
}

} // namespace scalewright
