#pragma once

#include "models/cost/BillOfMaterials.h"
#include "models/cost/Doubling.h"
#include "reports/wording/Formatter.h"

#include <string>
#include <string_view>

namespace scalewright {

std::string_view titleOf(CostCategory category);

/// One sentence on what a doubling costs, and on the switches, cables and parts that it changes.
std::string doublingText(const Doubling& doubling, Formatter format);

} // namespace scalewright
