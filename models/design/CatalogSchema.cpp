#include "models/design/Catalog.h"
#include "models/design/SchemaBuilder.h"

namespace scalewright {
namespace {

constexpr Bounds priceBounds{0, 1e10};
constexpr Bounds powerBounds{0, 1e8};
constexpr Bounds portSpeedBounds{1e6, 1e15};
constexpr Bounds byteRateBounds{1e5, 1e16};
constexpr std::size_t mostParts = 1000;

// The tables below keep one parameter to a line, with its help under it.
// clang-format off
RecordType describeAccelerator() {
    return Describe<Accelerator>("Accelerator")
        .quantity(&Accelerator::matmulRate, "matmul_rate", "Best matmul rate", {1e9, 1e19},
                  "The highest measured dense BF16 matrix-multiply rate, which is below the datasheet's peak.")
        .quantity(&Accelerator::memory, "memory", "Memory", {1e6, 1e15}, "The memory of one GPU.")
        .quantity(&Accelerator::memoryRate, "memory_rate", "Memory bandwidth", byteRateBounds,
                  "The peak bandwidth of one GPU's memory.")
        .quantity(&Accelerator::scaleUpRate, "scale_up_rate", "Scale-up bandwidth", byteRateBounds,
                  "From one GPU to the others in its node, in one direction.")
        .share(&Accelerator::inSwitchShare, "in_switch_share", "In-switch reduction", {0.01, 2},
               "The all_reduce bus bandwidth when the node's switch does the sum, over the scale-up bandwidth.")
            .zeroMeans("not supported")
        .done();
}

RecordType describeNode() {
    return Describe<NodeType>("Node type")
        .reference(&NodeType::accelerator, "accelerator", "Accelerator",
                   [](const NodeType&) { return std::string_view("catalog.accelerators"); }, "The GPU in this node.")
        .count(&NodeType::gpus, "gpus", "GPUs", {1, 1024}, "GPUs in one node. Each is one rank.")
        .count(&NodeType::nics, "nics", "Compute NICs", {1, 1024}, "Ports of one node for the compute network.")
        .quantity(&NodeType::nicSpeed, "nic_speed", "NIC speed", portSpeedBounds, "The line rate of one port.")
        .count(&NodeType::storageNics, "storage_nics", "Storage NICs", {0, 1024},
               "Further ports of one node, for the storage network.")
        .quantity(&NodeType::mtbf, "mtbf", "Node MTBF", {60, 1e13},
                  "The mean time between failures of one node that interrupt a job, whatever their cause.")
        .quantity(&NodeType::power, "power", "Power", powerBounds, "The most that one node draws.")
        .quantity(&NodeType::price, "price", "Price", priceBounds, "The price of one node, with its GPUs and NICs.")
        .done();
}

RecordType describeSwitch() {
    return Describe<SwitchType>("Switch type")
        .count(&SwitchType::ports, "ports", "Ports", {2, 65536}, "The radix: how many links one switch takes.")
        .quantity(&SwitchType::portSpeed, "port_speed", "Port speed", portSpeedBounds, "The line rate of one port.")
        .quantity(&SwitchType::latency, "latency", "Latency", {0, 1}, "The time to cross one switch.")
        .quantity(&SwitchType::power, "power", "Power", powerBounds, "What one switch draws, without its optics.")
        .quantity(&SwitchType::price, "price", "Price", priceBounds, "The price of one switch, without its optics.")
        .done();
}

RecordType describeStorage() {
    return Describe<StorageType>("Storage type")
        .quantity(&StorageType::readRate, "read_rate", "Read rate", byteRateBounds, "What one appliance sustains.")
        .quantity(&StorageType::latency, "latency", "Latency", {0, 100}, "The wait for the first byte of a read.")
        .count(&StorageType::ports, "ports", "Ports", {1, 1024}, "Network ports of one appliance.")
        .quantity(&StorageType::portSpeed, "port_speed", "Port speed", portSpeedBounds, "The line rate of one port.")
        .quantity(&StorageType::power, "power", "Power", powerBounds, "What one appliance draws.")
        .quantity(&StorageType::price, "price", "Price", priceBounds, "The price of one appliance.")
        .done();
}

RecordType describeLink() {
    return Describe<LinkType>("Link type")
        .quantity(&LinkType::speed, "speed", "Speed", portSpeedBounds, "The highest line rate that it carries.")
        .quantity(&LinkType::reach, "reach", "Reach", {0.1, 1e6}, "The longest run that it spans.")
        .quantity(&LinkType::cablePrice, "cable_price", "Cable price", priceBounds, "The price of one cable.")
        .quantity(&LinkType::transceiverPrice, "transceiver_price", "Transceiver price", priceBounds,
                  "The price of the optics at one end. Zero for copper.")
        .quantity(&LinkType::powerPerEnd, "power_per_end", "Power an end", powerBounds, "What one end's optics draw.")
        .done();
}

RecordType describeTransport() {
    return Describe<Transport>("Transport")
        .quantity(&Transport::hopLatency, "hop_latency", "Network hop", {0, 1},
                  "One step of a collective between two nodes under the same switch, software included.")
        .share(&Transport::efficiency, "efficiency", "Link efficiency", {0.01, 1},
               "The share of the line rate that large messages reach.")
        .done();
}
// clang-format on

} // namespace

const RecordType& catalogType() {
    static const RecordType accelerator = describeAccelerator();
    static const RecordType node = describeNode();
    static const RecordType switchType = describeSwitch();
    static const RecordType storage = describeStorage();
    static const RecordType link = describeLink();
    static const RecordType transport = describeTransport();
    static const RecordType type = Describe<Catalog>("Catalog")
                                       .list(&Catalog::accelerators, "accelerators", accelerator, mostParts)
                                       .list(&Catalog::nodes, "nodes", node, mostParts)
                                       .list(&Catalog::switches, "switches", switchType, mostParts)
                                       .list(&Catalog::storage, "storage", storage, mostParts)
                                       .list(&Catalog::links, "links", link, mostParts)
                                       .list(&Catalog::transports, "transports", transport, mostParts)
                                       .done();
    return type;
}

} // namespace scalewright
