#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// Page one of the board paper. It lists as many ways to be wrong as keep it within 300 words.
void decisionSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
