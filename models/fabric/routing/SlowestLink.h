#pragma once

#include "models/fabric/routing/ChanceLoad.h"

#include <span>

namespace scalewright {

/// How a set of links shares its traffic.
struct LinkHashing {
    /// The flows that one unit of the traffic is hashed as. Zero if it is spread evenly.
    double flowsEach = 0;
    /// The links that a flow may take, and the chance that it takes a given one of those that count.
    double choices = 1;
    double chance = 1;
    /// Those that count. Their loads are taken to be independent.
    double links = 1;

    bool operator==(const LinkHashing&) const = default;
};

/// Sets of links whose traffic is independent and alike. Their count need not be whole.
struct LikeLinks {
    double count = 1;
    ChanceLoad traffic;
    /// Independent traffic of another kind, on the same links.
    ChanceLoad besides;
    LinkHashing hashing;
    /// The time that one unit takes, if it is spread evenly.
    double pace = 1;

    bool isCertain() const { return traffic.variance + besides.variance + hashing.flowsEach <= 0; }
    bool operator==(const LikeLinks&) const = default;
};

/// The expected time of the slowest of all the links, and of something else that takes `least`.
double expectedSlowest(std::span<const LikeLinks> links, double least = 0);

} // namespace scalewright
