#pragma once

#include "models/design/workload/ModelPresets.h"

namespace scalewright {

/// The model presets of resources/models.json, in the file's order.
const ModelPresets& builtInModels();

} // namespace scalewright
