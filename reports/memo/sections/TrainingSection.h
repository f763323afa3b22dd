#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// The options' plans side by side, and the featured one's step, memory, pipeline and traffic.
void trainingSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
