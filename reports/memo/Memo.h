#pragma once

#include "models/project/Evaluator.h"
#include "models/project/Revision.h"

class QIODevice;

namespace scalewright {

// These need a QApplication, and its thread. The assessment should have its risk.

/// The title that the user gave the memo, or else the project's name.
std::string memoTitle(const Design& design);

/// Writes the memo as a vector PDF. Its pages carry the revision's id, or are marked as a draft.
Result<> writeMemo(const Evaluation& evaluation, QIODevice& target, const Revision* revision = nullptr);

/// A new revision, with its PDF.
Result<Revision> freezeMemo(const Evaluation& evaluation);

} // namespace scalewright
