#include "models/fabric/import/DeviceClasses.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"

#include <algorithm>
#include <array>
#include <map>

namespace scalewright {
namespace {

/// Higher switches share one group, so that a long chain does not fill the drawing.
constexpr int highestDrawnTier = 5;
constexpr int edgeTier = highestDrawnTier + 1;
constexpr int idleTier = highestDrawnTier + 2;

/// Classes are drawn in the order of this key. A member is negated where the greatest value should come first.
struct ClassKey {
    GroupKind kind = GroupKind::Node;
    int tier = 0;
    DeviceKind device = DeviceKind::Host;
    Count lessDomainNodes = 0;
    double lessBandwidth = 0;
    Count lessLinks = 0;

    auto operator<=>(const ClassKey&) const = default;
};

struct LinkTally {
    Count toSwitches = 0;
    Count toOthers = 0;
    /// In whole Mb/s, so that the order of a sum cannot matter.
    Count megabits = 0;
};

std::vector<LinkTally> tallyLinks(const DeviceGraph& graph) {
    std::vector<LinkTally> tallies(graph.devices.size());
    for (const DeviceRun& run : graph.runs) {
        for (const auto& [near, far] : {std::pair(run.from, run.to), std::pair(run.to, run.from)}) {
            LinkTally& tally = tallies[near];
            (graph.devices[far].kind == DeviceKind::Switch ? tally.toSwitches : tally.toOthers) += run.cables;
            tally.megabits += run.cables * static_cast<Count>(run.speed.value / 1e6);
        }
    }
    return tallies;
}

int drawnTier(int tier, const LinkTally& links) {
    if (tier == noTier) {
        return idleTier;
    }
    // A leaf with no compute node under it is as far from the nodes as a core switch is.
    return tier > 2 && 4 * links.toOthers >= links.toSwitches ? edgeTier : std::min(tier, highestDrawnTier);
}

DeviceClass switchClass(const ClassKey& key) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, idleTier> names{
        {{"leaves", "Leaves"},
         {"spines", "Spines"},
         {"cores", "Core switches"},
         {"tier-4", "Tier 4 switches"},
         {"upper-switches", "Upper switches"},
         {"other-leaves", "Leaves of other devices"},
         {"idle-switches", "Switches with no nodes"}}};
    const auto& [id, name] = names.at(key.tier - 1);
    return {GroupKind::Switch, std::string(id), std::string(name)};
}

DeviceClass classOf(const ClassKey& key, bool isOnlyNodeClass) {
    if (key.kind == GroupKind::Switch) {
        return switchClass(key);
    }
    if (key.kind == GroupKind::Storage) {
        constexpr std::array<std::pair<const char*, const char*>, 4> names{
            {{"other-hosts", "Other hosts"}, {"adapters", "Unnamed adapters"}, {"", ""}, {"routers", "Routers"}}};
        const auto& [id, name] = names.at(static_cast<std::size_t>(key.device));
        return {key.kind, id, name};
    }
    DeviceClass nodes{GroupKind::Node, "nodes", "Nodes", {}, -key.lessDomainNodes};
    if (!isOnlyNodeClass && key.lessLinks < 0) {
        nodes.name =
            fmt::format("Nodes on {}, {}", counted(-key.lessLinks, "link"), text(BitsPerSecond(-key.lessBandwidth)));
    } else if (!isOnlyNodeClass) {
        nodes.name = fmt::format("Nodes in blocks of {}", countText(nodes.domainNodes));
    }
    return nodes;
}

/// The one block that is smaller than the rest, if only one is. A group's last domain may be short, so it can stay in
/// their group, where it does not shrink the domains of the whole cluster.
const HostBlock* onlyShortBlock(const std::vector<HostBlock>& blocks, Count wholeSize) {
    const auto isShort = [&](const HostBlock& block) {
        return !block.hosts.empty() && std::ssize(block.hosts) < wholeSize;
    };
    return std::ranges::count_if(blocks, isShort) == 1 ? &*std::ranges::find_if(blocks, isShort) : nullptr;
}

/// For each device, the nodes of its scale-up domain. A short block that joins the whole ones moves to the end of
/// `order`.
std::vector<Count> domainSizesOf(const DeviceGraph& graph, std::vector<DeviceIndex>& order) {
    std::vector<Count> sizes(graph.devices.size(), 1);
    for (const HostBlock& block : graph.blocks) {
        for (const DeviceIndex host : block.hosts) {
            sizes[host] = std::ssize(block.hosts);
        }
    }
    const Count whole = std::ranges::max(sizes);
    if (const HostBlock* block = onlyShortBlock(graph.blocks, whole)) {
        std::vector<bool> isInBlock(sizes.size());
        for (const DeviceIndex host : block->hosts) {
            sizes[host] = whole;
            isInBlock[host] = true;
        }
        std::ranges::stable_partition(order, [&](DeviceIndex device) { return !isInBlock[device]; });
    }
    return sizes;
}

} // namespace

std::vector<DeviceClass> classifyDevices(const DeviceGraph& graph, bool byCables, bool blocksAreDomains) {
    const std::vector<LinkTally> tallies = tallyLinks(graph);
    std::vector<DeviceIndex> order = neighbourOrder(graph);
    const bool hasDomains = blocksAreDomains && !graph.blocks.empty() && !order.empty();
    const std::vector<Count> domainNodes = hasDomains ? domainSizesOf(graph, order) : std::vector<Count>(order.size());
    std::map<ClassKey, std::vector<DeviceIndex>> members;
    for (const DeviceIndex device : order) {
        const LinkTally& links = tallies[device];
        ClassKey key{.kind = GroupKind::Storage, .device = graph.devices[device].kind};
        if (graph.tiers[device] == 0) {
            key = {.lessDomainNodes = -domainNodes[device],
                   .lessBandwidth = byCables ? -1e6 * real(links.megabits) : 0,
                   .lessLinks = byCables ? -(links.toSwitches + links.toOthers) : 0};
        } else if (key.device == DeviceKind::Switch) {
            key = {GroupKind::Switch, drawnTier(graph.tiers[device], links)};
        }
        members[key].push_back(device);
    }
    const bool isOnlyNodeClass =
        std::ranges::count(members, GroupKind::Node, [](const auto& entry) { return entry.first.kind; }) == 1;
    std::vector<DeviceClass> classes;
    for (auto& [key, devices] : members) {
        DeviceClass next = classOf(key, isOnlyNodeClass);
        next.id = unusedId(classes, next.id);
        next.members = std::move(devices);
        classes.push_back(std::move(next));
    }
    return classes;
}

} // namespace scalewright
