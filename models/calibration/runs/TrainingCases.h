#pragma once

#include "models/calibration/runs/CaseSystem.h"

namespace scalewright {

/// The column that marks a table of training runs.
inline constexpr std::string_view trainingKeyColumn = "seq_len";

/// One row of a table of training runs.
struct TrainingCase {
    /// Labels, which no prediction reads.
    Count line = 0;
    std::string id;
    std::string source;
    std::string modelName;

    CaseSystem system;
    Count ranks = 0;
    std::string framework;
    /// The year of the software. Zero means the present.
    Count year = 0;
    Phase transformer;
    ParallelPlan plan;
    std::optional<Seconds> measured;
};

/// Reads the columns that give a model's shape. `isGated` is the default for an empty cell.
TransformerShape modelIn(RowReader& row, std::optional<bool> isGated = {});

/// The columns are in docs/command-line.md. Errors name the line and the column.
Result<std::vector<TrainingCase>> readTrainingCases(const TextTable& table);

} // namespace scalewright
