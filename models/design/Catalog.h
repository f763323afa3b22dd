#pragma once

#include "models/design/Provenance.h"
#include "models/design/Units.h"

#include <string>
#include <vector>

// What each member means, with its unit and bounds, is in the parameter table (CatalogSchema.cpp).

namespace scalewright {

struct Accelerator {
    std::string id;
    std::string name;
    FlopsPerSecond matmulRate;
    Bytes memory;
    BytesPerSecond memoryRate;
    BytesPerSecond scaleUpRate;
    double inSwitchShare = 0;
    Sources sources;

    bool operator==(const Accelerator&) const = default;
};

struct NodeType {
    std::string id;
    std::string name;
    std::string accelerator;
    Count gpus = 0;
    Count nics = 0;
    BitsPerSecond nicSpeed;
    Count storageNics = 0;
    Seconds mtbf;
    Watts power;
    Money price;
    Sources sources;

    bool operator==(const NodeType&) const = default;
};

struct SwitchType {
    std::string id;
    std::string name;
    Count ports = 0;
    BitsPerSecond portSpeed;
    Seconds latency;
    Watts power;
    Money price;
    Sources sources;

    bool operator==(const SwitchType&) const = default;
};

struct StorageType {
    std::string id;
    std::string name;
    BytesPerSecond readRate;
    Seconds latency;
    Count ports = 0;
    BitsPerSecond portSpeed;
    Watts power;
    Money price;
    Sources sources;

    bool operator==(const StorageType&) const = default;
};

/// A cable, with a transceiver at each end if it is optical.
struct LinkType {
    std::string id;
    std::string name;
    BitsPerSecond speed;
    Metres reach;
    Money cablePrice;
    Money transceiverPrice;
    Watts powerPerEnd;
    Sources sources;

    bool operator==(const LinkType&) const = default;
};

/// What the network's protocol stack costs, apart from its links and switches.
struct Transport {
    std::string id;
    std::string name;
    Seconds hopLatency;
    double efficiency = 1;
    Sources sources;

    bool operator==(const Transport&) const = default;
};

struct Catalog {
    std::vector<Accelerator> accelerators;
    std::vector<NodeType> nodes;
    std::vector<SwitchType> switches;
    std::vector<StorageType> storage;
    std::vector<LinkType> links;
    std::vector<Transport> transports;

    bool operator==(const Catalog&) const = default;
};

} // namespace scalewright
