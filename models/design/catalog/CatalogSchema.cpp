#include "models/design/RecordTypes.h"
#include "models/design/catalog/Catalog.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

constexpr Bounds priceBounds{0, 1e15};
constexpr Bounds powerBounds{0, 1e8};
constexpr Bounds portSpeedBounds{1e6, 1e15};
constexpr Bounds byteRateBounds{1e5, 1e16};
constexpr Bounds flopRateBounds{1e9, 1e19};
constexpr Bounds heightBounds{0, 1000};
constexpr Bounds mtbfBounds{60, 1e13};
constexpr std::size_t mostParts = 1000;

// The tables below keep one parameter to a line, with its help under it.
constexpr Bounds weightBounds{0.01, 1e6};

std::vector<Choice> protocolChoices() {
    return {{"unstated", "Not stated"},    {"infiniband", "InfiniBand"},
            {"ethernet", "Ethernet"},      {"infiniband_or_ethernet", "InfiniBand or Ethernet"},
            {"slingshot", "Slingshot"},    {"omnipath", "Omni-Path"},
            {"proprietary", "Proprietary"}};
}

constexpr const char* platformHelp = "The family of parts whose own transport it can run, such as Spectrum-X.";

// clang-format off
RecordType describeAccelerator() {
    return Describe<Accelerator>("Accelerator")
        .quantity(&Accelerator::matmulRate, "matmul_rate", "Best matmul rate", flopRateBounds,
                  "The highest measured dense BF16 matrix-multiply rate, which is below the datasheet's peak.")
        .share(&Accelerator::sustainedShare, "sustained_share", "Sustained in training", {0.01, 2},
               "The rate of a training job's large matrix multiplies, over the best matmul rate.")
            .usedFor(use::transformer).fitted()
        .number(&Accelerator::launchFactor, "launch_factor", "Launch cost", {0.1, 100},
                "The time that its host and driver take to launch a kernel in training, over that of CUDA on an x86 host.").fitted().usedFor(use::training)
        .text(&Accelerator::maker, "maker", "Maker", "A stack that is written for another maker's GPUs does not time this one.")
            .more().usedFor(use::noResult)
        .text(&Accelerator::architecture, "architecture", "Architecture", "GPUs with the same name here share their published training runs.")
            .more().usedFor(use::noResult)
        .text(&Accelerator::calibratedAs, "calibrated_as", "Calibrated as", "The id of another GPU, whose imported results also correct this one.")
            .more().usedFor(use::noResult)
        .count(&Accelerator::trainingRuns, "training_runs", "Published runs", {0, 1e6}, "The training runs that its rates were fitted to.")
            .fitted().usedFor(use::training)
        .count(&Accelerator::trainingOrganisations, "training_organisations", "Their organisations", {0, 1e6},
               "The organisations that measured those runs. With few, a step's range is wider.").fitted().usedFor(use::training)
        .count(&Accelerator::largestTrainingRun, "largest_training_run", "Largest published run", {0, 1e7},
               "The GPUs of the largest of those runs. Beyond it, a step's range is wider.").fitted().usedFor(use::training)
        .share(&Accelerator::attentionShare, "attention_share", "Attention rate", {0.01, 2},
               "The rate of a tuned flash attention kernel, over the best matmul rate.")
            .usedFor(use::transformer).fitted()
        .share(&Accelerator::portableAttention, "portable_attention", "Portable attention", {0.01, 1},
               "The rate of a kernel that was not written for this GPU, over that of a tuned one.")
            .usedFor(use::portableAttention).fitted()
        .quantity(&Accelerator::memory, "memory", "Memory", {1e6, 1e15}, "The memory of one GPU, as its driver reports it. Makers write GB for about as many GiB.")
        .quantity(&Accelerator::memoryRate, "memory_rate", "Memory bandwidth", byteRateBounds,
                  "The peak bandwidth of one GPU's memory.")
        .quantity(&Accelerator::scaleUpRate, "scale_up_rate", "Scale-up bandwidth", byteRateBounds,
                  "From one GPU to the others in its node, in one direction.")
        .share(&Accelerator::inSwitchShare, "in_switch_share", "NVLink SHARP (NVLS)", {0.01, 2},
               "The all_reduce bus bandwidth when the node's switch does the reduction, divided by the scale-up bandwidth.")
            .zeroMeans("not supported").fitted()
        .count(&Accelerator::meshPeers, "mesh_peers", "Mesh peers", {0, 1024},
               "In a mesh: the peers among which its links are divided, even in a node that has fewer.")
        .zeroMeans("those of its node")
        .quantity(&Accelerator::pcieRate, "pcie_rate", "PCIe bandwidth", byteRateBounds,
                  "The most that one GPU can send to NICs, however many there are.")
        .zeroMeans("no limit")
        .quantity(&Accelerator::peakFp64, "peak_fp64", "Peak FP64", flopRateBounds, "The datasheet's dense peak, with matrix units.")
        .zeroMeans("none listed")
            .usedFor(use::fp64)
        .quantity(&Accelerator::peakBf16, "peak_bf16", "Peak BF16", flopRateBounds, "The datasheet's dense peak; FP16 where there is no BF16.")
        .zeroMeans("none listed")
            .usedFor(use::transformer)
        .quantity(&Accelerator::peakFp8, "peak_fp8", "Peak FP8", flopRateBounds, "The datasheet's dense peak.")
        .zeroMeans("none listed")
            .usedFor(use::fp8)
        .quantity(&Accelerator::peakFp4, "peak_fp4", "Peak FP4", flopRateBounds, "The datasheet's dense peak.")
        .zeroMeans("none listed")
            .usedFor(use::fp4)
        .number(&Accelerator::decodeFactor, "decode_factor", "Decode time", {0.1, 10},
                "In serving: a factor on the time of an engine's memory reads and overheads on this GPU.")
            .usedFor(use::languageService).fitted()
        .number(&Accelerator::prefillFactor, "prefill_factor", "Prefill time", {0.1, 10}, "The same for its arithmetic.")
            .usedFor(use::languageService).fitted()
        .number(&Accelerator::overheadFactor, "expert_overhead_factor", "Overheads of experts", {0.1, 10}, "A further factor on the overheads of experts and of latent attention.")
            .usedFor(use::languageService + use::experts).fitted()
        .number(&Accelerator::servingAgeing, "serving_ageing", "Ageing of engines", {0.1, 10}, "A factor on all its times for each year that the engine is older than the newest.")
            .usedFor(use::languageService).fitted()
        .quantity(&Accelerator::power, "power", "Power", powerBounds, "The rating of one GPU. It is part of its node's power.")
        .zeroMeans("none listed")
            .usedFor(use::noResult)
        .quantity(&Accelerator::mtbf, "mtbf", "GPU MTBF", mtbfBounds,
                  "The mean time between the interruptions that one GPU causes, with its memory.").zeroMeans("in the host's")
            .usedFor(use::stopsTheJob)
        .quantity(&Accelerator::onDemandPerHour, "on_demand_price", "Rent on demand", priceBounds,
                  "For one GPU and one hour, with its share of the node and the network.").zeroMeans("none listed").tariff()
            .usedFor(use::rentPaid, use::rentCompared)
        .quantity(&Accelerator::committedPerHour, "committed_price", "Rent for a term", priceBounds,
                  "The same, with every hour of a term paid for.").zeroMeans("none listed").tariff()
            .usedFor(use::rentPaid)
        .done();
}

