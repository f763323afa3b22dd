#pragma once

#include "models/decision/Assessment.h"
#include "reports/drawing/BarChart.h"

namespace scalewright {

// What a board reads first, in the paper and in the deck. It is about the assessment's featured option, and says less
// if the assessment has no risk yet.

/// What the money is for: the user's own words, or else a summary of the demand.
std::string purposeText(const Design& design, const Assessment& assessment);

/// An entry of the demand, with any model and tokens that the option runs it with.
std::string entryWithModelText(const Design& design, const Option& option, std::size_t entry);

/// At most `most` options: the featured one, and then those that pass and those that fail, by present value.
std::vector<const OptionAssessment*> rankedOptions(const Assessment& assessment, std::size_t most);

/// The present value of at most `most` options, the best first. A bar that fails says which limit it misses.
BarChart optionsChart(const Design& design, const Assessment& assessment, std::size_t most = 6);

/// One sentence for each way in which the choice could prove wrong, the likeliest first.
std::vector<std::string> waysToBeWrong(const Design& design, const Assessment& assessment, std::size_t most);
/// A sentence on what the choice rests on least firmly. Empty if it cannot run.
std::string weakestEvidenceText(const Design& design, const Assessment& assessment);
/// What was measured, and what was only modelled or assumed. Requires an option that can run.
std::string basisText(const Design& design, const Assessment& assessment);

/// The steps that come before the money is released, as sentences. There are none if nothing is bought or rented.
std::vector<std::string> releaseConditions(const Design& design, const Assessment& assessment);
/// The same as one paragraph.
std::string releaseCondition(const Design& design, const Assessment& assessment);

/// Empty if no price is an example.
std::string examplePriceNote(const Assessment& assessment);

} // namespace scalewright
