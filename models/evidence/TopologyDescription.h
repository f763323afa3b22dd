#pragma once

#include "models/design/catalog/Catalog.h"

#include <cstdint>
#include <string>
#include <vector>

// What topology files say, in terms that do not depend on their format.

namespace scalewright {

/// A position in FabricDescription::devices.
using DeviceIndex = std::uint32_t;

/// Room for the largest cluster that is evaluated, at one GPU a node.
inline constexpr Count mostDevices = 2'500'000;
inline constexpr Count mostListedLinks = 8'000'000;

enum class DeviceKind {
    /// All the adapters that give one host's name.
    Host,
    /// An adapter that does not say which host it is in.
    LoneAdapter,
    Switch,
    Router
};

struct Device {
    DeviceKind kind = DeviceKind::Host;
    std::string name;
    /// A switch's outside ports. Zero if the file does not say.
    Count ports = 0;

    bool operator==(const Device&) const = default;
};

struct DeviceLink {
    DeviceIndex from = 0;
    DeviceIndex to = 0;
    /// Zero if the file does not say.
    BitsPerSecond speed;

    bool operator==(const DeviceLink&) const = default;
};

/// Hosts that a scheduler keeps together. No host is in two blocks.
struct HostBlock {
    std::string name;
    std::vector<DeviceIndex> hosts;

    bool operator==(const HostBlock&) const = default;
};

/// Counted by a file that lists adapters, before they are gathered into hosts.
struct AdapterCounts {
    Count adapters = 0;
    Count unnamed = 0;
    Count hostNames = 0;
    Count aggregationNodes = 0;

    bool operator==(const AdapterCounts&) const = default;
};

struct FabricDescription {
    /// In the file's order, or by name if that order means nothing.
    std::vector<Device> devices;
    std::vector<DeviceLink> links;
    std::vector<HostBlock> blocks;
    /// If false, a link says only that its ends are connected, and one switch may represent several.
    bool linksAreCables = false;
    /// Whether each link to a switch goes from a child to its parent. It does not if two switches list each other.
    bool linksPointUp = false;
    AdapterCounts adapterCounts;

    bool operator==(const FabricDescription&) const = default;
};

/// The inside of one node.
struct NodeDescription {
    Count gpus = 0;
    /// RDMA devices, so a dual-port card is two.
    Count nics = 0;
    /// The NICs that reach a GPU without crossing a host bridge.
    Count nicsBesideGpus = 0;
    Interconnect interconnect = Interconnect::Pcie;
    /// The NVLinks of the GPU that has the fewest.
    Count nvlinks = 0;
    /// If NVLinks join the GPUs only in sets, as bridges do pairs, the GPUs of the smallest set. Otherwise zero.
    Count bridgedGpus = 0;

    bool operator==(const NodeDescription&) const = default;
};

} // namespace scalewright
