#pragma once

#include <algorithm>
#include <span>
#include <string>

namespace scalewright {

enum class Severity { Warning, Error };

/// A fault in a design that can still be stored and edited.
struct Problem {
    Severity severity = Severity::Error;
    /// The cause and the fix.
    std::string message;
    /// The parameter path of the thing at fault.
    std::string path;

    bool operator==(const Problem&) const = default;
};

inline const Problem* firstError(std::span<const Problem> problems) {
    const auto found = std::ranges::find(problems, Severity::Error, &Problem::severity);
    return found == problems.end() ? nullptr : &*found;
}

} // namespace scalewright
