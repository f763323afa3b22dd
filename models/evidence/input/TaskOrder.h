#pragma once

#include "models/evidence/input/LineSplitter.h"

#include <map>

namespace scalewright {

/// Undoes the interleaving of tasks that ran side by side, so that a reader sees one task's output after another's.
/// The first task's lines pass at once. The others' wait for a line with no label, which shows that the launch is over.
class TaskOrder {
public:
    /// A task counts from its first line for which `startsOutput` holds. Its lines before that keep their place.
    TaskOrder(std::function<void(const Line&)> onLine, bool (*startsOutput)(const Line&))
        : m_onLine(std::move(onLine)), m_startsOutput(startsOutput) {}

    void add(const Line& line);

    /// Passes on all the lines that are still held back.
    void flush();

private:
    struct WaitingTask {
        std::string label;
        /// Each line is kept with its line number.
        std::vector<std::pair<Count, std::string>> lines;
    };

    std::function<void(const Line&)> m_onLine;
    bool (*m_startsOutput)(const Line&);
    /// In the order of the tasks' first lines.
    std::vector<WaitingTask> m_tasks;
    std::map<std::string, std::size_t, std::less<>> m_places;
    std::size_t m_waitingBytes = 0;
};

} // namespace scalewright
