#pragma once

#include "models/design/inputs/Parameters.h"

// A design's inputs, as a reader sees them.

namespace scalewright {

/// The label, with those of the things that it belongs to: "Price (DGX H100)".
std::string qualifiedLabel(const Design& design, const ParameterView& view);

struct InputChange {
    std::string path;
    std::string label;
    /// A record that only one design has is a single change, whose text for the other design is empty.
    std::string before;
    std::string after;
};

/// Every input whose value, range or source differs, in the order of the parameter table. Places on a canvas, and the
/// pattern of a cluster, do not count.
std::vector<InputChange> changesBetween(const Design& before, const Design& after);

} // namespace scalewright
