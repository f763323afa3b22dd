#pragma once

#include "models/design/Evidence.h"
#include "models/evidence/tables/CellTable.h"

#include <initializer_list>
#include <optional>
#include <span>

namespace scalewright {

/// In place of a series column: all rows are of one series, whatever else tells them apart.
inline constexpr std::string_view pooledSeries = "*";

/// The first rows, which are enough to tell what a column holds.
std::span<const TextRecord> firstRows(const CellTable& table);

/// Whether it has the headings of Slurm's accounting.
bool isSacctTable(const CellTable& table);

/// Finds a column by its heading, in any letter case.
std::optional<std::size_t> columnHeaded(const CellTable& table, std::string_view heading);

/// The first column whose folded heading is one of these, tried in their order.
std::optional<std::size_t> columnAmong(const CellTable& table, std::initializer_list<std::string_view> headings);

/// The columns that may hold the figures: those of numbers, but for the mapping's key and series and for any that
/// counts the rows, gives a setting, or says how a run ended.
std::vector<std::size_t> figureColumns(const CellTable& table, const TableMapping& mapping);

/// Fills in what the mapping does not say, wherever the table leaves no doubt.
TableMapping completeMapping(const CellTable& table, TableMapping mapping);

} // namespace scalewright
