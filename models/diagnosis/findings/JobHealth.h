#pragma once

#include "models/core/Result.h"
#include "models/design/Evidence.h"
#include "models/diagnosis/findings/Finding.h"

#include <optional>
#include <vector>

namespace scalewright {

/// The few figures by which a training job is checked at a glance. All are above zero, but for the communication.
struct JobFigures {
    Count gpus = 1;
    double parameters = 1;
    Count globalBatch = 1;
    Count sequenceLength = 1;
    Seconds step;
    /// One GPU's.
    FlopsPerSecond peak;
    /// Exposed, in one step.
    std::optional<Seconds> communication;
};

struct JobHealth {
    /// By 6 × parameters × tokens.
    FlopsPerSecond ratePerGpu;
    double mfu = 0;
    double tokensPerGpuSecond = 0;
    std::optional<double> communicationShare;
    /// It is healthy if there are none.
    std::vector<Finding> findings;

    /// That of its worst finding.
    Health status() const;
};

/// Fails if the figures are impossible.
Result<JobHealth> checkHealth(const JobFigures& job, const ReviewRules& rules);

} // namespace scalewright
