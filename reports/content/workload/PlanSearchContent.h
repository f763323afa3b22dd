#pragma once

#include "models/demand/stepped/PlanComparison.h"
#include "reports/content/Table.h"

#include <span>

namespace scalewright {

/// The best plan against the one in use, in one sentence.
std::string planFinding(const PlanComparison& comparison);

/// How many plans run, why the others do not, and whether the model can tell the leaders apart.
std::string planSearchNote(const PlanComparison& comparison);

/// "310 ms more idle in the pipeline bubble".
std::string whyItLoses(const PlanComparison& comparison, const TimedPlan& timed);

// These two let a view show a long ranking one row at a time.
std::vector<Column> planColumns(const PlanComparison& comparison);
Row planRow(const PlanComparison& comparison, const PlacedPlan& placed);

/// A row for each of `plans`, and then the one in use if it is not among them.
Table planTable(const PlanComparison& comparison, std::span<const PlacedPlan> plans);

} // namespace scalewright