RecordType describeNic() {
    return Describe<NicType>("NIC type")
        .count(&NicType::ports, "ports", "Ports", {1, 64}, "Network ports of one NIC.")
        .quantity(&NicType::portSpeed, "port_speed", "Port speed", portSpeedBounds, "The line rate of one port.")
        .count(&NicType::portsPerCage, "ports_per_cage", "Ports per cage", {1, 2}, "With 2, a twin transceiver serves two ports.")
        .quantity(&NicType::power, "power", "Added power", powerBounds, "What one NIC draws on top of its node's rating.")
        .quantity(&NicType::price, "price", "Added price", priceBounds, "What one NIC costs on top of its node's price.")
        .quantity(&NicType::mtbf, "mtbf", "NIC MTBF", mtbfBounds, "The mean time between the interruptions that one NIC causes.")
        .zeroMeans("in the host's")
            .usedFor(use::stopsTheJob)
        .choice(&NicType::protocol, "protocol", "Protocol", protocolChoices(), "What its ports speak. The switches must speak it too.")
        .text(&NicType::platform, "platform", "Platform", platformHelp)
        .done();
}

RecordType describeNode() {
    return Describe<NodeType>("Node type")
        .reference(&NodeType::accelerator, "accelerator", "Accelerator",
                   [](const NodeType&) { return std::string_view("catalog.accelerators"); }, "The GPU in this node.").required()
        .count(&NodeType::gpus, "gpus", "GPUs", {1, 1024}, "GPUs in one node. Each is one rank.").required()
        .choice(&NodeType::interconnect, "interconnect", "In-node links", {{"switch", "A switch"}, {"mesh", "A mesh"}, {"pcie", "PCIe"}},
                "Through a switch, any peer gets a GPU's whole bandwidth. In a mesh each gets a fixed share. On PCIe, the two "
                "halves of the node share one link.")
        .count(&NodeType::bridgedGpus, "bridged_gpus", "Bridged GPUs", {0, 1024},
               "Neighbouring GPUs that have faster links among themselves: 2 for NVLink bridges on pairs, or for two dies of one package.")
        .zeroMeans("none")
        .quantity(&NodeType::bridgeRate, "bridge_rate", "Bridge bandwidth", byteRateBounds,
                  "From one GPU to the others of its bridge, in one direction. A collective that stays among them gets it.")
        .zeroMeans("none")
        .count(&NodeType::scaleUpNodes, "scale_up_nodes", "Nodes per domain", {1, 1024},
               "Neighbouring nodes whose GPUs share one scale-up domain: 18 in an NVL72 rack.")
        .reference(&NodeType::nic, "nic", "NIC", [](const NodeType&) { return std::string_view("catalog.nics"); },
                   "The NIC for the compute network.").required()
        .count(&NodeType::nics, "nics", "Compute NICs", {1, 1024}, "NICs of one node for the compute network.").required()
        .quantity(&NodeType::injectionLimit, "injection_limit", "Injection limit", byteRateBounds,
                  "The most that a node can send, if its host or its engines allow less than its NICs together.")
        .zeroMeans("no limit")
        .count(&NodeType::storageNics, "storage_nics", "Storage NICs", {0, 1024},
               "Further ports of one node, for the storage network.")
        .quantity(&NodeType::hostRate, "host_rate", "GPU to host", byteRateBounds,
                  "From one GPU to its host's memory, while all copy at once. It sets the stall for a background checkpoint; without it, the job stalls for the whole write.")
        .zeroMeans("not counted")
            .usedFor(use::backgroundCheckpoints)
        .quantity(&NodeType::mtbf, "mtbf", "Host MTBF", mtbfBounds,
                  "The mean time between the interruptions that one host causes, with its software. GPUs and NICs that have "
                  "an MTBF of their own come on top.")
            .usedFor(use::stopsTheJob)
        .quantity(&NodeType::power, "power", "Power", powerBounds, "The most that one node draws.")
        .quantity(&NodeType::price, "price", "Price", priceBounds, "The price of one node, with its GPUs and NICs.")
        .number(&NodeType::rackUnits, "rack_units", "Rack units", heightBounds, "The height that one node takes in a rack.")
            .listedWhenBlank().usedFor(use::racked)
        .quantity(&NodeType::weight, "weight", "Weight", weightBounds, "The weight of one node. A tray's includes its share of the rack's switch trays, power shelves and manifolds.")
            .zeroMeans("20 kg a rack unit, assumed").usedFor(use::inHall)
        .choice(&NodeType::cooling, "cooling", "Cooling", coolingChoices(), "A liquid-cooled node needs a liquid-cooled row, and takes the PUE for liquid.")
        .done();
}

