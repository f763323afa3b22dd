#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "models/diagnosis/findings/StoredResult.h"
#include "reports/content/Table.h"

// Tables and sentences about imported results.

namespace scalewright {

Ink inkOf(Health health);

/// One row for each run of a file.
Table runTable(std::span<const CollectiveRun> runs);

/// Its health, or that it is left out or superseded.
std::string statusOf(const StoredResult& result);

/// Whether every word of `search` appears, in any letter case, in the result's row, kind, hosts, software or findings.
bool matches(const StoredResult& result, std::string_view search);

/// Each row has the path of its result.
Table resultTable(std::span<const StoredResult* const> results);

std::vector<const StoredResult*> resultsOf(const EvidenceReview& review);

/// Each finding of each result, the gravest first, with what to do next.
Table findingTable(std::span<const StoredResult* const> results);

/// Why the results that count are not judged. Those with the same reason share a row.
Table notJudgedTable(std::span<const StoredResult* const> results);

/// findingTable and notJudgedTable as lines of text, for a terminal. Empty if neither has a row.
std::string findingsText(std::span<const StoredResult* const> results);

/// Each measured figure beside its prediction and its baseline. A figure is coloured if it is worse than either by more
/// than `rules.regression`.
Table scorecard(const StoredResult& result, const ReviewRules& rules);

/// What the predictions are, and the first checks for the first figure that falls short of one. It may be empty.
std::string scorecardNote(const StoredResult& result, const ReviewRules& rules);

/// Each size with its repeats, and then the fit's next two doublings. Requires a sweep.
Table sweepTable(const StoredResult& result);

/// Where the result is from, and what to keep in mind when reading it against the model.
std::string originNote(const StoredResult& result);

} // namespace scalewright
