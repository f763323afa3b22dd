#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

// The sections that weigh the options against the limits.

void optionsSection(BlockList& memo, const MemoSubject& subject);
void sizingSection(BlockList& memo, const MemoSubject& subject);
void riskSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
