#include "models/evidence/topology/Hostlist.h"

#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"

#include <algorithm>
#include <iterator>

namespace scalewright {
namespace {

constexpr std::size_t longestHostName = 128;
/// Slurm refuses a longer range (MAX_RANGE in its hostlist.c).
constexpr Count longestSlurmRange = 65536;

struct PaddedRange {
    Count first = 0;
    Count last = 0;
    std::size_t width = 0;
};

/// Text, and the brackets that follow it if there are any.
struct NamePart {
    std::string_view text;
    std::vector<PaddedRange> ranges;
};

using NamePattern = std::vector<NamePart>;

Result<std::vector<PaddedRange>> rangesIn(std::string_view inside) {
    std::vector<PaddedRange> ranges;
    for (std::size_t start = 0; start <= inside.size();) {
        const std::size_t end = std::min(inside.find(',', start), inside.size());
        const std::string_view range = inside.substr(start, end - start);
        const std::size_t dash = range.find('-');
        const std::string_view low = trimmed(range.substr(0, dash));
        const auto first = parseCount(low);
        const auto last = dash == std::string_view::npos ? first : parseCount(trimmed(range.substr(dash + 1)));
        if (!first || !last || *first > *last) {
            return fail("'[{}]' is not a list of rising ranges, such as [1-4,7]", excerpt(inside));
        }
        ranges.push_back({*first, *last, low.size()});
        start = end + 1;
    }
    return ranges;
}

/// Takes one name, with its brackets, off the front of `list`.
Result<NamePattern> takePattern(std::string_view& list) {
    NamePattern pattern;
    const std::string_view start = list;
    std::size_t length = 0;
    while (!list.empty() && !hasText(", \t\n", list.substr(0, 1))) {
        NamePart& part = pattern.emplace_back(NamePart{list.substr(0, list.find_first_of("[], \t\n"))});
        list.remove_prefix(part.text.size());
        length += part.text.size();
        if (list.starts_with('[') || list.starts_with(']')) {
            const std::size_t close = list.find(']');
            if (close == 0 || close == std::string_view::npos) {
                return fail("the brackets in '{}' do not pair up", excerpt(start));
            }
            auto ranges = rangesIn(list.substr(1, close - 1));
            if (!ranges) {
                return passOn(ranges);
            }
            part.ranges = std::move(*ranges);
            length += std::ranges::max(part.ranges, {}, &PaddedRange::width).width;
            list.remove_prefix(close + 1);
        }
        if (length > longestHostName) {
            return fail("'{}' is a name of over {} characters", excerpt(start), longestHostName);
        }
    }
    return pattern;
}

double namesIn(const NamePattern& pattern) {
    double names = 1;
    for (const NamePart& part : pattern) {
        double choices = part.ranges.empty() ? 1 : 0;
        for (const PaddedRange& range : part.ranges) {
            choices += real(range.last - range.first + 1);
        }
        names *= choices;
    }
    return names;
}

void addNames(std::span<const NamePart> parts, const std::string& stem, std::vector<std::string>& names) {
    if (parts.empty() || parts.front().ranges.empty()) {
        names.push_back(parts.empty() ? stem : stem + std::string(parts.front().text));
        return;
    }
    for (const PaddedRange& range : parts.front().ranges) {
        for (Count number = range.first; number <= range.last; ++number) {
            addNames(parts.subspan(1), fmt::format("{}{}{:0{}}", stem, parts.front().text, number, range.width), names);
        }
    }
}

struct NumberedName {
    std::string_view stem;
    /// Empty if the name ends in no number that Slurm can count from.
    std::string_view digits;
};

NumberedName numbered(std::string_view name) {
    const std::size_t stem = name.find_last_not_of("0123456789") + 1;
    return name.size() - stem > 9 ? NumberedName{name, {}} : NumberedName{name.substr(0, stem), name.substr(stem)};
}

/// For names of one stem.
std::string rangesText(std::span<const std::string> names) {
    std::string text;
    while (!names.empty()) {
        const std::string_view first = numbered(names.front()).digits;
        Count length = 1;
        while (length < std::min<Count>(std::ssize(names), longestSlurmRange) &&
               numbered(names[length]).digits == fmt::format("{:0{}}", *parseCount(first) + length, first.size())) {
            ++length;
        }
        fmt::format_to(std::back_inserter(text), "{}{}", text.empty() ? "" : ",", first);
        if (length > 1) {
            fmt::format_to(std::back_inserter(text), "-{}", numbered(names[length - 1]).digits);
        }
        names = names.subspan(length);
    }
    return text;
}

} // namespace

Result<std::vector<std::string>> expandHostlist(std::string_view list, Count most) {
    std::vector<std::string> names;
    while (!list.empty()) {
        const std::string_view start = list;
        const auto pattern = takePattern(list);
        if (!pattern) {
            return passOn(pattern);
        }
        if (pattern->empty()) {
            list.remove_prefix(1);
        } else if (real(std::ssize(names)) + namesIn(*pattern) > real(most)) {
            return fail("'{}' makes more than {} names, the most that are read", excerpt(start), countText(most));
        } else {
            addNames(*pattern, {}, names);
        }
    }
    return names;
}

std::string compressHostlist(std::span<const std::string> names) {
    std::string list;
    while (!names.empty()) {
        const NumberedName first = numbered(names.front());
        const auto isOfAnotherStem = [&](const std::string& name) {
            return first.digits.empty() || numbered(name).digits.empty() || numbered(name).stem != first.stem;
        };
        const std::span alike(names.begin(), std::find_if(names.begin() + 1, names.end(), isOfAnotherStem));
        list += list.empty() ? "" : ",";
        list += alike.size() == 1 ? names.front() : fmt::format("{}[{}]", first.stem, rangesText(alike));
        names = names.subspan(alike.size());
    }
    return list;
}

} // namespace scalewright
