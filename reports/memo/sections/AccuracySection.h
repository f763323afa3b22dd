#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// An appendix of one page, for a design in which some option trains a transformer.
void accuracySection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
