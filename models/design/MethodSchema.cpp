#include "models/design/Method.h"
#include "models/design/RecordTypes.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {

// clang-format off
const RecordType& findingRulesType() {
    using Own = FindingRules;
    static const RecordType type = Describe<Own>("Rules of findings").implicit()
        .share(&Own::slowShareOfModel, "slow_share_of_model", "Slow job", {0, 1},
            "A job under this share of its modelled speed is slow for a reason that the model does not cover.")
        .share(&Own::mostCredibleMfu, "most_credible_mfu", "Highest credible MFU", {0, 1},
            "An MFU above this suggests that the FLOPs are miscounted.")
        .number(&Own::farthestFromModel, "farthest_from_model", "Farthest from the model", {1, 1e6},
            "A time that differs from the model's by more than this factor is taken to be of another job, or in another unit.")
        .share(&Own::leastShareOfSmallRun, "least_share_of_small_run", "Healthy small run", {0, 1},
            "A run with only small messages is healthy from this share of the modelled bandwidth.")
        .number(&Own::narrowestFlatSpan, "narrowest_flat_span", "Narrowest flat stretch", {1, 1e6},
            "The sizes of a flat stretch of an S-curve must span at least this factor.")
        .count(&Own::fewestStepsForTail, "fewest_steps_for_tail", "Steps for a tail", {2, 1e6},
            "A log with fewer steps is not checked for uneven steps.")
        .count(&Own::fewestStepsForDrift, "fewest_steps_for_drift", "Steps for a drift", {8, 1e6},
            "A log with fewer steps is not checked for a drift.")
        .number(&Own::leastDriftOverNoise, "least_drift_over_noise", "Drift over noise", {0, 1000},
            "A drift must be this many times the median change from one step to the next.")
        .count(&Own::stepsForEachOfWarmUp, "steps_for_each_of_warm_up", "Steps per warm-up step", {4, 1e6},
            "At the start of a log, one step in this many is left out as warm-up.")
        .number(&Own::fewestBeyondPercentile, "fewest_beyond_percentile", "Samples past a percentile", {0, 1e6},
            "A percentile is trusted only if about this many samples lie beyond it.")
        .share(&Own::busyShareOfClients, "busy_share_of_clients", "Closed loop", {0, 1},
            "A run with a cap on open requests is a closed loop only if it kept this share of them open.")
        .share(&Own::leastBusyShare, "least_busy_share", "Loaded GPU", {0, 1},
            "A telemetry sample counts as under load if the GPU is busy for this share of the time.")
        .share(&Own::leastTensorShare, "least_tensor_share", "Loaded tensor cores", {0, 1},
            "A telemetry sample also counts as under load if the tensor cores are active for this share of the time.")
        .quantity(&Own::leastStorageTransfer, "least_storage_transfer", "Smallest storage transfer", {1, 1e12},
            "A storage test with smaller transfers measures operations a second, and not bandwidth.")
        .quantity(&Own::shortestStorageRun, "shortest_storage_run", "Shortest storage run", {0, 1e6},
            "A shorter storage test may have measured only caches.")
        .share(&Own::likeQuality, "like_quality", "Similar quality", {0, 1},
            "Two runs that have no target are compared only if their quality is within this share.")
        .done();
    return type;
}

const RecordType& acceptanceRulesType() {
    using Own = AcceptanceRules;
    static const RecordType type = Describe<Own>("Rules of acceptance").implicit()
        .count(&Own::fewestOfSweep, "fewest_of_sweep", "Sizes and repeats", {1, 100},
            "A scaling test for acceptance needs this many sizes, and this many runs of each.")
        .count(&Own::mostSweptSizes, "most_swept_sizes", "Most sizes", {1, 100},
            "A test plan asks for at most this many sizes in a scaling test.")
        .quantity(&Own::largestTestedSize, "largest_tested_size", "Largest message", {1, 1e12},
            "A test plan runs collectives up to this message size.")
        .number(&Own::arrivalDeviations, "arrival_deviations", "Deviations of arrivals", {0, 100},
            "The served rate of a load test may fall this many standard deviations below the offered rate.")
        .number(&Own::assumedRequests, "assumed_requests", "Assumed requests", {1, 1e12},
            "A load test that gives no count of requests is taken to have had this many.")
        .share(&Own::mostForLastAnswer, "most_for_last_answer", "Wait for the last answer", {0, 0.99},
            "At most this share of a load test is excused as waiting for its last answer.")
        .number(&Own::mostOverPeak, "most_over_peak", "Load above the peak", {1, 100},
            "A load test at more than this times the peak load may miss the latency targets without failing.")
        .quantity(&Own::storageTestTime, "storage_test_time", "Storage test", {1, 1e6},
            "A test plan writes to the storage for this long.")
        .done();
    return type;
}

