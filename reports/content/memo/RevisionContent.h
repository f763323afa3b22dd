#pragma once

#include "models/project/Evaluator.h"
#include "models/project/Revision.h"
#include "reports/content/Passage.h"

namespace scalewright {

/// Fills in all of a revision but its id, its time and its PDF.
Revision revisionOf(const Evaluation& evaluation);

/// "26 Dec 2026, 09:30 UTC".
std::string madeAtText(const Revision& revision);

/// Lists the newest first. A row's path is its revision's id.
Table revisionTable(const std::vector<SharedRevision>& revisions);

/// Which inputs changed, and what that did to the frozen figures of the options that both have.
struct RevisionChanges {
    /// A row's path is its input's.
    Table inputs;
    Table figures;
    /// Both tables, after the two verdicts.
    Passages passages;
};

/// It fails if either design cannot be read.
Result<RevisionChanges> compareRevisions(const Revision& before, const Revision& after);

} // namespace scalewright
