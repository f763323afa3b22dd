#pragma once

#include "models/core/Result.h"
#include "models/design/catalog/Catalog.h"

#include <QString>

// Catalog entries as files to share. Every error starts with the file's name.

namespace scalewright {

Result<Catalog> openCatalog(const QString& path);

/// Replaces the file whole, or leaves it as it was.
Result<> exportCatalog(const QString& path, const Catalog& catalog);

} // namespace scalewright