const RecordType& decisionRulesType() {
    using Own = DecisionRules;
    static const RecordType type = Describe<Own>("Rules of the decision").implicit()
        .share(&Own::tieMargin, "tie_margin", "Tie margin", {0, 1},
            "Two options tie if they differ by less than this share.")
        .count(&Own::ladderReach, "ladder_reach", "Scaling curve range", {1, 1024},
            "The scaling curve goes up to this many times the larger of the job and the drawn cluster.")
        .count(&Own::kneeReach, "knee_reach", "Knee search range", {1, 1024},
            "The knee is searched for up to this many times the larger of the job and the drawn cluster.")
        .share(&Own::leastRemedyGain, "least_remedy_gain", "Smallest remedy listed", {0.0001, 1},
            "A remedy is listed if it saves at least this share of the job's time.")
        .share(&Own::slowPlanShare, "slow_plan_share", "Slow plan", {0, 10},
            "The review raises a plan that takes this share longer than the best.")
        .count(&Own::farthestForecast, "farthest_forecast", "Forecast range", {1, 1024},
            "A job with measured run times is sized up to this many times its largest measured size.")
        .share(&Own::computeBoundShare, "compute_bound_share", "Compute-bound share", {0, 1},
            "Compute is the bottleneck of a job with measured run times if more than this share of its time divides among the GPUs.")
        .share(&Own::likeLengths, "like_lengths", "Similar lengths", {0, 10},
            "A load test stands for the design's requests if those are at most this share longer.")
        .share(&Own::tolerableSpareWait, "tolerable_spare_wait", "Wait for a spare", {1e-9, 1},
            "There are enough spares if the job waits for a node for at most this share of its wall time.")
        .number(&Own::leastNodePrice, "least_node_price", "Lowest node price, USD", {0, 1e9},
            "A node that costs fewer dollars than this has probably lost its thousands, as in the JSON number 380.000.")
        .count(&Own::simulations, "simulations", "Simulations", {100, 1e6},
            "The risk analysis simulates this many outcomes.")
        .share(&Own::sharedError, "shared_error", "Shared error", {0, 1},
            "All options share this part of the variance of the model's error.")
        .share(&Own::growthError, "growth_error", "Error of a growth rate", {0, 1},
            "A yearly growth that is given no range may be off by this share of itself, either way.")
        .number(&Own::flipReach, "flip_reach", "Switching value range", {1, 1000},
            "The switching value of an input that is quick to evaluate is searched for within this factor of its value.")
        .share(&Own::leastShareRaised, "least_share_raised", "Smallest loss reported", {0, 1},
            "The design review leaves out a loss or a chance under this share.")
        .share(&Own::examplePriceError, "example_price_error", "Error of example prices", {0, 10},
            "A quote is taken to differ from an example price by this share.")
        .share(&Own::waitPercentile, "wait_percentile", "Jobs within the longest wait", {0.5, 0.999},
            "The share of a stream's jobs that must start within its longest wait.")
        .quantity(&Own::longestSlip, "longest_slip", "Longest slip", {0, 1e10},
            "Work with no due date may fall this far behind. Any more is left undone, or rented.")
        .count(&Own::sizingJobs, "sizing_jobs", "Jobs to size a stream by", {100, 1e6},
            "The jobs that are simulated for each number of GPUs that is tried.")
        .count(&Own::mostSimulatedJobs, "most_simulated_jobs", "Most jobs simulated", {100, 1e7},
            "Of a stream with more, the same share of every month is simulated.")
        .count(&Own::searchReach, "search_reach", "Search range", {1, 1024},
            "Unless its sizes are given, the design search tries sizes within this factor of the option's.")
        .done();
    return type;
}