RecordType describeSwitch() {
    return Describe<SwitchType>("Switch type")
        .count(&SwitchType::ports, "ports", "Ports", {2, 65536}, "The radix: how many links one switch takes.")
        .quantity(&SwitchType::portSpeed, "port_speed", "Port speed", portSpeedBounds, "The line rate of one port.")
        .quantity(&SwitchType::latency, "latency", "Latency", {0, 1}, "The time to cross one switch.")
        .quantity(&SwitchType::power, "power", "Power", powerBounds, "What one switch draws, without its optics.")
        .quantity(&SwitchType::price, "price", "Price", priceBounds, "The price of one switch, without its optics.")
        .flag(&SwitchType::canReduce, "can_reduce", "In-network reduction", "Whether it supports in-network reduction, such as SHARP.")
        .count(&SwitchType::portsPerCage, "ports_per_cage", "Ports per cage", {1, 2}, "With 2, a twin transceiver serves two ports.")
        .number(&SwitchType::rackUnits, "rack_units", "Rack units", heightBounds, "The height that one switch takes in a rack.")
            .listedWhenBlank().usedFor(use::racked)
        .quantity(&SwitchType::mtbf, "mtbf", "Switch MTBF", mtbfBounds,
                  "The mean time between the interruptions that one switch of the compute network causes.").zeroMeans("not counted")
            .usedFor(use::stopsTheJob)
        .choice(&SwitchType::protocol, "protocol", "Protocol", protocolChoices(), "What its ports speak. The transport follows from it.")
        .text(&SwitchType::platform, "platform", "Platform", platformHelp)
        .quantity(&SwitchType::weight, "weight", "Weight", weightBounds, "The weight of one switch.")
            .zeroMeans("20 kg a rack unit, assumed").usedFor(use::inHall)
        .done();
}

