#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/demand/Demand.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

constexpr Bounds timeInPlan{1, 100 * year.value};

template <DemandPattern Pattern>
bool hasPattern(const Demand& entry) {
    return entry.pattern == Pattern;
}

// clang-format off
RecordType describeJobClass() {
    return Describe<JobClass>("Jobs of one size")
        .count(&JobClass::gpus, "gpus", "GPUs per job", {1, real(maxGpus)}, "What each of these jobs holds.")
        .share(&JobClass::share, "share", "Share of the jobs", {1e-9, 1}, "By number. The shares are scaled to add up to 100%.")
        .quantity(&JobClass::meanTime, "mean_time", "Mean run time", {1e-3, 1e9}, "On the hardware that is already owned, or else on the first option.")
        .share(&JobClass::spread, "spread", "Spread of run times", {0, 100}, "Their standard deviation over their mean.")
        .done();
}

RecordType describeDemand() {
    using enum DemandPattern;
    static const RecordType jobClass = describeJobClass();
    return Describe<Demand>("Work")
        .reference(&Demand::workload, "workload", "Workload", [](const Demand&) { return std::string_view("workloads"); },
                   "The job or the service that every option must run.")
        .choice(&Demand::pattern, "pattern", "It runs",
                {{"once", "Once"}, {"runs", "So many times a year"}, {"stream", "As a stream of jobs"}, {"batch", "As a regular batch"}, {"steady", "All the time"}},
                "A stream's jobs arrive at random and queue. A batch runs at a set hour. Work that runs all the time follows its workload's daily profile.")
            .usedFor(use::job)
        .quantity(&Demand::due, "due", "Due after", timeInPlan, "The date by which the run must end, or the time from the start date, such as 9 months.")
            .fromStartDate().zeroMeans("no due date").when(hasPattern<Once>).usedFor(use::job)
        .number(&Demand::runsPerYear, "runs_per_year", "Runs a year", {0, 1e7}, "They are spread evenly over the year, and give way to work that has a due date.")
            .required().when(hasPattern<Runs>).usedFor(use::job)
        .number(&Demand::jobsPerDay, "jobs_per_day", "Jobs a day", {0, 1e7}, "They arrive at random, following the workload's daily profile.")
            .required().when(hasPattern<Stream>).usedFor(use::job)
        .quantity(&Demand::longestWait, "longest_wait", "Longest wait", timeInPlan, "All but one job in twenty must start within this. GPUs are set aside for the stream to ensure that.")
            .zeroMeans("no limit").when(hasPattern<Stream>).usedFor(use::job)
        .share(&Demand::lengthSpread, "length_spread", "Spread of run times", {0, 100}, "Their standard deviation over their mean. At 0% every job takes the same time.")
            .when([](const Demand& entry) { return entry.pattern == Stream && entry.history.empty(); }).usedFor(use::job).more()
        .quantity(&Demand::period, "every", "Runs every", timeInPlan, "The time from one run of the batch to the next.")
            .when(hasPattern<Batch>).usedFor(use::job)
        .count(&Demand::firstHour, "first_hour", "Starts at hour", {0, 23}, "The hour of the day, from midnight, at which a daily batch may start.")
            .when(hasPattern<Batch>).usedFor(use::job)
        .quantity(&Demand::window, "window", "Window", timeInPlan, "The longest from then until the run ends.")
            .zeroMeans("until the next run").when(hasPattern<Batch>).usedFor(use::job)
        .count(&Demand::jobsAtOnce, "jobs_at_once", "Jobs at once", {0, 1e6}, "In the busiest hour, on the hardware that is already owned or else on the first option. Faster GPUs need fewer.")
            .required().when(hasPattern<Steady>).usedFor(use::job)
        .count(&Demand::ranks, "ranks", "GPUs per job", {1, real(maxGpus)},
               "If none is given, a run takes what the other work leaves of the cluster, and a stream or a batch the fewest GPUs that suit it.")
            .zeroMeans("automatic").usedFor(use::job)
        .quantity(&Demand::start, "start", "Starts after", timeInPlan, "A date, or the time from the start date, such as 6 months or 0 days. By default, work that recurs starts at once if you own a cluster, and else after the longest lead time.")
            .fromStartDate().zeroMeans("delivery")
        .quantity(&Demand::end, "end", "Ends after", timeInPlan, "A date, or the time from the start date.")
            .fromStartDate().zeroMeans("the horizon").usedFor(use::recurring)
        .share(&Demand::growth, "growth", "Growth, a year", {-0.99, 100}, "Of the number of jobs, of a batch's length, or of a service's load. It compounds from the start of the work.")
            .usedFor(use::recurring)
        .quantity(&Demand::recordedWait, "recorded_wait", "Recorded wait", timeInPlan, "All but one job in twenty of the imported history started within this.")
            .zeroMeans("none").hidden()
        .number(&Demand::recordedHeadroom, "recorded_headroom", "Recorded headroom", {0, 1e9}, "The most GPUs that the history used at once, less their mean, over the square root of that mean.")
            .hidden()
        .list(&Demand::history, "history", jobClass, 32)
        .done();
}

RecordType describeDeployment() {
    return Describe<Deployment>("On this option")
        .reference(&Deployment::workload, "workload", "Workload", [](const Deployment&) { return std::string_view("workloads"); },
                   "Another way of doing the same work. The verdict says so.")
            .zeroMeans("the plan's").more()
        .count(&Deployment::ranks, "ranks", "GPUs per job", {1, real(maxGpus)}, "This option's own size for the job.")
            .zeroMeans("the plan's").usedFor(use::job)
        .choice(&Deployment::replanning, "replanning", "Plan", replanningChoices(), "Whether a transformer's plan is as set, or the fastest that a search finds.")
            .usedFor(use::training)
        .record(&Deployment::plan, "plan", planType())
        .record(&Deployment::serving, "serving", servingPlanType())
        .done();
}
// clang-format on

} // namespace

std::vector<Choice> replanningChoices() {
    return {{"fixed", "As set, at every size"},
            {"other_sizes", "Best at other sizes"},
            {"every_size", "Best at every size"}};
}

const RecordType& demandType() {
    static const RecordType type = describeDemand();
    return type;
}

const RecordType& deploymentType() {
    static const RecordType type = describeDeployment();
    return type;
}

} // namespace scalewright
