#pragma once

#include "models/design/workload/ModelPresets.h"

namespace scalewright {

/// Those of resources/models.json, in its order.
const ModelPresets& builtInModels();

} // namespace scalewright
