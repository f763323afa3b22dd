#pragma once

#include <string>
#include <string_view>

namespace scalewright {

enum class Encoding { Utf8, Utf16Little, Utf16Big };

/// From the byte-order mark, or else from where the zero bytes of ASCII characters fall.
Encoding detectEncoding(std::string_view start);

/// Turns bytes into valid UTF-8 whose only control characters are '\n' and '\t'.
///
/// CRLF and CR become '\n', and unusual spaces and the minus sign become their ASCII forms. Terminal escapes,
/// byte-order marks and zero-width spaces are dropped. Bytes that are not UTF-8 are taken as Latin-1.
class TextCleaner {
public:
    explicit TextCleaner(Encoding encoding) : m_encoding(encoding) {}

    /// Appends to `text`. A character may span pieces, so the end of one can be held back until the next.
    void clean(std::string_view piece, bool isLast, std::string& text);

private:
    void transcode(std::string_view piece);

    Encoding m_encoding;
    std::string m_utf16;
    std::string m_utf8;
};

} // namespace scalewright
