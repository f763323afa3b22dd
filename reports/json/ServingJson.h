#pragma once

#include "models/demand/SharingResult.h"
#include "models/demand/service/ServiceResult.h"

#include <nlohmann/json_fwd.hpp>

namespace scalewright {

// An option's `serving` and `sharing`. The keys are a promise to users' scripts.

nlohmann::ordered_json servingJson(const ServiceResult& serving, Money gpuHour);
nlohmann::ordered_json sharingJson(const SharingResult& sharing);

} // namespace scalewright
