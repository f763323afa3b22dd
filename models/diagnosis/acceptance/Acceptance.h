#pragma once

#include "models/diagnosis/acceptance/ChecklistStep.h"
#include "models/diagnosis/acceptance/PlannedTest.h"

#include <vector>

namespace scalewright {

/// How far the acceptance of an option has come, and the tests that it takes.
struct Acceptance {
    /// The six steps, in order.
    std::vector<ChecklistStep> checklist;
    /// Empty if the cluster does not work.
    std::vector<PlannedTest> tests;
};

} // namespace scalewright
