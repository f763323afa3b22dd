#include "models/fabric/generate/Torus.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/fabric/generate/FloorPlan.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <ranges>

namespace scalewright {
namespace {

/// The first six names are those of Fujitsu's Tofu interconnect.
constexpr std::array axisNames{"x", "y", "z", "a", "b", "c", "d", "e"};
constexpr Count usualDimensions = 3;

/// Factors are taken for a shape only if the longest is at most this many times the shortest.
constexpr Count mostElongation = 4;

Count neighboursAlong(Count length) {
    return std::min<Count>(2, length - 1);
}

Count rootRoundedDown(Count value, Count degree) {
    constexpr double slack = 1e-9;
    return static_cast<Count>(std::floor(std::pow(real(value), 1 / real(degree)) + slack));
}

/// The lengths of a near-cubic torus, longest first. It holds exactly `nodes` if they factor well, and otherwise its
/// last slab is partly empty.
std::vector<Count> nearCube(Count nodes, Count dimensions) {
    const auto split = [&](bool isExact) {
        std::vector<Count> shape;
        Count rest = nodes;
        for (Count left = dimensions; left > 0; --left) {
            Count length = rootRoundedDown(rest, left);
            while (isExact && rest % length != 0) {
                --length;
            }
            shape.push_back(length);
            rest = divideRoundingUp(rest, length);
        }
        std::ranges::sort(shape, std::greater());
        return shape;
    };
    const std::vector<Count> exact = split(true);
    return exact.front() <= mostElongation * exact.back() ? exact : split(false);
}

Count portsUsedBy(const Group& nodes, const std::vector<Bundle>& rings) {
    Count ports = 0;
    for (const Bundle& ring : rings) {
        ports += ring.links * neighboursAlong(findById(nodes.dimensions, ring.along)->size);
    }
    return ports;
}

/// Cuts the outermost dimension to what the nodes need, and leaves out the rings that have nothing to join.
Cluster torusOf(Group nodes, std::vector<Bundle> rings, Count count) {
    Dimension& outermost = nodes.dimensions.front();
    outermost.size = divideRoundingUp(count, nodes.slotCount() / outermost.size);
    nodes.emptySlots = nodes.slotCount() - count;
    std::erase_if(rings, [&](const Bundle& ring) { return findById(nodes.dimensions, ring.along)->size == 1; });
    return {.groups = {std::move(nodes)}, .bundles = std::move(rings)};
}

/// The shortest dimension that the nodes have ports to lengthen, or null.
Dimension* nextToLengthen(Group& nodes, const std::vector<Bundle>& rings, Count ports) {
    const Count spare = ports - portsUsedBy(nodes, rings);
    Dimension* shortest = nullptr;
    for (Dimension& dimension : nodes.dimensions) {
        const auto ring = std::ranges::find(rings, dimension.id, &Bundle::along);
        if (ring != rings.end() && ring->links * (2 - neighboursAlong(dimension.size)) <= spare &&
            (shortest == nullptr || dimension.size < shortest->size)) {
            shortest = &dimension;
        }
    }
    return shortest;
}

} // namespace

Result<Cluster> drawTorus(const FabricSpec& spec, const Catalog& catalog) {
    const PartFacts node = partOf(GroupKind::Node, spec.nodeType, catalog);
    const Count chosen =
        spec.torusDimensions > 0 ? spec.torusDimensions : std::clamp<Count>(node.ports / 2, 1, usualDimensions);
    const Count dimensions = spec.torusShape.empty() ? chosen : std::ssize(spec.torusShape);
    if (spec.torusDimensions > 0 && spec.torusDimensions != dimensions) {
        return fail("that shape has {}, not {}; change either", counted(dimensions, "dimension"), spec.torusDimensions);
    }
    if (dimensions > std::ssize(axisNames)) {
        return fail("a torus has at most {} dimensions", axisNames.size());
    }
    Group nodes{"nodes", "Nodes", GroupKind::Node, spec.nodeType};
    for (const Count length : spec.torusShape.empty() ? nearCube(spec.nodes, dimensions) : spec.torusShape) {
        nodes.dimensions.push_back({axisNames.at(nodes.dimensions.size()), std::clamp<Count>(length, 1, maxGpus)});
    }
    const Count slab = nodes.slotCount() / nodes.dimensions.front().size;
    if (!spec.torusShape.empty() && (spec.nodes > nodes.slotCount() || spec.nodes <= nodes.slotCount() - slab)) {
        return fail("that shape is for {}, not {}; change either", counted(nodes.slotCount(), "node"),
                    countText(spec.nodes));
    }
    std::vector<Bundle> rings;
    Count span = nodes.slotCount();
    for (const Dimension& dimension : nodes.dimensions) {
        const Bundle ring{.id = "along-" + dimension.id,
                          .from = nodes.id,
                          .to = nodes.id,
                          .links = std::max<Count>(1, node.ports / (2 * dimensions)),
                          .speed = node.portSpeed,
                          .wiring = Wiring::Ring,
                          .along = dimension.id};
        rings.push_back(withLength(ring, lengthAmong(span, spec.nodeType, spec.rack, catalog)));
        span /= dimension.size;
    }
    if (const Count needed = portsUsedBy(nodes, rings); needed > node.ports) {
        return fail("a torus of {} needs {} on each node, and {} has {}; use fewer dimensions",
                    counted(dimensions, "dimension"), counted(needed, "port"), node.name, countText(node.ports));
    }
    return torusOf(std::move(nodes), std::move(rings), spec.nodes);
}

Result<Cluster> resizeTorus(const Cluster& drawn, const Catalog& catalog, Count nodes) {
    const Group& drawnNodes = *std::ranges::find(drawn.groups, GroupKind::Node, &Group::kind);
    Group grown{"nodes", "Nodes", GroupKind::Node, drawnNodes.part, drawnNodes.dimensions};
    std::vector<Bundle> rings;
    for (const Bundle& bundle : drawn.bundles) {
        if (bundle.network != Network::Compute) {
            continue;
        }
        if (bundle.from != drawnNodes.id || (bundle.wiring != Wiring::Ring && bundle.wiring != Wiring::Line) ||
            std::ranges::count(rings, bundle.along, &Bundle::along) > 0) {
            return fail("the nodes are not joined by one ring or line along each dimension alone, so there is no rule "
                        "to grow them by");
        }
        Bundle& ring = rings.emplace_back(bundle);
        ring.from = grown.id;
        ring.to = grown.id;
        ring.degraded.clear();
    }
    while (grown.slotCount() >= 2 * nodes) {
        Count& longest = std::ranges::max_element(grown.dimensions, {}, &Dimension::size)->size;
        longest = divideRoundingUp(longest, 2);
    }
    const Count ports = partOf(drawnNodes, catalog).ports;
    while (grown.slotCount() < nodes) {
        Dimension* dimension = nextToLengthen(grown, rings, ports);
        if (!dimension) {
            return fail("the nodes have no port left to lengthen the torus with");
        }
        dimension->size = std::min(2 * dimension->size, divideRoundingUp(nodes, grown.slotCount() / dimension->size));
    }
    return torusOf(std::move(grown), std::move(rings), nodes);
}

} // namespace scalewright
