#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "models/fabric/import/ImportedCluster.h"

#include <string>

namespace scalewright {

/// What inspect prints. Its keys are a promise to users' scripts: add to them, and never change one.
/// The results are the reading's, and the mapping is a table's.
std::string readingJson(const Reading& reading, std::span<const StoredResult> results = {},
                        const TableMapping& mapping = {});

/// What import-topology prints, under the same promise.
std::string importedJson(const ImportedCluster& imported, const std::string& path, const std::string& optionId);

} // namespace scalewright
