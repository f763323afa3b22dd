#include "models/evidence/topology/Planes.h"

#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"

#include <map>
#include <numeric>
#include <set>

namespace scalewright {
namespace {

/// The switch chips on which at least half of the outside links have one lane.
std::vector<DeviceIndex> chipsLikePlanes(const Subnet& subnet) {
    std::vector<Count> links(subnet.nodes.size());
    std::vector<Count> narrow(subnet.nodes.size());
    for (const auto& [from, to, rate] : subnet.cables) {
        if (!isInsideSwitch(subnet.nodes[from.node]) && !isInsideSwitch(subnet.nodes[to.node])) {
            for (const DeviceIndex end : {from.node, to.node}) {
                ++links[end];
                narrow[end] += rate.lanes == 1 ? 1 : 0;
            }
        }
    }
    std::vector<DeviceIndex> chips;
    for (DeviceIndex node = 0; node < links.size(); ++node) {
        if (subnet.nodes[node].role == SubnetRole::Switch && narrow[node] > 0 && 2 * narrow[node] >= links[node]) {
            chips.push_back(node);
        }
    }
    return chips;
}

/// Of "MF0;leaf1:Q3400_RA/U2", all before the "/U2". It is empty for a description that numbers no chip.
std::string_view chassisIn(std::string_view description) {
    const std::size_t unit = description.rfind("/U");
    return unit != std::string_view::npos && parseCount(description.substr(unit + 2)) ? description.substr(0, unit)
                                                                                      : "";
}

/// The planes of each switch that has several. They go by the system's GUID where descriptions do not tell them apart.
std::vector<std::vector<DeviceIndex>> planesOfSwitches(const Subnet& subnet) {
    const std::vector<DeviceIndex> chips = chipsLikePlanes(subnet);
    std::set<std::string_view> descriptions;
    std::set<std::string_view> ambiguous{""};
    for (const DeviceIndex chip : chips) {
        if (!descriptions.insert(subnet.nodes[chip].description).second) {
            ambiguous.insert(chassisIn(subnet.nodes[chip].description));
        }
    }
    std::map<std::string_view, std::vector<DeviceIndex>> byChassis;
    for (const DeviceIndex chip : chips) {
        const std::string_view chassis = chassisIn(subnet.nodes[chip].description);
        byChassis[ambiguous.contains(chassis) ? std::string_view(subnet.nodes[chip].systemGuid) : chassis].push_back(
            chip);
    }
    std::vector<std::vector<DeviceIndex>> switches;
    for (auto& [chassis, planes] : byChassis) {
        if (!chassis.empty() && planes.size() > 1) {
            switches.push_back(std::move(planes));
        }
    }
    return switches;
}

class PlaneMerger {
public:
    explicit PlaneMerger(Subnet subnet)
        : m_subnet(std::move(subnet)), m_whole(m_subnet.nodes.size()), m_isPlane(m_subnet.nodes.size()) {
        std::iota(m_whole.begin(), m_whole.end(), 0);
        for (const std::vector<DeviceIndex>& planes : planesOfSwitches(m_subnet)) {
            for (const DeviceIndex plane : planes) {
                m_whole[plane] = planes.front();
                m_isPlane[plane] = true;
            }
            std::string& description = m_subnet.nodes[planes.front()].description;
            description = chassisIn(description).empty() ? description : fmt::format("{}/U1", chassisIn(description));
        }
    }

    /// The chips that carry lanes of XDR one by one, and have no other plane beside them.
    Count unmatchedPlanes() const {
        std::set<DeviceIndex> chips;
        for (const auto& [from, to, rate] : m_subnet.cables) {
            const bool isLane = rate.lanes == 1 && rate.speed == infinibandRate(1, "XDR").speed;
            for (const DeviceIndex end : {from.node, to.node}) {
                if (isLane && m_subnet.nodes[end].role == SubnetRole::Switch && !m_isPlane[end]) {
                    chips.insert(end);
                }
            }
        }
        return std::ssize(chips);
    }

    Subnet merged() {
        joinAdapters();
        Subnet whole{.cables = joinLanes()};
        std::vector<DeviceIndex> placeOf(m_whole.size());
        for (DeviceIndex node = 0; node < m_whole.size(); ++node) {
            if (m_whole[node] == node) {
                placeOf[node] = static_cast<DeviceIndex>(whole.nodes.size());
                whole.nodes.push_back(std::move(m_subnet.nodes[node]));
            }
        }
        for (SubnetCable& cable : whole.cables) {
            cable.from.node = placeOf[cable.from.node];
            cable.to.node = placeOf[cable.to.node];
        }
        return whole;
    }

private:
    DeviceIndex wholeOf(DeviceIndex node) const {
        while (m_whole[node] != node) {
            node = m_whole[node];
        }
        return node;
    }

    /// An adapter may have a GUID for each plane. What one port of a switch leads to is one adapter.
    void joinAdapters() {
        std::map<SubnetPort, DeviceIndex> behind;
        for (const SubnetCable& cable : m_subnet.cables) {
            for (const auto& [near, far] : {std::pair(cable.from, cable.to), std::pair(cable.to, cable.from)}) {
                if (m_isPlane[near.node] && m_subnet.nodes[far.node].role != SubnetRole::Switch) {
                    const DeviceIndex own = wholeOf(far.node);
                    const DeviceIndex first =
                        wholeOf(behind.try_emplace({m_whole[near.node], near.number}, own).first->second);
                    m_whole[std::max(own, first)] = std::min(own, first);
                }
            }
        }
    }

    /// A cable that has lost a lane keeps the speed of the others. The links between one switch's planes are left out.
    std::vector<SubnetCable> joinLanes() const {
        const auto outside = [&](const SubnetPort& end) {
            const bool isOfSwitch = m_subnet.nodes[end.node].role == SubnetRole::Switch;
            return SubnetPort{wholeOf(end.node), isOfSwitch ? end.number : 0};
        };
        std::vector<SubnetCable> cables;
        std::map<std::pair<SubnetPort, SubnetPort>, std::size_t> cableBetween;
        for (const auto& [from, to, rate] : m_subnet.cables) {
            const SubnetCable cable{outside(from), outside(to), rate};
            if (!m_isPlane[from.node] && !m_isPlane[to.node]) {
                cables.push_back(cable);
            } else if (from.node == to.node || cable.from.node != cable.to.node) {
                const auto [known, isNew] = cableBetween.try_emplace(std::minmax(cable.from, cable.to), cables.size());
                SubnetRate& sum =
                    isNew ? cables.emplace_back(SubnetCable{cable.from, cable.to}).rate : cables[known->second].rate;
                sum = {sum.lanes + rate.lanes, sum.speed + rate.speed};
            }
        }
        return cables;
    }

    Subnet m_subnet;
    /// For each node, the node that it was merged into, or else itself.
    std::vector<DeviceIndex> m_whole;
    std::vector<bool> m_isPlane;
};

} // namespace

Subnet mergePlanes(Subnet subnet, Warnings& warnings) {
    PlaneMerger merger(std::move(subnet));
    if (const Count unmatched = merger.unmatchedPlanes(); unmatched > 0) {
        warnings.add(
            "{} single lanes of XDR, as a plane does, but the file shows no other plane of the same switch, so "
            "each counts as a switch; import the whole output of ibnetdiscover, with no flag",
            counted(unmatched, "switch chip carries", "switch chips carry"));
    }
    return merger.merged();
}

} // namespace scalewright
