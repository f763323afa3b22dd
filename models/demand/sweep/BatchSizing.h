#pragma once

#include "models/diagnosis/judge/Study.h"
#include "models/scaling/Ladder.h"

// A job that an imported sweep times.

namespace scalewright {

/// The times of a batch at any size. Sizes are in GPUs.
class MeasuredBatch {
public:
    /// From the first sweep of the workload's file that is not left out. An error is a sentence.
    static Result<MeasuredBatch> of(const Workload& workload, const Study& study, const Profile& profile,
                                    Count gpusPerNode);

    /// A step is the whole run, with its failures in it. At a size that was not measured, the slowest run is the slow
    /// end of the 80% range of a fit to the slowest runs.
    Rung rungAt(Count gpus) const;

    /// The measured sizes, the target and twice it, the knee to a whole node, and doublings past the measurements.
    Ladder ladderTo(Count target, Count drawn, Count gpusPerNode, double efficiencyTarget) const;

    std::vector<Count> measuredSizes() const;
    /// The fewest runs at any measured size.
    Count repeats() const { return std::ranges::min(m_typical.sizes(), {}, &SweepSize::repeats).repeats; }
    /// What the sweep was measured on. All is empty if it does not say.
    const CalibrationKey& calibrationKey() const { return m_calibrationKey; }

private:
    MeasuredBatch(SweepFit typical, SweepFit slowest, CalibrationKey calibrationKey)
        : m_typical(std::move(typical)), m_slowest(std::move(slowest)), m_calibrationKey(std::move(calibrationKey)) {}

    SweepFit m_typical;
    SweepFit m_slowest;
    CalibrationKey m_calibrationKey;
};

/// The smallest cluster that finishes a batch in its window.
struct BatchSizing {
    /// The window, less its reserve.
    Seconds allowed;
    /// The measured sizes, the option's, and the smallest that would do, ascending.
    std::vector<Rung> sizes;
    /// In GPUs. The second is empty unless it is smaller than the first.
    std::optional<Count> smallestMeasured;
    std::optional<Count> smallestIfConfirmed;
    /// At the option's size: the largest job that fits, over today's, if time grows in proportion to it.
    double largestJob = 1;
    /// Until growth takes the slowest run past what is allowed, and past the window itself. Each is empty with no
    /// growth, or if it is past already.
    std::optional<Seconds> marginLasts;
    std::optional<Seconds> windowLasts;
};

/// The limits have a window.
BatchSizing sizeBatch(const MeasuredBatch& batch, const Limits& limits, const Workload& workload, Count ranks,
                      Count gpusPerNode);

} // namespace scalewright
