#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "reports/content/Table.h"

// Tables and sentences about imported results.

namespace scalewright {

Ink inkOf(Health health);

/// What a file holds, a run to a row.
Table runTable(std::span<const CollectiveRun> runs);

/// Its health, or that it is left out or superseded.
std::string statusOf(const StoredResult& result);

/// Whether each word of `search` is, in any letter case, in its row, its kind, its hosts, its software or its findings.
bool matches(const StoredResult& result, std::string_view search);

/// A row's path is its result's.
Table resultTable(std::span<const StoredResult* const> results);

std::vector<const StoredResult*> resultsOf(const EvidenceReview& review);

/// Each finding of each result, the gravest first, with what to do next.
Table findingTable(std::span<const StoredResult* const> results);

/// Why the results that count are not judged. Those with the same reason share a row.
Table notJudgedTable(std::span<const StoredResult* const> results);

/// Both as lines of text, for a terminal. It is empty if they have no rows.
std::string findingsText(std::span<const StoredResult* const> results);

/// Measured beside predicted and the baseline. A figure that is off by more than `rules.regression` is coloured.
Table scorecard(const StoredResult& result, const ReviewRules& rules);

/// What the predictions are, and the first checks for the first figure that falls short of one. It may be empty.
std::string scorecardNote(const StoredResult& result, const ReviewRules& rules);

/// Each size with its repeats, and then the fit's next two doublings. The result is a sweep.
Table sweepTable(const StoredResult& result);

/// Where the result is from, and what to keep in mind when reading it against the model.
std::string originNote(const StoredResult& result);

} // namespace scalewright
