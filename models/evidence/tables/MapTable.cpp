#include "models/evidence/tables/MapTable.h"

#include "models/core/QuantityText.h"
#include "models/evidence/Warnings.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/FigureReader.h"
#include "models/evidence/tables/QualityColumns.h"
#include "models/evidence/tables/QualityTable.h"
#include "models/evidence/tables/RunConditions.h"
#include "models/evidence/tables/RunOutcomes.h"
#include "models/evidence/tables/SeriesBuilder.h"
#include "models/evidence/tables/TableColumns.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

bool namesSummary(std::string_view cell) {
    return hasText(" total sum mean average avg median min max minimum maximum stddev stdev std sd variance ",
                   fmt::format(" {} ", folded(cell)));
}

/// Reads the rows of a table under a completed mapping.
class RowMapper {
public:
    RowMapper(const CellTable& table, TableMapping mapping)
        : m_table(table), m_mapping(std::move(mapping)), m_outcomes(table), m_figures(table, m_mapping),
          m_series(table, m_mapping), m_quality(table, m_mapping) {}

    TableAnswer<MappedTable> run() {
        TableAnswer<> done = findColumns();
        for (auto row = m_table.rows.begin(); done && row != m_table.rows.end(); ++row) {
            done = screenRow(*row);
        }
        return done.and_then([this] { return addRows(); }).map([this] {
            return MappedTable{m_series.done(), m_warnings.list()};
        });
    }

private:
    TableAnswer<std::size_t> columnFor(std::string_view key, const std::string& heading, std::string_view what) const {
        if (const auto column = columnHeaded(m_table, heading)) {
            return *column;
        }
        return askAbout(key, "{}Which column holds {}? There are “{}”.",
                        heading.empty() ? "" : fmt::format("There is no column “{}”. ", excerpt(heading)), what,
                        fmt::join(m_table.headings, "”, “"));
    }

    TableAnswer<> findColumns() {
        if (m_mapping.kind == TableKind::NotSaid) {
            return askAbout("kind", "Its headings do not say what it holds: is it a scaling test, a figure for each "
                                    "node, latencies, or a model's quality?");
        }
        TableAnswer<> found = m_mapping.kind == TableKind::Sweep ? m_quality.check() : TableAnswer<>();
        if (found && m_mapping.kind != TableKind::Latencies) {
            found = columnFor("key_column", m_mapping.keyColumn,
                              m_mapping.kind == TableKind::Sweep ? "the sizes" : "the nodes' names")
                        .map([&](std::size_t column) { m_key = column; });
        }
        if (found && !m_mapping.seriesColumn.empty() && m_mapping.seriesColumn != pooledSeries) {
            found = columnFor("series_column", m_mapping.seriesColumn, "the series").map([](std::size_t) {});
        }
        if (!found || m_mapping.valueColumn == everyValueColumn) {
            m_values = figureColumns(m_table, m_mapping);
            return found;
        }
        return columnFor("value_column", m_mapping.valueColumn, "the figures (* if each holds one repeat)")
            .map([&](std::size_t column) { m_values = {column}; });
    }

    /// Whether the cell stands for a run that failed. No run of a sweep takes no time or has no rate.
    bool holdsFailure(const TextRecord& row, std::size_t column) const {
        const std::string_view cell = cellOf(row, column);
        const bool isZero = holdsAmount(cell) && cell.find_first_of("123456789") == std::string_view::npos;
        return standsForFailure(cell) || (isZero && m_mapping.kind == TableKind::Sweep);
    }

    bool holdsFigure(const TextRecord& row, std::size_t column) const {
        return !isBlankCell(cellOf(row, column)) && !holdsFailure(row, column);
    }

    /// Keeps the row if it is a run that gave a figure, or a node that failed. Warns of what is left out.
    TableAnswer<> screenRow(const TextRecord& row) {
        if (namesSummary(row.cells.front()) || (m_key && namesSummary(cellOf(row, *m_key)))) {
            m_warnings.add("line {}: it sums up other rows, and is skipped", row.line);
        } else if (m_outcomes.isJobStep(row)) {
            ++m_steps;
        } else if (const auto cause = whyFailed(row)) {
            m_warnings.add("line {}: {}, so it is no measurement, and is skipped", row.line, *cause);
            m_firstFailure = m_firstFailure.value_or(fmt::format("On line {}, {}.", row.line, *cause));
            if (m_mapping.kind == TableKind::Nodes) {
                m_rows.push_back(&row);
            }
        } else if (row.cells.size() > m_table.headings.size() && std::ranges::any_of(row.cells, holdsAmount)) {
            return askAbout("", "Line {} has {} cells under {} headings. Put quotes round a cell that holds “{}”.",
                            row.line, row.cells.size(), m_table.headings.size(), m_table.delimiter);
        } else if (!isRun(row) ||
                   std::ranges::none_of(m_values, [&](std::size_t column) { return holdsFigure(row, column); })) {
            m_warnings.add("line {}: it has no {}, and is skipped", row.line,
                           m_mapping.kind == TableKind::Sweep && !isRun(row) ? "size" : "figure");
        } else {
            m_rows.push_back(&row);
        }
        return {};
    }

