#pragma once

#include <span>
#include <string>
#include <string_view>

// The labels that a parallel launcher puts before each line, to say which task or host printed it.

namespace scalewright {

struct LabelledText {
    /// A task's number or a host's name. Empty if the line has none.
    std::string_view label;
    std::string_view text;
};

/// Knows the "3: " of `srun --label` and the "[1,3]<stdout>:" of `mpirun --tag-output`. The "elm01: " of pdsh looks
/// like any "key: value", so it is a label only if `namesHosts`.
LabelledText splitTaskLabel(std::string_view line, bool namesHosts);

/// Whether the first lines of a file are pdsh's: most start with a host's name, and the names repeat.
bool isLabelledByHost(std::span<const std::string_view> lines);

/// "task 3" or "elm01", for messages. Empty if the label is.
std::string taskName(std::string_view label);

} // namespace scalewright
