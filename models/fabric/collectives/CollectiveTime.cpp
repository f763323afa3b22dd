#include "models/fabric/collectives/CollectiveTime.h"

#include <algorithm>
#include <cmath>

// A call takes its fastest algorithm, and each costs start-up + L + B + fill × √(L B), where L is the time of its hops
// and B that of its transfer. S bytes go among n ranks in N scale-up domains, g in each. A hop takes a inside a domain
// and b between domains, and t is the factor on a tree's hops. U is a GPU's scale-up rate, and W is what the narrowest
// cut leaves the group, each times its efficiency. k is 2 for an all_reduce and otherwise 1. j is 1 for two domains,
// and k over the tree's efficiency for more.
//
// | Algorithm        | L                                      | B is the largest of                          |
// | Ring             | k ((n − N) a + (N − 1) b)              | S × bus factor / U, and the same over W      |
// | Tree             | k ((g − 1) a + t b log₂ N)             | k S / U, j S / W                             |
// | In-switch        | g × its latency + 2 t b log₂ N         | 2 S (1 − 1 / max(n, 8)) / its rate, j S / W  |
// | In-network       | The domain's own sum + t b             | The domain's own sum, S / W                  |
// | Direct, alltoall | One hop + (n − g) × the cost of a peer | S (g − 1) / (n U), the busiest cut           |
// | Direct, sendrecv | One hop                                | S / U, S over one GPU's share of W           |
//
// Across the network, LL and LL128 are used only up to the transport's eager limit.

namespace scalewright {
namespace {

/// An algorithm's cost before start-up and pipeline fill.
struct Estimate {
    std::string_view algorithm;
    Seconds hops;
    Seconds insideDomains;
    /// The bytes that the group must move at the rates of `network`, protocol overhead included.
    Bytes networkBytes;
    const CutRates* network = nullptr;
    /// Time on the scale-up links that cannot overlap the transfer on the network.
    Seconds forwarding;
    double fill = 0;
    std::string_view hopFormula;
    std::string_view transferFormula;
    /// This is looked up once, and shared by all the protocols.
    BytesPerSecond networkRate = network ? network->rate() : unlimitedRate;
};

/// Estimates one call by each algorithm. In the formulas, n ranks lie in N scale-up domains, g in each, and the message
/// has S bytes. A hop takes a inside a domain, and b between domains.
class Algorithm {
public:
    Algorithm(const FabricModel& fabric, const Profile& profile, const Correction& correction, const GroupPaths& paths,
              Count ranks, Bytes size)
        : m_fabric(fabric), m_profile(profile), m_correction(correction), m_paths(paths), m_size(size),
          m_ranks(real(ranks)), m_domains(real(paths.domains)), m_perDomain(real(paths.ranksPerDomain)) {}

    /// Data goes round `laps` times, and each link carries `volume` times the size.
    Estimate ring(double laps, double volume) const {
        return {"ring",
                laps * ((m_ranks - m_domains) * insideHop() + (m_domains - 1) * meanHop()),
                inside(volume),
                onWire(volume),
                &m_paths.ring,
                {},
                m_profile.ringFill,
                "laps × ((n − N) a + (N − 1) b)",
                "S × bus factor / the narrowest link's rate"};
    }

    /// A chain in each domain, and a double binary tree between them. An all_reduce passes up it and down again.
    Estimate tree(double passes) const {
        return {"tree",
                passes * ((m_perDomain - 1) * insideHop() + treeHops()),
                inside(passes),
                treeBytes(passes),
                &m_paths.ring,
                {},
                m_profile.treeFill,
                "passes × ((g − 1) a + log2(N) × tree hop)",
                "passes × S / the narrowest link's rate"};
    }

    bool canReduceInSwitch() const {
        return m_fabric.allowed.inSwitch && m_fabric.gpu.inSwitch.value > 0 && m_perDomain > 1;
    }

