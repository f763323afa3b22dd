#pragma once

#include "models/evidence/Results.h"

#include <map>

namespace scalewright {

/// Steps that a log prints in one go, with one setup.
struct LoggedStretch {
    std::string framework;
    StatedSetup setup;
    /// Whether the log stated a setup just before it. If not, it has that of the stretch before.
    bool followsSetup = false;
    Count firstLine = 0;
    /// It has at least one.
    std::map<Count, LoggedStep> steps;
    /// The timestamps of its first and last step.
    std::optional<Seconds> start;
    std::optional<Seconds> end;
    /// How it failed, if it did.
    std::string failure;
};

/// Joins the stretches of one job: another rank's copy of its lines, or its resumption from a checkpoint. Any other
/// stretch is a job of its own. A step counts as it is first logged.
std::vector<JobRun> jobsOf(std::vector<LoggedStretch> stretches, std::vector<Count>& linesThatRepeatSteps);

} // namespace scalewright
