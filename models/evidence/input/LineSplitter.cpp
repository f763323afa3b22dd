#include "models/evidence/input/LineSplitter.h"

#include "models/evidence/input/Fields.h"

#include <algorithm>

namespace scalewright {

void LineSplitter::add(std::string_view piece) {
    if (piece.empty()) {
        give(std::exchange(m_unfinished, {}));
    }
    while (!piece.empty()) {
        const std::size_t end = piece.find('\n');
        // One byte more than the limit shows whether the cut falls inside a character.
        const std::string_view part = piece.substr(0, std::min(end, longestWholeLine + 1 - m_unfinished.size()));
        if (end == std::string_view::npos) {
            m_unfinished += part;
            return;
        }
        give(m_unfinished.empty() ? part : std::string_view(m_unfinished += part));
        m_unfinished.clear();
        piece.remove_prefix(end + 1);
    }
}

void LineSplitter::give(std::string_view text) {
    ++m_number;
    const std::string_view whole = text;
    text = clipped(text, longestLine);
    m_words.clear();
    const auto isGap = [](char c) { return c == ' ' || c == '\t' || c == '|'; };
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = start;
        while (end < text.size() && !isGap(text[end])) {
            ++end;
        }
        if (end > start) {
            m_words.emplace_back(&text[start], end - start);
        }
    }
    if (!m_words.empty()) {
        m_onLine({m_number, text, m_words, whole});
    }
}

} // namespace scalewright
