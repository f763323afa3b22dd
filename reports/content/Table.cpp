#include "reports/content/Table.h"

#include "reports/terminal/FittedTable.h"
#include "reports/terminal/Wrapping.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace scalewright {
namespace {

std::vector<std::vector<QString>> linesOf(const Table& table) {
    std::vector<std::vector<QString>> lines(1);
    for (const Column& column : table.columns) {
        lines.back().push_back(qText(column.heading).simplified());
    }
    for (const Row& row : table.rows) {
        lines.emplace_back();
        for (const Cell& cell : row.cells) {
            lines.back().push_back(qText(cell.text).simplified());
        }
    }
    return lines;
}

/// An apostrophe goes before what could start a formula: at the start, or after a semicolon, at which a spreadsheet
/// in some locales splits a line. The full-width signs count too.
QString neverAFormula(QString cell) {
    static const QRegularExpression start(R"((^|;\s*)(?=[=+\-@"\x{ff1d}\x{ff0b}\x{ff0d}\x{ff20}]))");
    return cell.replace(start, "\\1'");
}

} // namespace

Cell numberCell(double value, TextUnit unit, std::string shown) {
    return {.text = shown.empty() ? roundedText(value, unit) : std::move(shown), .number = CellNumber{value, unit}};
}

Cell countCell(Count count) {
    return numberCell(real(count), Unit::None, countText(count));
}

Cell shareCell(double share) {
    return numberCell(share, Unit::Share);
}

Cell moneyCell(Money amount, Formatter format) {
    return numberCell(amount.value, format.unit(Unit::Currency));
}

Row& Table::add(const std::vector<ListedCell>& cells) {
    Row& row = rows.emplace_back();
    for (const ListedCell& listed : cells) {
        row.cells.push_back(listed.cell);
    }
    row.cells.resize(columns.size());
    return row;
}

std::vector<Table> splitByColumns(const Table& table, std::size_t most) {
    std::vector<Table> parts;
    // The parts are of about equal width.
    const std::size_t others = std::max<std::size_t>(table.columns.size(), 2) - 1;
    const std::size_t count = (others + most - 1) / most;
    most = (others + count - 1) / count;
    for (std::size_t first = 1; first < table.columns.size(); first += most) {
        const auto narrow = [&](auto& cells) {
            cells.resize(std::min(cells.size(), first + most));
            cells.erase(cells.begin() + 1, cells.begin() + static_cast<std::ptrdiff_t>(first));
        };
        Table& part = parts.emplace_back(table);
        narrow(part.columns);
        for (Row& row : part.rows) {
            narrow(row.cells);
        }
    }
    return parts;
}

std::vector<double> fitColumns(std::vector<double> needed, double available, double narrowest,
                               std::vector<double> weights) {
    weights.resize(needed.size(), 1);
    const auto totalWithCap = [&](double cap) {
        return std::transform_reduce(needed.begin(), needed.end(), weights.begin(), 0.0, std::plus(),
                                     [&](double width, double weight) { return std::min(width, cap * weight); });
    };
    double cap = std::max(available, narrowest);
    while (cap > narrowest && totalWithCap(cap) > available) {
        cap -= 1;
    }
    const double spare = std::max(0.0, available - totalWithCap(cap)) / static_cast<double>(needed.size());
    for (std::size_t column = 0; column < needed.size(); ++column) {
        needed[column] = std::min(needed[column], cap * weights[column]) + spare;
    }
    return needed;
}

std::string alignedText(const Table& table) {
    return fittedText(table, terminalWidth());
}

std::string commaSeparatedText(const Table& table) {
    QString text;
    for (const auto& line : linesOf(table)) {
        QStringList cells;
        for (const QString& cell : line) {
            cells.append('"' + neverAFormula(cell).replace('"', "\"\"") + '"');
        }
        text += cells.join(',') + "\r\n";
    }
    return "\xEF\xBB\xBF" + text.toStdString();
}

std::string tabSeparatedText(const Table& table) {
    QString text;
    for (const auto& line : linesOf(table)) {
        QStringList cells;
        for (const QString& cell : line) {
            cells.append(neverAFormula(cell));
        }
        text += cells.join('\t') + '\n';
    }
    return text.toStdString();
}

} // namespace scalewright
