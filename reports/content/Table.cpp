#include "reports/content/Table.h"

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

} // namespace

Row& Table::add(const std::vector<std::string>& texts) {
    Row& row = rows.emplace_back();
    for (const std::string& text : texts) {
        row.cells.push_back({text});
    }
    row.cells.resize(columns.size());
    return row;
}

std::vector<Table> splitByColumns(const Table& table, std::size_t most) {
    std::vector<Table> parts;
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

std::vector<double> fitColumns(std::vector<double> needed, double available, double narrowest) {
    const auto totalWithCap = [&](double cap) {
        return std::transform_reduce(needed.begin(), needed.end(), 0.0, std::plus(),
                                     [&](double width) { return std::min(width, cap); });
    };
    double cap = std::max(available, narrowest);
    while (cap > narrowest && totalWithCap(cap) > available) {
        cap -= 1;
    }
    const double spare = std::max(0.0, available - totalWithCap(cap)) / static_cast<double>(needed.size());
    for (double& width : needed) {
        width = std::min(width, cap) + spare;
    }
    return needed;
}

std::string alignedText(const Table& table) {
    const auto lines = linesOf(table);
    std::vector<qsizetype> widths(table.columns.size());
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::max(widths[column], line[column].size());
        }
    }
    std::string text;
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const QString padded = table.columns[column].isFigure ? line[column].rightJustified(widths[column])
                                                                  : line[column].leftJustified(widths[column]);
            text += padded.toStdString() + "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string tabSeparatedText(const Table& table) {
    QString text;
    for (const auto& line : linesOf(table)) {
        QStringList cells;
        for (const QString& cell : line) {
            const bool looksLikeFormula = !cell.isEmpty() && QStringView(u"=+-@\"").contains(cell.front());
            cells.append(looksLikeFormula ? "'" + cell : cell);
        }
        text += cells.join('\t') + '\n';
    }
    return text.toStdString();
}

} // namespace scalewright
