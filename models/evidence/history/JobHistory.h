#pragma once

#include "models/core/Units.h"
#include "models/evidence/input/ByteSource.h"

#include <stop_token>
#include <string>
#include <vector>

namespace scalewright {

/// One stretch of time for which a job held GPUs, however it ended. A requeued job has one for each of its runs.
struct HistoryJob {
    /// From the first submission.
    Seconds submitted;
    /// Above zero.
    Seconds duration;
    /// Until it started, from when it became eligible to run if the history says so, and else from its submission.
    Seconds waited;
    /// At least one.
    Count gpus = 0;

    bool operator==(const HistoryJob&) const = default;
};

/// It holds no name of a user, an account or a job.
struct JobHistory {
    /// By submission. Never empty.
    std::vector<HistoryJob> jobs;
    /// What was left out, and why.
    std::vector<std::string> warnings;
};

inline constexpr Count mostHistoryLines = 5'000'000;

/// Reads the output of Slurm's sacct, or a table with the columns of the Acme and Helios traces. A text of more than
/// mostHistoryLines or 1 GiB is refused before any row is parsed.
Result<JobHistory> readJobHistory(ByteSource bytes, const std::stop_token& stop = {});

} // namespace scalewright
