#pragma once

#include "models/evidence/Measurements.h"
#include "models/fabric/import/ImportedCluster.h"

#include <string>

namespace scalewright {

/// What inspect prints. Its keys are a promise to users' scripts: add to them, and never change one.
std::string readingJson(const Reading& reading);

/// What import-topology prints, under the same promise.
std::string importedJson(const ImportedCluster& imported, const std::string& path, const std::string& optionId);

} // namespace scalewright
