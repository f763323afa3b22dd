#pragma once

#include "models/design/inputs/Parameters.h"

namespace scalewright {

bool isYearlyGrowth(const Parameter& parameter);

/// The input's provenance, with the range that the risk simulations draw it from. If it is given none, a growth and an
/// example price of a node or a rent that some option pays have the rules' error either way.
Provenance rangedProvenanceOf(const Design& design, const ParameterView& view);

} // namespace scalewright
