#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// A transformer's plan against the best ones, and its plan at each size.
void planSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