    /// Whether the row describes a run, and is not a note between the rows.
    bool isRun(const TextRecord& row) const {
        if (m_mapping.kind == TableKind::Sweep) {
            const std::string_view size = cellOf(row, *m_key);
            return size.empty() ? std::ranges::any_of(row.cells, holdsAmount)
                                : std::ranges::any_of(size, isDigit) && !standsForFailure(size);
        }
        return std::ranges::any_of(row.cells, holdsAmount) || row.cells.size() == m_table.headings.size() ||
               (m_key && !hasText(cellOf(row, *m_key), " ") && std::ranges::any_of(cellOf(row, *m_key), isDigit));
    }

    std::optional<std::string> whyFailed(const TextRecord& row) const {
        if (auto cause = m_outcomes.whyNotCompleted(row)) {
            return cause;
        }
        if (m_mapping.kind == TableKind::Sweep && m_quality.hasDiverged(row)) {
            return "its run diverged";
        }
        const auto failed =
            std::ranges::find_if(m_values, [&](std::size_t column) { return holdsFailure(row, column); });
        if (failed == m_values.end() || !isRun(row) ||
            std::ranges::any_of(m_values, [&](std::size_t column) { return holdsFigure(row, column); })) {
            return std::nullopt;
        }
        return fmt::format("it has “{}” under “{}”", excerpt(cellOf(row, *failed)), m_table.headings[*failed]);
    }

    TableAnswer<> addRows() {
        const RunConditions conditions = conditionsOf(m_table, m_rows, m_mapping, m_values);
        const std::string ofColumn = m_values.size() == 1 ? m_table.headings[m_values.front()] : "Repeats";
        for (std::size_t index = 0; index < m_rows.size(); ++index) {
            const std::string& series = conditions.ofRows[index];
            if (auto added = addRow(*m_rows[index], series.empty() ? ofColumn : series); !added) {
                return added;
            }
        }
        if (m_series.size() == 0 && m_firstFailure) {
            return askAbout("value_column",
                            "No run in the table was completed with a figure. {} Which column holds the figures?",
                            *m_firstFailure);
        }
        if (m_series.size() == 0) {
            return askAbout("value_column", "No row has a figure under “{}”. Which column holds the figures?",
                            m_mapping.valueColumn);
        }
        if (m_steps > 0) {
            m_warnings.add("{} skipped, since a job's own row has its time",
                           counted(m_steps, "job step is", "job steps are"));
        }
        if (!conditions.headings.empty()) {
            m_warnings.add(
                "rows that differ in “{}” are no repeats, and are read as {}; set the series to * to pool all rows",
                fmt::join(conditions.headings, "” or “"), counted(static_cast<Count>(m_series.size()), "result"));
        }
        return {};
    }

    TableAnswer<> addRow(const TextRecord& row, const std::string& series) {
        if (m_mapping.kind == TableKind::Nodes && whyFailed(row)) {
            m_series.addFailure(row, series);
            return {};
        }
        const auto quality =
            m_mapping.kind == TableKind::Sweep ? m_quality.figuresOf(std::array{&row}) : std::vector<QualityFigure>();
        if (!quality) {
            return tl::unexpected(quality.error());
        }
        TableAnswer<> added;
        for (auto column = m_values.begin(); added && column != m_values.end(); ++column) {
            if (holdsFigure(row, *column)) {
                added = m_figures.figureAt(row, *column).and_then([&](double figure) {
                    return m_series.add(row, series, figure, m_figures.scale(), *quality);
                });
            } else if (holdsFailure(row, *column)) {
                m_warnings.add("line {}: “{}” under “{}” is no measurement, and is skipped", row.line,
                               excerpt(cellOf(row, *column)), m_table.headings[*column]);
            }
        }
        return added;
    }

    const CellTable& m_table;
    TableMapping m_mapping;
    RunOutcomes m_outcomes;
    FigureReader m_figures;
    SeriesBuilder m_series;
    QualityColumns m_quality;
    std::optional<std::size_t> m_key;
    std::vector<std::size_t> m_values;
    std::vector<const TextRecord*> m_rows;
    Count m_steps = 0;
    std::optional<std::string> m_firstFailure;
    Warnings m_warnings;
};

} // namespace

TableAnswer<MappedTable> mapTable(const CellTable& table, const TableMapping& mapping) {
    const TableMapping complete = completeMapping(table, mapping);
    return complete.kind == TableKind::Quality ? mapQualityTable(table, complete) : RowMapper(table, complete).run();
}

} // namespace scalewright
