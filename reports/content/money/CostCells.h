#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"

namespace scalewright {

// What the pages about money share.

/// Shows a dash in place of zero.
Cell moneyOrDashCell(Money amount, Formatter format);
/// Adds to a chart's title that its prices are examples, if those of any option are.
std::string markExamples(const std::string& title, const Assessment& assessment);

/// Whether some options own their hardware and others rent it. If so, the comparison's flip point is the one answer to
/// when owning wins, and no break-even against the same GPU's hourly rent is stated beside it.
bool comparesOwningWithRenting(const Assessment& assessment);

} // namespace scalewright
