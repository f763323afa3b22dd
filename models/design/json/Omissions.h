#pragma once

#include "models/design/catalog/Library.h"
#include "models/design/json/RecordJson.h"

namespace scalewright {

/// Completes the workloads and options of a valid design that was read from `json`: a failure is never free because the
/// file is silent about it, and boxes with no place are laid out. Fails if an omission leaves the meaning in doubt.
Result<> fillOmissions(Design& design, const OrderedJson& json, const Library& library);

} // namespace scalewright