    Estimate inSwitch() const {
        return {"in-switch",
                inSwitchHops() + 2 * treeHops(),
                sumInSwitch(),
                treeBytes(2),
                &m_paths.ring,
                {},
                m_profile.treeFill,
                "g × NVLS latency + 2 log2(N) × tree hop",
                "the slower of the domain's switch and the tree between domains"};
    }

    /// In-network reduction (SHARP): each domain sums its own data, sends that up once, and gets the whole sum back.
    Estimate inNetwork() const {
        const Seconds insideHops = canReduceInSwitch() ? inSwitchHops() : 2 * (m_perDomain - 1) * insideHop();
        return {"in-network",
                insideHops + m_profile.treeHopFactor * farthestHop(),
                canReduceInSwitch() ? sumInSwitch() : inside(2 * (1 - 1 / m_perDomain)),
                onWire(1),
                &m_paths.summed,
                {},
                m_profile.treeFill,
                "the domain's own sum + one tree hop over the longest path",
                "the slower of the domain's own sum and S / the NICs' rate"};
    }

    Estimate allToAll() const {
        // On PCIe, all that passes between the two halves of a node shares one link.
        const bool usesPcie = m_fabric.gpu.interconnect == Interconnect::Pcie && !m_paths.staysOnBridge;
        const double halves = usesPcie ? std::floor(m_perDomain * m_perDomain / 4) : 0;
        const Bytes forwarded =
            m_size * (1 - m_perDomain / m_ranks) * m_fabric.forwardedShare * (m_perDomain > 1 ? 1 : 0);
        const BytesPerSecond rate = scaleUpRate(m_perDomain - 1);
        return {"direct",
                farthestHop() + (m_ranks - m_perDomain) * m_profile.allToAllPerPeer * m_correction.networkLatency,
                m_size * std::max(m_perDomain - 1, halves) / m_ranks / rate,
                onWire(1),
                &m_paths.allToAll,
                forwarded / rate,
                m_profile.ringFill,
                "one hop + (n − g) × peer cost",
                "bytes across the busiest cut / its rate"};
    }

    /// Each rank sends to the next. `ownNics` are the ring's rates, limited to one GPU's share of the NICs.
    Estimate sendRecv(const CutRates& ownNics) const {
        return {"direct",           farthestHop(), m_perDomain > 1 ? m_size / scaleUpRate(1) : Seconds(),
                onWire(1),          &ownNics,      {},
                m_profile.ringFill, "one hop",     "S / the narrowest link's rate"};
    }

private:
    /// The rate at which one GPU can send to that many peers in its domain.
    BytesPerSecond scaleUpRate(double peers) const {
        return rateToPeers(m_fabric.gpu, m_profile, m_correction, peers, m_paths.staysOnBridge) * mixedCorrection();
    }

    double mixedCorrection() const { return m_domains > 1 ? m_correction.mixedRate : 1; }

    Seconds inside(double volume) const {
        const double shared = m_domains > 1 ? m_profile.mixedPathEfficiency : 1;
        return m_perDomain > 1 ? m_size * volume / (scaleUpRate(m_perDomain - 1) * shared) : Seconds();
    }

    Seconds sumInSwitch() const {
        return m_size * 2 * (1 - 1 / std::max(m_ranks, real(m_profile.inSwitchMinRanks))) /
               (m_fabric.gpu.inSwitch * m_correction.scaleUpRate * mixedCorrection());
    }

    Bytes onWire(double volume) const { return m_size * volume / payloadShare(m_fabric, m_correction); }

    /// Between two domains the data crosses once each way. In a larger tree a domain also relays.
    Bytes treeBytes(double passes) const { return onWire(m_domains > 2 ? passes / m_profile.treeEfficiency : 1); }

