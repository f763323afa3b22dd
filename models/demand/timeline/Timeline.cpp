#include "models/demand/timeline/Timeline.h"

#include "models/demand/timeline/DayRoom.h"

#include <numeric>

namespace scalewright {
namespace {

/// Less than this share of an amount is rounding.
constexpr double placingNoise = 1e-9;

/// The times at which the GPUs or the work change, ascending from 0 to the horizon. Work that grows changes monthly.
std::vector<Seconds> edgesOf(std::span<const Ask> asks, const Supply& supply, Seconds period) {
    const bool grows = std::ranges::any_of(asks, [](const Ask& ask) { return ask.growth != 0; });
    const Seconds stride = grows ? month : period;
    std::vector<Seconds> edges{supply.horizon, supply.rentsFrom, supply.rentsUntil, supply.presentUntil};
    for (Count passed = 0; stride * real(passed) < supply.horizon; ++passed) {
        edges.push_back(stride * real(passed));
    }
    for (const Supply::Delivery& delivery : supply.deliveries) {
        edges.push_back(delivery.at);
    }
    for (const Ask& ask : asks) {
        edges.insert(edges.end(), {ask.start, ask.end});
    }
    std::erase_if(edges, [&](Seconds edge) { return edge > supply.horizon; });
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

class WorkPlacer {
public:
    WorkPlacer(std::span<const Ask> asks, const Supply& supply, Seconds period, const DecisionRules& rules)
        : m_asks(asks), m_supply(supply), m_rules(rules), m_states(asks.size()), m_order(asks.size()) {
        const auto periods = static_cast<std::size_t>(std::ceil(supply.horizon / period - placingNoise));
        m_timeline = {period, std::vector<double>(periods), std::vector<PlacedWork>(periods * asks.size()),
                      std::vector<AskOutcome>(asks.size())};
        m_timeline.presentWork.resize(supply.presentGpus > 0 ? periods : 0);
        std::iota(m_order.begin(), m_order.end(), 0);
        std::ranges::sort(m_order, {}, [&](std::size_t ask) { return std::tuple(asks[ask].kind, dueOf(ask), ask); });
        for (std::size_t ask = 0; ask < asks.size(); ++ask) {
            m_states[ask].backlog = asks[ask].kind == AskKind::OneRun ? asks[ask].gpuHours() : 0;
        }
    }

    Timeline run() && {
        const std::vector<Seconds> edges = edgesOf(m_asks, m_supply, m_timeline.period);
        for (std::size_t edge = 1; edge < edges.size(); ++edge) {
            placeStretch(edges[edge - 1], edges[edge]);
        }
        for (std::size_t ask = 0; ask < m_asks.size(); ++ask) {
            close(ask);
        }
        return std::move(m_timeline);
    }

private:
    struct AskState {
        /// The GPU-hours that have arrived and are not done, and those that fell too far behind.
        double backlog = 0;
        double dropped = 0;
        /// The backlog summed over time, in GPU-hours times seconds.
        double waited = 0;
        /// In the stretch that is being placed: the load, and for a run the GPUs that it owns and rents.
        double load = 0;
        double own = 0;
        double rented = 0;
        bool hasStarted = false;
    };

    /// A run aims to end early enough for its slowest likely time.
    Seconds dueOf(std::size_t ask) const {
        const Ask& run = m_asks[ask];
        return (run.due.value > 0 ? std::min(run.due - run.margin, m_supply.horizon) : m_supply.horizon) *
               (1 - placingNoise);
    }

    PlacedWork& placedNow(std::size_t ask) { return m_timeline.placed[m_period * m_asks.size() + ask]; }

    /// What the option's own GPUs lack is rented if that is allowed.
    void give(std::size_t ask, double own, double lacking, Seconds from, Seconds to) {
        const double hours = (to - from) / hour;
        const bool rents = m_mayRent && !m_asks[ask].isLeftOut;
        placedNow(ask) += {own * hours, rents ? lacking * hours : 0, rents ? 0 : lacking * hours};
        m_timeline.lastOwnWork = own > 0 ? std::max(m_timeline.lastOwnWork, to) : m_timeline.lastOwnWork;
        m_timeline.lastWork =
            own > 0 || (rents && lacking > 0) ? std::max(m_timeline.lastWork, to) : m_timeline.lastWork;
    }

    void takeSupply(Seconds from) {
        double joined = 0;
        m_gpus = m_widest = 0;
        for (const Supply::Delivery& delivery : m_supply.deliveries) {
            if (delivery.at <= from) {
                m_gpus += delivery.gpus;
                joined += delivery.isApart ? 0 : delivery.gpus;
                m_widest = std::max({m_widest, joined, delivery.gpus});
            }
        }
        m_widest *= 1 + placingNoise;
        m_mayRent = m_supply.rentsFrom <= from && from < m_supply.rentsUntil;
        m_period =
            std::min(static_cast<std::size_t>(from / m_timeline.period + placingNoise), m_timeline.capacity.size() - 1);
    }

    /// Neither the GPUs nor the work change between the two times.
    void placeStretch(Seconds from, Seconds to) {
        takeSupply(from);
        m_timeline.capacity[m_period] += m_gpus * ((to - from) / hour);
        std::optional<DayRoom> room;
        std::optional<DayRoom> present;
        if (from < m_supply.presentUntil) {
            present.emplace(m_supply.presentGpus, m_supply.presentGpus);
        }
        double idle = m_gpus;
        for (const std::size_t ask : m_order) {
            const Ask& work = m_asks[ask];
            const double grown = work.start <= from && from < work.end ? work.placedGrowth(from, to) : 0;
            m_states[ask].load = work.load * grown;
            if (work.isLeftOut) {
                give(ask, 0, std::exchange(m_states[ask].load, 0), from, to);
            } else if (present && work.againstPresent > 0 && m_states[ask].load > 0) {
                placeOnPresent(*present, ask, grown, from, to);
            } else if (work.kind < AskKind::OneRun && m_states[ask].load > 0) {
                const DayShare share = placeDaily(room ? *room : room.emplace(m_gpus, m_widest), ask, grown, to - from);
                give(ask, share.got, share.lacked, from, to);
                idle -= share.got;
                m_timeline.asks[ask].mostGpus = std::max(m_timeline.asks[ask].mostGpus, share.most);
            }
        }
        const Room left{room ? room->freeAllDay() : m_gpus, idle, room ? room->peak() : ResourceUse()};
        double spare = left.free;
        for (Seconds now = from; now < to;) {
            Room rest = left;
            const Seconds next = placeJobs(rest, now, to);
            m_timeline.peak.raiseTo(rest.wanted);
            spare = std::min(spare, rest.free);
            now = next;
        }
        lendToQueues(spare);
    }

    /// The option has no GPUs yet. What the present cluster lacks is rented, or for long jobs may wait.
    void placeOnPresent(DayRoom& present, std::size_t ask, double grown, Seconds from, Seconds to) {
        const Ask& work = m_asks[ask];
        const DayShare share = present.placeAsFlow(work, grown, work.againstPresent);
        const double hours = (to - from) / hour;
        placedNow(ask).onPresent += share.got * hours;
        m_timeline.presentWork[m_period] += share.got / work.againstPresent * hours;
        if (work.kind < AskKind::OneRun) {
            give(ask, 0, share.lacked, from, to);
        } else {
            m_states[ask].load = share.lacked;
        }
    }

    DayShare placeDaily(DayRoom& room, std::size_t ask, double grown, Seconds length) {
        const Ask& work = m_asks[ask];
        if (work.kind == AskKind::Queue) {
            double setAside = 0;
            const DayShare share = room.placeQueue(work, grown, setAside);
            if (m_timeline.period == month) {
                m_timeline.asks[ask].queue.push_back({length, setAside, share.got});
                m_openQueues.push_back(ask);
            }
            return share;
        }
        if (work.kind == AskKind::Batch) {
            return room.placeBatch(work, grown);
        }
        return work.kind == AskKind::Waiting ? room.placeWaiting(work, grown) : room.placeByHour(work, grown);
    }

    /// The GPUs that no job took all through a stretch are shared out among its queues.
    void lendToQueues(double spare) {
        for (const std::size_t ask : m_openQueues) {
            m_timeline.asks[ask].queue.back().gpus += spare / real(std::ssize(m_openQueues));
        }
        m_openQueues.clear();
    }

    /// What the work of each day leaves for long jobs: GPUs that are free all day, and the mean that is idle.
    struct Room {
        double free;
        double idle;
        ResourceUse wanted;
    };

    /// The GPUs that jobs of this ask can use, of those that are free.
    double usable(const Ask& work, double free) const {
        if (std::min(free, m_widest) * (1 + placingNoise) < work.leastGpus) {
            return 0;
        }
        return work.leastGpus < work.gpus ? free : std::floor(free / work.gpus + placingNoise) * work.gpus;
    }

    /// Gives a run its GPUs, and returns the time at which that must be thought over. It moves to rented GPUs at the
    /// last moment at which it can still end in time, or at once if the option has no others.
    Seconds startRun(std::size_t ask, Room& room, Seconds now) {
        const Ask& run = m_asks[ask];
        AskState& state = m_states[ask];
        state.own = std::min({usable(run, room.free), run.gpus, m_widest});
        state.rented = 0;
        Seconds next = m_supply.horizon;
        if (m_mayRent && state.own < run.gpus * (1 - placingNoise)) {
            const Seconds slack = dueOf(ask) - now - hour * (state.backlog / run.gpus);
            if (m_supply.deliveries.empty() || slack < microsecond * 100) {
                state.own = 0;
                state.rented = run.gpus;
            } else {
                next = now + slack / (1 - state.own / run.gpus);
            }
        }
        const double gpus = state.own + state.rented;
        room.free = std::max(0.0, room.free - state.own);
        room.idle -= state.own;
        room.wanted.add(run.perGpu, gpus);
        m_timeline.asks[ask].mostGpus = std::max(m_timeline.asks[ask].mostGpus, gpus);
        return gpus > 0 ? std::min(next, now + hour * (state.backlog / gpus)) : next;
    }

    void advanceRun(std::size_t ask, Seconds from, Seconds to) {
        AskState& state = m_states[ask];
        AskOutcome& outcome = m_timeline.asks[ask];
        const double gpus = state.own + state.rented;
        if (gpus == 0) {
            outcome.wait += to - from;
            return;
        }
        outcome.started = std::exchange(state.hasStarted, true) ? outcome.started : from;
        const Seconds end = from + hour * (state.backlog / gpus);
        const double hours = end <= to ? state.backlog / gpus : (to - from) / hour;
        placedNow(ask) += {state.own * hours, state.rented * hours};
        state.backlog = end <= to ? 0 : state.backlog - gpus * hours;
        m_timeline.lastOwnWork = state.own > 0 ? std::max(m_timeline.lastOwnWork, to) : m_timeline.lastOwnWork;
        m_timeline.lastWork = std::max(m_timeline.lastWork, to);
        outcome.finish = to;
    }

    /// Until the ask is closed, its `rented` and `undone` hold what it fell short by, while it could rent and not.
    void advanceBacklog(std::size_t ask, Room& room, Seconds from, Seconds to) {
        const Ask& work = m_asks[ask];
        AskState& state = m_states[ask];
        const double hours = (to - from) / hour;
        const bool fills = work.kind == AskKind::Further;
        const double most = fills ? std::max(0.0, room.idle) : usable(work, room.free);
        const double gpus = std::min(most, state.load + state.backlog / hours);
        const double before = state.backlog;
        const double longest = std::max(state.load * (m_rules.longestSlip / hour), work.gpus * (work.duration / hour));
        state.backlog = gpus < most ? 0 : std::max(0.0, before + (state.load - gpus) * hours);
        state.dropped += std::max(0.0, state.backlog - std::max(longest, before));
        state.backlog = std::min(state.backlog, std::max(longest, before));
        state.waited += (before + state.backlog) / 2 *
                        (gpus < most && before > 0 ? before / (most - state.load) : hours) * hour.value;
        give(ask, gpus, std::max(0.0, state.load - gpus), from, to);
        room.idle -= gpus;
        if (const double atOnce = std::max(gpus, state.load); !fills && atOnce > 0) {
            room.free = std::max(0.0, room.free - gpus);
            const double held = std::max(atOnce, most > 0 ? std::min(work.gpus, most) : work.gpus);
            room.wanted.add(work.perGpu, atOnce);
            room.wanted.gpus += std::max(0.0, std::min(held - atOnce, room.free));
            m_timeline.asks[ask].mostGpus = std::max(m_timeline.asks[ask].mostGpus, held);
        }
    }

    /// Places the long jobs until the next moment at which a run starts, ends or moves, and returns that.
    Seconds placeJobs(Room& room, Seconds now, Seconds end) {
        const auto isOpenRun = [&](std::size_t ask) {
            return m_asks[ask].kind == AskKind::OneRun && m_asks[ask].start <= now && m_states[ask].backlog > 0;
        };
        Seconds next = end;
        for (const std::size_t ask : m_order) {
            next = isOpenRun(ask) && !m_asks[ask].isLeftOut ? std::min(next, startRun(ask, room, now)) : next;
        }
        next = std::max(next, Seconds(std::nextafter(now.value, end.value)));
        for (const std::size_t ask : m_order) {
            if (m_asks[ask].isLeftOut) {
                continue;
            }
            if (isOpenRun(ask)) {
                advanceRun(ask, now, next);
            } else if (m_asks[ask].kind > AskKind::OneRun) {
                advanceBacklog(ask, room, now, next);
            }
        }
        return next;
    }

    template <class Visit>
    void forEachPlaced(std::size_t ask, Visit visit) {
        for (std::size_t at = ask; at < m_timeline.placed.size(); at += m_asks.size()) {
            visit(m_timeline.placed[at]);
        }
    }

    /// What was never caught up is rented, as far as it may be, in the periods that fell short. The rest is undone.
    void closeBacklog(std::size_t ask) {
        const AskState& state = m_states[ask];
        PlacedWork shortfall;
        forEachPlaced(ask, [&](const PlacedWork& each) { shortfall += each; });
        const double lacking = state.backlog + state.dropped;
        const double rented = std::min(lacking, shortfall.rented);
        const double rentedShare = shortfall.rented > 0 ? rented / shortfall.rented : 0;
        const double undoneShare = shortfall.undone > 0 ? (lacking - rented) / shortfall.undone : 0;
        forEachPlaced(ask, [&](PlacedWork& each) {
            each.rented *= rentedShare;
            each.undone *= undoneShare;
        });
        // By Little's law. What is rented does not wait.
        if (const double behind = shortfall.rented + shortfall.undone; behind > 0) {
            m_timeline.asks[ask].wait =
                Seconds(state.waited / (shortfall.own + shortfall.onPresent + lacking) * (1 - rented / behind));
        }
    }

    void closeRun(std::size_t ask) {
        const Ask& run = m_asks[ask];
        AskOutcome& outcome = m_timeline.asks[ask];
        if (const double left = m_states[ask].backlog; left > 0) {
            const std::vector<Supply::Delivery>& deliveries = m_supply.deliveries;
            const Seconds ready =
                deliveries.empty() ? m_supply.rentsFrom : std::ranges::min(deliveries, {}, &Supply::Delivery::at).at;
            const Seconds resumed = std::max({m_supply.horizon, run.start, ready});
            placedNow(ask).undone += left;
            outcome.started = m_states[ask].hasStarted ? outcome.started : resumed;
            outcome.finish = resumed + hour * (left / run.gpus);
        }
    }

    void close(std::size_t ask) {
        const Ask& work = m_asks[ask];
        if (work.kind == AskKind::OneRun) {
            closeRun(ask);
        } else if (work.kind > AskKind::OneRun && !work.isLeftOut) {
            closeBacklog(ask);
        }
        AskOutcome& outcome = m_timeline.asks[ask];
        const double noise = work.gpuHours() * placingNoise;
        forEachPlaced(ask, [&](PlacedWork& each) {
            each.rented = (each.rented > noise ? each.rented : 0) * (1 + work.burstRatio) + each.own * work.burstRatio;
            each.undone = (each.undone > noise ? each.undone : 0) * (1 + work.burstRatio);
            each.onPresent *= 1 + work.burstRatio;
            outcome.work += each;
        });
        outcome.mostGpus *= 1 + work.burstRatio;
    }

    std::span<const Ask> m_asks;
    const Supply& m_supply;
    const DecisionRules& m_rules;
    Timeline m_timeline;
    std::vector<AskState> m_states;
    /// The asks' indices, in the order in which they are served.
    std::vector<std::size_t> m_order;
    // These are of the stretch that is being placed.
    std::size_t m_period = 0;
    double m_gpus = 0;
    double m_widest = 0;
    bool m_mayRent = false;
    std::vector<std::size_t> m_openQueues;
};

} // namespace

PlacedWork Timeline::in(std::size_t inPeriod) const {
    PlacedWork sum;
    for (std::size_t ask = 0; ask < asks.size(); ++ask) {
        sum += at(inPeriod, ask);
    }
    return sum;
}

PlacedWork Timeline::total() const {
    PlacedWork sum;
    for (const AskOutcome& each : asks) {
        sum += each.work;
    }
    return sum;
}

Timeline placeWork(std::span<const Ask> asks, const Supply& supply, Seconds period, const DecisionRules& rules) {
    return WorkPlacer(asks, supply, period, rules).run();
}

} // namespace scalewright
