#pragma once

#include "models/evidence/TopologyDescription.h"

#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

enum class SubnetRole { Adapter, Switch, Router };

/// What InfiniBand calls a node: one adapter, switch chip or router.
struct SubnetNode {
    SubnetRole role = SubnetRole::Adapter;
    std::string guid;
    std::string description;
    Count ports = 0;
    /// The lowest-numbered port that has a cable.
    Count firstPort = 0;
    /// Whether it has an entry of its own, and is not only the far end of a cable.
    bool isListed = false;
    /// The chips of one chassis share it. It is empty if the file does not say.
    std::string systemGuid;
};

struct SubnetPort {
    /// A position in Subnet::nodes.
    DeviceIndex node = 0;
    Count number = 0;

    auto operator<=>(const SubnetPort&) const = default;
};

/// Each member is zero if the file does not say.
struct SubnetRate {
    Count lanes = 0;
    BitsPerSecond speed;
};

struct SubnetCable {
    SubnetPort from;
    SubnetPort to;
    SubnetRate rate;
};

struct Subnet {
    std::vector<SubnetNode> nodes;
    std::vector<SubnetCable> cables;
};

/// The data rate of so many lanes of a generation such as "NDR".
SubnetRate infinibandRate(Count lanes, std::string_view generation);

/// Whether it is one of SHARP's aggregation nodes, or the router that is built into a switch chip.
bool isInsideSwitch(const SubnetNode& node);

/// Gathers adapters into hosts by the first word of their descriptions, and leaves out what is inside switches.
FabricDescription describeSubnet(const Subnet& subnet);

} // namespace scalewright
