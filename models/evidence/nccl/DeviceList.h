#pragma once

#include "models/evidence/Measurements.h"
#include "models/evidence/input/LineSplitter.h"

#include <map>
#include <optional>
#include <string>

namespace scalewright::nccl {

/// More ranks than this are taken for a misreading.
inline constexpr Count mostRanks = Count{1} << 22;

struct RankDevice {
    Count rank = 0;
    Count group = 0;
    std::string host;
    /// Its number within the node.
    std::optional<Count> index;
    std::string name;
};

/// From "Rank 0 [Group 0] [Pid 1] on HOST device 0 [BUS] NAME", after any prefix.
std::optional<RankDevice> parseDevice(Words words);

/// Where a test ran, as far as is known.
struct RankPlacement {
    std::optional<Count> ranks;
    std::optional<Count> nodes;
    std::string device;
    /// The true number of ranks may be larger.
    bool isOpenEnded = false;
    /// Every rank up to the last is accounted for.
    bool isContiguous = true;
    /// As in CollectiveRun.
    std::string hosts;
    GroupSplit split = GroupSplit::None;
    std::optional<Count> ranksPerNode;
};

/// The devices listed above a table, perhaps with some left out.
class DeviceList {
public:
    /// One entry then stands for its whole process, which is all that the JSON lists.
    void setRanksPerProcess(double ranks);
    void add(const RankDevice& device);
    /// Something was left out after the devices added so far.
    void markElision() { m_isOpenEnded = !m_devices.empty(); }
    bool has(Count rank) const { return m_devices.contains(rank); }

    /// A test that is split into groups works out its bandwidths for the ranks of the first, so the ranks and nodes are
    /// of that one. Its times are the mean over all processes, so the hosts are of every group.
    RankPlacement placement() const;

private:
    Count ranksPerEntry() const;
    void addSharing(RankPlacement& placement) const;
    std::optional<Count> nodesOfRegularLayout(Count ranks) const;

    std::map<Count, RankDevice> m_devices;
    Count m_ranksPerProcess = 1;
    bool m_isOpenEnded = false;
};

} // namespace scalewright::nccl
