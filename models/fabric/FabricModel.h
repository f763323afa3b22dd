#pragma once

#include "models/design/Design.h"

#include <string>
#include <vector>

namespace scalewright {

/// Neighbouring domains that are alike.
struct DomainRun {
    Count domains = 0;
    Count nodesEach = 0;
    /// The line rate of all links that leave one domain.
    BytesPerSecond egress;

    bool operator==(const DomainRun&) const = default;
};

/// One level of locality: the nodes fall into domains, and traffic between domains crosses this cut.
struct Cut {
    /// In the order that a job fills the nodes.
    std::vector<DomainRun> runs;
    /// On a path that crosses this cut and no higher one.
    Count switchesCrossed = 0;
};

struct GpuRates {
    FlopsPerSecond matmul;
    Bytes memory;
    BytesPerSecond memoryRate;
    BytesPerSecond scaleUp;
    /// Zero if the node's switch cannot reduce.
    BytesPerSecond inSwitch;
};

struct StoragePath {
    /// What all nodes together can read. Zero if no storage is connected.
    BytesPerSecond total;
    BytesPerSecond perNode;
    Seconds latency;
};

/// All that timing needs to know of a cluster. Mixed node types are reduced to the slowest figures among them.
struct FabricModel {
    Count nodes = 0;
    Count gpusPerNode = 0;
    GpuRates gpu;
    /// Lowest first. In the first, each node is a domain. A lone node has none.
    std::vector<Cut> cuts;
    Seconds hopLatency;
    Seconds switchLatency;
    double linkEfficiency = 1;
    Seconds nodeMtbf;
    StoragePath storage;

    Count gpus() const { return nodes * gpusPerNode; }
    Count nodesFor(Count ranks) const { return divideRoundingUp(ranks, gpusPerNode); }
};

inline FabricModel adjusted(FabricModel fabric, const WhatIf& whatIf) {
    for (Cut& cut : fabric.cuts) {
        for (DomainRun& run : cut.runs) {
            run.egress = run.egress * whatIf.bandwidth;
        }
    }
    fabric.hopLatency = fabric.hopLatency * whatIf.latency;
    fabric.switchLatency = fabric.switchLatency * whatIf.latency;
    fabric.nodeMtbf = fabric.nodeMtbf * whatIf.mtbf;
    return fabric;
}

} // namespace scalewright
