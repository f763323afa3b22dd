#pragma once

#include "models/decision/Assessment.h"

namespace scalewright {

// Each of these but the last requires an entry that is a job history.

/// The workload that stands in for its jobs, in quotes.
std::string standInName(const Design& design, std::size_t entry);

/// A sentence on what its import assumes, and where to change that.
std::string historyImportNote(const Design& design, std::size_t entry);

/// "1 to 256 GPUs".
std::string historySizesText(const Design& design, std::size_t entry);

/// A sentence on the least supported part of its times on this option.
std::string historyWeaknessText(const Design& design, const OptionAssessment& option, std::size_t entry);

/// What acceptance tests must show of this option, as a clause.
std::string historyProofText(const Design& design, const OptionAssessment& option, std::size_t entry);

/// Sentences on what was recorded and what is assumed, for each history in the plan. Each ends with a space.
std::string historyBasisText(const Design& design, const Assessment& assessment);

} // namespace scalewright