const RecordType& fittingConstantsType() {
    using Own = FittingConstants;
    static const RecordType type = Describe<Own>("Constants of fitting").implicit()
        .number(&Own::untestedWidening, "untested_widening", "Untested forecast", {1, 100},
            "A scaling test of fewer than three sizes cannot be backtested, so its spread is this many times the least spread.")
        .count(&Own::mostBacktests, "most_backtests", "Backtests", {0, 100},
            "This many of a scaling test's largest sizes are each forecast from the smaller ones, to measure the forecast's spread.")
        .number(&Own::doublingsAtMeasurement, "doublings_at_measurement", "Range at a measured size", {0, 10},
            "At a measured size of a scaling test, the range is that of a forecast this many doublings away.")
        .number(&Own::mostEfficiencyGain, "most_efficiency_gain", "Highest credible gain", {1, 1e6},
            "A scaling test is refused if its efficiency rises by more than this factor.")
        .number(&Own::mostSlowdown, "most_slowdown", "Highest credible slowdown", {1, 1e6},
            "A scaling test is refused if one size is slower than the size before it by more than this factor.")
        .count(&Own::largestFittedRanks, "largest_fitted_ranks", "Largest fitted job", {1, 2097152},
            "The range of a collective among more ranks than this is widened, unless a measurement covers it.")
        .number(&Own::otherCollectiveDoublings, "other_collective_doublings", "Another collective", {0, 100},
            "A measurement of another collective on the same links counts as this many doublings of the ranks away.")
        .number(&Own::largeScatter, "large_scatter", "Scatter, large messages", {0.001, 10},
            "Similar runs of a collective with large messages differ by this much, in log time.")
        .number(&Own::smallScatter, "small_scatter", "Scatter, small messages", {0.001, 10},
            "Similar runs of a collective with small messages differ by this much, in log time.")
        .number(&Own::tokenScatter, "token_scatter", "Scatter, TPOT", {0.001, 10},
            "Similar serving benchmarks differ by this much in the log of the time per output token.")
        .number(&Own::firstTokenScatter, "first_token_scatter", "Scatter, TTFT", {0.001, 10},
            "Similar serving benchmarks differ by this much in the log of the time to first token.")
        .share(&Own::negligibleWait, "negligible_wait", "Negligible wait", {1e-6, 1},
            "This share of the compute time is added to each wait that is fitted, so that a tiny wait has little weight.")
        .count(&Own::likeSizeFactor, "like_size_factor", "Similar size", {1, 1024},
            "A published run is of a similar size if its GPU count is within this factor of the option's.")
        .number(&Own::siteStepScatter, "site_step_scatter", "Site scatter, step", {0.001, 10},
            "Similar published training runs at different sites differ by this much, in log time.")
        .number(&Own::siteExpertScatter, "site_expert_scatter", "Site scatter, experts", {0.001, 10},
            "Likewise for mixtures of experts, whose software differs more.")
        .number(&Own::siteTokenScatter, "site_token_scatter", "Site scatter, TPOT", {0.001, 10},
            "Similar published serving runs at different sites differ by this much in the log of the time per output token.")
        .number(&Own::siteFirstTokenScatter, "site_first_token_scatter", "Site scatter, TTFT", {0.001, 10},
            "Similar published serving runs at different sites differ by this much in the log of the time to first token.")
        .number(&Own::pooledRuns, "pooled_runs", "Pooled runs", {0, 1e6},
            "A stack with this many published runs has a range halfway between its own and that of all stacks.")
        .number(&Own::pooledSources, "pooled_sources", "Pooled sources", {0, 1e6},
            "An engine with runs from this many sources has a range halfway between its own and that of all engines.")
        .share(&Own::dominantShare, "dominant_share", "Dominant share", {0.5, 1},
            "A published collective counts towards the range of latency, or of transfer, if that part takes this share of its time.")
        .done();
    return type;
}

const RecordType& criticalBatchLawType() {
    using Own = CriticalBatchLaw;
    static const RecordType type = Describe<Own>("Assumed critical batch").implicit()
        .number(&Own::tokens, "tokens", "Factor", {1e-6, 1e12},
            "Unless a workload says otherwise, its critical batch in tokens is this times a power of the run's tokens.")
        .number(&Own::power, "power", "Power", {0, 1}, "That power.")
        .done();
    return type;
}

const RecordType& planSearchConstantsType() {
    using Own = PlanSearchConstants;
    static const RecordType type = Describe<Own>("Constants of the plan search").implicit()
        .count(&Own::leastContextTokens, "least_context_tokens", "Tokens per context rank", {1, 16777216},
            "Context parallelism leaves each rank at least this many tokens of a sequence.")
        .count(&Own::mostChanges, "most_changes", "Changes to a plan", {1, 10},
            "A suggested plan differs from one that cannot run in at most this many settings.")
        .number(&Own::mostSlowdown, "most_slowdown", "Slowdown of a suggestion", {1, 1000},
            "A suggested plan is at most this many times slower than the best one.")
        .done();
    return type;
}

const RecordType& fleetConstantsType() {
    using Own = FleetConstants;
    static const RecordType type = Describe<Own>("Constants of fleet sizing").implicit()
        .count(&Own::turnovers, "turnovers", "Turnovers", {0, 100},
            "A simulation's warm-up, and then its measurement, each last until the open requests have turned over this many times.")
        .count(&Own::measuredPerWarmUp, "measured_per_warm_up", "Requests per warm-up request", {1, 1e6},
            "The warm-up answers at least one request for every so many that are measured.")
        .share(&Own::loadPrecision, "load_precision", "Precision of the largest load", {0.0001, 1},
            "The largest load that a fleet can take is found to within this share.")
        .count(&Own::widestReplica, "widest_replica", "Widest replica", {1, 4096},
            "Replicas of up to this many GPUs are tried, or of a scale-up domain if that is larger.")
        .number(&Own::rivalMargin, "rival_margin", "Margin for rival shapes", {1, 1000},
            "A shape is simulated if its estimate is within this factor of the best shape's.")
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
