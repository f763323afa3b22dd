#include "models/evidence/input/TextCleaner.h"

#include <algorithm>
#include <array>

namespace scalewright {
namespace {

constexpr std::size_t longestEscape = 64;
constexpr char32_t replacementCharacter = 0xFFFD;

struct Character {
    char32_t code;
    std::size_t length;
};

char32_t byteAt(std::string_view bytes, std::size_t index) {
    return static_cast<unsigned char>(bytes[index]);
}

bool isSurrogate(char32_t code) {
    return code >= 0xD800 && code < 0xE000;
}

std::size_t utf8Length(char32_t code) {
    constexpr std::array<char32_t, 3> limits{0x80, 0x800, 0x10000};
    return 1 + (std::ranges::upper_bound(limits, code) - limits.begin());
}

void appendUtf8(char32_t code, std::string& text) {
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    std::size_t following = utf8Length(code) - 1;
    text += static_cast<char>(leads.at(following) | (code >> (6 * following)));
    while (following-- > 0) {
        text += static_cast<char>(0x80 | ((code >> (6 * following)) & 0x3F));
    }
}

Character firstCharacter(std::string_view bytes) {
    constexpr std::array<char32_t, 3> leads{0xC0, 0xE0, 0xF0};
    const Character latin1{byteAt(bytes, 0), 1};
    const std::size_t length = 1 + (std::ranges::upper_bound(leads, latin1.code) - leads.begin());
    if (length == 1 || length > bytes.size() || latin1.code > 0xF4) {
        return latin1;
    }
    char32_t code = latin1.code & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byteAt(bytes, i) & 0xC0) != 0x80) {
            return latin1;
        }
        code = (code << 6) | (byteAt(bytes, i) & 0x3F);
    }
    return utf8Length(code) != length || isSurrogate(code) || code > 0x10FFFF ? latin1 : Character{code, length};
}

/// The length of the ECMA-48 sequence at the start of `bytes`, or 1 if the escape character stands alone.
std::size_t escapeLength(std::string_view bytes) {
    const bool isControlSequence = bytes.substr(1).starts_with('[');
    const char32_t firstFinal = isControlSequence ? 0x40 : 0x30;
    for (std::size_t i = isControlSequence ? 2 : 1; i < std::min(bytes.size(), longestEscape); ++i) {
        const char32_t code = byteAt(bytes, i);
        if (code < 0x20 || code > 0x7E) {
            break;
        }
        if (code >= firstFinal) {
            return i + 1;
        }
    }
    return 1;
}

/// Appends what stands for the start of `bytes`, and returns how many bytes that was.
std::size_t appendCleaned(std::string_view bytes, std::string& text) {
    const auto [code, length] = firstCharacter(bytes);
    if (code == 0x1B) {
        return escapeLength(bytes);
    }
    if (code == '\r') {
        text += '\n';
        return bytes.starts_with("\r\n") ? 2 : 1;
    }
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000) {
        text += ' ';
    } else if (code == 0x2212) {
        text += '-';
    } else if (code > 0xA0 && code != 0xFEFF && code != 0x200B) {
        appendUtf8(code, text);
    }
    return length;
}

} // namespace

Encoding detectEncoding(std::string_view start) {
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < start.size(); ++i) {
        zeros.at(i % 2) += start[i] == '\0' ? 1 : 0;
    }
    const auto holdsHighBytes = [&](std::size_t side) {
        return zeros.at(side) > start.size() / 3 && zeros.at(1 - side) <= start.size() / 50;
    };
    if (start.starts_with("\xFF\xFE") || holdsHighBytes(1)) {
        return Encoding::Utf16Little;
    }
    return start.starts_with("\xFE\xFF") || holdsHighBytes(0) ? Encoding::Utf16Big : Encoding::Utf8;
}

void TextCleaner::clean(std::string_view piece, bool isLast, std::string& text) {
    if (m_encoding == Encoding::Utf8) {
        m_utf8 += piece;
    } else {
        transcode(piece);
    }
    const auto isPlain = [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; };
    std::string_view rest = m_utf8;
    while (true) {
        const std::size_t plain = std::ranges::find_if_not(rest, isPlain) - rest.begin();
        text += rest.substr(0, plain);
        rest.remove_prefix(plain);
        if (rest.empty() || (!isLast && rest.size() < longestEscape)) {
            break;
        }
        rest.remove_prefix(appendCleaned(rest, text));
    }
    m_utf8.erase(0, m_utf8.size() - rest.size());
}

void TextCleaner::transcode(std::string_view piece) {
    m_utf16 += piece;
    const std::size_t high = m_encoding == Encoding::Utf16Big ? 0 : 1;
    const auto unitAt = [&](std::size_t at) -> char32_t {
        return (byteAt(m_utf16, at + high) << 8) | byteAt(m_utf16, at + 1 - high);
    };
    std::size_t at = 0;
    for (; at + 2 <= m_utf16.size(); at += 2) {
        char32_t code = unitAt(at);
        if ((code & 0xFC00) == 0xD800) {
            if (at + 4 > m_utf16.size()) {
                break;
            }
            if ((unitAt(at + 2) & 0xFC00) == 0xDC00) {
                at += 2;
                code = 0x10000 + ((code & 0x3FF) << 10) + (unitAt(at) & 0x3FF);
            }
        }
        appendUtf8(isSurrogate(code) ? replacementCharacter : code, m_utf8);
    }
    m_utf16.erase(0, at);
}

} // namespace scalewright
