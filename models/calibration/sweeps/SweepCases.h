#pragma once

#include "models/calibration/Score.h"
#include "models/calibration/runs/TextTable.h"
#include "models/calibration/sweeps/SweepFit.h"

namespace scalewright {

/// The column that marks a table of sweeps.
inline constexpr std::string_view sweepKeyColumn = "count";

/// One row of a table of sweeps.
struct SweepCase {
    Count line = 0;
    std::string id;
    std::string series;
    bool isWeak = false;
    Count size = 0;
    std::optional<Seconds> measured;
    /// What the size counts, if the table says.
    std::string unit;
};

/// The columns are in docs/command-line.md. Errors name the line and the column.
Result<std::vector<SweepCase>> readSweepCases(const TextTable& table);

/// Forecasts each case from the measured cases of the same series, mode and unit. A case fails if there are none, or if
/// their times are impossible together.
std::vector<Result<SweepForecast>> forecastSweeps(std::span<const SweepCase> cases,
                                                  const CalibrationConstants& constants);

} // namespace scalewright
