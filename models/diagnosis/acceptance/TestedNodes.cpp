#include "models/diagnosis/acceptance/TestedNodes.h"

#include "models/core/Ids.h"

namespace scalewright {
namespace {

/// Zero if racks are not counted.
Count nodesPerRack(const ReferenceSystem& reference) {
    const Catalog& catalog = reference.design().catalog;
    const RackType* rack = findById(catalog.racks, reference.option().cluster.rack);
    return rack == nullptr ? 0 : membersPerRack(partOf(GroupKind::Node, reference.node().id, catalog), *rack);
}

/// Whether a node reaches a far one as fast as a neighbour, so that the same bandwidth is expected of both.
bool isEquallyFastAfar(const FabricModel& fabric) {
    return std::ranges::all_of(fabric.cuts, [&](const Cut& cut) {
        return cut.shape == CutShape::Switched && cut.runs.front().egress >= fabric.cuts.front().runs.front().egress;
    });
}

/// The first, the middle and the last node, whose paths cross the highest switches.
TestedNodes threeNodesApart(const ReferenceSystem& reference, const FabricModel& delivered) {
    const Group& group = *std::ranges::find(reference.option().cluster.groups, GroupKind::Node, &Group::kind);
    const bool isGrown = delivered.nodes > reference.fabric()->nodes;
    const Count count = isGrown ? delivered.nodes : group.count();
    const std::array members{Count{0}, count / 2, count - 1};
    const auto hasFailed = [&](Count member) { return !isGrown && covers(group.failed, member); };
    if (count < 3 || !isEquallyFastAfar(delivered) || std::ranges::any_of(members, hasFailed)) {
        return {NodeChoice::ThreeNeighbours, 3, firstNodeNames(reference, delivered, 3)};
    }
    const Count perRack = nodesPerRack(reference);
    const bool isInThreeRacks = perRack > 0 && members[1] >= perRack && members[2] / perRack > members[1] / perRack;
    return {isInThreeRacks ? NodeChoice::ThreeRacks : NodeChoice::ThreeFarApart,
            3,
            {memberName(group, members[0]), memberName(group, members[1]), memberName(group, members[2])}};
}

} // namespace

std::vector<std::string> firstNodeNames(const ReferenceSystem& reference, const FabricModel& delivered, Count count) {
    const bool isGrown = delivered.nodes > reference.fabric()->nodes;
    std::vector<std::string> names;
    for (const Group& group : reference.option().cluster.groups) {
        const Count members = isGrown ? delivered.nodes : group.count();
        for (Count member = 0; group.kind == GroupKind::Node && member < members && std::ssize(names) < count;
             ++member) {
            if (isGrown || !covers(group.failed, member)) {
                names.push_back(memberName(group, member));
            }
        }
    }
    return names;
}

std::vector<TestedNodes> nodesOfAllReduces(const ReferenceSystem& reference, const FabricModel& delivered) {
    const Count domain = delivered.scaleUpNodes;
    std::vector<TestedNodes> tests;
    const auto addFirst = [&](NodeChoice choice, Count count) {
        tests.push_back({choice, count, firstNodeNames(reference, delivered, count)});
    };
    addFirst(NodeChoice::One, 1);
    if (delivered.nodes >= 2) {
        addFirst(nodesPerRack(reference) >= 2 ? NodeChoice::TwoOfOneRack : NodeChoice::TwoNeighbours, 2);
    }
    // A result is judged as if its nodes were packed together, so a test that must leave a scale-up domain takes
    // whole domains.
    if (domain > 2 && domain < delivered.nodes) {
        addFirst(NodeChoice::OneDomain, domain);
    }
    if (domain > 1 && 3 * domain < delivered.nodes) {
        addFirst(NodeChoice::ThreeDomains, 3 * domain);
    } else if (domain == 1 && delivered.nodes >= 3) {
        tests.push_back(threeNodesApart(reference, delivered));
    }
    if (delivered.nodes > tests.back().count) {
        tests.push_back({NodeChoice::All, delivered.nodes});
    }
    return tests;
}

} // namespace scalewright
