#include "models/fabric/collectives/PackedGrid.h"

#include "models/core/KnownResults.h"
#include "models/fabric/collectives/GridDetours.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <tuple>

namespace scalewright {
namespace {

void addTimes(std::vector<double>& sums, std::span<const double> added, double factor) {
    std::ranges::transform(sums, added, sums.begin(), [&](double sum, double own) { return sum + own * factor; });
}

std::vector<Count> workingSlots(const NodeGrid& grid) {
    std::vector<Count> slots(static_cast<std::size_t>(grid.links().slots()));
    std::iota(slots.begin(), slots.end(), 0);
    std::erase_if(slots, [&](Count slot) { return std::ranges::binary_search(grid.failedSlots, slot); });
    return slots;
}

/// Adaptive routing starts from equal shares of each rotation of the dimensions' order, forwards and backwards.
template <class AddTransfers>
GridTraffic routedOn(const NodeGrid& grid, AddTransfers addTransfers) {
    std::vector<std::size_t> order(grid.axes.size());
    std::iota(order.begin(), order.end(), 0);
    const auto inOrder = [&](bool isFirst) {
        GridLoads loads(grid.links(), order, isFirst);
        addTransfers(loads);
        return loads.finish();
    };
    GridTraffic traffic = inOrder(true);
    if (!grid.isAdaptive) {
        return traffic;
    }
    const std::size_t orders = order.size() * (order.size() > 2 ? 2 : 1);
    for (std::size_t taken = 1; taken < orders; ++taken) {
        std::ranges::rotate(order, order.begin() + 1);
        if (taken == order.size()) {
            std::ranges::reverse(order);
        }
        const GridTraffic other = inOrder(false);
        addTimes(traffic.all, other.all, 1);
        addTimes(traffic.tied, other.tied, 1);
    }
    for (std::vector<double>* sums : {&traffic.all, &traffic.tied}) {
        std::ranges::for_each(*sums, [&](double& sum) { sum /= static_cast<double>(orders); });
    }
    evenOut(grid, traffic);
    return traffic;
}

std::vector<double> timesOfAxes(const NodeGrid& grid, std::span<const double> loads) {
    const std::size_t linksEach = grid.links().at(1, true, 0);
    std::vector<double> times(grid.axes.size());
    for (std::size_t axis = 0; axis < times.size(); ++axis) {
        times[axis] = std::ranges::max(loads.subspan(axis * linksEach, linksEach)) * grid.paces[axis];
    }
    return times;
}

class GridCounter {
public:
    GridCounter(const NodeGrid& grid, const RankGroup& nodes, TrafficPattern pattern)
        : m_grid(grid), m_links(grid.links()), m_pattern(pattern) {
        const Count span = nodes.size * nodes.stride;
        m_groups.resize(static_cast<std::size_t>(divideRoundingUp(nodes.jobRanks, span) * nodes.stride));
        const std::vector<Count> slots = workingSlots(grid);
        for (Count node = 0; node < std::min(nodes.jobRanks, std::ssize(slots)); ++node) {
            m_groups[static_cast<std::size_t>(node / span * nodes.stride + node % nodes.stride)].push_back(
                slots[static_cast<std::size_t>(node)]);
        }
    }

    std::vector<double> slowest() const {
        const GridTraffic traffic = routedOn(m_grid, [&](GridLoads& loads) { addGroups(loads); });
        std::vector<double> plain =
            timesOfAxes(m_grid, loadsWithFaults(m_grid, traffic, m_pattern == TrafficPattern::AllToAll));
        const auto shared = m_pattern == TrafficPattern::Ring ? sideBySide() : std::nullopt;
        return shared && std::ranges::max(*shared) < std::ranges::max(plain) ? *shared : plain;
    }

private:
    void addGroups(GridLoads& loads) const {
        for (const std::vector<Count>& members : m_groups) {
            if (m_pattern == TrafficPattern::AllToAll) {
                loads.addAllToAll(members);
                continue;
            }
            for (std::size_t index = 0; index < members.size(); ++index) {
                loads.add(members[index], members[(index + 1) % members.size()], 1);
            }
        }
    }

    /// A ring along each line of each group, half each way round. Multiplies each group's block by its longest line.
    GridTraffic ringsAlong(std::size_t axis, std::vector<std::size_t>& blocks) const {
        GridLoads loads(m_links, {axis});
        for (std::size_t group = 0; group < m_groups.size(); ++group) {
            const auto lined = byLine(m_groups[group], m_grid.axes[axis]);
            std::size_t longest = 1;
            for (std::size_t index = 0, first = 0; index < lined.size(); ++index) {
                const bool isLast = index + 1 == lined.size() || lined[index + 1].first != lined[index].first;
                const Count next = lined[isLast ? first : index + 1].second;
                loads.add(lined[index].second, next, 0.5);
                loads.add(next, lined[index].second, 0.5);
                longest = std::max(longest, index + 1 - first);
                first = isLast ? index + 1 : first;
            }
            blocks[group] *= longest;
        }
        return loads.finish();
    }

    /// If the groups fill blocks of the grid, each dimension can take a share of a ring, in proportion to its speed.
    std::optional<std::vector<double>> sideBySide() const {
        std::vector<std::size_t> blocks(m_groups.size(), 1);
        std::vector<double> shared(m_links.size());
        double speeds = 0;
        for (std::size_t axis = 0; axis < m_grid.axes.size(); ++axis) {
            const std::vector<double> loads = loadsWithFaults(m_grid, ringsAlong(axis, blocks), false);
            if (const double time = std::ranges::max(timesOfAxes(m_grid, loads)); time > noGridLoad) {
                addTimes(shared, loads, 1 / time);
                speeds += 1 / time;
            }
        }
        // A block's last slab may be partly filled.
        const auto fills = [](const std::vector<Count>& members, std::size_t block) {
            return members.empty() || (block >= members.size() && block < 2 * members.size());
        };
        if (speeds == 0 || !std::ranges::equal(m_groups, blocks, fills)) {
            return std::nullopt;
        }
        std::vector<double> times = timesOfAxes(m_grid, shared);
        std::ranges::for_each(times, [&](double& time) { time /= speeds; });
        return times;
    }

    const NodeGrid& m_grid;
    GridLinks m_links;
    TrafficPattern m_pattern;
    /// The slots of each group's members, in the order of their ranks.
    std::vector<std::vector<Count>> m_groups;
};

} // namespace

std::vector<double> slowestOfAxes(const NodeGrid& grid, const RankGroup& nodes, TrafficPattern pattern) {
    using Asked = std::tuple<NodeGrid, RankGroup, TrafficPattern>;
    static KnownResults<Asked, std::vector<double>> known;
    const std::array key{nodes.jobRanks, nodes.size, nodes.stride, static_cast<Count>(pattern), grid.links().slots()};
    return known.get(
        boost::hash_range(key.begin(), key.end()),
        [&](const Asked& asked) { return asked == std::tie(grid, nodes, pattern); },
        [&] { return std::pair(Asked(grid, nodes, pattern), GridCounter(grid, nodes, pattern).slowest()); });
}

std::vector<double> slowestOfAxes(const NodeGrid& grid, std::span<const Transfer> transfers) {
    const std::vector<Count> slots = workingSlots(grid);
    const GridTraffic traffic = routedOn(grid, [&](GridLoads& loads) {
        for (const Transfer& transfer : transfers) {
            loads.add(slots.at(transfer.from), slots.at(transfer.to), transfer.bytes);
        }
    });
    return timesOfAxes(grid, loadsWithFaults(grid, traffic, true));
}

} // namespace scalewright
