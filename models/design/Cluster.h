#pragma once

#include "models/design/Catalog.h"
#include "models/design/Drawing.h"

#include <string>
#include <vector>

// What each member means, with its unit and bounds, is in the parameter table (ClusterSchema.cpp).

namespace scalewright {

/// The largest cluster that is evaluated or grown to.
inline constexpr Count maxGpus = Count{1} << 21;

enum class GroupKind { Node, Switch, Storage };

struct Dimension {
    std::string id;
    Count size = 1;

    bool operator==(const Dimension&) const = default;
};

/// Like parts, numbered along their dimensions with the last one running fastest.
struct Group {
    std::string id;
    std::string name;
    GroupKind kind = GroupKind::Node;
    /// An id in the catalog's list for this kind.
    std::string part;
    std::vector<Dimension> dimensions;
    /// Slots at the end of the numbering that hold nothing.
    Count emptySlots = 0;
    Position position;
    Sources sources;

    /// The product of the dimensions. It saturates far above any valid size rather than overflow.
    Count slotCount() const;
    Count count() const { return slotCount() - emptySlots; }
    bool operator==(const Group&) const = default;
};

/// How the links of each `from` member pick their ends, among the `to` members that match it.
enum class Wiring {
    /// Dealt round all of them in turn.
    Spread,
    /// Neighbouring members share a set of as many ends as each has links; link r goes to end r of the set.
    Rails,
    /// Neighbouring members share one end.
    Blocks
};

enum class Network { Compute, Storage };

struct Bundle {
    std::string id;
    std::string from;
    std::string to;
    /// For each member of `from`.
    Count links = 1;
    BitsPerSecond speed;
    Wiring wiring = Wiring::Spread;
    /// Dimensions, of both groups, along which a link's two ends agree.
    std::vector<std::string> match;
    Network network = Network::Compute;
    Metres length{30};
    Sources sources;

    bool operator==(const Bundle&) const = default;
};

enum class Growth { FollowDrawing, Fixed };

struct Cluster {
    std::string transport;
    Growth growth = Growth::FollowDrawing;
    double growthOversubscription = 1;
    std::vector<Group> groups;
    std::vector<Bundle> bundles;
    Sources sources;

    Count nodeCount() const;
    bool operator==(const Cluster&) const = default;
};

/// What groups of every kind have in common, from their catalog entry.
struct PartFacts {
    std::string name;
    /// The catalog entry's parameter path.
    std::string path;
    /// For a node, its compute NICs.
    Count ports = 0;
    BitsPerSecond portSpeed;
    Watts power;
    Money price;
};

/// The path of the catalog list that holds parts of this kind.
std::string_view partListOf(GroupKind kind);

/// The group's part must be in the catalog, as it is in a valid design.
PartFacts partOf(const Group& group, const Catalog& catalog);

} // namespace scalewright
