#include "models/evidence/topology/Subnet.h"

#include "models/evidence/input/Fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace scalewright {
namespace {

bool isAggregationNode(const SubnetNode& node) {
    return node.role == SubnetRole::Adapter && hasText(node.description, "Aggregation Node");
}

/// Empty for a description from the factory, such as "MT4129 ConnectX7 Mellanox Technologies".
std::string_view hostNameOf(const SubnetNode& adapter) {
    const std::string_view description = adapter.description;
    return hasText(description, "Mellanox Technologies") ? "" : description.substr(0, description.find_first_of(" \t"));
}

/// A managed switch calls itself "MF0;NAME:MODEL/U1", with its slot before the "/U1" if it is in a chassis.
std::string switchNameOf(std::string_view description) {
    const std::size_t semicolon = description.find(';');
    const std::size_t colon = description.rfind(':');
    if (!description.starts_with("MF") || colon == std::string_view::npos || semicolon > colon) {
        return std::string(description);
    }
    const std::string_view slot = description.substr(std::min(description.find('/', colon), description.size()));
    return fmt::format("{}{}", description.substr(semicolon + 1, colon - semicolon - 1), slot == "/U1" ? "" : slot);
}

/// Names that several machines give, such as "localhost", or "ubuntu" if two adapters are "ubuntu mlx5_0".
std::set<std::string_view> sharedHostNames(const std::vector<SubnetNode>& nodes) {
    std::set<std::string_view> shared{"", "localhost", "localhost.localdomain"};
    std::set<std::pair<std::string_view, Count>> seen;
    for (const SubnetNode& node : nodes) {
        if (node.role == SubnetRole::Adapter && hostNameOf(node) != node.description &&
            !seen.emplace(node.description, node.firstPort).second) {
            shared.insert(hostNameOf(node));
        }
    }
    return shared;
}

AdapterCounts countAdapters(const std::vector<SubnetNode>& nodes) {
    AdapterCounts counts;
    std::set<std::string_view> names;
    for (const SubnetNode& node : nodes) {
        if (isAggregationNode(node)) {
            ++counts.aggregationNodes;
        } else if (node.role == SubnetRole::Adapter) {
            ++counts.adapters;
            counts.unnamed += hostNameOf(node).empty() ? 1 : 0;
            names.insert(hostNameOf(node));
        }
    }
    names.erase("");
    counts.hostNames = std::ssize(names);
    return counts;
}

/// Text that sorts "node9" before "node10".
std::string naturalKey(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
        key += digits == 0 ? std::string(1, name.front()) : fmt::format("{:0>12}", name.substr(0, digits));
        name.remove_prefix(std::max<std::size_t>(1, digits));
    }
    return key;
}

/// The device that each node is, or is part of.
std::vector<Device> devicesOf(const std::vector<SubnetNode>& nodes) {
    const std::set<std::string_view> shared = sharedHostNames(nodes);
    std::map<std::string, Count> switchesCalled;
    for (const SubnetNode& node : nodes) {
        if (node.role != SubnetRole::Adapter) {
            ++switchesCalled[switchNameOf(node.description)];
        }
    }
    std::vector<Device> devices;
    for (const SubnetNode& node : nodes) {
        if (node.role != SubnetRole::Adapter) {
            const std::string name = switchNameOf(node.description);
            devices.push_back({node.role == SubnetRole::Switch ? DeviceKind::Switch : DeviceKind::Router,
                               name.empty() || switchesCalled[name] > 1 ? node.guid : name, node.ports});
        } else if (shared.contains(hostNameOf(node))) {
            devices.push_back({DeviceKind::LoneAdapter, node.guid});
        } else {
            devices.push_back({DeviceKind::Host, std::string(hostNameOf(node))});
        }
    }
    return devices;
}

} // namespace

SubnetRate infinibandRate(Count lanes, std::string_view generation) {
    // The rates of a lane are the InfiniBand Trade Association's, after line coding.
    static const std::map<std::string_view, double> laneGigabits{
        {"SDR", 2},  {"DDR", 4},  {"QDR", 8},   {"FDR10", 10}, {"FDR", 14.0625 * 64 / 66},
        {"EDR", 25}, {"HDR", 50}, {"NDR", 100}, {"XDR", 200}};
    constexpr Count mostLanes = 12;
    const auto lane = laneGigabits.find(generation);
    if (lanes > mostLanes) {
        return {};
    }
    return {lanes, lane == laneGigabits.end() ? BitsPerSecond() : gigabitPerSecond * lane->second * real(lanes)};
}

bool isInsideSwitch(const SubnetNode& node) {
    return isAggregationNode(node) || (node.role == SubnetRole::Router && node.description.ends_with("/RT"));
}

FabricDescription describeSubnet(const Subnet& subnet) {
    const std::vector<SubnetNode>& nodes = subnet.nodes;
    FabricDescription fabric{.linksAreCables = true, .adapterCounts = countAdapters(nodes)};
    const std::vector<Device> devices = devicesOf(nodes);
    // The file's order depends on where discovery started.
    std::map<std::tuple<DeviceKind, std::string, std::string_view>, std::vector<std::size_t>> byName;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (!isInsideSwitch(nodes[node])) {
            byName[{devices[node].kind, naturalKey(devices[node].name), devices[node].name}].push_back(node);
        }
    }
    std::vector<DeviceIndex> deviceOf(nodes.size());
    for (const auto& [key, parts] : byName) {
        for (const std::size_t node : parts) {
            deviceOf[node] = static_cast<DeviceIndex>(fabric.devices.size());
        }
        fabric.devices.push_back(devices[parts.front()]);
    }
    for (const auto& [from, to, rate] : subnet.cables) {
        const bool startsInside = isInsideSwitch(nodes[from.node]);
        if (!startsInside && !isInsideSwitch(nodes[to.node])) {
            fabric.links.push_back({deviceOf[from.node], deviceOf[to.node], rate.speed});
        } else if (const DeviceIndex holder = startsInside ? to.node : from.node;
                   nodes[holder].role == SubnetRole::Switch) {
            Count& ports = fabric.devices[deviceOf[holder]].ports;
            ports = std::max<Count>(0, ports - 1);
        }
    }
    return fabric;
}

} // namespace scalewright
