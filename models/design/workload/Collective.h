#pragma once

#include "models/core/Units.h"

#include <array>
#include <compare>
#include <optional>
#include <string_view>

namespace scalewright {

/// The operations that nccl-tests measures. Sizes mean what they mean there: the larger of one rank's two buffers.
enum class Collective {
    AllReduce,
    AllGather,
    ReduceScatter,
    AllToAll,
    Broadcast,
    Reduce,
    SendRecv,
    Scatter,
    Gather,
    AllToAllV,
    Hypercube
};

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 11> collectiveNames{
    "all_reduce", "all_gather", "reduce_scatter", "alltoall",  "broadcast", "reduce",
    "sendrecv",   "scatter",    "gather",         "alltoallv", "hypercube"};

constexpr std::string_view nameOf(Collective collective) {
    return collectiveNames.at(static_cast<std::size_t>(collective));
}

std::optional<Collective> collectiveNamed(std::string_view name);

/// Whether the fabric model can time it. The others can be imported and plotted.
constexpr bool isModelled(Collective collective) {
    return collective <= Collective::SendRecv;
}

/// The algorithms and protocols that the library may choose among.
struct AllowedAlgorithms {
    bool ring = true;
    bool tree = true;
    /// NVLS: the reduction is done in the switch of a scale-up domain.
    bool inSwitch = true;
    /// CollNet: in-network reduction, as with SHARP.
    bool inNetwork = true;
    bool simple = true;
    bool ll128 = true;
    bool ll = true;

    auto operator<=>(const AllowedAlgorithms&) const = default;
};

/// busbw / algbw, as nccl-tests defines it (doc/PERFORMANCE.md).
double busFactor(Collective collective, Count ranks);

} // namespace scalewright
