#pragma once

#include "models/decision/Assessment.h"

namespace scalewright {

/// The working nodes that the option is costed on: those that are drawn, or more if its job or its fleet needs more and
/// does not rent them.
Count billedNodes(const OptionAssessment& assessed, const FabricModel& drawn);

/// The option with the cluster that is on its bill. The nodes of a grown cluster are named as those of the drawing are.
Result<Option> asBilled(Option option, const Catalog& catalog, const OptionAssessment& assessed);

} // namespace scalewright
