#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

// The board paper after page one. Each section is bounded, so that together they fit three pages; the appendix has
// what they leave out.

void boardWorkSection(BlockList& memo, const MemoSubject& subject);
void boardMoneySection(BlockList& memo, const MemoSubject& subject);
void boardClusterSection(BlockList& memo, const MemoSubject& subject);
void boardScalingSection(BlockList& memo, const MemoSubject& subject);
void boardRiskSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
