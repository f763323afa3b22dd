#include "models/facility/Racks.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// Items that each go whole into one rack: scale-up domains, or single members.
struct RackLoad {
    /// The figures of one item.
    PartFacts each;
    Count membersEach = 1;
    Count count = 0;
};

/// How many of `wanted` items fit in `room`, if each takes `need`.
Count fitting(double room, double need, Count wanted) {
    constexpr double roundingSlack = 1e-9;
    return need > 0 ? static_cast<Count>(std::clamp(std::floor(room / need + roundingSlack), 0.0, real(wanted)))
                    : wanted;
}

/// Racks that are filled in turn. Only the last can still take more.
class RackRow {
public:
    explicit RackRow(const RackType& rack) : m_rack(rack) {}

    Count racks() const { return m_racks; }
    Watts sparePower() const { return m_rack.powerLimit * real(m_racks) - m_drawn; }

    /// Requires an item that fits an empty rack.
    void add(const PartFacts& each, Count count) {
        m_drawn += each.power * real(count);
        Count inLast = m_racks == 0 ? 0
                                    : std::min(fitting(m_freeUnits, each.rackUnits, count),
                                               fitting(m_freePower.value, each.power.value, count));
        if (const Count left = count - inLast; left > 0) {
            const Count perRack = membersPerRack(each, m_rack);
            const Count opened = divideRoundingUp(left, perRack);
            m_racks += opened;
            m_freeUnits = real(m_rack.units);
            m_freePower = m_rack.powerLimit;
            inLast = left - (opened - 1) * perRack;
        }
        m_freeUnits -= each.rackUnits * real(inLast);
        m_freePower = m_freePower - each.power * real(inLast);
    }

private:
    const RackType& m_rack;
    Count m_racks = 0;
    Watts m_drawn;
    double m_freeUnits = 0;
    Watts m_freePower;
};

RackLoad loadOf(const Group& group, const Catalog& catalog, Watts addedPower) {
    const Count domain = group.kind == GroupKind::Node ? findById(catalog.nodes, group.part)->scaleUpNodes : 1;
    const Count members = std::min(domain, group.count());
    PartFacts each = partOf(group, catalog);
    each.power = (each.power + addedPower) * real(members);
    each.rackUnits *= real(members);
    return {std::move(each), members, divideRoundingUp(group.count(), members)};
}

Problem fitsNoRack(const Group& group, const RackLoad& load, const RackType& rack) {
    const std::string what = load.membersEach == 1
                                 ? "one " + load.each.name
                                 : fmt::format("a scale-up domain of {}", counted(load.membersEach, "node"));
    const std::string shortfall =
        load.each.power > rack.powerLimit
            ? fmt::format("draws {}, and the rack feeds {}", text(load.each.power), text(rack.powerLimit))
            : fmt::format("takes {:g} rack units, and the rack has {}", load.each.rackUnits, rack.units);
    return {Severity::Error,
            fmt::format("{}: fits no rack: {} {}. Choose another rack for the cluster than {}.", labelOf(group), what,
                        shortfall, labelOf(rack)),
            "groups." + group.id};
}

} // namespace

RackCount countRacks(const Cluster& cluster, const Catalog& catalog, const RackType& rack,
                     std::span<const Watts> addedPower, std::vector<Problem>& problems) {
    RackRow nodes(rack);
    std::vector<RackLoad> others;
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        RackLoad load = loadOf(group, catalog, addedPower[index]);
        if (membersPerRack(load.each, rack) == 0) {
            problems.push_back(fitsNoRack(group, load, rack));
        } else if (group.kind == GroupKind::Node) {
            nodes.add(load.each, load.count);
        } else {
            others.push_back(std::move(load));
        }
    }
    RackRow rest(rack);
    Watts spare = nodes.sparePower();
    for (const RackLoad& load : others) {
        const Count pluggedIn = load.each.rackUnits > 0 ? 0 : fitting(spare.value, load.each.power.value, load.count);
        spare = spare - load.each.power * real(pluggedIn);
        rest.add(load.each, load.count - pluggedIn);
    }
    return {nodes.racks(), rest.racks()};
}

} // namespace scalewright
