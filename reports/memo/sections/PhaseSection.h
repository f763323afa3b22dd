#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// The options' phases side by side. It adds nothing unless several options can run.
void phaseSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
