#pragma once

#include "reports/memo/Subject.h"

// The sections that question the design.

namespace scalewright {

void findingsSection(BlockList& memo, const MemoSubject& subject);
void questionsSection(BlockList& memo, const MemoSubject& subject);
void doublingSection(BlockList& memo, const MemoSubject& subject);
void claimsSection(BlockList& memo, const MemoSubject& subject);
void definitionSection(BlockList& memo, const MemoSubject& subject);
void assumptionSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
