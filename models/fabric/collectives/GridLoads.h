#pragma once

#include "models/core/Units.h"

#include <span>
#include <vector>

namespace scalewright {

/// One dimension of a grid of nodes: a step along it adds `stride` to a slot's number.
struct GridAxis {
    Count stride = 1;
    Count size = 1;
    bool isClosed = false;

    Count placeOf(Count slot) const { return slot / stride % size; }
    /// The slot at place 0 of the same line.
    Count lineOf(Count slot) const { return slot - placeOf(slot) * stride; }
    /// The slot some steps on or one back, or -1 past the end of an open line.
    Count nextTo(Count slot, Count steps) const {
        const Count place = placeOf(slot);
        const Count next = isClosed ? (place + steps + size) % size : place + steps;
        return next >= 0 && next < size ? slot + (next - place) * stride : -1;
    }
    bool operator==(const GridAxis&) const = default;
};

/// Numbers the links of a grid. A link is known by its axis, its direction and the slot at its lower end.
struct GridLinks {
    /// From the innermost out.
    std::span<const GridAxis> axes;

    Count slots() const { return axes.back().stride * axes.back().size; }
    std::size_t size() const { return at(axes.size(), true, 0); }
    std::size_t at(std::size_t axis, bool isForward, Count slot) const {
        return static_cast<std::size_t>((2 * static_cast<Count>(axis) + (isForward ? 0 : 1)) * slots() + slot);
    }
};

/// Each is by link.
struct GridTraffic {
    std::vector<double> all;
    /// The part of that whose two ends lie on the link's line, and the part that goes half way round a ring.
    std::vector<double> straight;
    std::vector<double> tied;
    /// The part of the straight load that is one step short of half way, so that the other way is only one link longer.
    std::vector<double> nearlyTied;
};

/// What transfers put on each link of a grid, if they take its dimensions one at a time and the shorter way round each.
class GridLoads {
public:
    /// `order` gives the indices of the axes, in the order in which they are taken. The straight loads are the same
    /// in every order.
    GridLoads(GridLinks links, std::vector<std::size_t> order, bool findsStraight = true);

    void add(Count from, Count to, double bytes);
    /// One byte between every two of the slots, in time that grows with their number times the length of a line.
    void addAllToAll(std::span<const Count> slots);
    /// Ends the adding.
    GridTraffic finish();

private:
    /// How many slots have the same place, and the same part in the number of a leg's line.
    struct Alike {
        Count part = 0;
        Count place = 0;
        double slots = 0;
    };

    struct Leg {
        std::size_t axis = 0;
        Count line = 0;
        Count from = 0;
        Count to = 0;
    };

    std::vector<Alike> countAlike(std::span<const Count> parts, const GridAxis& along);
    void addStraightAllToAll(std::span<const Count> slots, std::size_t axis);
    void addLeg(const Leg& leg, double bytes, std::vector<double>& loads);
    void sumDifferences(std::vector<double>& loads) const;

    GridLinks m_links;
    std::vector<std::size_t> m_order;
    bool m_findsStraight;
    /// Until the end, each link has only its difference from the one before it.
    GridTraffic m_traffic;
    /// Scratch space by slot, left at zero.
    std::vector<Count> m_tally;
};

/// The slots, each after its line along an axis, in the order of those.
std::vector<std::pair<Count, Count>> byLine(std::span<const Count> slots, const GridAxis& along);

} // namespace scalewright
