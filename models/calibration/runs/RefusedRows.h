#pragma once

#include "models/calibration/runs/TextTable.h"

#include <functional>

namespace scalewright {

struct RefusedRow {
    Count line = 0;
    std::string id;
    std::string cause;
};

/// Takes out of the table each row for which `check` fails, and returns those in their order. `check` is given runs of
/// rows, and must fail just if one of them is bad in itself. Good rows are tried together, so they share their work.
std::vector<RefusedRow> takeRefusedRows(TextTable& table, const std::function<Result<>(const TextTable&)>& check);

} // namespace scalewright
