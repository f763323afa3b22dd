#pragma once

#include "models/evidence/Measurements.h"

#include <string>

namespace scalewright {

/// What inspect prints. Its keys are a promise to users' scripts: add to them, and never change one.
std::string readingJson(const Reading& reading);

} // namespace scalewright
