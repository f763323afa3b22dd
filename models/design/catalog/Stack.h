#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"

#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

/// The id of the profile to use if an option names no stack, or if no profile lists a run's framework.
inline constexpr std::string_view genericStack = "generic";

/// How tokens reach their experts: a copy for each expert through a plain alltoall, or as DeepEP and its kin send them.
enum class Dispatcher { AllToAll, DeepEp };

/// How efficiently a family of training frameworks uses the hardware. The defaults describe an ideal one; what each
/// member means is in the parameter table (StackSchema.cpp).
struct StackProfile {
    std::string id;
    std::string name;
    std::vector<std::string> frameworks;
    Count fromYear = 0;
    Count untilYear = 0;
    std::string gpuMaker;

    bool hasTunedAttention = true;
    double attentionFactor = 1;
    double elementwiseFactor = 1;
    double selectiveShare = 0;
    Seconds stepOverhead;
    Bytes gradientSize{2};

    double tensorExposed = 0;
    double sendsExposed = 0;
    double dataExposed = 0;

    Dispatcher dispatcher = Dispatcher::AllToAll;
    bool overlapsExperts = false;
    bool usesCudaGraphs = false;
    double offloadShare = 0;
    Seconds layerHostTime;
    Seconds routingWait;
    double expertRate = 1;

    bool recomputesCheapOperators = false;
    double activationFactor = 1;
    Bytes gradientMemory{2};
    Bytes optimizerMemory{12};
    Bytes logitMemory{6};
    Bytes gatheredLogitMemory;

    Count denseRuns = 0;
    Count expertRuns = 0;
    double untunedShare = 1;
    double stepLow = 1;
    double stepHigh = 1;
    std::string calibratedAs;
    Sources sources;

    bool operator==(const StackProfile&) const = default;
};

} // namespace scalewright
