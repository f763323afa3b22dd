#include "models/evidence/nccl/TableRow.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/nccl/Names.h"

#include <algorithm>
#include <cmath>

namespace scalewright::nccl {
namespace {

/// Times below this are printed with decimals, so a smaller whole number is the root column.
constexpr Count smallestWholeTime = 10'000;
/// Two digits in "1.6e+07" can be this far off.
constexpr double exponentRounding = 0.055;

std::size_t digitsAt(std::string_view word, std::size_t start) {
    return std::min(word.find_first_not_of("0123456789", start), word.size()) - std::min(start, word.size());
}

/// The whole number that a word starts with. A host name may be joined to it, and may itself start with a digit.
std::string_view leadingWhole(std::string_view word) {
    return word.substr(0, word.starts_with('0') ? 1 : digitsAt(word, 0));
}

/// The check that a word starts with: "N/A", "0", "512", "5e-07", "1.04858e+06". Empty for a decimal like "1.25".
std::string_view leadingCheck(std::string_view word) {
    for (const std::string_view text : {"N/A", "nan", "-nan", "inf"}) {
        if (word.starts_with(text)) {
            return text;
        }
    }
    const std::size_t whole = digitsAt(word, 0);
    const std::size_t mantissa = word.substr(whole).starts_with('.') ? whole + 1 + digitsAt(word, whole + 1) : whole;
    const std::string_view rest = word.substr(mantissa);
    if (whole == 1 && (rest.starts_with("e+") || rest.starts_with("e-")) && digitsAt(rest, 2) >= 2) {
        return word.substr(0, mantissa + 4);
    }
    return mantissa > whole && rest.empty() ? std::string_view() : leadingWhole(word);
}

/// Whether a word stands where a number of a timing would, even one that is not valid.
bool looksNumeric(std::string_view word) {
    word.remove_prefix(word.starts_with('-') ? 1 : 0);
    return word == "nan" || word == "inf" ||
           (isDigit(word.empty() ? ' ' : word.front()) &&
            word.find_first_not_of("0123456789.,e+-") == std::string_view::npos);
}

/// The size column, which a prefix touches when the blanks before it are gone.
std::optional<Count> sizeIn(std::string_view word) {
    return parseCount(word.substr(word.find_last_of(":]>)\"#") + 1));
}

} // namespace

std::optional<TableLayout> parseHeadings(Words words) {
    if (!hasWord(words, "busbw") || !hasWord(words, "algbw") || !hasWord(words, "type") ||
        (!hasWord(words, "count") && !hasWord(words, "N"))) {
        return std::nullopt;
    }
    const bool countsWrong = hasWord(words, "#wrong") || hasWord(words, "wrong");
    return TableLayout{.hasRedop = hasWord(words, "redop") || hasWord(words, "op"),
                       .hasRoot = hasWord(words, "root"),
                       .hasCheck = countsWrong || hasWord(words, "error") || hasWord(words, "res"),
                       .countsWrong = countsWrong,
                       .isInMilliseconds = hasWord(words, "N") && hasWord(words, "res"),
                       .hasHostTime = hasWord(words, "cputime"),
                       .hasIterationColumns = hasWord(words, "i_min"),
                       .hasBothPlacements =
                           std::ranges::count(words, "time") + std::ranges::count(words, "cputime") > 1};
}

std::optional<TableRow> TableRow::startingOn(const Line& line, const std::optional<TableLayout>& layout) {
    for (std::size_t i = 0; i + 2 < line.words.size(); ++i) {
        if (!isDigit(line.words[i].back()) || !isDigit(line.words[i + 1].front()) ||
            !isLetter(line.words[i + 2].front())) {
            continue;
        }
        TableRow row;
        row.m_layout = layout;
        row.m_lineNumber = line.number;
        if (Words rest = line.words.subspan(i); row.readLeadingColumns(rest)) {
            row.readTimings(rest, true);
            return row;
        }
    }
    return std::nullopt;
}

void TableRow::continueWith(Words words) {
    readTimings(words, false);
}

bool TableRow::readLeadingColumns(Words& words) {
    const auto size = sizeIn(words[0]);
    const auto elements = parseCount(words[1]);
    if (!size || !elements) {
        return false;
    }
    const auto type = leadingDataType(words[2]);
    const bool isKnownType = type && type->name == words[2];
    const bool isNewType = words.size() > 3 && leadingRedop(words[3]) == words[3];
    const bool endsPiece = type && (!m_layout || (!m_layout->hasRedop && !m_layout->hasRoot));
    if (!isKnownType && !isNewType && !endsPiece) {
        return false;
    }
    // Without a header, other text must not pass for a row.
    if (!m_layout && (*elements == 0 ? *size != 0 : *size < *elements || *size % *elements != 0)) {
        return false;
    }
    m_row.values.size = Bytes(real(*size));
    m_row.elements = *elements;
    m_row.kind.dataType = isNewType ? excerpt(words[2]) : std::string(type->name);
    words = words.subspan(3);
    if (isKnownType || isNewType) {
        readRedopAndRoot(words);
    }
    return true;
}

void TableRow::readRedopAndRoot(Words& words) {
    if (const std::string_view redop = words.empty() ? "" : leadingRedop(words.front()); !redop.empty()) {
        m_row.kind.redop = redop;
        const bool endsPiece = redop != words.front();
        words = words.subspan(1);
        if (endsPiece) {
            return;
        }
    }
    if (words.empty()) {
        return;
    }
    const std::string_view word = words.front();
    const std::string_view digits = leadingWhole(word);
    const bool isTime = digits != word && parseAmount(word) && !word.starts_with("0e");
    if (word.starts_with("-1") && !word.starts_with("-1.")) {
        m_row.kind.root = -1;
    } else if (const auto root = parseCount(digits);
               root && !isTime && (m_layout ? m_layout->hasRoot : *root < smallestWholeTime)) {
        m_row.kind.root = root;
    }
    words = words.subspan(m_row.kind.root ? 1 : 0);
}

/// `atField` says that `words` follow a field of this row directly, and so are its next piece if they are numbers.
void TableRow::readTimings(Words words, bool atField) {
    while (!words.empty() && !isComplete() && !m_isDamaged) {
        std::size_t taken = 1;
        if (hasTiming() && isIterationColumns(words)) {
            taken = 4;
        } else if (readTiming(words, atField)) {
            taken = !m_layout || m_layout->hasCheck ? 4 : 3;
        } else if (atField) {
            // Searching further would mistake the in-place timing for the out-of-place one.
            m_isDamaged = words.size() > 2 && looksNumeric(words[1]) && looksNumeric(words[2]);
        }
        atField = taken > 1 && looksNumeric(words[taken - 1]);
        words = words.subspan(taken);
    }
}

bool TableRow::isIterationColumns(Words words) const {
    if ((m_layout && !m_layout->hasIterationColumns) || words.size() < 4) {
        return false;
    }
    const std::string_view variation = words[3];
    const std::size_t whole = digitsAt(variation, 0);
    return std::ranges::all_of(words.first(3), looksNumeric) && whole > 0 && variation.substr(whole).starts_with('.') &&
           !hasText(leadingCheck(variation), "e+");
}

bool TableRow::readTiming(Words words, bool atField) {
    const bool hasCheck = !m_layout || m_layout->hasCheck;
    if (words.size() < (hasCheck ? 4U : 3U)) {
        return false;
    }
    const auto time = parseAmount(words[0]);
    const auto algbw = time ? parseAmount(words[1]) : std::nullopt;
    const auto busbw = algbw ? parseAmount(words[2]) : std::nullopt;
    if (!busbw) {
        return false;
    }
    // NCCL's own messages hold lists of whole numbers.
    const bool isPlausible = atField || (hasText(words[1], ".") && hasText(words[2], "."));
    const std::string_view check = hasCheck ? leadingCheck(words[3]) : "N/A";
    if (!isPlausible || check.empty()) {
        return false;
    }
    CollectiveTiming timing{.algbw = *algbw * gigabytePerSecond, .busbw = *busbw * gigabytePerSecond};
    timing.time = timeOf(words[0], *time, timing.algbw);
    if (m_layout ? m_layout->countsWrong : m_row.kind.root == -1 || !check.substr(1).starts_with('e')) {
        timing.wrong = parseAmount(check);
    }
    const bool isInPlace = m_timings++ > 0 || (m_layout && m_layout->isInPlaceOnly);
    (isInPlace ? m_row.values.inPlace : m_row.values.outOfPlace) = timing;
    return true;
}

Seconds TableRow::timeOf(std::string_view word, double number, BytesPerSecond algbw) const {
    // Only the 2017 layout prints three decimals.
    const bool isInMilliseconds = m_layout ? m_layout->isInMilliseconds
                                           : m_row.kind.root != -1 && word.size() > 4 && word[word.size() - 4] == '.';
    const Seconds printed = number * (isInMilliseconds ? millisecond : microsecond);
    const Seconds derived = timeFromBandwidth(m_row.values.size, algbw, printed);
    const bool isRounded =
        hasText(word, "e") && std::abs((derived - printed).value) <= exponentRounding * printed.value;
    return isRounded || (m_layout && m_layout->hasHostTime) ? derived : printed;
}

} // namespace scalewright::nccl
