#pragma once

#include "models/decision/Assess.h"
#include "models/demand/stepped/PlanChoice.h"

#include <variant>

namespace scalewright {

/// The changes that may speed up an option's main job.
namespace lever {

struct OtherPlan {
    PlanOffer offer;
};

/// For a job whose batch has grown.
struct FixedBatch {};

/// The option's stack hides this traffic as well as the best one in the library does.
struct OverlapTraffic {
    Activity traffic = Activity::TensorTraffic;
    /// The name of that stack.
    std::string like;
};

/// A drawn exchange runs beside the compute phase that it followed. Both are given by id and by name.
struct OverlapPhase {
    std::string id;
    std::string computeId;
    std::string name;
    std::string computeName;
};

struct OtherPlacement {
    Placement placement;
    bool packsNodes = false;
};

struct AdaptiveRouting {};

struct FasterNics {
    BitsPerSecond speed;
    /// What the node can feed each NIC, if that is less.
    std::optional<BitsPerSecond> usable;
};

struct MoreNics {
    Count ports = 0;
};

/// Every tier gets as much bandwidth up as it has down.
struct NoTaper {
    bool reachesSpines = false;
};

/// Rack-scale nodes of the same maker, with as many GPUs in all.
struct LargerDomain {
    std::string nodeType;
    std::string name;
    Count nodes = 0;
    Count domainGpus = 0;
    /// The share of the time that such a domain would save with the GPUs that the option has now. Empty if the new
    /// nodes have the same GPUs.
    std::optional<double> gainOfDomain;
};

struct BackgroundCheckpoints {};

struct MoreStorage {
    Count appliances = 0;
};

struct MoreSpares {
    Count nodes = 0;
};

/// Every failed part and degraded cable works again.
struct RepairFaults {};

} // namespace lever

using Lever =
    std::variant<lever::OtherPlan, lever::FixedBatch, lever::OverlapTraffic, lever::OverlapPhase, lever::OtherPlacement,
                 lever::AdaptiveRouting, lever::FasterNics, lever::MoreNics, lever::NoTaper, lever::LargerDomain,
                 lever::BackgroundCheckpoints, lever::MoreStorage, lever::MoreSpares, lever::RepairFaults>;

/// The levers that would change something, whether or not they help. A rented cluster's hardware is not the user's to
/// change. Requires an option that can run, and whose main work is timed by steps.
std::vector<Lever> leversFor(const Design& design, const Option& option, const OptionAssessment& assessed,
                             const Catalog& library, AssessCache& cache, const std::stop_token& stop);

/// Makes the change, which settleEdit must then follow. One to the workload or the stack holds for every option that
/// shares it. Requires the design and the option that the lever was found for.
Result<> pull(const Lever& lever, Design& design, const std::string& optionId, const Catalog& library);

} // namespace scalewright
