#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// The failure budget of the featured option.
void goodputSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
