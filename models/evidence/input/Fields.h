#pragma once

#include "models/core/Text.h"
#include "models/core/Units.h"
#include "models/evidence/input/LineSplitter.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr bool hasText(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline bool hasWord(Words words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

/// The word that follows `label`, or nothing.
std::string_view wordAfter(Words words, std::string_view label);

/// At most `bytes` of UTF-8, cut between characters.
std::string_view clipped(std::string_view text, std::size_t bytes);

/// Only the letters and digits, in lower case, so that "AllReduce" equals "all_reduce".
std::string folded(std::string_view name);

/// Whether a number is 0, or positive and of a size that stays finite when multiplied or divided by another.
bool isAmount(double number);

/// The whole of `word` as a number for which isAmount holds.
std::optional<double> parseAmount(std::string_view word);

/// The whole of `word` as a count of at most 18 digits.
std::optional<Count> parseCount(std::string_view word);

/// An amount as a spreadsheet writes it: `decimalMark` is '.' or ',', and the other, a space or an apostrophe may
/// stand between groups of three digits.
std::optional<double> parseLocalAmount(std::string_view cell, char decimalMark);

} // namespace scalewright
