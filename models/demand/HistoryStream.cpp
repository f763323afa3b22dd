#include "models/demand/HistoryStream.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/demand/DemandEdits.h"
#include "models/design/demand/DemandPlan.h"
#include "models/workload/WorkloadTemplate.h"

#include <bit>
#include <map>
#include <span>

namespace scalewright {
namespace {

/// Sums over the jobs of one class, in GPU-seconds.
struct ClassSums {
    double jobs = 0;
    double seconds = 0;
    double gpuTime = 0;
    double gpuTimeSquared = 0;
};

/// The class holds the mean number of GPUs that its jobs did, for the time that keeps their GPU-hours.
JobClass classOf(const ClassSums& sums, double allJobs) {
    const Count gpus = std::min(maxGpus, static_cast<Count>(std::llround(sums.gpuTime / sums.seconds)));
    const double mean = sums.gpuTime / sums.jobs;
    const double variance = std::max(0.0, sums.gpuTimeSquared / sums.jobs - mean * mean);
    return {fmt::format("gpus-{}", gpus), gpus, toDigits(sums.jobs / allJobs, 5),
            Seconds(std::clamp(toDigits(mean / real(gpus), 5), 1e-3, 1e9)),
            std::min(100.0, toDigits(std::sqrt(variance) / mean, 3))};
}

/// The jobs whose arrivals give the rate. sacct also lists older jobs that were still there on its first day, which
/// would stretch the period. None of those was submitted after the first job ended.
std::span<const HistoryJob> arrivalsIn(std::span<const HistoryJob> jobs) {
    const auto endOf = [](const HistoryJob& job) { return job.submitted + job.waited + job.duration; };
    const Seconds firstEnd = endOf(std::ranges::min(jobs, {}, endOf));
    const std::span<const HistoryJob> later(std::ranges::lower_bound(jobs, firstEnd, {}, &HistoryJob::submitted),
                                            jobs.end());
    const bool areEnough = 2 * later.size() > jobs.size() && later.back().submitted - later.front().submitted >= day;
    return areEnough ? later : jobs;
}

double mostGpusAtOnce(std::span<const HistoryJob> jobs) {
    std::vector<std::pair<Seconds, Count>> changes;
    changes.reserve(2 * jobs.size());
    for (const HistoryJob& job : jobs) {
        const Seconds started = job.submitted + job.waited;
        changes.insert(changes.end(), {{started, job.gpus}, {started + job.duration, -job.gpus}});
    }
    std::ranges::sort(changes);
    double inUse = 0;
    double most = 0;
    for (const auto& [at, gpus] : changes) {
        most = std::max(most, inUse += real(gpus));
    }
    return most;
}

/// As EntryNeed::headroom. It is rounded down, so that the stream fits the GPUs that ran it.
double recordedHeadroomOf(const Demand& stream, double mostGpus) {
    double shares = 0;
    double load = 0;
    for (const JobClass& jobs : stream.history) {
        shares += jobs.share;
        load += jobs.share * real(jobs.gpus) * (jobs.meanTime / day) * stream.jobsPerDay;
    }
    load /= shares;
    return std::clamp(std::floor((mostGpus - load) / std::sqrt(load) * 1000) / 1000, 0.0, 1e9);
}

} // namespace

Result<Demand> streamOf(const JobHistory& history, const std::string& source, const DecisionRules& rules) {
    const std::span<const HistoryJob> arrivals = arrivalsIn(history.jobs);
    const Seconds span = arrivals.back().submitted - arrivals.front().submitted;
    if (span < day) {
        return fail("The submissions in {} cover only {}, which says nothing of a day's work. Export some weeks, with "
                    "sacct -S.",
                    source, text(span));
    }
    std::map<std::size_t, ClassSums> bySize;
    std::vector<Seconds> waits;
    for (const HistoryJob& job : history.jobs) {
        const double gpuTime = real(job.gpus) * job.duration.value;
        ClassSums& sums = bySize[std::bit_ceil(static_cast<std::size_t>(std::min(job.gpus, maxGpus)))];
        sums = {sums.jobs + 1, sums.seconds + job.duration.value, sums.gpuTime + gpuTime,
                sums.gpuTimeSquared + gpuTime * gpuTime};
        waits.push_back(job.waited);
    }
    const double jobs = real(std::ssize(waits));
    const auto longest = waits.begin() + static_cast<std::ptrdiff_t>(rules.waitPercentile * jobs);
    std::ranges::nth_element(waits, longest);
    Demand stream{.name = "Jobs like those in " + source,
                  .pattern = DemandPattern::Stream,
                  .jobsPerDay = toDigits(real(std::ssize(arrivals) - 1) / (span / day), 5),
                  .longestWait = std::max(hour, 10 * minute * std::ceil(*longest / (10 * minute)))};
    for (const auto& [size, sums] : bySize) {
        stream.history.push_back(classOf(sums, jobs));
    }
    stream.recordedWait = stream.longestWait;
    stream.recordedHeadroom = recordedHeadroomOf(stream, mostGpusAtOnce(history.jobs));
    const Provenance measured{Basis::Measured,
                              fmt::format("{} in {} of {}", counted(std::ssize(arrivals), "job"), text(span), source)};
    stream.sources = {{"jobs_per_day", measured}, {"longest_wait", measured}};
    return stream;
}

std::string addStream(Design& design, Demand stream, const Design& pattern) {
    for (std::size_t entry = 0; entry < entryCountOf(design); ++entry) {
        if (const Workload& like = plannedWorkloadOf(design, entry);
            timingOf(like) == Timing::Sweep || (timingOf(like) == Timing::Stepped && !like.phases.empty())) {
            stream.workload = like.id;
            return addDemand(design, std::move(stream));
        }
    }
    const std::string id = addDemandFromTemplate(design, pattern);
    Demand& added = *findById(design.demand, id);
    stream.id = added.id;
    stream.workload = added.workload;
    return (added = std::move(stream)).id;
}

} // namespace scalewright
