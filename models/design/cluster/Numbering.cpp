#include "models/design/cluster/Numbering.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <vector>

namespace scalewright {
namespace {

constexpr Count mostParallelCables = 65536;

std::optional<Count> readIndex(std::string_view digits) {
    std::uint32_t index = 0;
    const auto [end, status] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    return status == std::errc() && end == digits.data() + digits.size() ? std::optional<Count>(index) : std::nullopt;
}

} // namespace

std::optional<IndexRange> readIndexRange(std::string_view word) {
    const std::size_t dash = word.find('-');
    const auto first = readIndex(word.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : readIndex(word.substr(dash + 1));
    if (!first || !last || *first > *last) {
        return std::nullopt;
    }
    return IndexRange{*first, *last};
}

std::string indexRangeText(const IndexRange& range) {
    return range.first == range.last ? std::to_string(range.first) : fmt::format("{}-{}", range.first, range.last);
}

bool covers(std::span<const IndexRange> ranges, Count index) {
    return std::ranges::any_of(ranges,
                               [&](const IndexRange& range) { return range.first <= index && index <= range.last; });
}

Count countCovered(std::span<const IndexRange> ranges, Count limit) {
    std::vector<IndexRange> sorted(ranges.begin(), ranges.end());
    std::ranges::sort(sorted, {}, &IndexRange::first);
    Count covered = 0;
    Count next = 0;
    for (const IndexRange& range : sorted) {
        const Count end = std::min(limit, range.last + 1);
        covered += std::max<Count>(0, end - std::max(next, range.first));
        next = std::max(next, end);
    }
    return covered;
}

std::optional<ListedCable> readListedCable(std::string_view word) {
    const std::size_t times = word.find('x');
    const std::string_view ends = word.substr(0, times);
    const std::size_t dash = ends.find('-');
    if (dash == std::string_view::npos) {
        return std::nullopt;
    }
    const auto from = readIndex(ends.substr(0, dash));
    const auto to = readIndex(ends.substr(dash + 1));
    const Count cables = times == std::string_view::npos ? 1 : readIndex(word.substr(times + 1)).value_or(0);
    if (!from || !to || cables < 1 || cables > mostParallelCables) {
        return std::nullopt;
    }
    return ListedCable{*from, *to, cables};
}

std::string listedCableText(const ListedCable& cable) {
    return fmt::format("{}-{}{}", cable.from, cable.to, cable.cables == 1 ? "" : fmt::format("x{}", cable.cables));
}

} // namespace scalewright
