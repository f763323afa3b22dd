#pragma once

#include "models/calibration/runs/TextTable.h"

#include <functional>

namespace scalewright {

struct RefusedRow {
    Count line = 0;
    std::string id;
    std::string cause;
};

/// Removes from the table each row for which `check` fails, and returns those rows in order. `check` is given ranges of
/// rows, and must fail exactly when one of them is bad in itself. Good rows are checked together, so they share their
/// work.
std::vector<RefusedRow> takeRefusedRows(TextTable& table, const std::function<Result<>(const TextTable&)>& check);

} // namespace scalewright
