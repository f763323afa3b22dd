#pragma once

#include "models/design/Evidence.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Numbers and units, as people write them in the cells and headings of a table.

namespace scalewright {

struct UnitScale {
    Unit unit = Unit::None;
    /// The size of this unit, in the base unit.
    double size = 1;
    bool higherIsBetter = true;
};

UnitScale scaleOf(CellUnit unit);

/// The unit that the whole of `name` spells, if any. A rate such as "GB/s" gives no unit if its letter case does not
/// tell bytes from bits.
CellUnit unitNamed(std::string_view name);

/// The unit that a heading such as "time (ms)" or "latency_us" gives, if any.
CellUnit unitInHeading(std::string_view heading);

/// Hours for a heading that says "h:mm", and minutes for "mm:ss". None for "h:mm:ss", whose cells carry their own unit.
/// Empty if the heading gives no such form.
std::optional<CellUnit> unitOfClockIn(std::string_view heading);

/// In lower case, split at what is no letter or digit and where a capital follows a small letter.
std::vector<std::string> wordsOfHeading(std::string_view heading);

/// Whether one of the heading's words is among these.
bool headingHas(std::string_view heading, std::initializer_list<std::string_view> words);

struct CellAmount {
    double amount = 0;
    /// The unit, if the cell states one. A duration such as "1:02:03" is in seconds.
    CellUnit unit = CellUnit::NotSaid;
    /// A duration such as "11:53" has no unit, and its amount is in that of its second part.
    bool hasTwoParts = false;

    bool operator==(const CellAmount&) const = default;
};

/// `decimalMark` is '.' or ','.
std::optional<CellAmount> amountInCell(std::string_view cell, char decimalMark);

/// Whether the cell is a number with either decimal mark.
bool holdsAmount(std::string_view cell);

/// A whole number from 1, perhaps with groups of digits, a fraction of zeros, or a word such as "GPUs" after it.
std::optional<Count> sizeInCell(std::string_view cell);

/// Whether it says that there is no figure: it is empty, a dash, N/A or the like.
bool isBlankCell(std::string_view cell);

} // namespace scalewright
