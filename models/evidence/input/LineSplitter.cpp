#include "models/evidence/input/LineSplitter.h"

#include "models/evidence/input/Fields.h"

#include <algorithm>

namespace scalewright {

void LineSplitter::add(std::string_view piece) {
    if (piece.empty()) {
        give(std::exchange(m_unfinished, {}));
        endSample();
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
    if (m_namesHosts) {
        showWithWords(++m_number, splitTaskLabel(text, *m_namesHosts), m_words, m_onLine);
        return;
    }
    constexpr std::size_t mostSampledLines = 400;
    constexpr std::size_t mostSampledBytes = std::size_t{64} * 1024;
    m_sampledBytes += m_sample.emplace_back(text).size();
    if (m_sample.size() == mostSampledLines || m_sampledBytes > mostSampledBytes) {
        endSample();
    }
}

void LineSplitter::endSample() {
    if (m_namesHosts) {
        return;
    }
    const std::vector<std::string> sample = std::move(m_sample);
    std::vector<std::string_view> lines(sample.begin(), sample.end());
    std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });
    m_namesHosts = isLabelledByHost(lines);
    for (const std::string& line : sample) {
        showWithWords(++m_number, splitTaskLabel(line, *m_namesHosts), m_words, m_onLine);
    }
}

void showWithWords(Count number, LabelledText line, std::vector<std::string_view>& words,
                   const std::function<void(const Line&)>& onLine) {
    const std::string_view text = clipped(line.text, LineSplitter::longestLine);
    words.clear();
    const auto isGap = [](char c) { return c == ' ' || c == '\t' || c == '|'; };
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = start;
        while (end < text.size() && !isGap(text[end])) {
            ++end;
        }
        if (end > start) {
            words.emplace_back(&text[start], end - start);
        }
    }
    if (!words.empty()) {
        onLine({number, text, words, line.text, line.label});
    }
}

} // namespace scalewright
