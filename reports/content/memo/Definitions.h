#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"

namespace scalewright {

/// The ask and its reserve, and each row of the metric table that any option has a figure for.
Table definitionTable(const Assessment& assessment);

} // namespace scalewright
