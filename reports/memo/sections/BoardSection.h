#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// Page one, after the title: the verdict, the ask, and the conditions.
void decisionSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
