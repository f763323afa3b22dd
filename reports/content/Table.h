#pragma once

#include "models/decision/FigureTopic.h"
#include "reports/drawing/Theme.h"
#include "reports/wording/Formatter.h"

#include <optional>
#include <string>
#include <vector>

namespace scalewright {

struct Column {
    std::string heading;
    bool isFigure = false;
};

/// In place of a figure that there is none of.
inline constexpr const char* noFigure = "–";

/// The arithmetic that a figure comes from.
struct FigureRef {
    std::string optionId;
    FigureTopic topic = FigureTopic::Cost;
};

/// A figure in its base unit, unrounded, as a spreadsheet or a sort needs it.
struct CellNumber {
    double value = 0;
    TextUnit unit;
};

struct Cell {
    std::string text;
    Ink ink = Ink::Text;
    /// The parameter that the cell shows, if it can be edited in place.
    std::string path;
    std::optional<FigureRef> opens;
    /// Set if the text shows one figure.
    std::optional<CellNumber> number;
};

/// A cell that shows a figure to three significant digits, unless its text is given.
Cell numberCell(double value, TextUnit unit, std::string shown = {});
Cell countCell(Count count);
Cell shareCell(double share);
Cell moneyCell(Money amount, Formatter format);

template <Unit U>
    requires(U != Unit::Currency)
Cell quantityCell(Quantity<U> quantity) {
    constexpr TextUnit unit(U);
    return numberCell(quantity.value, unit);
}

/// Lets the cells of a row be listed as a mix of texts and figures.
struct ListedCell {
    ListedCell(Cell whole) : cell(std::move(whole)) {}
    ListedCell(std::string text) : cell{std::move(text)} {}
    ListedCell(std::string_view text) : cell{std::string(text)} {}
    ListedCell(const char* text) : cell{text} {}

    Cell cell;
};

struct Row {
    std::vector<Cell> cells;
    bool isStressed = false;
    /// The record that the row is about, if there is one.
    std::string path;
};

/// A table of texts and figures, for the window, the terminal and the memo alike.
struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    /// Whether each column but the first is one option, so that a page may show a few at a time.
    bool isSideBySide = false;

    /// A short row is filled with empty cells.
    Row& add(const std::vector<ListedCell>& cells);
};

/// Narrower tables that each repeat the first column, and have at most `most` of the others.
std::vector<Table> splitByColumns(const Table& table, std::size_t most);

/// Widths that fill `available`: narrow columns get what they need, and the wide ones share the rest, to wrap in.
/// No column is squeezed below `narrowest`, so the result can be wider than is available.
/// If there are `weights`, of at most 1, the columns that are cut keep widths in their proportion.
std::vector<double> fitColumns(std::vector<double> needed, double available, double narrowest,
                               std::vector<double> weights = {});

/// In columns padded with spaces.
std::string alignedText(const Table& table);

/// As a spreadsheet pastes it. No cell can become a formula.
std::string tabSeparatedText(const Table& table);

/// As a spreadsheet opens it: RFC 4180, with a byte-order mark. No cell can become a formula.
std::string commaSeparatedText(const Table& table);

} // namespace scalewright
