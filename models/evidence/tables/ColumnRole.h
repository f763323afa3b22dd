#pragma once

#include "models/evidence/tables/CellTable.h"

namespace scalewright {

/// What a column says about a run, in the order in which columns are tried for telling runs apart.
enum class ColumnRole {
    /// The cluster that it ran on.
    Place,
    /// The name of the job, the model, the hardware or the software.
    Identity,
    /// How much work a step is: its batch or its sequence length.
    Work,
    /// A number that is chosen for each size, such as a degree of parallelism.
    Setting,
    UnknownText,
    UnknownNumber,
    /// What differs between repeats: counters, dates, remarks and other measurements.
    Incidental
};

/// Infers a column's role from its heading and its first cells.
ColumnRole roleOf(const CellTable& table, std::size_t column);

} // namespace scalewright
