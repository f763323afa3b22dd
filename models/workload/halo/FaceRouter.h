#pragma once

#include "models/fabric/collectives/CutLoads.h"
#include "models/workload/halo/HaloLayout.h"

#include <cmath>

namespace scalewright {

/// Finds how long the faces keep each cut's busiest link busy, at line rate.
class FaceRouter {
public:
    FaceRouter(const HaloLayout& layout, const FabricModel& fabric);

    const std::array<Seconds, maxCuts>& busy() const { return m_busy; }
    Bytes leavingUnit() const { return m_leavingUnit; }

    /// The switches or routers on the longest path, beyond those between two nodes that are next to each other.
    double detour() const { return std::max(0.0, m_hops - (m_fabric.isDirect ? 1 : 0)) + real(m_switches - 1); }

private:
    /// The largest of some loads, and how many times it would have to be there to stand for them all.
    struct BusiestFaces {
        Bytes most;
        Bytes faces;
        double powers = 0;
        double samples = 0;

        void add(Bytes bytes, Bytes count) {
            // A load a fifth lower counts for a sixth as much, about as it does among a few dozen hashed flows.
            constexpr int steepness = 8;
            if (bytes > most) {
                powers *= std::pow(most / bytes, steepness);
                most = bytes;
                faces = count;
            }
            powers += bytes.value > 0 ? std::pow(bytes / most, steepness) : 0;
        }
        double among(Count domains) const { return powers / samples * real(domains); }
    };

    /// The domains of a shaped cut, all taken to be the same as its largest.
    struct Peers {
        DomainRun run;
        BoxGrid blocks;
        Count blocksEach = 1;
        /// The domains in use in one ring, line or mesh.
        Count active = 1;
    };

    BoxGrid blocksAt(std::size_t index) const { return m_layout.boxes.inBlocksOf(m_layout.blocks.at(index)); }

    void crossUpperCuts();
    BoxGrid facesAt(std::size_t index) const;
    double flowsPerByte(Bytes bytes, Bytes faces) const;
    void crossSwitched(std::size_t index);
    void scatter();
    void countOnGrid();
    void followRing(std::size_t index);
    Peers peersAt(std::size_t index) const;
    void crossRing(std::size_t index);
    void crossMesh(std::size_t index);
    void addMinimal(std::size_t index, const Peers& peers, const BusiestFaces& busiest, Bytes transit);

    const HaloLayout& m_layout;
    const FabricModel& m_fabric;
    Count m_ranks;
    /// The rates are those at which the whole exchange, taken as one byte, crosses the cuts that are added here.
    CutRates m_rates;
    CutLoads m_loads{m_rates};
    std::array<Seconds, maxCuts> m_busy{};
    /// The bytes that leave the busiest domain of each cut.
    std::array<Bytes, maxCuts> m_leaving{};
    Bytes m_leavingUnit;
    /// Those that a group of a dragonfly sends most of its faces to.
    double m_groupsReached = 1;
    double m_hops = 0;
    bool m_sharesCables = false;
    Count m_switches = 1;
};

} // namespace scalewright
