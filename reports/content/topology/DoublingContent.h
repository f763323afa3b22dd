#pragma once

#include "models/cost/Doubling.h"
#include "reports/content/Table.h"

namespace scalewright {

/// For each part, how many are kept, added and replaced, and what the added ones cost; then the total.
Table doublingTable(const Doubling& doubling, Formatter format);

} // namespace scalewright
