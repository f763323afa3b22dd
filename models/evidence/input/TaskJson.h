#pragma once

#include "models/evidence/input/JsonInput.h"
#include "models/evidence/input/LineSplitter.h"

#include <map>

namespace scalewright {

/// Gathers the JSON that a parser of the file cannot reach, because its lines carry a launcher's labels, or because a
/// few lines of other text stand above it, as amd-smi's notice does.
class TaskJson {
public:
    void add(const Line& line);

    /// Gives each whole document, with its task's label. Fails if some of the JSON could not be given.
    Result<> parse(const std::function<void(std::string_view label, const Json&)>& onDocument) const;

private:
    struct TaskText {
        Count linesAbove = 0;
        std::string json;
    };

    std::map<std::string, TaskText, std::less<>> m_tasks;
    std::size_t m_bytes = 0;
};

} // namespace scalewright