    Seconds insideHop() const { return m_profile.scaleUpHop * m_correction.scaleUpLatency; }
    Seconds inSwitchHops() const { return m_perDomain * m_profile.inSwitchLatencyPerGpu * m_correction.scaleUpLatency; }
    Seconds meanHop() const { return networkHop(m_fabric, m_profile, m_correction, m_paths.meanDetour); }
    Seconds farthestHop() const {
        return m_domains > 1 ? networkHop(m_fabric, m_profile, m_correction, m_paths.longestDetour) : insideHop();
    }
    Seconds treeHops() const { return std::log2(m_domains) * m_profile.treeHopFactor * meanHop(); }

    const FabricModel& m_fabric;
    const Profile& m_profile;
    const Correction& m_correction;
    const GroupPaths& m_paths;
    Bytes m_size;
    double m_ranks;
    double m_domains;
    double m_perDomain;
};

/// Keeps the fastest of the estimates that it is offered.
class Fastest {
public:
    Fastest(const Profile& profile, const Correction& correction) : m_profile(profile), m_correction(correction) {}

    void offer(const Estimate& estimate) { offerIn(estimate, {}); }

    /// In NCCL's LL and LL128 protocols flags travel with the data, so hops are short and part of each packet is not
    /// payload.
    void offerInEachProtocol(const Estimate& estimate, const AllowedAlgorithms& allowed) {
        if (allowed.simple || !(allowed.ll128 || allowed.ll)) {
            offer(estimate);
        }
        if (allowed.ll128) {
            offerIn(estimate, {"LL128", m_profile.flaggedHopShare, m_profile.flaggedTransferFactor});
        }
        if (allowed.ll) {
            offerIn(estimate, {"LL", m_profile.lowLatencyHopShare, m_profile.lowLatencyTransferFactor});
        }
    }

    bool isEmpty() const { return m_best.network == nullptr; }

    CallWait wait() const {
        const bool networkLimits = m_transfer > m_best.insideDomains * m_protocol.transferFactor ||
                                   (m_transfer.value > 0 &&
                                    m_best.networkBytes * m_protocol.transferFactor / m_best.networkRate >= m_transfer);
        return {m_latency, m_transfer, networkLimits ? m_best.network->bottleneck() : Bottleneck::ScaleUp};
    }

    CollectiveTime result(std::size_t cuts, const Derivation& derivation) const {
        const Bytes bytes = m_best.networkBytes * m_protocol.transferFactor;
        CollectiveTime time{.latency = m_latency,
                            .transfer = m_transfer,
                            .bottleneck = wait().bottleneck,
                            .algorithm = m_best.algorithm,
                            .protocol = m_protocol.name,
                            .scaleUpBusy = m_best.insideDomains * m_protocol.transferFactor + m_best.forwarding};
        for (std::size_t cut = 0; cut < cuts; ++cut) {
            time.cutBusy.at(cut) = bytes / m_best.network->at(cut);
        }
        const bool isSimple = m_protocol.name.empty();
        derivation.note(time.algorithm, isSimple ? m_best.hopFormula : "its hops × the low-latency protocol's share",
                        m_best.hops * m_protocol.hopShare);
        derivation.note("latency of one call", "start-up + those hops + pipeline fill", m_latency);
        derivation.note("transfer of one call",
                        isSimple ? m_best.transferFormula : "its transfer × the low-latency protocol's factor",
                        m_transfer);
        return time;
    }

private:
    /// As it is made, it is the Simple protocol. Only that one fills a pipeline.
    struct WireProtocol {
        std::string_view name;
        double hopShare = 1;
        double transferFactor = 1;
    };

    void offerIn(const Estimate& estimate, const WireProtocol& protocol) {
        const Seconds hops = estimate.hops * protocol.hopShare;
        const Seconds transfer =
            std::max(estimate.insideDomains * protocol.transferFactor,
                     estimate.networkBytes * protocol.transferFactor / estimate.networkRate + estimate.forwarding);
        Seconds latency = m_profile.startUp * m_correction.scaleUpLatency + hops;
        const auto isFastest = [&] { return isEmpty() || latency + transfer < m_latency + m_transfer; };
        // The root is slow, and a call that has lost without the fill needs none.
        if (protocol.name.empty() && isFastest()) {
            latency += Seconds(estimate.fill * std::sqrt(hops.value * transfer.value));
        }
        if (isFastest()) {
            m_latency = latency;
            m_transfer = transfer;
            m_protocol = protocol;
            m_best = estimate;
        }
    }

