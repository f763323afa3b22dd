#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "models/diagnosis/acceptance/ChecklistStep.h"

namespace scalewright {

struct ChecklistLine {
    std::string_view title;
    StepState state = StepState::Missing;
    /// A sentence on what passed or failed the step, or on what it still needs.
    std::string evidence;
};

/// One line for each step. Empty if the option has not been reviewed.
std::vector<ChecklistLine> checklistLines(const EvidenceReview& review);

} // namespace scalewright
