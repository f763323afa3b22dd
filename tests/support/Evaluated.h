#pragma once

#include "models/project/Evaluator.h"

namespace scalewright::testing {

inline Evaluation withRisk(const Project& project) {
    AssessCache cache;
    return evaluateWithRisk(project, cache).value();
}

} // namespace scalewright::testing
