#pragma once

#include "models/project/Evaluator.h"
#include "reports/memo/Blocks.h"

namespace scalewright {

/// Adds every section of the memo that applies. Those about one option are about the recommended one, or failing that
/// the first that could be timed.
void addMemoSections(BlockList& memo, const Evaluation& evaluation);

} // namespace scalewright
