#pragma once

#include "models/core/Units.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace scalewright {

// Members of a group and cables of a bundle are numbered from 0.

/// Written "7", or "7-9".
struct IndexRange {
    Count first = 0;
    Count last = 0;

    bool operator==(const IndexRange&) const = default;
};

std::optional<IndexRange> readIndexRange(std::string_view word);
std::string indexRangeText(const IndexRange& range);

bool covers(std::span<const IndexRange> ranges, Count index);

/// How many of the numbers below `limit` the ranges cover. They may overlap.
Count countCovered(std::span<const IndexRange> ranges, Count limit);

/// Parallel cables from a member of one group to a member of another. Written "12-3", or "12-3x2" for two.
struct ListedCable {
    Count from = 0;
    Count to = 0;
    Count cables = 1;

    bool operator==(const ListedCable&) const = default;
};

std::optional<ListedCable> readListedCable(std::string_view word);
std::string listedCableText(const ListedCable& cable);

} // namespace scalewright
