#include "models/evidence/nccl/DeviceList.h"

#include "models/evidence/input/Fields.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace scalewright::nccl {

std::optional<RankDevice> parseDevice(Words words) {
    const auto label = std::ranges::find_if(words, [](std::string_view word) { return word.ends_with("Rank"); });
    words = Words(label, words.end());
    if (words.size() < 4 || (words[2] != "Group" && words[2] != "Pid" && words[2] != "on")) {
        return std::nullopt;
    }
    const auto rank = parseCount(words[1]);
    const auto on = std::ranges::find(words, "on");
    const auto deviceLabel = std::find(on, words.end(), "device");
    if (!rank || *rank >= mostRanks || words.end() - deviceLabel < 2 || deviceLabel - on > 2) {
        return std::nullopt;
    }
    RankDevice device{.rank = *rank,
                      .group = parseCount(wordAfter(words, "Group")).value_or(0),
                      .host = deviceLabel - on == 2 ? excerpt(on[1]) : "",
                      .index = parseCount(deviceLabel[1])};
    for (const std::string_view word : Words(deviceLabel + 2, words.end())) {
        if (!word.starts_with('[')) {
            device.name.append(" ").append(word);
        }
    }
    device.name = excerpt(device.name);
    return device.index ? std::optional(std::move(device)) : std::nullopt;
}

void DeviceList::setRanksPerProcess(double ranks) {
    constexpr double mostPerProcess = 1024;
    m_ranksPerProcess = ranks >= 1 && ranks <= mostPerProcess ? static_cast<Count>(ranks) : 1;
}

void DeviceList::add(const RankDevice& device) {
    m_isOpenEnded = false;
    m_devices.try_emplace(device.rank, device);
}

RankPlacement DeviceList::placement() const {
    if (m_devices.empty()) {
        return {};
    }
    const RankDevice& first = m_devices.begin()->second;
    const Count width = ranksPerEntry();
    std::set<Count> processes;
    std::set<Count> processesInGroup;
    std::set<std::string_view> hosts;
    std::set<std::string_view> hostsOfAll;
    for (const auto& [rank, device] : m_devices) {
        processes.insert(rank / width);
        hostsOfAll.insert(device.host);
        if (device.group == first.group) {
            processesInGroup.insert(rank / width);
            hosts.insert(device.host);
        }
    }
    const Count processCount = *processes.rbegin() + 1;
    RankPlacement placement{.device = first.name,
                            .isOpenEnded = m_isOpenEnded,
                            .isContiguous = std::ssize(processes) == processCount,
                            .hosts = fmt::format("{}", fmt::join(hostsOfAll, " "))};
    if (placement.isContiguous) {
        placement.ranks = std::ssize(processesInGroup) * width;
        placement.nodes = std::ssize(hosts);
    } else if (processesInGroup.size() == processes.size()) {
        placement.ranks = processCount * width;
        placement.nodes = nodesOfRegularLayout(processCount * width);
    }
    if (hosts.contains("") && processCount > 1) {
        placement.nodes.reset();
    }
    if (placement.isContiguous && placement.nodes) {
        addSharing(placement);
    }
    return placement;
}

/// The list is whole, and names its hosts.
void DeviceList::addSharing(RankPlacement& placement) const {
    const Count width = ranksPerEntry();
    std::map<std::string_view, Count> ranksOfHost;
    std::map<Count, std::pair<Count, std::set<std::string_view>>> groups;
    std::set<Count> processes;
    for (const auto& [rank, device] : m_devices) {
        if (processes.insert(rank / width).second) {
            placement.ranksPerNode = std::max(placement.ranksPerNode.value_or(0), ranksOfHost[device.host] += width);
            groups[device.group].first += width;
            groups[device.group].second.insert(device.host);
        }
    }
    const auto isLikeFirst = [&](const auto& group) {
        return group.second.first == placement.ranks && std::ssize(group.second.second) == placement.nodes;
    };
    if (groups.size() > 1) {
        placement.split = std::ranges::all_of(groups, isLikeFirst) ? GroupSplit::LikeGroups : GroupSplit::UnlikeGroups;
    }
}

/// The ranks of a process, unless the list shows that the parameter line does not belong to it.
Count DeviceList::ranksPerEntry() const {
    const auto spansHosts = [this](const auto& one, const auto& next) {
        return one.first / m_ranksPerProcess == next.first / m_ranksPerProcess && one.second.host != next.second.host;
    };
    return std::ranges::adjacent_find(m_devices, spansHosts) == m_devices.end() ? m_ranksPerProcess : 1;
}

/// The last device of an elided list gives the ranks of a node. That holds if every device shown is where equal
/// nodes, filled in order, would put it.
std::optional<Count> DeviceList::nodesOfRegularLayout(Count ranks) const {
    const RankDevice& last = m_devices.rbegin()->second;
    const Count perNode = last.index.value_or(0) + ranks - last.rank;
    if (ranks % perNode != 0) {
        return std::nullopt;
    }
    std::map<Count, std::string_view> hostOfNode;
    std::set<std::string_view> hosts;
    bool showsNeighbours = false;
    for (const auto& [rank, device] : m_devices) {
        const auto node = hostOfNode.try_emplace(rank / perNode, device.host).first;
        if (device.index != rank % perNode || node->second != device.host) {
            return std::nullopt;
        }
        hosts.insert(device.host);
        showsNeighbours = showsNeighbours || has(rank + 1);
    }
    // A launcher that hides the other GPUs makes every rank device 0, which alone does not mean one rank a node.
    const bool isShown = hosts.size() == hostOfNode.size() && (perNode > 1 || showsNeighbours);
    return isShown ? std::optional(ranks / perNode) : std::nullopt;
}

} // namespace scalewright::nccl
