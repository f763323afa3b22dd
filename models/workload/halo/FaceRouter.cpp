#include "models/workload/halo/FaceRouter.h"

#include "models/workload/halo/DomainFlows.h"

namespace scalewright {

FaceRouter::FaceRouter(const HaloLayout& layout, const FabricModel& fabric)
    : m_layout(layout), m_fabric(fabric), m_ranks(volumeOf(layout.boxes.counts)) {
    if (m_ranks <= layout.unitRanks || fabric.cuts.empty()) {
        return;
    }
    crossSwitched(0);
    m_leavingUnit = m_leaving[0];
    if (fabric.placement.nodes == NodeOrder::Scattered) {
        scatter();
    } else {
        crossUpperCuts();
    }
    m_loads.finish();
    for (std::size_t index = 0; index < fabric.cuts.size(); ++index) {
        m_busy.at(index) = std::max(m_busy.at(index), Bytes(1) / m_rates.at(index));
    }
}

void FaceRouter::crossUpperCuts() {
    // Start from the top, since traffic that leaves a domain also crosses the links within it.
    for (std::size_t index = m_fabric.cuts.size() - 1; index > 0; --index) {
        const CutShape shape = m_fabric.cuts[index].shape;
        if (m_layout.rings) {
            followRing(index);
        } else if (shape == CutShape::Switched) {
            crossSwitched(index);
        } else if (shape == CutShape::Mesh && !m_fabric.isDirect) {
            crossMesh(index);
        } else {
            crossRing(index);
        }
    }
    countOnGrid();
}

/// The same blocks, with each face counted as one.
BoxGrid FaceRouter::facesAt(std::size_t index) const {
    BoxGrid counted = m_layout.boxes;
    counted.faces.fill(Bytes(1));
    return counted.inBlocksOf(m_layout.blocks.at(index));
}

/// The flows that a byte is hashed as, if `bytes` are sent as `faces`, each of which has a connection.
double FaceRouter::flowsPerByte(Bytes bytes, Bytes faces) const {
    return m_fabric.routing == Routing::Static ? faces / bytes * real(m_fabric.flowsPerConnection) : 0;
}

void FaceRouter::crossSwitched(std::size_t index) {
    const Cut& cut = m_fabric.cuts[index];
    const BoxGrid blocks = blocksAt(index);
    const BoxGrid faces = facesAt(index);
    const Count size = volumeOf(m_layout.blocks.at(index));
    const bool isHashed = index > 0 && m_fabric.routing == Routing::Static;
    forEachFilled(cut, m_fabric, m_layout, [&](const FilledDomains& filled) {
        const bool isOneBlock = filled.ranksEach == size && (!isHashed || filled.run.domains > mostDomainsSampled);
        BusiestFaces busiest{.samples = isOneBlock ? 1 : real(std::min(filled.run.domains, mostDomainsSampled))};
        if (isOneBlock) {
            busiest.add(blocks.sentByOne(), faces.sentByOne());
        }
        sampleDomains(isOneBlock ? 0 : filled.run.domains, [&](Count domain) {
            const Count first = (filled.firstRank + domain * filled.ranksEach) / size;
            const Count last = (filled.firstRank + (domain + 1) * filled.ranksEach) / size;
            busiest.add(blocks.leaving(first, last), isHashed ? faces.leaving(first, last) : Bytes());
        });
        if (busiest.most.value > 0) {
            const double flows = isHashed ? flowsPerByte(busiest.most, busiest.faces) * busiest.most.value : 0;
            // The loads are given for one byte, so that a larger cell finds its result remembered.
            DomainRun run = filled.run;
            run.egress = run.egress * run.openShare / busiest.most.value;
            m_loads.add(index, run, {busiest.among(run.domains), flows, 2}, {1});
            m_leaving.at(index) = std::max(m_leaving.at(index), busiest.most);
            m_switches = std::max(m_switches, index > 0 ? cut.switchesCrossed : 1);
        }
    });
}

/// Under scattered placement, a scale-up domain's neighbours in the grid are no nearer than any other nodes.
void FaceRouter::scatter() {
    const Count length = std::max<Count>(1, m_layout.unitRanks / volumeOf(m_layout.blocks[0]));
    const BoxGrid blocks = blocksAt(0);
    const BoxGrid counted = facesAt(0);
    const Count units = divideRoundingUp(volumeOf(blocks.counts), length);
    double sum = 0;
    double squares = 0;
    double faces = 0;
    sampleDomains(units, [&](Count unit) {
        const DomainFlows flows(blocks, length, unit);
        for (const auto& [to, bytes] : flows.all()) {
            sum += bytes.value;
            squares += bytes.value * bytes.value;
        }
        faces += counted.leaving(unit * length, (unit + 1) * length).value;
    });
    const double samples = real(std::min(units, mostDomainsSampled));
    // As many equal transfers would vary as much.
    const double peers = std::max(1.0, std::round(8 * sum * sum / (squares * samples)) / 8);
    const GroupPaths paths = pathsToPeers(m_fabric, m_ranks, peers, faces / samples);
    for (std::size_t index = 0; index < m_fabric.cuts.size() && sum > 0; ++index) {
        m_busy.at(index) = std::max(m_busy.at(index), Bytes(sum / samples) / paths.ring.at(index));
    }
    m_hops = paths.longestDetour;
}

FaceRouter::Peers FaceRouter::peersAt(std::size_t index) const {
    const Cut& cut = m_fabric.cuts[index];
    DomainRun run = *std::ranges::max_element(cut.runs, {}, &DomainRun::nodesEach);
    const Count ranks = std::max<Count>(1, run.nodesEach * m_layout.unitRanks / m_fabric.scaleUpNodes);
    const Count blocksEach = std::max<Count>(1, ranks / volumeOf(m_layout.blocks.at(index)));
    const BoxGrid blocks = blocksAt(index);
    run.domains = divideRoundingUp(volumeOf(blocks.counts), blocksEach);
    return {run, blocks, blocksEach, std::min(run.domains, cut.peers)};
}

} // namespace scalewright