RecordType describeStorage() {
    return Describe<StorageType>("Storage type")
        .quantity(&StorageType::readRate, "read_rate", "Read rate", byteRateBounds, "What one appliance sustains.")
        .zeroMeans("not storage")
        .quantity(&StorageType::writeRate, "write_rate", "Write rate", byteRateBounds, "What one appliance takes in.")
        .zeroMeans("the read rate")
            .usedFor(use::storageWrites)
        .quantity(&StorageType::latency, "latency", "Latency", {0, 100}, "The wait for the first byte of a read.")
        .count(&StorageType::ports, "ports", "Ports", {1, 1024}, "Network ports of one appliance.")
        .quantity(&StorageType::portSpeed, "port_speed", "Port speed", portSpeedBounds, "The line rate of one port.")
        .quantity(&StorageType::power, "power", "Power", powerBounds, "What one appliance draws.")
        .quantity(&StorageType::price, "price", "Price", priceBounds, "The price of one appliance.")
        .number(&StorageType::rackUnits, "rack_units", "Rack units", heightBounds, "The height that one appliance takes in a rack.")
            .listedWhenBlank().usedFor(use::racked)
        .quantity(&StorageType::weight, "weight", "Weight", weightBounds, "The weight of one appliance.")
            .zeroMeans("20 kg a rack unit, assumed").usedFor(use::inHall)
        .done();
}

RecordType describeLink() {
    return Describe<LinkType>("Link type")
        .quantity(&LinkType::speed, "speed", "Speed", portSpeedBounds, "The highest line rate that it carries.")
        .quantity(&LinkType::reach, "reach", "Reach", {0.1, 1e6}, "The longest run that it spans.")
        .quantity(&LinkType::cablePrice, "cable_price", "Cable price", priceBounds, "The price of one cable.")
        .quantity(&LinkType::transceiverPrice, "transceiver_price", "Transceiver price", priceBounds,
                  "The price of the optics at one end. Zero for copper.")
            .usedFor(use::singleOptics)
        .quantity(&LinkType::powerPerEnd, "power_per_end", "Power per end", powerBounds, "What one end's optics draw.")
            .usedFor(use::singleOptics)
        .quantity(&LinkType::twinPrice, "twin_price", "Twin price", priceBounds,
                  "The price of a transceiver that serves both ports of a twin cage.").zeroMeans("no twin")
            .usedFor(use::twinOptics)
        .quantity(&LinkType::twinPower, "twin_power", "Twin power", powerBounds, "What a twin transceiver draws.")
        .when([](const LinkType& link) { return link.twinPrice.value > 0; })
            .usedFor(use::twinOptics)
        .quantity(&LinkType::mtbf, "mtbf", "Link MTBF", mtbfBounds,
                  "The mean time between the interruptions that one link of the compute network causes, with its optics.")
        .zeroMeans("not counted")
            .usedFor(use::stopsTheJob)
        .choice(&LinkType::medium, "medium", "Medium",
                {{"unstated", "Not stated"}, {"passive_copper", "Passive copper"}, {"active_copper", "Active copper"},
                 {"active_optical", "Active optical"}, {"multimode", "Multimode fibre"}, {"single_mode", "Single-mode fibre"}},
                "What the cable is, for the cable schedule and NetBox.").usedFor(use::noResult)
        .done();
}

