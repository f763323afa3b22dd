#pragma once

#include "models/demand/Need.h"
#include "models/scaling/Ladder.h"

namespace scalewright {

/// The run times of a job at one size, as measured or as forecast from a sweep. Failures are in them.
struct SweptSize {
    Count gpus = 0;
    bool isMeasured = false;
    /// The median run.
    Seconds typical;
    /// At a size that was not measured, this is the slow end of the 80% range of a fit to the slowest runs.
    Seconds slowest;
    /// As factors on the median: the fastest and the slowest measured run, or else the forecast's 80% range.
    StepRange range;
    /// Against the smallest measured size.
    double efficiency = 1;

    Seconds shortestRun() const { return typical * range.low; }
    Seconds longestRun() const { return typical * range.high; }
};

/// The smallest cluster that finishes a batch in its window.
struct BatchSizing {
    /// The window, less its reserve.
    Seconds allowed;
    /// The measured sizes, the option's, and the smallest that would do, ascending.
    std::vector<SweptSize> sizes;
    /// In GPUs. The second is empty unless it is smaller than the first.
    std::optional<Count> smallestMeasured;
    std::optional<Count> smallestIfConfirmed;
    /// At the option's size: the largest job that fits, over today's, if time grows in proportion to it.
    double largestJob = 1;
    /// The time until growth takes the slowest run past what is allowed, and past the window itself. Each is empty
    /// with no growth, or if the run is past it already.
    std::optional<Seconds> marginLasts;
    std::optional<Seconds> windowLasts;

    /// The smallest measured size that fits, or else the smallest forecast one.
    std::optional<Count> smallest() const { return smallestMeasured ? smallestMeasured : smallestIfConfirmed; }
};

/// A job that measured run times stand in for.
struct SweepResult {
    /// At the option's size.
    SweptSize target;
    /// The measured sizes, the target and twice it, the knee to a whole node, and doublings past the measurements.
    std::vector<SweptSize> sizes;
    /// The same sizes as an efficiency ladder, on which a step is a whole run.
    Ladder ladder;
    /// The fabric that the target runs on, with the what-if factors applied.
    FabricModel fabric;
    /// The fewest runs at any measured size.
    Count repeats = 0;
    /// Whether the runs were measured on other nodes, or another network, than the option has.
    bool isOfOtherParts = false;
    /// Set if the design has a window.
    std::optional<BatchSizing> sizing;
};

/// Requires a workload that a sweep times.
Need needOf(const Workload& workload, const SweptSize& size);

} // namespace scalewright
