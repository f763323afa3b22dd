#include "models/evidence/tables/TableText.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/input/TaskLabel.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

constexpr std::size_t linesLookedAt = 200;

/// The parts between delimiters, the empty ones too.
std::vector<std::string_view> piecesOf(std::string_view text, char delimiter, std::size_t most) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size() && pieces.size() < most;) {
        const std::size_t end = std::min(text.find(delimiter, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return pieces;
}

std::vector<std::string_view> spacedWords(std::string_view line) {
    std::vector<std::string_view> words = piecesOf(line, ' ', line.size() + 1);
    std::erase(words, "");
    return words;
}

bool isRuleOfColumns(std::string_view line) {
    return line.find_first_not_of("- ") == std::string_view::npos && hasText(line, "-- --");
}

/// Empty if the line does not keep to the rule's columns.
std::vector<std::string_view> cellsUnder(std::string_view rule, std::string_view line) {
    std::vector<std::string_view> cells;
    for (std::size_t start = rule.find('-'); start < std::min(rule.size(), line.size());) {
        const std::size_t end = std::min(rule.find(' ', start), rule.size());
        const std::size_t next = rule.find('-', end);
        if (end < line.size() && !trimmed(line.substr(end, next - end)).empty()) {
            return {};
        }
        cells.push_back(trimmed(line.substr(start, end - start)));
        start = next;
    }
    return cells;
}

std::string partedByTabs(std::string_view rule, std::size_t columns, std::string_view line) {
    // A paste may lose its first spaces, or all of its alignment, and a line with every cell needs neither.
    const std::vector<std::string_view> words = spacedWords(line);
    const std::vector<std::string_view> cells = cellsUnder(rule, line);
    const bool keepsToRule = !cells.empty() && trimmed(line.substr(0, rule.find('-'))).empty() &&
                             (words.size() != columns || cells.size() == columns);
    return fmt::format("{}", fmt::join(keepsToRule ? cells : words, "\t"));
}

} // namespace

std::string delimitedText(std::string_view text) {
    std::vector<std::string_view> first = piecesOf(text, '\n', linesLookedAt);
    std::erase_if(first, [](std::string_view line) { return trimmed(line).empty(); });
    const bool namesHosts = isLabelledByHost(first);
    // In "n01: 612" the label is the node's name. A table that a task printed has the label on its headings too.
    const bool isLabelled = std::ranges::any_of(first, [&](std::string_view line) {
        const LabelledText split = splitTaskLabel(line, namesHosts);
        return !split.label.empty() &&
               spacedWords(split.text).size() + std::ranges::count(split.text, ',') +
                       std::ranges::count(split.text, '|') >
                   1 &&
               std::ranges::none_of(split.text, isDigit);
    });
    const auto own = [&](std::string_view line) { return isLabelled ? splitTaskLabel(line, namesHosts).text : line; };
    std::ranges::transform(first, first.begin(), own);
    const auto rule = std::ranges::find_if(first, isRuleOfColumns);
    const bool isRuled =
        rule != first.end() && rule != first.begin() && rule[-1].find_first_of("|\t,;") == std::string_view::npos;
    if (!isLabelled && !isRuled) {
        return std::string(text);
    }
    const std::size_t columns = isRuled ? spacedWords(*rule).size() : 0;
    std::string delimited;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string_view line = own(text.substr(start, end - start));
        delimited.append(isRuled ? partedByTabs(*rule, columns, line) : std::string(line)).push_back('\n');
        start = end + 1;
    }
    return delimited;
}

} // namespace scalewright
