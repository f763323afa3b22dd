#pragma once

#include "models/core/Result.h"

#include <QImage>

namespace scalewright {

/// The image in a file, as MemoSettings keeps it: small enough to copy with every edit, and sharp in print.
Result<std::string> readLogo(const QString& path);

/// A null image if there is none, or it cannot be read.
QImage logoImage(const std::string& stored);

} // namespace scalewright
