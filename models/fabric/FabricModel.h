#pragma once

#include "models/design/Design.h"
#include "models/design/catalog/TrainingEvidence.h"
#include "models/fabric/RankGroup.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <vector>

namespace scalewright {

inline constexpr BytesPerSecond unlimitedRate{std::numeric_limits<double>::infinity()};

/// Neighbouring domains that are alike.
struct DomainRun {
    Count domains = 0;
    Count nodesEach = 0;
    /// The usable line rate of the links that leave one domain. In a shaped cut, only the links to one neighbour count.
    BytesPerSecond egress;
    /// The number of those links, and of the switches or nodes that they start from.
    Count links = 1;
    Count exits = 1;
    /// The links that are degraded, and the share of its rate that the slowest carries. Unless routing is adaptive,
    /// the egress is that of links which are all so slow.
    Count slowLinks = 0;
    double slowest = 1;
    /// The links that must carry more than an even share, as others near them are down, and how many times more. The
    /// egress allows for that too.
    Count crowdedLinks = 0;
    double crowding = 1;
    /// Whether only traffic that goes beyond the next cut crowds them.
    bool isCrowdedFromAbove = false;
    /// The share of its nodes' links that lead to switches which still have a way out.
    double openShare = 1;

    bool operator==(const DomainRun&) const = default;
};

/// Slow or broken links between two neighbours of a shaped cut: two nodes of a direct network, or else two domains.
struct PairFault {
    /// The nodes' slots, or the places of the domains' first nodes in the packed order. The lower comes first.
    Count from = 0;
    Count to = 0;
    /// The share of a sound pair's rate that the routing can use. Zero if no link is left.
    double left = 0;
    /// As in a DomainRun.
    Count links = 0;
    Count slowLinks = 0;
    double slowest = 1;
    /// For the switches of a dragonfly's group: whether the two have the same place in their domains.
    bool isOnRail = true;

    bool operator==(const PairFault&) const = default;
};

/// How the domains of one level are joined.
enum class CutShape {
    /// Through a tier above, so that any share of a domain's egress can go to any other.
    Switched,
    Ring,
    Line,
    Mesh
};

inline constexpr std::size_t maxCuts = 12;

/// One level of locality: the nodes fall into domains, and traffic between domains crosses this cut.
struct Cut {
    /// In the order that a job fills the nodes.
    std::vector<DomainRun> runs;
    /// The switches on a path that crosses this cut and no higher one.
    Count switchesCrossed = 0;
    /// The indices of the cluster's bundles that cross it.
    std::vector<std::size_t> bundles;
    CutShape shape = CutShape::Switched;
    /// In a shaped cut, the number of domains in one ring, line or mesh.
    Count peers = 1;
    /// In a shaped cut, the share of those domains that have their own link to a given neighbour of the level above.
    double gatewayShare = 1;
    /// In a shaped cut: the egress over what it would be without faults; the number of pairs that have some; and the
    /// first few of each severity among those.
    double usableShare = 1;
    Count faultyPairs = 0;
    std::vector<PairFault> faults;
    /// In a direct network, the rate between two neighbouring nodes over the sound egress.
    double nodeShare = 1;

    bool operator==(const Cut&) const = default;

    /// The scale-up domain of `nodes` that sends through the links of `parts` domains at once. At most `count` of those
    /// are like `run`, and the rest have lost no link.
    DomainRun unitWith(const DomainRun& run, Count count, Count parts, Count nodes) const {
        const Count sound = std::max({run.links, runs.front().links, runs.back().links});
        DomainRun unit = run;
        unit.nodesEach = nodes;
        unit.exits *= parts;
        unit.links = run.links * std::min(count, parts) + sound * std::max<Count>(0, parts - count);
        unit.egress = run.egress * (run.links > 0 ? real(unit.links) / real(run.links) : real(parts));
        return unit;
    }
};

struct GpuRates {
    FlopsPerSecond matmul;
    Bytes memory;
    BytesPerSecond memoryRate;
    BytesPerSecond scaleUp;
    /// The rate of in-switch reduction (NVLS). Zero if the node's switch cannot reduce.
    BytesPerSecond inSwitch;
    Interconnect interconnect = Interconnect::Switch;
    /// The rates that a training job's large matrix multiplies reach, and that tuned flash attention reaches.
    FlopsPerSecond sustained;
    FlopsPerSecond attention;
    /// Each is zero if the GPU has no such figure.
    FlopsPerSecond peakBf16;
    FlopsPerSecond peakFp8;
    FlopsPerSecond peakFp64;
    /// The bandwidth from one GPU to its host's memory.
    BytesPerSecond toHost;
    FlopsPerSecond portableAttention;
    /// There is none if the sustained rate does not rest on training runs.
    TrainingEvidence evidence;
    /// Zero if the GPU has no FP4.
    FlopsPerSecond peakFp4;
    /// Factors on an inference engine's times, and whether they rest on serving runs.
    double decodeFactor = 1;
    double prefillFactor = 1;
    double overheadFactor = 1;
    double servingAgeing = 1;
    bool isServingMeasured = false;
    /// In a mesh, the peers among which its links are divided.
    Count meshPeers = 0;
    /// The number of neighbouring GPUs that a bridge joins, and the bridge's rate as a multiple of `scaleUp`.
    Count bridged = 0;
    double bridgeShare = 0;
    /// The most that one GPU can send to NICs.
    BytesPerSecond toNics = unlimitedRate;
    /// The factor on the time that launching a kernel takes in training.
    double launchFactor = 1;

