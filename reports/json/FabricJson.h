#pragma once

#include "models/fabric/ClusterSizes.h"

#include <string>
#include <string_view>

namespace scalewright {

/// What fabric prints. Its keys are a promise to users' scripts: add to them, and never change one.
std::string fabricJson(std::string_view topology, const ClusterSizes& sizes);

} // namespace scalewright
