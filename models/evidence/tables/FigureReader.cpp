#include "models/evidence/tables/FigureReader.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/TableColumns.h"

namespace scalewright {

TableAnswer<CellAmount> FigureReader::amountAt(const TextRecord& row, std::size_t column) const {
    const std::string_view cell = cellOf(row, column);
    const bool byComma = m_mapping.decimalMark == DecimalMark::Comma;
    const auto amount = amountInCell(cell, byComma ? ',' : '.');
    const auto otherwise = amountInCell(cell, byComma ? '.' : ',');
    // A lone point is a decimal point, except where semicolons show a spreadsheet that writes decimal commas.
    const bool isInDoubt = m_mapping.decimalMark == DecimalMark::NotSaid && amount && otherwise &&
                           amount != otherwise && (hasText(cell, ",") || m_table.delimiter == ';');
    if (isInDoubt) {
        return askAbout("decimal_mark",
                        "Line {} has “{}”, which may be {} or {}. Is the decimal mark a point or a comma?", row.line,
                        cell, amount->amount, otherwise->amount);
    }
    if (!amount) {
        return askAbout("", "Line {} has “{}” under “{}”, which is {}. Fix the cell or empty it.", row.line,
                        excerpt(cell), m_table.headings[column],
                        otherwise ? "written with the other decimal mark" : "not a positive number with a known unit");
    }
    return asDuration(row, column, *amount);
}

TableAnswer<CellAmount> FigureReader::asDuration(const TextRecord& row, std::size_t column, CellAmount cell) const {
    const std::string_view text = cellOf(row, column);
    const std::string& heading = m_table.headings[column];
    if (std::ranges::count(text, ':') == 2 && text.ends_with(":00") && unitOfClockIn(heading) == CellUnit::InMinutes) {
        return askAbout("",
                        "Line {} has “{}” under “{}”, as when a spreadsheet takes minutes and seconds for hours and "
                        "minutes. Write the times as h:mm:ss, and say so in the heading.",
                        row.line, excerpt(text), heading);
    }
    if (!cell.hasTwoParts) {
        return cell;
    }
    // Slurm and GNU time leave the hours out of a short time, and only seconds have a fraction.
    const bool endsInSeconds =
        m_mapping.unit == CellUnit::InMinutes || m_mapping.unit == CellUnit::InSeconds ||
        text.find_first_of(".,") != std::string_view::npos ||
        (m_mapping.unit == CellUnit::NotSaid && (isSacctTable(m_table) || hasText(lowered(heading), "or m:ss")));
    if (!endsInSeconds && m_mapping.unit != CellUnit::InHours) {
        return askAbout("unit",
                        "Line {} has “{}”, which may be hours and minutes, or minutes and seconds. Is its first "
                        "part in hours (h) or in minutes (min)?",
                        row.line, excerpt(text));
    }
    return CellAmount{cell.amount * (endsInSeconds ? 1 : 60), CellUnit::InSeconds};
}

TableAnswer<double> FigureReader::figureAt(const TextRecord& row, std::size_t column) {
    return amountAt(row, column).and_then([&](const CellAmount& cell) -> TableAnswer<double> {
        const CellUnit unit = cell.unit == CellUnit::NotSaid ? m_mapping.unit : cell.unit;
        const std::string& heading = m_table.headings[column];
        if (unit == CellUnit::NotSaid) {
            return askAbout("unit", "Neither the heading “{}” nor its cells give a sure unit. What unit are they in?",
                            heading);
        }
        const UnitScale scale = scaleOf(unit);
        const bool isSweep = m_mapping.kind == TableKind::Sweep;
        const bool isItemRate = isSweep && m_mapping.holdsItemRates();
        if (isItemRate && unit != m_mapping.unit) {
            return askAbout("unit", "Line {} has “{}”, which is not in items a second. What unit are the figures in?",
                            row.line, excerpt(cellOf(row, column)));
        }
        if (m_mapping.kind != TableKind::Nodes && scale.unit != Unit::Time && !isItemRate) {
            return askAbout("unit", "The figures under “{}” must be times{}. What unit are they in?", heading,
                            isSweep ? ", or items a second" : "");
        }
        if (m_scale.value_or(scale).unit != scale.unit) {
            return askAbout("", "Line {} has “{}”, which measures something else than the rows above it.", row.line,
                            excerpt(cellOf(row, column)));
        }
        m_scale = scale;
        return cell.amount * scale.size;
    });
}

} // namespace scalewright
