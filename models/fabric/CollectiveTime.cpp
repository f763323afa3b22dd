#include "models/fabric/CollectiveTime.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// An algorithm's cost before start-up and pipeline fill.
struct Estimate {
    Seconds hops;
    Seconds insideNodes;
    Seconds betweenNodes;
    Bottleneck networkBottleneck = Bottleneck::Nics;
    std::string_view hopFormula;
    std::string_view transferFormula;
};

/// Times one call by each algorithm. n ranks on N nodes, g to a node; S bytes; hops a inside a node and b between.
class Algorithm {
public:
    Algorithm(const FabricModel& fabric, const Profile& profile, const RankGroup& group, Bytes size)
        : m_fabric(fabric), m_profile(profile), m_paths(pathsOf(fabric, group)), m_size(size),
          m_ranks(real(group.size)), m_nodes(real(m_paths.nodes)), m_perNode(real(m_paths.ranksPerNode)) {}

    /// Data goes round `laps` times, and each link carries `volume` times the size.
    Estimate ring(double laps, double volume) const {
        return {laps * ((m_ranks - m_nodes) * m_profile.scaleUpHop + (m_nodes - 1) * m_paths.meanHop),
                insideNodes(m_size * volume),
                betweenNodes(m_size * volume),
                m_paths.ring.bottleneck,
                "laps × ((n − N) a + (N − 1) b)",
                "S × bus factor / the narrowest link's rate"};
    }

    Estimate tree() const {
        return {2 * (m_perNode - 1) * m_profile.scaleUpHop + treeHops(),
                insideNodes(m_size * 2),
                treeTransfer(),
                m_paths.ring.bottleneck,
                "2 (g − 1) a + 2 log2(N) × tree hop",
                "2 S / the narrowest link's rate"};
    }

    bool canReduceInSwitch() const { return m_fabric.gpu.inSwitch.value > 0 && m_perNode > 1; }

    Estimate inSwitch() const {
        const double ranks = std::max(m_ranks, real(m_profile.inSwitchMinRanks));
        return {m_perNode * m_profile.inSwitchLatencyPerGpu + treeHops(),
                m_size * 2 * (1 - 1 / ranks) / m_fabric.gpu.inSwitch,
                treeTransfer(),
                m_paths.ring.bottleneck,
                "g × in-switch latency + 2 log2(N) × tree hop",
                "the slower of the node's switch and the tree between nodes"};
    }

    Estimate allToAll() const {
        return {farthestHop() + (m_ranks - m_perNode) * m_profile.allToAllPerPeer,
                m_size * (m_perNode - 1) / m_ranks / scaleUpRate(),
                m_size / (m_paths.allToAll.rate * m_fabric.linkEfficiency),
                m_paths.allToAll.bottleneck,
                "one hop + (n − g) × peer cost",
                "bytes across the busiest cut / its rate"};
    }

    /// A message between two GPUs has only the sender's share of the NICs.
    Estimate sendRecv() const {
        Estimate estimate{farthestHop(),           insideNodes(m_size), betweenNodes(m_size),
                          m_paths.ring.bottleneck, "one hop",           "S / the narrowest link's rate"};
        if (m_nodes > 1) {
            const BytesPerSecond ownNics = m_fabric.cuts.front().runs.front().egress / real(m_fabric.gpusPerNode);
            estimate.betweenNodes = std::max(estimate.betweenNodes, m_size / (ownNics * m_fabric.linkEfficiency));
        }
        return estimate;
    }

private:
    BytesPerSecond scaleUpRate() const { return m_fabric.gpu.scaleUp * m_profile.scaleUpEfficiency; }
    Seconds farthestHop() const { return m_nodes > 1 ? m_paths.longestHop : m_profile.scaleUpHop; }
    Seconds treeHops() const { return 2 * std::log2(m_nodes) * m_profile.treeHopFactor * m_paths.meanHop; }
    Seconds betweenNodes(Bytes bytes) const { return bytes / (m_paths.ring.rate * m_fabric.linkEfficiency); }

