#pragma once

#include "models/project/Project.h"

#include <QByteArray>
#include <QString>

#include <stop_token>

// PDFs are rendered by `program` (Scalewright itself) in a child process, because Qt Charts is safe only on a GUI
// thread. These block, so call them from a job.

namespace scalewright {

/// The memo is the board paper followed by its technical appendix.
enum class PdfKind { Memo, BoardPaper, Appendix, Slides };

/// Returns the PDF's bytes, without freezing a revision.
Result<QByteArray> renderInChild(const QString& program, const Project& project, PdfKind kind,
                                 const std::stop_token& stop);

/// Renders the memo and returns it as a revision, which is not yet stored in any project.
Result<SharedRevision> freezeInChild(const QString& program, const Project& project, PdfKind kind,
                                     const std::stop_token& stop);

} // namespace scalewright
