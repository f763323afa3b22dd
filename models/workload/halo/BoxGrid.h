#pragma once

#include "models/core/Units.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace scalewright {

inline constexpr std::size_t gridAxes = 3;

/// A count along each of x, y and z.
using Triple = std::array<Count, gridAxes>;

constexpr Count volumeOf(const Triple& counts) {
    return counts[0] * counts[1] * counts[2];
}

/// Visits each triple whose product is `parts`.
template <class Visit>
void forEachSplit(Count parts, Visit visit) {
    for (Count least = 1; least * least * least <= parts; ++least) {
        const Count rest = parts % least == 0 ? parts / least : 0;
        for (Count middle = least; middle * middle <= rest; ++middle) {
            if (rest % middle == 0) {
                Triple split{least, middle, rest / middle};
                for (bool isNew = true; isNew; isNew = std::ranges::next_permutation(split).found) {
                    visit(split);
                }
            }
        }
    }
}

/// The split into `parts` equal boxes that gives each the least surface. A side of length 1 is never split, and at
/// least one side must be longer.
Triple leastSurfaceSplit(const std::array<double, gridAxes>& sides, const Triple& cells, Count parts);

/// The most neighbours that a box has in a row of `length`.
constexpr Count neighboursInRow(Count length, bool wraps) {
    return wraps && length > 1 ? 2 : std::min<Count>(2, length - 1);
}

/// The faces that boxes send to the box whose number is `by` higher.
struct FaceShift {
    std::size_t axis = 0;
    /// Zero if no such face is sent.
    Count by = 0;
    /// If true, only the boxes at one end of the axis send, to the other end. If false, all the other boxes send.
    bool wraps = false;
    /// The coordinate of that end.
    Count end = 0;
};

/// Equal boxes, numbered with x running fastest, each of which sends a face to its neighbours. Nothing here takes time
/// in proportion to the boxes.
struct BoxGrid {
    Triple counts{1, 1, 1};
    /// What a box sends to one neighbour along each axis.
    std::array<Bytes, gridAxes> faces{};
    bool isPeriodic = false;

    /// The same exchange between blocks of boxes. Requires a block that divides the counts.
    BoxGrid inBlocksOf(const Triple& block) const;

    /// The total that the busiest box sends.
    Bytes sentByOne() const;

    /// For each axis, the shifts up and down it, and the two that wrap round its ends.
    std::array<FaceShift, 4 * gridAxes> shifts() const;

    /// What the boxes from `first` up to, but not including, `last` send by this shift.
    Bytes sent(const FaceShift& shift, Count first, Count last) const;

    /// What the boxes of that range send to boxes outside it.
    Bytes leaving(Count first, Count last) const;

private:
    Count strideOf(std::size_t axis) const;
};

} // namespace scalewright
