#pragma once

#include "models/decision/OptionAssessment.h"
#include "reports/content/Table.h"

namespace scalewright {

/// What a vendor quotes against: the needs of a shared cluster or of a fleet, with no price or part number. It has no
/// rows if the option has neither.
Table specificationTable(const Design& design, const OptionAssessment& option);

} // namespace scalewright
