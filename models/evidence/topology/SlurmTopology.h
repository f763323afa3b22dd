#pragma once

#include "models/core/Result.h"
#include "models/evidence/Measurements.h"
#include "models/evidence/Warnings.h"

#include <array>
#include <string_view>
#include <unordered_map>

namespace scalewright {

/// Gathers the definitions of a Slurm topology, whichever syntax they were in. Lists are hostlists.
class SlurmTopology {
public:
    using Coordinates = std::array<Count, 3>;

    /// A box of a torus, filled with x running fastest.
    struct Region {
        Coordinates anchor{};
        Coordinates size{};
        std::string nodes;
    };

    Result<> addSwitch(std::string_view name, std::string_view nodes, std::string_view children);
    Result<> addBlock(std::string_view name, std::string_view nodes);
    Result<> addRing(std::string_view nodes);
    Result<> addTorus(const Coordinates& size, const std::vector<Region>& regions);

    Count hostCount() const { return std::ssize(m_hosts); }
    Warnings& warnings() { return m_warnings; }
    Reading finish();

private:
    Result<std::vector<std::string>> expand(std::string_view list);
    Result<std::vector<DeviceIndex>> hostsIn(std::string_view list);
    void linkChildren();

    FabricDescription m_fabric;
    std::unordered_map<std::string, DeviceIndex> m_hosts;
    std::unordered_map<std::string, DeviceIndex> m_switches;
    /// Each child's name and its parent, since a child may be defined later.
    std::vector<std::pair<std::string, DeviceIndex>> m_children;
    std::vector<bool> m_isInBlock;
    Count m_namesRead = 0;
    Warnings m_warnings;
};

} // namespace scalewright
