#include "models/fabric/routing/ShapedCuts.h"
#include "models/workload/halo/DomainFlows.h"
#include "models/workload/halo/FaceRouter.h"

namespace scalewright {

/// Static routing sends a neighbour's faces over the direct links. Adaptive routing may spread them over detours.
void FaceRouter::crossMesh(std::size_t index) {
    const Cut& cut = m_fabric.cuts[index];
    const Peers peers = peersAt(index);
    const BoxGrid counted = facesAt(index);
    const bool isAdaptive = m_fabric.routing == Routing::Adaptive;
    BusiestFaces busiest{.samples = real(std::min(peers.run.domains, mostDomainsSampled))};
    Count targets = 0;
    sampleDomains(peers.run.domains, [&](Count from) {
        const DomainFlows flows(peers.blocks, peers.blocksEach, from);
        const DomainFlows faces(counted, peers.blocksEach, from);
        Bytes sum;
        for (std::size_t flow = 0; flow < flows.all().size(); ++flow) {
            const auto [to, bytes] = flows.all()[flow];
            sum += bytes;
            busiest.add(to / cut.peers == from / cut.peers ? bytes : Bytes(), faces.all()[flow].bytes);
        }
        m_leaving.at(index) = std::max(m_leaving.at(index), sum);
        targets = std::max(targets, std::ssize(flows.all()));
    });
    if (targets == 0) {
        return;
    }
    const Bytes beyond = index + 1 < maxCuts ? m_leaving.at(index + 1) : Bytes();
    const Bytes transit = beyond * transitCrossings(cut) / real(cut.peers * (cut.peers - 1));
    if (isAdaptive) {
        const Bytes within = std::max(Bytes(), m_leaving.at(index) - beyond / real(cut.peers));
        const Bytes detoured =
            within / meshLinks(cut, peers.active, std::min(targets, peers.active - 1), Routing::Adaptive);
        m_busy.at(index) = (std::min(busiest.most, detoured) + transit) / peers.run.egress;
    } else {
        addMinimal(index, peers, busiest, transit);
    }
    m_hops += beyond.value > 0 && cut.gatewayShare < 1 ? 2 : 1;
}

/// Between two domains of several switches, faces keep to their rails, and `transit` takes every link.
void FaceRouter::addMinimal(std::size_t index, const Peers& peers, const BusiestFaces& busiest, Bytes transit) {
    if (busiest.most.value == 0) {
        m_busy.at(index) = transit / peers.run.egress;
        return;
    }
    const Cut& cut = m_fabric.cuts[index];
    const Count rails = switchesOfDomain(m_fabric, index, peers.run);
    const BytesPerSecond sound = peers.run.egress / cut.usableShare / (real(rails) * busiest.most.value);
    const double flows = flowsPerByte(Bytes(1), busiest.faces);
    const double flowSize = flows > 0 ? real(rails) / flows : 0;
    const double passing = transit / (busiest.most * real(rails));
    ChanceLoad besides = steppedLoad(passing, passing * flowSize, flowSize);
    if (passing > 0) {
        // The cables to each group are dealt round the switches, so either end of a link may have one more or not.
        const double each = real(m_fabric.cuts.at(index + 1).runs.front().links) / real(cut.peers * rails);
        const double ends = 2 * m_groupsReached;
        const ChanceLoad uneven = binomialLoad(ends, each - std::floor(each)) * (passing / (ends * each));
        besides = besides + ChanceLoad{0, uneven.variance, uneven.third + 3 * uneven.variance * flowSize};
        const double idle = real(peers.run.domains * (cut.peers - 1));
        m_loads.add(index, {idle, besides}, sound);
    }
    m_groupsReached = std::round(m_leaving.at(index) / busiest.most);
    m_loads.add(index, {1, 1, sound, peers.run.links / rails, rails}, {busiest.among(peers.run.domains), flows}, {1},
                besides);
    for (const PairFault& fault : cut.faults) {
        const DomainFlows sent(peers.blocks, peers.blocksEach, fault.from / peers.run.nodesEach);
        const auto flow = std::ranges::find(sent.all(), fault.to / peers.run.nodesEach, &DomainFlows::Flow::to);
        if (flow != sent.all().end() && fault.links > 0 && (fault.isOnRail || index > 1)) {
            m_loads.add(index, {1, 1, sound * fault.left, fault.links, 1, fault.slowLinks, fault.slowest},
                        {2, flows / real(rails)}, {flow->bytes / busiest.most}, besides);
        }
    }
}

} // namespace scalewright
