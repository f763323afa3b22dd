#pragma once

#include "reports/memo/Subject.h"

namespace scalewright {

/// The results, their findings and charts, the calibration, and where the next money goes.
void measurementSection(BlockList& memo, const MemoSubject& subject);

/// The modelled S-curves.
void curveSection(BlockList& memo, const MemoSubject& subject);

/// The checklist, the renewal and the test plan.
void acceptanceSection(BlockList& memo, const MemoSubject& subject);

} // namespace scalewright
