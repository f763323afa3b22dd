#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace scalewright {

/// A way in which a job's ranks are divided.
enum class ParallelAxis { Tensor, Data, Pipeline };

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 3> parallelAxisNames{"tensor", "data", "pipeline"};

enum class NodeOrder { Packed, Scattered };

/// Where a job's ranks go. What each member means is in the parameter table (DesignSchema.cpp).
struct Placement {
    NodeOrder nodes = NodeOrder::Packed;
    /// Innermost first. Axes that it leaves out follow, in the order of the enumeration.
    std::vector<ParallelAxis> axisOrder{ParallelAxis::Tensor, ParallelAxis::Data, ParallelAxis::Pipeline};

    bool operator==(const Placement&) const = default;
};

} // namespace scalewright
