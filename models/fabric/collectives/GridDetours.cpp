#include "models/fabric/collectives/GridDetours.h"

#include <algorithm>
#include <utility>

namespace scalewright {
namespace {

class GridEvener {
public:
    GridEvener(const NodeGrid& grid, GridTraffic& traffic)
        : m_links(grid.links()), m_traffic(traffic), m_left(m_links.size(), 1),
          m_isPassed(static_cast<std::size_t>(m_links.slots())) {
        for (std::size_t first = 0; first < m_links.size(); first += m_isPassed.size()) {
            for (std::size_t slot = 0; slot < m_isPassed.size(); ++slot) {
                if (traffic.all[first + slot] > noGridLoad) {
                    m_isPassed[slot] = true;
                }
            }
        }
        for (const GridFault& fault : grid.faults) {
            m_left[m_links.at(fault.axis, true, fault.slot)] = fault.left;
            m_left[m_links.at(fault.axis, false, fault.slot)] = fault.left;
        }
    }

    /// Between the links of `axis` that lie next to each other along `across`. No shortest path leads far from
    /// where the traffic already is.
    void sideways(std::size_t axis, const GridAxis& across) {
        forEachPair(across, 1, [&](Count slot, Count next) {
            for (const bool isForward : {true, false}) {
                const std::size_t own = m_links.at(axis, isForward, slot);
                const auto [from, to, excess] = busierFirst(own, m_links.at(axis, isForward, next));
                if (excess > noGridLoad && m_isPassed[static_cast<std::size_t>(to == own ? slot : next)]) {
                    move(from, to, std::min(excess, m_traffic.all[from] - m_traffic.straight[from]));
                }
            }
        });
    }

    /// What goes half way round a ring crosses either a link or the one opposite it.
    void theOtherWayRound(std::size_t axis) {
        const GridAxis& along = m_links.axes[axis];
        if (!along.isClosed || along.size % 2 != 0) {
            return;
        }
        forEachPair(along, along.size / 2, [&](Count slot, Count opposite) {
            const auto [from, to, excess] =
                busierFirst(m_links.at(axis, true, slot), m_links.at(axis, false, opposite));
            if (const double moved = std::min({excess, m_traffic.tied[from], m_traffic.all[from]});
                moved > noGridLoad) {
                const double straight = moved * m_traffic.straight[from] / m_traffic.all[from];
                move(from, to, moved);
                m_traffic.tied[from] -= moved;
                m_traffic.tied[to] += moved;
                m_traffic.straight[from] -= straight;
                m_traffic.straight[to] += straight;
            }
        });
    }

private:
    struct Imbalance {
        std::size_t from = 0;
        std::size_t to = 0;
        /// Moving this much would make them take as long.
        double excess = 0;
    };

    /// Each slot with the one `steps` further along, if there is one. It takes no division, unlike nextTo.
    template <class Visit>
    void forEachPair(const GridAxis& along, Count steps, Visit visit) const {
        for (Count block = 0; block < m_links.slots(); block += along.stride * along.size) {
            for (Count place = 0; place < along.size - (along.isClosed ? 0 : steps); ++place) {
                const Count further = place + steps < along.size ? steps : steps - along.size;
                const Count first = block + place * along.stride;
                for (Count slot = first; slot < first + along.stride; ++slot) {
                    visit(slot, slot + further * along.stride);
                }
            }
        }
    }

    Imbalance busierFirst(std::size_t a, std::size_t b) const {
        const double rates = m_left[a] + m_left[b];
        const double excess = rates > 0 ? (m_traffic.all[a] * m_left[b] - m_traffic.all[b] * m_left[a]) / rates : 0;
        return excess >= 0 ? Imbalance{a, b, excess} : Imbalance{b, a, -excess};
    }

    void move(std::size_t from, std::size_t to, double load) {
        m_traffic.all[from] -= std::max(0.0, load);
        m_traffic.all[to] += std::max(0.0, load);
    }

    GridLinks m_links;
    GridTraffic& m_traffic;
    std::vector<double> m_left;
    /// By slot: whether some traffic passes it.
    std::vector<bool> m_isPassed;
};

/// One direction of a broken link, and the loads that its traffic is added to.
class GapDetour {
public:
    GapDetour(const NodeGrid& grid, const GridFault& fault, bool isForward, std::vector<double>& loads)
        : m_grid(grid), m_fault(fault), m_along(grid.axes[fault.axis]), m_isForward(isForward), m_loads(loads) {
        // Without adaptive routing, only the innermost other dimension leads round.
        for (std::size_t axis = 0; axis < grid.axes.size() && (m_ways.empty() || grid.isAdaptive); ++axis) {
            for (const Count step : {-1, 1}) {
                if (const Count slot = grid.axes[axis].nextTo(fault.slot, step); axis != fault.axis && slot >= 0) {
                    const Count lower = step > 0 ? start() : grid.axes[axis].nextTo(start(), -1);
                    m_ways.push_back(
                        {axis, grid.links().at(axis, step > 0, lower), grid.links().at(fault.axis, isForward, slot)});
                }
            }
        }
    }

