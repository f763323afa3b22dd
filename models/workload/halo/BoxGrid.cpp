#include "models/workload/halo/BoxGrid.h"

#include <limits>

namespace scalewright {

Triple leastSurfaceSplit(const std::array<double, gridAxes>& sides, const Triple& cells, Count parts) {
    Triple best{parts, 1, 1};
    double least = std::numeric_limits<double>::infinity();
    forEachSplit(parts, [&](const Triple& split) {
        // All splits give boxes of the same volume, and a face is the volume divided by a side.
        double surface = 0;
        for (std::size_t axis = 0; axis < gridAxes; ++axis) {
            if (cells.at(axis) == 1 && split.at(axis) > 1) {
                return;
            }
            surface += cells.at(axis) > 1 ? real(split.at(axis)) / sides.at(axis) : 0;
        }
        if (surface < least * (1 - 1e-12)) {
            least = surface;
            best = split;
        }
    });
    return best;
}

BoxGrid BoxGrid::inBlocksOf(const Triple& block) const {
    BoxGrid blocks = *this;
    for (std::size_t axis = 0; axis < gridAxes; ++axis) {
        blocks.counts.at(axis) /= block.at(axis);
        blocks.faces.at(axis) = faces.at(axis) * real(volumeOf(block) / block.at(axis));
    }
    return blocks;
}

Bytes BoxGrid::sentByOne() const {
    Bytes sum;
    for (std::size_t axis = 0; axis < gridAxes; ++axis) {
        sum += faces.at(axis) * real(neighboursInRow(counts.at(axis), isPeriodic));
    }
    return sum;
}

std::array<FaceShift, 4 * gridAxes> BoxGrid::shifts() const {
    std::array<FaceShift, 4 * gridAxes> all{};
    for (std::size_t axis = 0; axis < gridAxes; ++axis) {
        const Count top = counts.at(axis) - 1;
        const Count next = top > 0 ? strideOf(axis) : 0;
        const Count across = isPeriodic ? top * next : 0;
        all.at(4 * axis) = {axis, next, false, top};
        all.at(4 * axis + 1) = {axis, -next, false, 0};
        all.at(4 * axis + 2) = {axis, across, true, 0};
        all.at(4 * axis + 3) = {axis, -across, true, top};
    }
    return all;
}

Bytes BoxGrid::sent(const FaceShift& shift, Count first, Count last) const {
    last = std::min(last, volumeOf(counts));
    if (shift.by == 0 || last <= first) {
        return {};
    }
    const Count stride = strideOf(shift.axis);
    const Count period = stride * counts.at(shift.axis);
    const auto atEndBefore = [&](Count box) {
        return box / period * stride + std::clamp<Count>(box % period - shift.end * stride, 0, stride);
    };
    const Count atEnd = atEndBefore(last) - atEndBefore(first);
    return faces.at(shift.axis) * real(shift.wraps ? atEnd : last - first - atEnd);
}

Bytes BoxGrid::leaving(Count first, Count last) const {
    Bytes sum;
    for (const FaceShift& shift : shifts()) {
        sum += shift.by > 0 ? sent(shift, std::max(first, last - shift.by), last)
                            : sent(shift, first, std::min(last, first - shift.by));
    }
    return sum;
}

Count BoxGrid::strideOf(std::size_t axis) const {
    return (axis > 0 ? counts[0] : 1) * (axis > 1 ? counts[1] : 1);
}

} // namespace scalewright