    bool operator==(const GpuRates&) const = default;
};

enum class FailureSource { Gpus, Hosts, Nics, Links, Switches };
inline constexpr std::size_t failureSourceCount = 5;

struct StoragePath {
    /// What all nodes together can read. Zero if no storage is connected.
    BytesPerSecond total;
    BytesPerSecond perNode;
    Seconds latency;
    /// For each bundle, the share of its rate that is in use while the total is read.
    std::vector<double> bundleUse;
    /// What all nodes together can write.
    BytesPerSecond totalWrite;

    bool operator==(const StoragePath&) const = default;
};

/// The line rate that the flow simulation gave each group of a job.
struct SimulatedRate {
    RankGroup group;
    TrafficPattern pattern = TrafficPattern::Ring;
    BytesPerSecond rate;
    /// Whether the busiest link lies between switches.
    bool waitsAbove = false;

    bool operator==(const SimulatedRate&) const = default;
};

/// The time that the flow simulation gave one halo exchange's faces, at line rate.
struct SimulatedHalo {
    HaloGrid grid;
    Seconds time;
    bool waitsAbove = false;

    bool operator==(const SimulatedHalo&) const = default;
};

/// All that timing needs to know of a cluster. Mixed node types are reduced to the slowest figures among them.
struct FabricModel {
    /// The nodes that work and can reach each other.
    Count nodes = 0;
    Count gpusPerNode = 0;
    /// Neighbouring nodes that share a scale-up domain.
    Count scaleUpNodes = 1;
    GpuRates gpu;
    /// Ordered from the lowest, and at most maxCuts. In the first, each node is a domain. There are none if one
    /// scale-up domain holds every node and no network joins them.
    std::vector<Cut> cuts;
    /// Whether nodes are cabled to each other, and pass traffic on.
    bool isDirect = false;
    /// Among those of a direct network's grid, ascending.
    std::vector<Count> failedSlots;
    /// The share of remote GPUs that a GPU reaches only through another GPU of its node, because their rails never
    /// meet.
    double forwardedShare = 0;
    Routing routing = Routing::Adaptive;
    Count flowsPerConnection = 1;
    bool reducesInNetwork = false;
    Placement placement;
    Seconds hopLatency;
    Seconds switchLatency;
    double linkEfficiency = 1;
    /// Whether those two transport constants rest on measurements.
    bool isTransportMeasured = false;
    /// The mean time between the job interruptions that one node causes, its share of the network included.
    Seconds nodeMtbf;
    /// The share of those interruptions that each FailureSource causes.
    std::array<double, failureSourceCount> failureShares{};
    StoragePath storage;
    /// The compute NICs of one node, whether or not each is cabled.
    Count nicsPerNode = 1;
    /// The most that a node can send, however fast its links: its own limit, or that of its GPUs' PCIe links.
    BytesPerSecond mostInjected = unlimitedRate;
    /// Every algorithm is allowed, unless this fabric stands for a benchmark that forced NCCL's choice.
    AllowedAlgorithms allowed;
    /// Larger messages gain nothing from a low-latency protocol across the network. Zero if there is no limit.
    Bytes eagerLimit;
    /// These take the place of the formulas. Only the flow simulation sets them.
    std::vector<SimulatedRate> simulatedRates;
    std::vector<SimulatedHalo> simulatedHalos;

    bool operator==(const FabricModel&) const = default;

    Count gpus() const { return nodes * gpusPerNode; }
    Count nodesFor(Count ranks) const { return divideRoundingUp(ranks, gpusPerNode); }
};

/// The fabric as one option uses it.
inline FabricModel adjusted(FabricModel fabric, const WhatIf& whatIf, const Placement& placement = {}) {
    fabric.placement = placement;
    for (Cut& cut : fabric.cuts) {
        for (DomainRun& run : cut.runs) {
            run.egress = run.egress * whatIf.bandwidth;
        }
    }
    fabric.gpu.toNics = fabric.gpu.toNics * whatIf.bandwidth;
    fabric.mostInjected = fabric.mostInjected * whatIf.bandwidth;
    fabric.hopLatency = fabric.hopLatency * whatIf.latency;
    fabric.switchLatency = fabric.switchLatency * whatIf.latency;
    fabric.nodeMtbf = fabric.nodeMtbf * whatIf.mtbf;
    return fabric;
}

} // namespace scalewright
