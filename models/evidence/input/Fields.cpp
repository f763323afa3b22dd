#include "models/evidence/input/Fields.h"

#include <charconv>

namespace scalewright {
namespace {

template <class Number>
std::optional<Number> parseUnsigned(std::string_view word) {
    if (word.empty() || !isDigit(word.front())) {
        return std::nullopt;
    }
    Number number{};
    const char* end = std::to_address(word.end());
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

} // namespace

std::string_view wordAfter(Words words, std::string_view label) {
    const auto found = std::ranges::find(words, label);
    return words.end() - found > 1 ? found[1] : std::string_view();
}

std::string_view clipped(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && (static_cast<unsigned char>(text[bytes]) & 0xC0) == 0x80) {
        --bytes;
    }
    return text.substr(0, bytes);
}

std::string folded(std::string_view name) {
    std::string result;
    for (const char c : name) {
        if (isLetter(c) || isDigit(c)) {
            result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        }
    }
    return result;
}

bool isAmount(double number) {
    return number == 0 || (number >= 1e-60 && number <= 1e60);
}

std::optional<double> parseAmount(std::string_view word) {
    const auto number = parseUnsigned<double>(word);
    return number && isAmount(*number) ? number : std::nullopt;
}

std::optional<Count> parseCount(std::string_view word) {
    return word.size() <= 18 ? parseUnsigned<Count>(word) : std::nullopt;
}

std::optional<double> parseLocalAmount(std::string_view cell, char decimalMark) {
    const std::string_view groupMarks = decimalMark == '.' ? ", '" : ". '";
    const std::size_t wholeEnd = std::min({cell.find(decimalMark), cell.find_first_of("eE"), cell.size()});
    std::string plain;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        if (groupMarks.find(cell[i]) == std::string_view::npos) {
            plain += cell[i] == decimalMark ? '.' : cell[i];
        } else if (i == 0 || i > wholeEnd || (wholeEnd - i) % 4 != 0 || cell.front() == '0' ||
                   (i > 3 && cell[i - 4] != cell[i])) {
            return std::nullopt;
        }
    }
    return parseAmount(plain);
}

} // namespace scalewright
