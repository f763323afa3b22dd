#pragma once

#include "models/scaling/Goodput.h"

#include <cstdint>

namespace scalewright {

/// Runs of a job that follow each other on one cluster.
struct SimulatedRuns {
    /// The breakdown of all the time that was simulated.
    RunParts parts;
    Count failures = 0;
    /// The number of runs that finished. It is zero if the job lasts a fixed time, or needs more failures than are
    /// simulated.
    Count runs = 0;
    /// The means of the finished runs, and the 80% range of their wall times.
    double interruptions = 0;
    Seconds wallTime;
    Seconds wallTimeLow;
    Seconds wallTimeHigh;
};

/// The simulation stops at whichever limit it meets first.
struct SimulationSettings {
    Count mostFailures = 40000;
    Count mostRuns = 10000;
    std::uint64_t seed = 1;
};

/// Simulates failures, restarts and repairs one by one, with none of the closed form's formulas. It uses only
/// arithmetic that IEEE 754 and the C++ standard fix, so the same setup gives the same result on any platform.
SimulatedRuns simulateFailures(const RunSetup& setup, const SimulationSettings& settings = {});

} // namespace scalewright
