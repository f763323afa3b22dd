#include "models/evidence/input/TaskOrder.h"

#include <utility>

namespace scalewright {

void TaskOrder::add(const Line& line) {
    // Past this, the output is put in order a part at a time.
    constexpr std::size_t mostWaitingBytes = std::size_t{32} << 20;
    constexpr std::size_t bytesOfAnEntry = 128;

    if (line.label.empty()) {
        // Slurm's own messages come in the middle of a launch.
        if (line.words[0] != "srun:" && line.words[0] != "slurmstepd:") {
            flush();
        }
        m_onLine(line);
        return;
    }
    auto place = m_places.find(line.label);
    if (place == m_places.end() && m_startsOutput(line)) {
        place = m_places.emplace(line.label, m_tasks.size()).first;
        m_tasks.push_back({place->first, {}});
    }
    if (place == m_places.end() || place->second == 0) {
        m_onLine(line);
        return;
    }
    m_tasks[place->second].lines.emplace_back(line.number, line.whole);
    m_waitingBytes += line.whole.size() + line.label.size() + bytesOfAnEntry;
    if (m_waitingBytes > mostWaitingBytes) {
        flush();
    }
}

void TaskOrder::flush() {
    std::vector<std::string_view> words;
    for (const WaitingTask& task : m_tasks) {
        for (const auto& [number, text] : task.lines) {
            showWithWords(number, {task.label, text}, words, m_onLine);
        }
    }
    m_tasks.clear();
    m_places.clear();
    m_waitingBytes = 0;
}

} // namespace scalewright
