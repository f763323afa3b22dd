#pragma once

#include "reports/content/Passage.h"

namespace scalewright {

/// What is worth importing, and what each kind of result is good for. It stands in for the results until there are
/// some.
Passages importGuidePassages();

} // namespace scalewright
