#pragma once

#include "models/schema/RecordJson.h"

namespace scalewright {

/// Brings the JSON of a design from an earlier format version up to the present one. It leaves alone whatever is not
/// of the expected shape, which reading then reports.
void migrateDesign(OrderedJson& design, double fromVersion);

} // namespace scalewright
