#include "models/evidence/nccl/SettingsInLog.h"

#include "models/evidence/input/Fields.h"

#include <utility>

namespace scalewright::nccl {
namespace {

/// The "NAME=value" that `text` starts with, without quotes, punctuation, or the further variables of srun's --export.
std::string leadingAssignment(std::string_view text) {
    std::string assignment(text);
    std::erase_if(assignment, [](char c) { return hasText("\"'`\\*", {&c, 1}); });
    const std::size_t equals = assignment.find('=');
    if (const std::size_t next = assignment.find('=', equals + 1); next != std::string::npos) {
        assignment.resize(std::min(assignment.size(), assignment.find_last_of(",;", next)));
    }
    assignment.resize(assignment.find_last_not_of(",;.:)]") + 1);
    return assignment;
}

/// A "#" is also the prompt of root, before a command that runs a test; several start a Markdown heading.
bool isCommentedOut(const Line& line) {
    const std::string_view first = line.words.front();
    return first.starts_with('#') && !first.starts_with("##") && first != "#SBATCH" && !hasText(line.text, "_perf") &&
           !hasWord(line.words, "mpirun") && !hasWord(line.words, "srun");
}

/// Those that `word` holds, each from its name to the end of the word.
std::vector<std::string_view> variablesIn(std::string_view word) {
    constexpr std::size_t mostInOneWord = 256;
    std::vector<std::string_view> found;
    for (std::size_t start = word.find("NCCL_"); start != std::string_view::npos && found.size() < mostInOneWord;
         start = word.find("NCCL_", start + 1)) {
        if (start == 0 || (!isLetter(word[start - 1]) && word[start - 1] != '_')) {
            found.push_back(word.substr(start));
        }
    }
    return found;
}

} // namespace

std::string reportedAssignment(const Line& line) {
    if (!hasText(line.text, " set by environment to ")) {
        return {};
    }
    return leadingAssignment(std::string(wordAfter(line.words, "INFO")) + "=" +
                             std::string(wordAfter(line.words, "to")));
}

void SettingsInLog::readLine(const Line& line) {
    if (!hasText(line.text, "NCCL_")) {
        return;
    }
    if (hasText(line.text, "NCCL INFO") || hasText(line.text, "NCCL WARN")) {
        m_forNextTest.assign(reportedAssignment(line));
        return;
    }
    if (isCommentedOut(line)) {
        return;
    }
    const bool unsets = hasWord(line.words, "unset");
    // A line of env, or of a script traced by set -x, is the assignment alone.
    const bool standsAlone = line.words.size() == 1 || (line.words.size() == 2 && line.words.front() == "+");
    const bool lasts = unsets || standsAlone || hasWord(line.words, "export") || hasWord(line.words, "declare") ||
                       line.words.front() == "#SBATCH";
    std::string_view before;
    for (const std::string_view word : line.words) {
        const std::string previous = lowered(std::exchange(before, word));
        const bool isDenied = previous == "without" || previous == "no";
        for (const std::string_view variable : variablesIn(word)) {
            // "-x NAME" alone passes on the value that the variable has.
            if (const std::string assignment = leadingAssignment(variable);
                !isDenied && (unsets || hasText(assignment, "="))) {
                (lasts ? m_lasting : m_forNextTest).assign(assignment);
            }
        }
    }
}

Settings SettingsInLog::takeForNextTest() {
    return std::exchange(m_forNextTest, {});
}

} // namespace scalewright::nccl
