#pragma once

#include "models/decision/Assess.h"

// What could change the answer. It evaluates the design many times, so it comes after the assessment.

namespace scalewright {

struct Percentiles {
    double p10 = 0;
    double p50 = 0;
    double p90 = 0;
};

/// Over the draws. The figures are in base units, and of the draws in which the option runs.
struct SampledOutcome {
    /// From the order.
    Percentiles finish;
    Percentiles run;
    Percentiles capital;
    Percentiles runCost;
    Percentiles presentValue;
    /// Of meeting each limit, by LimitKind; of meeting them all; and of being the verdict's choice.
    std::array<double, allLimitKinds.size()> chances{};
    double passes = 0;
    double wins = 0;
};

/// An option's figures with one input at each end of its range: one bar of a tornado.
struct Swing {
    std::string label;
    /// Empty for the model's own error.
    std::string path;
    /// The ends, as text.
    std::array<std::string, 2> ends;
    std::array<Money, 2> runCost;
    std::array<Seconds, 2> finish;
};

/// The nearest value of one input, on one side, at which the verdict's choice changes.
struct FlipPoint {
    /// Empty for the model's own error, whose value is a factor on the present choice's step.
    std::string path;
    double value = 0;
    bool isAbove = false;
    /// Whether it lies within the range that is given for the input.
    bool isInRange = false;
    /// The id of the choice past it; empty if none passes there.
    std::string choice;
    /// A sentence.
    std::string text;
};

/// What twice as much of one resource would do for an option.
struct DoubledResource {
    std::string_view resource;
    /// The share of the run's time.
    double saving = 0;
    /// What the hours that it frees cost in a year.
    Money worthAYear;
    /// Empty if the catalog cannot price it.
    std::optional<Money> addedCapital;

    /// Empty if it has no price, or no worth.
    std::optional<Seconds> payback() const {
        return addedCapital && worthAYear.value > 0 ? std::optional(year * (*addedCapital / worthAYear)) : std::nullopt;
    }
};

/// The same option with half its GPUs, or the most under that on which the job runs.
struct HalfCapacity {
    Count ranks = 0;
    Seconds run;
    OptionScore score;
    std::vector<LimitCheck> limits;
};

struct OptionRisk {
    SampledOutcome sampled;
    /// The widest first, by the cost of a run.
    std::vector<Swing> swings;
    std::vector<DoubledResource> doublings;
    /// Empty if the job cannot run on half, or the cluster has no rule to shrink by.
    std::optional<HalfCapacity> half;
};

struct Risk {
    Count draws = 0;
    /// Parallel to the design's options, and empty for one that is not sound.
    std::vector<std::optional<OptionRisk>> options;
    /// Those within a stated range first, and then the nearest.
    std::vector<FlipPoint> flips;
};

/// Null if the assessment has no risk yet, or none for this option.
inline const OptionRisk* riskOf(const Assessment& assessment, const OptionAssessment& option) {
    const auto index = static_cast<std::size_t>(&option - assessment.options.data());
    return assessment.risk && assessment.risk->options[index] ? &*assessment.risk->options[index] : nullptr;
}

/// The same design always gives the same result. It fails only if it is stopped.
Result<Risk> assessRisk(const Design& design, const Assessment& assessment, FabricCache& cache,
                        const std::stop_token& stop = {});

} // namespace scalewright
