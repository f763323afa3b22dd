#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"

namespace scalewright {

/// The source with its date, or that there is none.
std::string sourceText(const Provenance& provenance);

/// Every figure that the assessment rests on, with its basis and source. Figures of one record that share a source
/// share a row. Counts and speeds of the drawings are left to the diagrams.
Table assumptionTable(const Design& design, const Assessment& assessment);

} // namespace scalewright
