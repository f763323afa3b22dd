#pragma once

#include "models/core/Result.h"
#include "models/design/Evidence.h"
#include "models/diagnosis/findings/Finding.h"

#include <optional>
#include <variant>
#include <vector>

namespace scalewright {

/// The few figures by which a training job is checked at a glance. All but the communication are above zero.
struct JobFigures {
    Count gpus = 1;
    double parameters = 1;
    Count globalBatch = 1;
    Count sequenceLength = 1;
    Seconds step;
    /// The peak rate of one GPU.
    FlopsPerSecond peak;
    /// The exposed communication of one step.
    std::optional<Seconds> communication;
};

struct JobHealth {
    /// By 6 × parameters × tokens.
    FlopsPerSecond ratePerGpu;
    double mfu = 0;
    double tokensPerGpuSecond = 0;
    std::optional<double> communicationShare;
    /// The job is healthy if there are none.
    std::vector<Finding> findings;

    /// The health that its worst finding implies.
    Health status() const;
};

struct CommunicationPastStep {
    Seconds communication;
    Seconds step;
};

/// Why figures cannot be those of a real job. The finding is that of an MFU above 1.
using ImpossibleJob = std::variant<Finding, CommunicationPastStep>;

tl::expected<JobHealth, ImpossibleJob> checkHealth(const JobFigures& job, const ReviewRules& rules);

} // namespace scalewright
