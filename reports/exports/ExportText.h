#pragma once

#include "models/fabric/WiredCluster.h"

#include <string>

class QIODevice;

namespace scalewright {

/// Writes the text, and empties it.
Result<> flushText(std::string& text, QIODevice& target);

/// Fails if nothing is drawn, or if a bundle cannot be laid, since its cables would be missing from the file.
Result<WiredCluster> wireForExport(const Cluster& cluster, const Catalog& catalog);

} // namespace scalewright
