#pragma once

namespace scalewright {

/// The centre of a box on a canvas. It never affects a result.
struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};

} // namespace scalewright
