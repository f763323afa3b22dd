#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "models/diagnosis/judge/Study.h"
#include "reports/content/Table.h"

namespace scalewright {

Ink inkOf(Spend spend);

/// The headline, the reason and the next step, as one paragraph.
std::string moneyText(const EvidenceReview& review, Formatter format);

/// The step, the run and each factor that moved: by the model alone, as measured and, if that differs, if re-tuned.
/// It has no rows if no result corrects the option.
Table correctionTable(const EvidenceReview& review);

/// What each result that could correct the model was used for, and what is left unexplained.
Table fitTable(const Study& study);

/// Says which correction the option uses and at which sizes it was measured, or why there is no correction.
std::string calibrationNote(const Study& study, const EvidenceReview& review);

} // namespace scalewright
