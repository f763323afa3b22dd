#pragma once

#include "models/diagnosis/EvidenceReview.h"

namespace scalewright {

struct TestPlanLine {
    /// The step of the checklist that it serves, from 1.
    Count step = 0;
    std::string what;
    std::string command;
    /// What a healthy cluster reaches.
    std::string expected;
};

/// One line for each test. Empty if the cluster does not work, or the option has not been reviewed.
std::vector<TestPlanLine> testPlanLines(const EvidenceReview& review);

} // namespace scalewright