    /// Between two nodes the sum crosses once each way. In a larger tree a node also relays.
    Seconds treeTransfer() const { return betweenNodes(m_size * (m_nodes > 2 ? 2 : 1)); }

    Seconds insideNodes(Bytes bytes) const {
        return m_perNode > 1 ? bytes / (scaleUpRate() * (m_nodes > 1 ? m_profile.mixedPathEfficiency : 1)) : Seconds();
    }

    const FabricModel& m_fabric;
    const Profile& m_profile;
    GroupPaths m_paths;
    Bytes m_size;
    double m_ranks;
    double m_nodes;
    double m_perNode;
};

/// Keeps the fastest of the estimates that it is offered.
class Fastest {
public:
    explicit Fastest(const Profile& profile) : m_profile(profile) {}

    void offer(std::string_view name, const Estimate& estimate, double fill) {
        const Seconds transfer = std::max(estimate.insideNodes, estimate.betweenNodes);
        const Seconds filling(fill * std::sqrt(estimate.hops.value * transfer.value));
        const bool networkBinds = estimate.betweenNodes >= estimate.insideNodes && estimate.betweenNodes.value > 0;
        const CollectiveTime time{m_profile.startUp + estimate.hops + filling, transfer,
                                  networkBinds ? estimate.networkBottleneck : Bottleneck::ScaleUp, name};
        if (m_time.algorithm.empty() || time.total() < m_time.total()) {
            m_time = time;
            m_estimate = estimate;
        }
    }

    /// NCCL's LL protocol: flags travel with the data, so hops are short and much of each packet is not payload.
    void offerLowLatency(std::string_view name, Estimate estimate) {
        estimate.hops = estimate.hops * m_profile.lowLatencyHopShare;
        estimate.insideNodes = estimate.insideNodes * m_profile.lowLatencyTransferFactor;
        estimate.betweenNodes = estimate.betweenNodes * m_profile.lowLatencyTransferFactor;
        estimate.hopFormula = "hops × low-latency share";
        estimate.transferFormula = "transfer × low-latency factor";
        offer(name, estimate, 0);
    }

    CollectiveTime result(const Working& working) const {
        working.note(m_time.algorithm, m_estimate.hopFormula, m_estimate.hops);
        working.note("latency of one call", "start-up + those hops + pipeline fill", m_time.latency);
        working.note("transfer of one call", m_estimate.transferFormula, m_time.transfer);
        return m_time;
    }

private:
    const Profile& m_profile;
    CollectiveTime m_time;
    Estimate m_estimate;
};

} // namespace

CollectiveTime timeCollective(const FabricModel& fabric, const Profile& profile, Collective collective,
                              const RankGroup& group, Bytes size, const Working& working) {
    if (group.size < 2) {
        return {};
    }
    const Algorithm algorithm(fabric, profile, group, size);
    Fastest fastest(profile);
    if (collective == Collective::AllToAll || collective == Collective::SendRecv) {
        fastest.offer("direct", collective == Collective::AllToAll ? algorithm.allToAll() : algorithm.sendRecv(),
                      profile.ringFill);
        return fastest.result(working);
    }
    const bool isAllReduce = collective == Collective::AllReduce;
    const Estimate ring = algorithm.ring(isAllReduce ? 2 : 1, busFactor(collective, group.size));
    fastest.offer("ring", ring, profile.ringFill);
    if (profile.algorithms == Algorithms::Fastest) {
        fastest.offerLowLatency("low-latency ring", ring);
        if (isAllReduce) {
            fastest.offer("tree", algorithm.tree(), profile.treeFill);
            fastest.offerLowLatency("low-latency tree", algorithm.tree());
        }
        if (isAllReduce && algorithm.canReduceInSwitch()) {
            fastest.offer("in-switch", algorithm.inSwitch(), profile.ringFill);
        }
    }
    return fastest.result(working);
}

} // namespace scalewright
