#pragma once

#include <string>
#include <string_view>

namespace scalewright {

/// Empties the value of "env" in the JSON of nccl-tests, which is the whole environment of the job. Only the settings
/// that a run is judged by stay, and only if their values are NCCL's own words.
///
/// It works on the text and not on a parsed document, so that it also covers JSON that is cut short, or printed in
/// the middle of a log. Filtering its own output removes nothing more.
class SecretFilter {
public:
    /// Returns the piece of decoded text without the secrets, valid until the next call.
    std::string_view filter(std::string_view piece);

    /// Whether something was removed, from text that has the keys of nccl-tests. Other tools have an "env" too.
    bool foundSecrets() const { return (m_removedAny || !m_entry.empty()) && m_sawNcclKey; }

private:
    enum class Place { Outside, AfterName, AfterColon, Inside };

    void watch(char c);
    void readInside(char c);
    bool endsValue(char c);
    void endEntry();

    Place m_place = Place::Outside;
    std::string m_sinceQuote;
    std::string m_kept;
    /// The start of the entry of "env" that is being read.
    std::string m_entry;
    bool m_keptEntry = false;
    std::size_t m_depth = 0;
    bool m_inString = false;
    bool m_escaped = false;
    bool m_removedAny = false;
    bool m_sawNcclKey = false;
};

} // namespace scalewright
