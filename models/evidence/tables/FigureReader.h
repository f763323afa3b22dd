#pragma once

#include "models/evidence/tables/CellTable.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/tables/TableQuestion.h"

namespace scalewright {

/// Reads the cells of a table that hold its figures, which must all measure the same thing.
class FigureReader {
public:
    /// Both arguments must outlive the reader, and the mapping must be complete.
    FigureReader(const CellTable& table, const TableMapping& mapping) : m_table(table), m_mapping(mapping) {}

    /// In the base unit.
    TableAnswer<double> figureAt(const TextRecord& row, std::size_t column);

    /// Requires that a figure has been read.
    const UnitScale& scale() const { return *m_scale; }

private:
    TableAnswer<CellAmount> amountAt(const TextRecord& row, std::size_t column) const;
    TableAnswer<CellAmount> asDuration(const TextRecord& row, std::size_t column, CellAmount cell) const;

    const CellTable& m_table;
    const TableMapping& m_mapping;
    std::optional<UnitScale> m_scale;
};

} // namespace scalewright
