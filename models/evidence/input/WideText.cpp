#include "models/evidence/input/WideText.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <array>
#include <memory>

namespace scalewright {
namespace {

/// Out of 100. ICU gives UTF-16 a confidence of 10 for any bytes at all, and 10 more for each Latin character.
constexpr int leastWideConfidence = 50;
/// ICU judges UTF-16 by its first 15 characters, so more bytes would only slow down its other recognisers.
constexpr std::size_t detectedBytes = 32;

class Utf8Converter {
public:
    explicit Utf8Converter(const std::string& encoding)
        : m_from(ucnv_open(encoding.c_str(), &m_status)), m_to(ucnv_open("UTF-8", &m_status)) {}

    /// The text is valid until the next call. It is empty if the piece completes no character.
    Result<std::string_view> convert(std::string_view piece) {
        // Two bytes become at most three, and the last piece may have left the start of a character.
        m_text.resize(2 * piece.size() + 8);
        const char* from = piece.data();
        char* to = m_text.data();
        ucnv_convertEx(m_to.getAlias(), m_from.getAlias(), &to, to + m_text.size(), &from, from + piece.size(),
                       m_pivot.data(), &m_pivotRead, &m_pivotWritten, m_pivot.data() + m_pivot.size(), /*reset=*/0,
                       /*flush=*/0, &m_status);
        if (U_FAILURE(m_status) != 0) {
            return fail("the text cannot be converted to UTF-8 ({})", u_errorName(m_status));
        }
        return std::string_view(m_text.data(), to);
    }

private:
    UErrorCode m_status = U_ZERO_ERROR;
    icu::LocalUConverterPointer m_from;
    icu::LocalUConverterPointer m_to;
    std::array<UChar, 1024> m_pivot{};
    UChar* m_pivotRead = m_pivot.data();
    UChar* m_pivotWritten = m_pivot.data();
    std::string m_text;
};

} // namespace

std::optional<std::string> wideEncodingOf(std::string_view start) {
    start = start.substr(0, detectedBytes);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), start.data(), static_cast<std::int32_t>(start.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    if (match == nullptr || ucsdet_getConfidence(match, &status) < leastWideConfidence) {
        return std::nullopt;
    }
    // ICU tells 8-bit encodings apart by the statistics of prose, which logs and tables do not follow.
    const std::string name = ucsdet_getName(match, &status);
    return name.starts_with("UTF-16") || name == "UTF-32LE" ? std::optional(name) : std::nullopt;
}

ByteSource convertedToUtf8(ByteSource source, const std::string& encoding) {
    return [source = std::move(source),
            converter = std::make_shared<Utf8Converter>(encoding)]() -> Result<std::string_view> {
        while (true) {
            auto piece = source();
            if (!piece || piece->empty()) {
                return piece;
            }
            if (auto text = converter->convert(*piece); !text || !text->empty()) {
                return text;
            }
        }
    };
}

} // namespace scalewright
