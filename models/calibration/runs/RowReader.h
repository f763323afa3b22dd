#pragma once

#include "models/calibration/runs/TextTable.h"

#include <optional>
#include <span>

namespace scalewright {

/// Reads the cells of one row, and keeps the first error. After an error, the values that it returns are safe to use
/// but meaningless.
class RowReader {
public:
    RowReader(const TextTable& table, std::size_t row);

    Count line() const { return m_table.lineOf(m_row); }
    std::string_view cell(std::string_view column) const { return m_table.cell(m_row, column); }

    // `otherwise` is the default for an empty cell. Without it, an empty cell is an error.

    double number(const Parameter& rule, std::optional<double> otherwise = {});
    /// Reads a whole number from 1 to `most`.
    Count count(std::string_view column, Count most, std::optional<Count> otherwise = {});
    Count countOrZero(std::string_view column, Count most);
    /// The index of the name, whatever its case and punctuation.
    std::size_t choice(std::string_view column, std::span<const std::string_view> names,
                       std::optional<std::size_t> otherwise = {});
    bool flag(std::string_view column, std::optional<bool> otherwise = {});

    void refuse(const std::string& cause);

    /// The value, or else the first error with its line.
    template <class T>
    Result<T> finish(T value) const {
        return m_fault ? fail("line {}: {}", line(), *m_fault) : Result<T>(std::move(value));
    }

private:
    const TextTable& m_table;
    std::size_t m_row;
    std::optional<std::string> m_fault;
};

/// Reads every row with `read`, which takes a RowReader and returns an item.
template <class Read>
auto readRows(const TextTable& table, Read read) -> Result<std::vector<std::invoke_result_t<Read, RowReader&>>> {
    std::vector<std::invoke_result_t<Read, RowReader&>> items;
    for (std::size_t index = 0; index < table.size(); ++index) {
        RowReader row(table, index);
        auto item = row.finish(read(row));
        if (!item) {
            return passOn(item);
        }
        items.push_back(std::move(*item));
    }
    return items;
}

} // namespace scalewright
