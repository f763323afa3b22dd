#pragma once

#include "models/decision/Assessment.h"
#include "models/design/Design.h"

namespace scalewright {

/// An option with the cluster that its figures are for, and its assessment with that cluster's fabric report.
struct BuiltOption {
    Option option;
    OptionAssessment assessed;
    /// Whether the drawing had to grow to hold the job or the fleet. If not, nothing differs.
    bool isGrown = false;
};

/// `assessed` is of this option. A cluster that grows is compiled again.
BuiltOption asBuilt(const Design& design, const Option& option, const OptionAssessment& assessed);

} // namespace scalewright