RecordType describeRack() {
    return Describe<RackType>("Rack type")
        .count(&RackType::units, "units", "Rack units", {1, 1000}, "The height that is free for equipment.")
        .quantity(&RackType::powerLimit, "power_limit", "Power limit", {1, 1e8}, "The most that one rack can feed and cool.")
        .quantity(&RackType::price, "price", "Price", priceBounds, "The price of one rack, with its power distribution.")
        .quantity(&RackType::weight, "weight", "Weight", weightBounds, "The weight of the empty rack.")
            .zeroMeans("150 kg, assumed").usedFor(use::inHall)
        .choice(&RackType::cooling, "cooling", "Cooling", coolingChoices(), "A new cluster gets a rack of its nodes' cooling.").usedFor(use::noResult)
        .done();
}

RecordType describeTransport() {
    return Describe<Transport>("Transport")
        .quantity(&Transport::hopLatency, "hop_latency", "Network hop", {0, 1},
                  "One step of a collective between two nodes under the same switch, software included.").fitted()
        .share(&Transport::efficiency, "efficiency", "Link efficiency", {0.01, 1},
               "The share of the line rate that large messages reach.").fitted()
        .choice(&Transport::protocol, "protocol", "Protocol", protocolChoices(), "What the switches must speak to carry it.")
        .text(&Transport::platform, "platform", "Platform", "If it is given, every switch and NIC must be of this platform.")
        .choice(&Transport::routing, "routing", "Routing", {{"adaptive", "Adaptive"}, {"static", "Static (ECMP)"}, {"sprayed", "Sprayed"}},
                "How traffic chooses among paths, unless a cluster says otherwise.")
        .count(&Transport::flowsPerConnection, "flows_per_connection", "Flows per connection", {1, 1024},
               "Under static routing, the queue pairs that one connection is split over.")
        .quantity(&Transport::eagerLimit, "eager_limit", "Eager limit", {0, 1e12},
                  "Larger messages wait for a handshake, so that NCCL's low-latency protocols gain nothing.").zeroMeans("none")
        .done();
}
// clang-format on

} // namespace

std::vector<Choice> coolingChoices() {
    return {{"air", "Air"}, {"liquid", "Liquid"}};
}

const RecordType& catalogType() {
    static const RecordType accelerator = describeAccelerator();
    static const RecordType nic = describeNic();
    static const RecordType rack = describeRack();
    static const RecordType node = describeNode();
    static const RecordType switchType = describeSwitch();
    static const RecordType storage = describeStorage();
    static const RecordType link = describeLink();
    static const RecordType transport = describeTransport();
    static const RecordType type =
        Describe<Catalog>("Catalog")
            .text(&Catalog::currency, "currency", "Currency",
                  "The code of the currency that every amount is in, such as EUR.")
            .hidden()
            .number(&Catalog::perDollar, "per_dollar", "Units per dollar", {1e-6, 1e6},
                    "The rate at which built-in prices are converted when a part is first used.")
            .hidden()
            .list(&Catalog::accelerators, "accelerators", accelerator, mostParts)
            .list(&Catalog::nics, "nics", nic, mostParts)
            .list(&Catalog::nodes, "nodes", node, mostParts)
            .list(&Catalog::switches, "switches", switchType, mostParts)
            .list(&Catalog::storage, "storage", storage, mostParts)
            .list(&Catalog::links, "links", link, mostParts)
            .list(&Catalog::transports, "transports", transport, mostParts)
            .list(&Catalog::racks, "racks", rack, mostParts)
            .list(&Catalog::stacks, "stacks", stackType(), mostParts)
            .list(&Catalog::engines, "engines", engineType(), mostParts)
            .done();
    return type;
}

} // namespace scalewright
