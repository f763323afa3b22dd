#pragma once

#include "reports/content/decision/OptionContent.h"

// What a board reads first. It is about the assessment's featured option, and has less to say without its risk.

namespace scalewright {

/// What to approve: the user's own words, or else a sentence from the verdict.
std::string askText(const Design& design, const Assessment& assessment);

/// The P50 and P90 finish, the capital, the lifetime cost and the cost of a run. None if the option cannot run.
std::vector<Headline> decisionFigures(const Design& design, const Assessment& assessment);

/// How to read those figures, with the chance of meeting the limits. The option is sound.
std::string decisionFiguresNote(const Design& design, const Assessment& assessment);

/// One row an option, the best first, and at most `most` of them.
Table alternativesTable(const Design& design, const Assessment& assessment, std::size_t most);

/// What was measured, and what was only modelled or assumed.
std::string basisText(const Design& design, const Assessment& assessment);

/// One sentence each, the likeliest first.
std::vector<std::string> waysToBeWrong(const Assessment& assessment, std::size_t most);

/// What must hold before the money is released. Empty if none is asked for.
std::string releaseCondition(const Assessment& assessment);

/// Empty if every price is firm.
std::string examplePriceNote(const Assessment& assessment);

} // namespace scalewright
