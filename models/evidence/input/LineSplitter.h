#pragma once

#include "models/core/Units.h"
#include "models/evidence/input/TaskLabel.h"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

using Words = std::span<const std::string_view>;

/// One line of a file. Its views are valid only during the call that receives it.
struct Line {
    /// From 1.
    Count number = 0;
    std::string_view text;
    /// The text split at spaces, tabs and the bars of Markdown tables. Never empty.
    Words words;
    /// The text with its end, for formats whose lines are long. It is cut if it is over longestWholeLine.
    std::string_view whole;
    /// The task or host that a launcher named before the line, if any. The other members are without it.
    std::string_view label;
};

/// Gives `onLine` the line with its words, unless it is blank. `words` is room that is used again for each line.
void showWithWords(Count number, LabelledText line, std::vector<std::string_view>& words,
                   const std::function<void(const Line&)>& onLine);

/// Cuts decoded text into lines, once for all readers. Blank lines are skipped, and long ones lose their end.
class LineSplitter {
public:
    static constexpr std::size_t longestLine = std::size_t{16} * 1024;
    static constexpr std::size_t longestWholeLine = std::size_t{16} << 20;

    explicit LineSplitter(std::function<void(const Line&)> onLine) : m_onLine(std::move(onLine)) {}

    /// An empty piece ends the text.
    void add(std::string_view piece);

private:
    void give(std::string_view text);
    void endSample();

    std::function<void(const Line&)> m_onLine;
    std::string m_unfinished;
    std::vector<std::string_view> m_words;
    Count m_number = 0;
    /// The first lines wait here until they have shown whether the file is pdsh's.
    std::vector<std::string> m_sample;
    std::size_t m_sampledBytes = 0;
    std::optional<bool> m_namesHosts;
};

} // namespace scalewright
