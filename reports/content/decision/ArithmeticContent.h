#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

/// How one option's figures on a topic are worked out, and the inputs that they rest on, with their sources.
Passages arithmeticPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option,
                            FigureTopic topic);

} // namespace scalewright
