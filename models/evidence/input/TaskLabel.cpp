#include "models/evidence/input/TaskLabel.h"

#include "models/evidence/input/Fields.h"

#include <set>

namespace scalewright {
namespace {

/// A host's name has at most 253 characters (RFC 1035), and no launcher's tag is longer.
constexpr std::size_t longestLabel = 253;

bool isTaskNumber(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, isDigit);
}

/// "INFO" and "Device" could be hosts, but are far likelier a log's own words.
bool isHostName(std::string_view word) {
    const bool isSpeltAsOne = !word.empty() && word.front() != '-' && std::ranges::all_of(word, [](char c) {
        return isLetter(c) || isDigit(c) || c == '-' || c == '.';
    });
    return isSpeltAsOne && (std::ranges::any_of(word, isDigit) || lowered(word) == word);
}

/// The rank in "[1,3]<stdout>", which is what stands before the colon.
std::string_view taggedRank(std::string_view tag) {
    const std::size_t end = tag.find("]<std");
    const std::size_t comma = tag.rfind(',', end);
    if (!tag.starts_with('[') || !tag.ends_with('>') || end == std::string_view::npos ||
        comma == std::string_view::npos) {
        return {};
    }
    return tag.substr(comma + 1, end - comma - 1);
}

} // namespace

LabelledText splitTaskLabel(std::string_view line, bool namesHosts) {
    const std::size_t colon = line.substr(0, longestLabel + 1).find(':');
    if (colon == std::string_view::npos) {
        return {{}, line};
    }
    const std::string_view before = line.substr(0, colon);
    const std::string_view after = line.substr(colon + 1);
    const std::string_view text = after.substr(after.starts_with(' ') ? 1 : 0);
    if (const std::string_view rank = taggedRank(trimmed(before)); isTaskNumber(rank)) {
        return {rank, text};
    }
    // srun pads its numbers on the left.
    const bool isLabel = (after.empty() || after.starts_with(' ')) &&
                         (isTaskNumber(trimmed(before)) || (namesHosts && isHostName(trimmed(before))));
    return isLabel ? LabelledText{trimmed(before), text} : LabelledText{{}, line};
}

bool isLabelledByHost(std::span<const std::string_view> lines) {
    std::set<std::string_view> hosts;
    std::size_t labelled = 0;
    for (const std::string_view line : lines) {
        const std::string_view label = splitTaskLabel(line, true).label;
        // The keys of YAML repeat too, but are indented.
        if (!label.empty() && splitTaskLabel(line, false).label.empty() && !line.starts_with("  ")) {
            hosts.insert(label);
            ++labelled;
        }
    }
    return 2 * labelled > lines.size() && labelled >= 2 * hosts.size();
}

std::string taskName(std::string_view label) {
    return isTaskNumber(label) ? "task " + std::string(label) : std::string(label);
}

} // namespace scalewright