    const Profile& m_profile;
    const Correction& m_correction;
    Seconds m_latency;
    Seconds m_transfer;
    WireProtocol m_protocol;
    Estimate m_best;
};

/// Requires at least two ranks.
Fastest fastestCall(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                    const GroupPaths& paths, Collective collective, Count ranks, Bytes size) {
    const Algorithm algorithm(fabric, profile, correction, paths, ranks, size);
    Fastest fastest(profile, correction);
    const bool isAllReduce = collective == Collective::AllReduce;
    const double passes = isAllReduce ? 2 : 1;
    if (collective == Collective::AllToAll || collective == Collective::SendRecv) {
        fastest.offer(collective == Collective::AllToAll ? algorithm.allToAll() : algorithm.sendRecv(paths.ring));
    } else if (profile.algorithms == Algorithms::RingOnly) {
        fastest.offer(algorithm.ring(passes, busFactor(collective, ranks)));
    } else {
        AllowedAlgorithms allowed = fabric.allowed;
        if (allowed.simple && paths.domains > 1 && fabric.eagerLimit.value > 0 && size > fabric.eagerLimit) {
            allowed.ll = allowed.ll128 = false;
        }
        const Estimate ring = algorithm.ring(passes, busFactor(collective, ranks));
        if (allowed.ring) {
            fastest.offerInEachProtocol(ring, allowed);
        }
        // NCCL's tree for gathers and scatters, PAT, needs one rank to a node.
        const bool movesShards = collective == Collective::AllGather || collective == Collective::ReduceScatter;
        if (allowed.tree && (!movesShards || paths.ranksPerDomain == 1)) {
            fastest.offerInEachProtocol(algorithm.tree(passes), allowed);
        }
        if (isAllReduce && algorithm.canReduceInSwitch()) {
            fastest.offer(algorithm.inSwitch());
        }
        if (isAllReduce && allowed.inNetwork && fabric.reducesInNetwork && paths.domains > 1) {
            fastest.offer(algorithm.inNetwork());
        }
        // If no allowed algorithm can run, NCCL falls back on a ring. From version 2.24 it fails instead, and prints no
        // table.
        if (fastest.isEmpty()) {
            fastest.offerInEachProtocol(ring, allowed);
        }
    }
    return fastest;
}

PathRates ratesNeededBy(Collective collective, const FabricModel& fabric) {
    if (collective == Collective::SendRecv) {
        return PathRates::OnlyShift;
    }
    const bool needsMore =
        collective == Collective::AllToAll || (collective == Collective::AllReduce && fabric.reducesInNetwork);
    return needsMore ? PathRates::All : PathRates::OnlyRing;
}

[[gnu::noinline]] void takeSimulatedRates(const FabricModel& fabric, Collective collective, const RankGroup& group,
                                          GroupPaths& paths) {
    const bool shifts = collective == Collective::SendRecv;
    for (const SimulatedRate& simulated : fabric.simulatedRates) {
        if (simulated.group != group || shifts != (simulated.pattern == TrafficPattern::Shift)) {
            continue;
        }
        CutRates rates;
        rates.limit(simulated.waitsAbove ? std::min<std::size_t>(1, fabric.cuts.size() - 1) : 0, simulated.rate);
        // The simulation stripes over all of a domain's NICs, of which one rank has only its share.
        if (shifts && paths.ranksPerDomain > 1) {
            rates.limit(0, paths.ring.at(0));
        }
        // In the order of TrafficPattern.
        const std::array ofPattern{&paths.ring, &paths.ring, &paths.allToAll, &paths.summed};
        *ofPattern.at(static_cast<std::size_t>(simulated.pattern)) = rates;
    }
}

} // namespace

CurveSpread spreadOf(const Profile& profile, const Correction& correction, Collective collective, Count ranks,
                     bool crossesNetwork, double power) {
    const CalibrationConstants& constants = profile.calibration;
    CurveAnchor nearest;
    for (const CurveAnchor& anchor : correction.curves) {
        const double doublings = std::abs(std::log2(real(ranks) / real(anchor.ranks))) +
                                 (anchor.collective == collective ? 0 : constants.fitting.otherCollectiveDoublings);
        const double narrowed = constants.curveNearShare + constants.curveSharePerDoubling * doublings;
        if (anchor.crossesNetwork == crossesNetwork && narrowed < power) {
            power = narrowed;
            nearest = anchor;
        }
    }
    return {std::min(std::pow(profile.latencyLow, power), std::exp(-nearest.latencyMiss)),
            std::max(std::pow(profile.latencyHigh, power), std::exp(nearest.latencyMiss)),
            std::min(std::pow(profile.transferLow, power), std::exp(-nearest.transferMiss)),
            std::max(std::pow(profile.transferHigh, power), std::exp(nearest.transferMiss))};
}

CollectiveModel::CollectiveModel(const FabricModel& fabric, const Profile& profile, const Correction& correction,
                                 Collective collective, const RankGroup& group)
    : m_fabric(fabric), m_profile(profile), m_correction(correction), m_collective(collective), m_ranks(group.size),
      m_paths(pathsOf(fabric, group, ratesNeededBy(collective, fabric))) {
    if (collective == Collective::SendRecv && m_paths.domains > 1) {
        m_paths.ring.limit(0, m_paths.ring.at(0) / real(m_paths.ranksPerDomain));
    }
    if (!fabric.simulatedRates.empty()) [[unlikely]] {
        takeSimulatedRates(fabric, collective, group, m_paths);
    }
}

CollectiveTime CollectiveModel::time(Bytes size, const Derivation& derivation) const {
    return m_ranks < 2 ? CollectiveTime()
                       : fastestCall(m_fabric, m_profile, m_correction, m_paths, m_collective, m_ranks, size)
                             .result(m_fabric.cuts.size(), derivation);
}

// Inlined, the estimates stay in registers, and their details are never worked out.
[[gnu::flatten]] CallWait CollectiveModel::wait(Bytes size) const {
    return m_ranks < 2 ? CallWait()
                       : fastestCall(m_fabric, m_profile, m_correction, m_paths, m_collective, m_ranks, size).wait();
}

BytesPerSecond CollectiveModel::ceiling() const {
    constexpr Bytes largeEnoughToHideLatency{1e30};
    return largeEnoughToHideLatency / time(largeEnoughToHideLatency).total();
}

TimeRange CollectiveModel::range(Bytes size) const {
    const Seconds total = time(size).total();
    const Seconds atCeiling = std::min(total, size / ceiling());
    const CurveSpread spread = spreadOf(m_profile, m_correction, m_collective, m_ranks, crossesNetwork(),
                                        isExtrapolated() ? m_profile.extrapolationWidening : 1);
    const auto scaled = [&](double latency, double transfer) {
        return (total - atCeiling) * latency + atCeiling * transfer;
    };
    return {scaled(spread.latencyLow, spread.transferLow), scaled(spread.latencyHigh, spread.transferHigh),
            total.value > 0 ? atCeiling / total : 0};
}

bool CollectiveModel::isExtrapolated() const {
    const bool isCovered = std::ranges::any_of(m_correction.curves, [&](const CurveAnchor& anchor) {
        return anchor.crossesNetwork == crossesNetwork() && anchor.ranks >= m_ranks;
    });
    return !isCovered && (m_ranks > m_profile.calibration.fitting.largestFittedRanks ||
                          (crossesNetwork() && !m_fabric.isTransportMeasured));
}

} // namespace scalewright
