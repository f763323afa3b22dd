#include "models/evidence/SecretFilter.h"

#include "models/evidence/nccl/Settings.h"

#include <utility>

namespace scalewright {
namespace {

constexpr std::size_t longestWatchedKey = 16;
/// Longer than any setting that is kept.
constexpr std::size_t longestWatchedEntry = 256;

bool isJsonSpace(char c) {
    return c == ' ' || c == '\t' || c == '\n';
}

} // namespace

std::string_view SecretFilter::filter(std::string_view piece) {
    m_kept.clear();
    while (!piece.empty()) {
        if (m_place == Place::Outside && m_sinceQuote.size() > longestWatchedKey && piece.front() != '"') {
            const std::string_view plain = piece.substr(0, piece.find('"'));
            m_kept += plain;
            piece.remove_prefix(plain.size());
            continue;
        }
        const char c = piece.front();
        piece.remove_prefix(1);
        if (m_place != Place::Inside) {
            watch(c);
            m_kept += c;
        } else {
            readInside(c);
        }
    }
    return m_kept;
}

void SecretFilter::readInside(char c) {
    if (endsValue(c)) {
        endEntry();
        m_keptEntry = false;
        m_place = Place::Outside;
        m_kept += c;
    } else if (c == ',' && m_depth == 1 && !m_inString) {
        endEntry();
    } else if ((m_inString || !isJsonSpace(c)) && m_entry.size() < longestWatchedEntry) {
        m_entry += c;
    }
}

void SecretFilter::endEntry() {
    const std::string entry = std::exchange(m_entry, {});
    const bool isString = entry.size() > 2 && entry.front() == '"' && entry.back() == '"';
    if (isString && nccl::isSetting(std::string_view(entry).substr(1, entry.size() - 2))) {
        m_kept += std::exchange(m_keptEntry, true) ? "," + entry : entry;
    } else {
        m_removedAny = m_removedAny || !entry.empty();
    }
}

void SecretFilter::watch(char c) {
    if (m_place != Place::Outside && isJsonSpace(c)) {
        return;
    }
    const Place before = std::exchange(m_place, Place::Outside);
    if (before == Place::AfterName && c == ':') {
        m_place = Place::AfterColon;
    } else if (before == Place::AfterColon && (c == '[' || c == '{' || c == '"')) {
        m_place = Place::Inside;
        m_inString = c == '"';
        m_depth = m_inString ? 0 : 1;
    } else if (c == '"') {
        m_place = m_sinceQuote == "env" ? Place::AfterName : Place::Outside;
        m_sawNcclKey =
            m_sawNcclKey || m_sinceQuote == "start_time" || m_sinceQuote == "nccl_version" || m_sinceQuote == "alg_bw";
        m_sinceQuote.clear();
    } else if (m_sinceQuote.size() <= longestWatchedKey) {
        m_sinceQuote += c;
    }
}

bool SecretFilter::endsValue(char c) {
    if (std::exchange(m_escaped, false)) {
        return false;
    }
    if (c == '"') {
        m_inString = !m_inString;
    } else if (m_inString) {
        m_escaped = c == '\\';
    } else if (c == '[' || c == '{') {
        ++m_depth;
    } else if (c == ']' || c == '}') {
        --m_depth;
    }
    return m_depth == 0 && !m_inString;
}

} // namespace scalewright
