#pragma once

#include "models/design/Evidence.h"
#include "models/evidence/tables/CellTable.h"

#include <span>

namespace scalewright {

/// What tells the rows of a table apart, besides their sizes or nodes.
struct RunConditions {
    /// The headings of the columns that tell rows apart, besides the mapping's series column.
    std::vector<std::string> headings;
    /// For each row, its series and conditions, such as "vision, north, batch 64". Repeats have the same.
    std::vector<std::string> ofRows;
};

/// Finds the columns in which `rows` are runs of different things: clusters, jobs, models, batch sizes or settings.
/// `figures` are the columns that hold the measurements, and `mapping` is complete.
RunConditions conditionsOf(const CellTable& table, std::span<const TextRecord* const> rows, const TableMapping& mapping,
                           std::span<const std::size_t> figures);

} // namespace scalewright
