#include "models/fabric/collectives/GridLoads.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace scalewright {

GridLoads::GridLoads(GridLinks links, std::vector<std::size_t> order, bool findsStraight)
    : m_links(links), m_order(std::move(order)), m_findsStraight(findsStraight),
      m_tally(static_cast<std::size_t>(links.slots())) {
    m_traffic.all = m_traffic.tied = std::vector<double>(links.size());
    m_traffic.straight = m_traffic.nearlyTied = std::vector<double>(findsStraight ? links.size() : 0);
}

void GridLoads::addLeg(const Leg& leg, double bytes, std::vector<double>& loads) {
    const GridAxis& along = m_links.axes[leg.axis];
    const auto cover = [&](std::vector<double>& sums, bool isForward, double part) {
        const std::size_t start = m_links.at(leg.axis, isForward, leg.line);
        const auto [first, end] = isForward ? std::pair(leg.from, leg.to) : std::pair(leg.to, leg.from);
        sums[start + static_cast<std::size_t>(first * along.stride)] += part;
        sums[start + static_cast<std::size_t>(end * along.stride)] -= part;
        sums[start] += end < first ? part : 0;
    };
    const Count ahead = leg.to - leg.from + (leg.to < leg.from ? along.size : 0);
    if (along.isClosed && 2 * ahead == along.size) {
        for (const bool isForward : {true, false}) {
            cover(loads, isForward, bytes / 2);
            cover(m_traffic.tied, isForward, &loads == &m_traffic.all ? bytes / 2 : 0);
        }
    } else if (ahead > 0) {
        const bool isForward = along.isClosed ? 2 * ahead < along.size : leg.to > leg.from;
        cover(loads, isForward, bytes);
        if (&loads == &m_traffic.straight && along.isClosed && std::abs(2 * ahead - along.size) == 1) {
            cover(m_traffic.nearlyTied, isForward, bytes);
        }
    }
}

void GridLoads::add(Count from, Count to, double bytes) {
    Count at = from;
    for (const std::size_t axis : m_order) {
        const GridAxis& along = m_links.axes[axis];
        const Count place = along.placeOf(at);
        const Leg leg{axis, at - place * along.stride, place, along.placeOf(to)};
        const Count step = (leg.to - leg.from) * along.stride;
        addLeg(leg, bytes, m_traffic.all);
        if (step == to - from && m_findsStraight) {
            addLeg(leg, bytes, m_traffic.straight);
        }
        at += step;
    }
}

std::vector<GridLoads::Alike> GridLoads::countAlike(std::span<const Count> parts, const GridAxis& along) {
    std::vector<Alike> found;
    for (const Count part : parts) {
        if (m_tally[static_cast<std::size_t>(part)]++ == 0) {
            found.push_back({part, along.placeOf(part)});
        }
    }
    for (Alike& alike : found) {
        alike.slots = real(std::exchange(m_tally[static_cast<std::size_t>(alike.part)], 0));
        alike.part -= alike.place * along.stride;
    }
    return found;
}

void GridLoads::addStraightAllToAll(std::span<const Count> slots, std::size_t axis) {
    const Count stride = m_links.axes[axis].stride;
    const auto lined = byLine(slots, m_links.axes[axis]);
    for (auto first = lined.begin(); first != lined.end(); ++first) {
        const Count line = first->first;
        const Count place = (first->second - line) / stride;
        for (auto second = first + 1; second != lined.end() && second->first == line; ++second) {
            const Count other = (second->second - line) / stride;
            addLeg({axis, line, place, other}, 1, m_traffic.straight);
            addLeg({axis, line, other, place}, 1, m_traffic.straight);
        }
    }
}

void GridLoads::addAllToAll(std::span<const Count> slots) {
    // A leg's line has the receiver's places along the axes already taken, and the sender's along the rest.
    std::vector<Count> taken(slots.size());
    std::vector<Count> rest(slots.begin(), slots.end());
    for (const std::size_t axis : m_order) {
        const GridAxis& along = m_links.axes[axis];
        const std::vector<Alike> senders = countAlike(rest, along);
        for (std::size_t index = 0; index < slots.size(); ++index) {
            const Count part = along.placeOf(slots[index]) * along.stride;
            taken[index] += part;
            rest[index] -= part;
        }
        for (const Alike& to : countAlike(taken, along)) {
            for (const Alike& from : senders) {
                addLeg({axis, from.part + to.part, from.place, to.place}, from.slots * to.slots, m_traffic.all);
            }
        }
        if (m_findsStraight) {
            addStraightAllToAll(slots, axis);
        }
    }
}

void GridLoads::sumDifferences(std::vector<double>& loads) const {
    for (std::size_t axis = 0; axis < m_links.axes.size() && !loads.empty(); ++axis) {
        const auto stride = static_cast<std::size_t>(m_links.axes[axis].stride);
        const std::size_t block = stride * static_cast<std::size_t>(m_links.axes[axis].size);
        for (std::size_t first = m_links.at(axis, true, 0); first < m_links.at(axis + 1, true, 0); first += block) {
            for (std::size_t link = first + stride; link < first + block; ++link) {
                loads[link] += loads[link - stride];
            }
        }
    }
}

GridTraffic GridLoads::finish() {
    for (std::vector<double>* loads : {&m_traffic.all, &m_traffic.straight, &m_traffic.tied, &m_traffic.nearlyTied}) {
        sumDifferences(*loads);
    }
    return std::move(m_traffic);
}

std::vector<std::pair<Count, Count>> byLine(std::span<const Count> slots, const GridAxis& along) {
    std::vector<std::pair<Count, Count>> lined;
    lined.reserve(slots.size());
    for (const Count slot : slots) {
        lined.emplace_back(along.lineOf(slot), slot);
    }
    std::ranges::sort(lined);
    return lined;
}

} // namespace scalewright
