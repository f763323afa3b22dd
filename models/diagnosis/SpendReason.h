#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "models/diagnosis/findings/StoredResult.h"

#include <variant>

namespace scalewright {

/// A finding, with the result that holds it.
struct CitedFinding {
    std::shared_ptr<const StoredResult> result;
    Finding finding;
};

/// The reasons for spending on one thing next. A `communication` is the share of a step that it takes at the option's
/// size.
namespace spending {

/// A run computed wrong values.
struct Corruption {
    static constexpr Spend spend = Spend::Retune;
    CitedFinding cause;
};

/// A test is healthy as a benchmark, and slow under the scheduler. The first figures of the two results show it.
struct SlowInProduction {
    static constexpr Spend spend = Spend::Placement;
    std::shared_ptr<const StoredResult> benchmark;
    std::shared_ptr<const StoredResult> production;
};

struct Mistuned {
    static constexpr Spend spend = Spend::Retune;
    CitedFinding cause;
    /// Both are zero without a job.
    Seconds measuredStep;
    Seconds retunedStep;
};

/// A job is slow, and no trace says why.
struct SlowJob {
    static constexpr Spend spend = Spend::MeasureFirst;
    CitedFinding cause;
};

/// Communication is heavy, and no result shows that the links are healthy.
struct UnmeasuredLinks {
    static constexpr Spend spend = Spend::MeasureFirst;
    double communication = 0;
};

/// What twice the bandwidth would save.
struct BandwidthSaving {
    double shareOfStep = 0;
    Money yearly;
};

/// Communication is heavy on healthy links, but no heavier than on fewer GPUs.
struct FlatCommunication {
    static constexpr Spend spend = Spend::Kernels;
    double communication = 0;
    BandwidthSaving saving;
};

/// Communication is heavy on healthy links, and grows with the job.
struct RisingCommunication {
    static constexpr Spend spend = Spend::Fabric;
    double communication = 0;
    BandwidthSaving saving;
    /// Whether the bottleneck is inside the scale-up domains.
    bool isScaleUp = false;
    std::shared_ptr<const StoredResult> healthyLinks;
};

/// A measured job falls short although it communicates little.
struct SlowKernels {
    static constexpr Spend spend = Spend::Kernels;
    CitedFinding cause;
    /// Empty if the option has no job.
    std::optional<double> communication;
};

/// The calibrated job misses the efficiency target although it communicates little.
struct Inefficient {
    static constexpr Spend spend = Spend::Kernels;
    double efficiency = 0;
    double communication = 0;
};

struct SlowPart {
    static constexpr Spend spend = Spend::Retune;
    CitedFinding cause;
};

/// No healthy result is known to be of the option's hardware.
struct Unmeasured {
    static constexpr Spend spend = Spend::MeasureFirst;
    bool hasOtherResults = false;
};

struct AllHealthy {
    static constexpr Spend spend = Spend::Nothing;
    Count results = 0;
    /// Empty if the option has no job.
    std::optional<double> communication;
    bool hasMeasuredStep = false;
};

} // namespace spending

struct SpendReason {
    std::variant<spending::Corruption, spending::SlowInProduction, spending::Mistuned, spending::SlowJob,
                 spending::UnmeasuredLinks, spending::FlatCommunication, spending::RisingCommunication,
                 spending::SlowKernels, spending::Inefficient, spending::SlowPart, spending::Unmeasured,
                 spending::AllHealthy>
        kind;

    Spend spend() const {
        return std::visit([]<class Kind>(const Kind&) { return Kind::spend; }, kind);
    }
};

} // namespace scalewright
