#include "reports/terminal/Wrapping.h"

#include <QRegularExpression>

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

namespace scalewright {
namespace {

constexpr std::size_t usualTerminalWidth = 80;

QString decoded(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::size_t columnsOfCharacter(char32_t character) {
    if (QChar::category(character) == QChar::Mark_NonSpacing) {
        return 0;
    }
    switch (QChar::script(character)) {
    case QChar::Script_Han:
    case QChar::Script_Hiragana:
    case QChar::Script_Katakana:
    case QChar::Script_Hangul:
        return 2;
    default:
        return 1;
    }
}

/// Whether the space at `at` lies between a number and its unit.
bool precedesUnit(std::string_view line, std::size_t at) {
    static const QRegularExpression unit(R"(^\d ([mn\x{b5}]?s|h|min|days?|years?|[kMGTPE]?(Wh?|i?B|b|FLOPS?)(/s)?)\b)");
    constexpr std::size_t longestUnit = 12;
    return at > 0 && unit.match(decoded(line.substr(at - 1, longestUnit))).hasMatch();
}

/// The length of what stands before a line's text: an indent, a bullet, or a flag and the gap after it.
std::size_t leadLength(std::string_view line, std::size_t width) {
    if (line.starts_with("- ") || line.starts_with("# ")) {
        return 2;
    }
    const std::size_t gap = line.substr(0, width / 2).rfind("  ");
    const std::size_t lead = line.find_first_not_of(' ', gap == std::string_view::npos ? 0 : gap);
    return std::min(lead, width / 2);
}

} // namespace

std::size_t terminalWidth() {
    if (const int asked = qEnvironmentVariableIntValue("COLUMNS"); asked > 0) {
        return static_cast<std::size_t>(asked);
    }
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usualTerminalWidth;
}

std::size_t columnsOf(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return text.size();
    }
    std::size_t columns = 0;
    for (const char32_t character : decoded(text).toUcs4()) {
        columns += columnsOfCharacter(character);
    }
    return columns;
}

std::vector<std::string> unbrokenPieces(std::string_view line, const std::vector<std::string>& keptWhole) {
    std::vector<std::string> pieces;
    std::size_t start = 0;
    std::size_t wholeUntil = 0;
    for (std::size_t at = 0; at <= line.size(); ++at) {
        for (const std::string& phrase : keptWhole) {
            if (line.substr(at).starts_with(phrase)) {
                wholeUntil = std::max(wholeUntil, at + phrase.size());
            }
        }
        if (at == line.size() || (line[at] == ' ' && at >= wholeUntil && !precedesUnit(line, at))) {
            if (at > start) {
                pieces.emplace_back(line.substr(start, at - start));
            }
            start = at + 1;
        }
    }
    return pieces;
}

std::vector<std::string> filledLines(const std::vector<std::string>& pieces, std::size_t width, std::string_view first,
                                     std::string_view hanging) {
    std::vector<std::string> lines{std::string(first)};
    std::size_t filled = columnsOf(first);
    bool isFirstPiece = true;
    for (const std::string& piece : pieces) {
        const std::size_t columns = columnsOf(piece);
        if (!isFirstPiece && filled + 1 + columns > width) {
            lines.emplace_back(hanging);
            filled = columnsOf(hanging);
        } else if (!isFirstPiece) {
            lines.back() += ' ';
            ++filled;
        }
        lines.back() += piece;
        filled += columns;
        isFirstPiece = false;
    }
    return lines;
}

std::string wrappedText(std::string_view text, std::size_t width, const std::vector<std::string>& keptWhole) {
    std::string wrapped;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (columnsOf(line) <= width) {
            wrapped.append(line).push_back('\n');
            continue;
        }
        const std::string_view lead = line.substr(0, leadLength(line, width));
        const std::size_t flagIndent = line.substr(lead.size()).starts_with("--") ? 4 : 0;
        const std::string hanging = lead == "# " ? std::string(lead) : std::string(columnsOf(lead) + flagIndent, ' ');
        for (const std::string& part :
             filledLines(unbrokenPieces(line.substr(lead.size()), keptWhole), width, lead, hanging)) {
            wrapped.append(part).push_back('\n');
        }
    }
    return wrapped;
}

} // namespace scalewright
