#pragma once

#include "models/decision/OptionAssessment.h"

#include <stop_token>

namespace scalewright {

/// Zero, or false, means no such limit.
struct SizeLimits {
    Money budget;
    Watts power;
    Count racks = 0;
    bool fitsHall = false;
};

/// Those of the design's limits that a smaller cluster can meet.
SizeLimits sizeLimitsOf(const Design& design, const Option& option);

/// The option with so many nodes, as `applyRule` makes it. An error message is a clause, to be placed in a longer
/// sentence.
Result<Option> withNodes(Option option, const Design& design, Count nodes);

/// The nodes that a fit adds or drops at a time: a scale-up domain, if the drawing has whole ones.
Count sizeStepOf(const Option& option, const Catalog& catalog);

/// The most nodes, up to `most`, with which the option's hardware is within the limits. It prices and places each size
/// that it tries, and times no work. Requires an option with a score. An error message is a clause, to be placed in a
/// longer sentence.
Result<Count> mostNodesWithin(const SizeLimits& limits, const Design& design, const Option& option,
                              const OptionAssessment& assessed, const PlanBasis& basis, Count most,
                              const std::stop_token& stop = {});

/// Whether an assessed option is within them.
bool isWithin(const SizeLimits& limits, const OptionScore& score, Watts power);

} // namespace scalewright
