#pragma once

#include "models/project/Project.h"

#include <QByteArray>
#include <QString>

namespace scalewright {

/// The memo as PDF bytes, rendered by `program` (Scalewright itself) in a child process, because Qt Charts is safe
/// only on a GUI thread. It blocks, so call it from a job.
Result<QByteArray> renderMemoInChild(const QString& program, const Project& project, const std::stop_token& stop);

} // namespace scalewright
