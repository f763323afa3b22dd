#pragma once

#include "models/calibration/runs/TextTable.h"

// Which columns each kind of table for `predict` has. They are described in docs/command-line.md.

namespace scalewright {

enum class RunKind { Training, Serving, Collectives, Sweeps };

struct RunTable {
    RunKind kind = RunKind::Training;
    /// The measurements of runs that failed are removed from it.
    TextTable table;
    /// The warnings name each column that is not used, and each measurement that was left out.
    std::vector<std::string> warnings;
};

/// Fails if a heading nearly matches a column that the table lacks, since that column's default would be used silently.
Result<RunTable> readRunTable(std::string_view bytes);

} // namespace scalewright
