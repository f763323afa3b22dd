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

/// The split into `parts` equal boxes that gives each the least surface. A side of one is never split, and there is a
/// longer one.
Triple leastSurfaceSplit(const std::array<double, gridAxes>& sides, const Triple& cells, Count parts);

/// The most neighbours that a box has in a row of `length`.
constexpr Count neighboursInRow(Count length, bool wraps) {
    return wraps && length > 1 ? 2 : std::min<Count>(2, length - 1);
}

/// The faces that go from a box to the one `by` further on in the numbering.
struct FaceShift {
    std::size_t axis = 0;
    /// Zero if there are none.
    Count by = 0;
    /// Whether they are sent by the boxes at one end of the axis, to the other end, or by all but those at one end.
    bool wraps = false;
    /// That end.
    Count end = 0;
};

/// Equal boxes, numbered with x running fastest, each of which sends a face to its neighbours. Nothing here takes time
/// in proportion to the boxes.
struct BoxGrid {
    Triple counts{1, 1, 1};
    /// What a box sends to one neighbour along each axis.
    std::array<Bytes, gridAxes> faces{};
    bool isPeriodic = false;

    /// The same exchange between blocks of boxes. The block divides the counts.
    BoxGrid inBlocksOf(const Triple& block) const;

    /// All that the busiest box sends.
    Bytes sentByOne() const;

    /// Up and down each axis, and both ways round its ends.
    std::array<FaceShift, 4 * gridAxes> shifts() const;

    /// By the boxes from `first` up to, but not including, `last`.
    Bytes sent(const FaceShift& shift, Count first, Count last) const;

    /// What those boxes send to any others.
    Bytes leaving(Count first, Count last) const;

private:
    Count strideOf(std::size_t axis) const;
};

} // namespace scalewright
