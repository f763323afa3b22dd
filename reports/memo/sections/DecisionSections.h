#pragma once

#include "reports/memo/Subject.h"

// The sections on what to choose.

namespace scalewright {

/// Page one, after the title.
void decisionSection(BlockList& memo, const MemoSubject& subject);
void optionsSection(BlockList& memo, const MemoSubject& subject);
void sizingSection(BlockList& memo, const MemoSubject& subject);
void moneySection(BlockList& memo, const MemoSubject& subject);
void riskSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
