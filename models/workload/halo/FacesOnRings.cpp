#include "models/fabric/collectives/NodeGrid.h"
#include "models/fabric/routing/ShapedCuts.h"
#include "models/workload/halo/DomainFlows.h"
#include "models/workload/halo/FaceRouter.h"
#include "models/workload/halo/HaloOnGrid.h"

#include <cstdlib>

namespace scalewright {
namespace {

Count hopsBetween(const Cut& cut, Count from, Count to) {
    const Count apart = std::abs(from % cut.peers - to % cut.peers);
    if (cut.shape == CutShape::Mesh) {
        return std::min<Count>(1, apart);
    }
    return isClosed(cut) ? std::min(apart, cut.peers - apart) : apart;
}

/// Traffic to the far side of a ring splits between the two ways round.
double shareOneWay(const Cut& cut, Count hops) {
    return isClosed(cut) && 2 * hops == cut.peers ? 0.5 : 1;
}

} // namespace

/// The closed forms are exact only where each face has a sound cable of its own.
void FaceRouter::countOnGrid() {
    const auto hasFaults = [](const Cut& cut) { return !cut.faults.empty(); };
    if (!m_layout.rings || m_hops > 1 || m_sharesCables || std::ranges::any_of(m_fabric.cuts, hasFaults)) {
        if (const auto counted = countFacesOnGrid(m_layout, m_fabric)) {
            std::ranges::copy(std::span(*counted).subspan(1), m_busy.begin() + 1);
        }
    }
}

/// Each cable carries one node's face. It carries a second if the wrap-around of the grid must return over the same
/// cables.
void FaceRouter::followRing(std::size_t index) {
    const Cut& cut = m_fabric.cuts[index];
    const RingAlongAxis ring = m_layout.rings->at(index);
    if (ring.length == 1) {
        return;
    }
    const auto sharesAxis = [&](const RingAlongAxis& other) { return other.axis == ring.axis && other.length > 1; };
    const std::span<const RingAlongAxis> rings = *m_layout.rings;
    // After an even number of windings, the grid ends at the place on this ring where it began.
    const auto undoesWinding = [&](const RingAlongAxis& other) { return sharesAxis(other) && other.length % 2 == 0; };
    const bool joinsEnds = m_layout.boxes.isPeriodic && std::ranges::none_of(rings.subspan(index + 1), undoesWinding);
    const bool endsApart = ring.length == 2 && std::ranges::any_of(rings.first(index), sharesAxis);
    double faces = 1;
    Count hops = 1;
    if (joinsEnds && !endsApart && (cut.shape != CutShape::Mesh || ring.length == 2)) {
        const Count back = ring.length - 1;
        hops = hopsBetween(cut, 0, back);
        faces += hops < back ? 0 : shareOneWay(cut, back);
    }
    m_busy.at(index) = blocksAt(index).faces.at(ring.axis) * faces / (nodeLinkRate(cut) * cut.usableShare);
    m_sharesCables |= faces > 1;
    m_hops = std::max(m_hops, real(hops));
}

/// A face loads every link on its way. The busiest has at least the mean load, and at least the largest flow.
void FaceRouter::crossRing(std::size_t index) {
    const Cut& cut = m_fabric.cuts[index];
    const Peers peers = peersAt(index);
    Bytes carried;
    Bytes largest;
    Count longest = 0;
    sampleDomains(peers.run.domains, [&](Count from) {
        const DomainFlows flows(peers.blocks, peers.blocksEach, from);
        for (const auto& [to, bytes] : flows.all()) {
            const Count hops = hopsBetween(cut, from, to);
            carried += bytes * real(hops);
            largest = std::max(largest, hops > 0 ? bytes * shareOneWay(cut, hops) : Bytes());
            longest = std::max(longest, hops);
        }
    });
    if (longest == 0) {
        return;
    }
    const Count inRow = isClosed(cut) && peers.active == cut.peers ? cut.peers : peers.active - 1;
    const double links = real(cut.shape == CutShape::Mesh ? peers.active * (peers.active - 1) : 2 * inRow);
    const Bytes mean = carried / real(std::min(peers.run.domains, mostDomainsSampled)) * real(peers.active) / links;
    m_busy.at(index) = std::max(mean, largest) / peers.run.egress;
    m_hops += real(longest);
}

} // namespace scalewright
