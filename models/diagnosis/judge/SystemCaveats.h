#pragma once

#include "models/core/Ids.h"
#include "models/diagnosis/findings/ResultCaveat.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// The system's fabric, grown if a run had more nodes.
inline OrCaveat<FabricModel> fabricForRun(const ReferenceSystem& reference, Count nodes) {
    return reference.holding(nodes).map_error(
        [](const Error& error) { return ResultCaveat{caveat::LargerThanSystem{error.message}}; });
}

inline ResultCaveat otherGpuCaveat(const std::string& device, const ReferenceSystem& reference) {
    return {caveat::OtherGpu{device, reference.name(), labelOf(reference.gpu())}};
}

} // namespace scalewright
