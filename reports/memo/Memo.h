#pragma once

#include "models/project/Evaluator.h"
#include "models/project/MemoProcess.h"
#include "models/project/Revision.h"
#include "reports/drawing/Pen.h"

class QIODevice;

namespace scalewright {

// These need a QApplication, and its thread. The assessment should have its risk.

/// The title that the user gave the memo, or else the project's name.
std::string memoTitle(const Design& design);

inline Medium mediumOf(const MemoSettings& settings) {
    return settings.isGreyscale ? Medium::Greyscale : Medium::Colour;
}

/// Writes the board paper, the technical appendix or both as a vector PDF. Each has its own page numbers, so it reads
/// the same alone. The pages carry the revision's id, or are marked as a draft.
Result<> writeMemo(const Evaluation& evaluation, QIODevice& target, PdfKind kind = PdfKind::Memo,
                   const Revision* revision = nullptr);

/// A new revision, with that PDF.
Result<Revision> freezeMemo(const Evaluation& evaluation, PdfKind kind = PdfKind::Memo);

} // namespace scalewright
