#include "models/evidence/topology/SlurmTopology.h"

#include "models/core/QuantityText.h"
#include "models/evidence/topology/Hostlist.h"

#include <algorithm>
#include <map>

namespace scalewright {

Result<std::vector<std::string>> SlurmTopology::expand(std::string_view list) {
    auto names = expandHostlist(list, mostDevices);
    m_namesRead += names ? std::max<Count>(1, std::ssize(*names)) : 0;
    if (m_namesRead > mostListedLinks) {
        return fail("the lists hold more than {} names, the most that are read", countText(mostListedLinks));
    }
    return names;
}

Result<std::vector<DeviceIndex>> SlurmTopology::hostsIn(std::string_view list) {
    auto names = expand(list);
    if (!names) {
        return passOn(names);
    }
    std::vector<DeviceIndex> hosts;
    for (std::string& name : *names) {
        const auto [host, isNew] = m_hosts.try_emplace(name, m_fabric.devices.size());
        if (isNew) {
            m_fabric.devices.push_back({DeviceKind::Host, std::move(name)});
        }
        hosts.push_back(host->second);
    }
    if (std::ssize(m_fabric.devices) > mostDevices) {
        return fail("there are more than {} nodes and switches, the most that are read", countText(mostDevices));
    }
    return hosts;
}

Result<> SlurmTopology::addSwitch(std::string_view name, std::string_view nodes, std::string_view children) {
    if (name.empty()) {
        return fail("a switch has no name");
    }
    const auto [entry, isNew] = m_switches.try_emplace(std::string(name), m_fabric.devices.size());
    const DeviceIndex parent = entry->second;
    if (isNew) {
        m_fabric.devices.push_back({DeviceKind::Switch, std::string(name)});
    } else {
        m_warnings.add("the switch {} is defined twice; it takes the children of both", excerpt(name));
    }
    const auto hosts = hostsIn(nodes);
    if (!hosts) {
        return passOn(hosts);
    }
    for (const DeviceIndex host : *hosts) {
        m_fabric.links.push_back({host, parent});
    }
    return expand(children).map([&](const std::vector<std::string>& names) {
        for (const std::string& child : names) {
            m_children.emplace_back(child, parent);
        }
    });
}

Result<> SlurmTopology::addBlock(std::string_view name, std::string_view nodes) {
    if (name.empty()) {
        return fail("a block has no name");
    }
    return hostsIn(nodes).map([&](const std::vector<DeviceIndex>& hosts) {
        HostBlock& block = m_fabric.blocks.emplace_back(HostBlock{std::string(name)});
        m_isInBlock.resize(m_fabric.devices.size());
        for (const DeviceIndex host : hosts) {
            if (m_isInBlock[host]) {
                m_warnings.add("{} is listed in a block twice; it stays in the first", m_fabric.devices[host].name);
            } else {
                block.hosts.push_back(host);
            }
            m_isInBlock[host] = true;
        }
    });
}

Result<> SlurmTopology::addRing(std::string_view nodes) {
    return hostsIn(nodes).map([&](const std::vector<DeviceIndex>& hosts) {
        for (std::size_t place = 0; place < hosts.size(); ++place) {
            m_fabric.links.push_back({hosts[place], hosts[(place + 1) % hosts.size()]});
        }
    });
}

Result<> SlurmTopology::addTorus(const Coordinates& size, const std::vector<Region>& regions) {
    std::map<Coordinates, DeviceIndex> cells;
    for (const auto& [anchor, box, nodes] : regions) {
        const auto hosts = hostsIn(nodes);
        if (!hosts) {
            return passOn(hosts);
        }
        for (Count place = 0; place < std::ssize(*hosts); ++place) {
            const Coordinates cell{anchor[0] + place % box[0], anchor[1] + place / box[0] % box[1],
                                   anchor[2] + place / box[0] / box[1]};
            if (!std::ranges::equal(cell, size, std::less()) || cell[2] >= anchor[2] + box[2] ||
                !cells.emplace(cell, (*hosts)[place]).second) {
                return fail("'{}' does not fit the free cells of its torus", excerpt(nodes));
            }
        }
    }
    for (const auto& [cell, host] : cells) {
        for (std::size_t axis = 0; axis < cell.size(); ++axis) {
            Coordinates next = cell;
            next.at(axis) = (cell.at(axis) + 1) % size.at(axis);
            if (const auto neighbour = cells.find(next); neighbour != cells.end()) {
                m_fabric.links.push_back({host, neighbour->second});
            }
        }
    }
    return {};
}

void SlurmTopology::linkChildren() {
    for (const auto& [name, parent] : m_children) {
        if (const auto child = m_switches.find(name); child != m_switches.end()) {
            m_fabric.links.push_back({child->second, parent});
        } else {
            m_warnings.add("{} lists the switch {}, which is not defined and is left out",
                           excerpt(m_fabric.devices[parent].name), name);
        }
    }
}

Reading SlurmTopology::finish() {
    linkChildren();
    // Two switches may each list the other, and a list may repeat a name.
    std::vector<DeviceLink>& links = m_fabric.links;
    const auto endsOf = [](const DeviceLink& link) {
        return std::pair(std::min(link.from, link.to), std::max(link.from, link.to));
    };
    std::erase_if(links, [](const DeviceLink& link) { return link.from == link.to; });
    std::ranges::stable_sort(links, {}, endsOf);
    const auto isReverse = [&](const DeviceLink& a, const DeviceLink& b) { return a.from == b.to && a.to == b.from; };
    m_fabric.linksPointUp = std::ranges::adjacent_find(links, isReverse) == links.end();
    links.erase(std::ranges::unique(links, {}, endsOf).begin(), links.end());
    return {.format = "slurm-topology", .warnings = m_warnings.list(), .fabric = std::move(m_fabric)};
}

} // namespace scalewright