    /// A transfer that has further to go steps aside towards its end, so into a row that others use too. Those of a
    /// ring all have their ends on one side.
    void addTurning(double load, bool isAllToAll) {
        std::vector<Way> used = m_ways;
        std::ranges::sort(used, std::greater(), [&](const Way& way) { return m_loads[way.beside]; });
        while (used.size() > 1 && (!isAllToAll || m_loads[used.back().beside] < noGridLoad)) {
            used.pop_back();
        }
        for (const Way& way : used) {
            m_loads[way.beside] += load / real(std::ssize(used));
        }
    }

    /// One whose ends lie on the broken line goes round through a row beside it: the idlest, if routing is adaptive.
    /// The part that is nearly tied goes round its own ring.
    void addStraight(double load, double nearlyTied) {
        // Both links of a node that is down would carry the same transfers.
        const bool stepsAside = !std::ranges::binary_search(m_grid.failedSlots, start());
        const double roundRing = std::max(nearlyTied, load * shareRoundItsRing());
        for (Count step = 1; step < m_along.size && roundRing > noGridLoad && stepsAside; ++step) {
            m_loads[m_grid.links().at(m_fault.axis, !m_isForward, m_along.nextTo(m_fault.slot, step))] += roundRing;
        }
        load -= roundRing;
        constexpr std::size_t parts = 24;
        const auto busier = [&](const Way& way) {
            return std::max(m_loads[way.beside] * m_grid.paces[m_fault.axis],
                            m_loads[way.aside] * m_grid.paces[way.axis]);
        };
        for (std::size_t part = 0; part < parts && !m_ways.empty(); ++part) {
            const Way way = m_grid.isAdaptive ? std::ranges::min(m_ways, {}, busier) : m_ways[part % m_ways.size()];
            m_loads[way.beside] += load / parts;
            m_loads[way.aside] += stepsAside ? load / parts : 0;
        }
    }

private:
    /// The link that steps aside along another axis, and the one that then runs beside the broken one.
    struct Way {
        std::size_t axis = 0;
        std::size_t aside = 0;
        std::size_t beside = 0;
    };

    /// The rest of a ring of four is as short a way as any.
    double shareRoundItsRing() const {
        if (!m_along.isClosed || (m_along.size != 4 && !m_ways.empty())) {
            return 0;
        }
        if (m_ways.empty()) {
            return 1;
        }
        if (m_grid.isAdaptive) {
            return 1 / real(std::ssize(m_ways) + 1);
        }
        return m_fault.axis == 0 ? 1 : 0;
    }

    Count start() const { return m_isForward ? m_fault.slot : m_along.nextTo(m_fault.slot, 1); }

    const NodeGrid& m_grid;
    const GridFault& m_fault;
    const GridAxis& m_along;
    bool m_isForward;
    std::vector<double>& m_loads;
    std::vector<Way> m_ways;
};

} // namespace

void evenOut(const NodeGrid& grid, GridTraffic& traffic) {
    // Set by the flow simulation: more rounds would move traffic further than its shortest paths reach.
    constexpr int rounds = 2;
    GridEvener evener(grid, traffic);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
            evener.theOtherWayRound(axis);
            for (const GridAxis& across : grid.axes) {
                if (&across != &grid.axes[axis]) {
                    evener.sideways(axis, across);
                }
            }
        }
    }
}

std::vector<double> loadsWithFaults(const NodeGrid& grid, const GridTraffic& traffic, bool isAllToAll) {
    std::vector<double> loads = traffic.all;
    for (const GridFault& fault : grid.faults) {
        for (const bool isForward : {true, false}) {
            const std::size_t link = grid.links().at(fault.axis, isForward, fault.slot);
            if (fault.left == 0 && traffic.all[link] > noGridLoad) {
                GapDetour detour(grid, fault, isForward, loads);
                detour.addTurning(traffic.all[link] - traffic.straight[link], isAllToAll);
                detour.addStraight(traffic.straight[link], traffic.nearlyTied[link]);
            }
        }
    }
    for (const GridFault& fault : grid.faults) {
        for (const bool isForward : {true, false}) {
            double& load = loads[grid.links().at(fault.axis, isForward, fault.slot)];
            load = fault.left > 0 ? load / fault.left : 0;
        }
    }
    return loads;
}

} // namespace scalewright
