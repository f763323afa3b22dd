#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// The total cost of ownership, the cash, owning against renting, and the bills of materials.
void moneySection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
