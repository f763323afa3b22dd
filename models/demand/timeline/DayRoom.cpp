#include "models/demand/timeline/DayRoom.h"

#include <numeric>

namespace scalewright {

double DayRoom::roomFor(const Ask& ask, double free) const {
    return ask.gpus <= m_widest ? std::floor(free / ask.gpus + 1e-9) * ask.gpus : 0;
}

DayShare DayRoom::placeByHour(const Ask& ask, double grown) {
    DayShare share;
    const ByHour<double> byHour = ask.grownByHour(grown);
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        const double wanted = byHour.at(at);
        const double got = ask.leastGpus <= m_widest ? std::min(wanted, m_free.at(at)) : 0;
        m_free.at(at) -= got;
        m_wanted.at(at).add(ask.perGpu, wanted);
        share = {share.got + got / hoursInDay, share.lacked + (wanted - got) / hoursInDay,
                 std::max(share.most, wanted)};
    }
    return share;
}

DayShare DayRoom::placeBatch(const Ask& ask, double grown) {
    const double hours = ask.duration / hour * grown;
    // A run that is longer than its window misses that limit, and is still done.
    const double allowed = ask.window / hour >= hours ? std::ceil(ask.window / hour) : hoursInDay;
    double left = hours;
    for (std::size_t passed = 0; passed < hoursInDay && static_cast<double>(passed) < allowed && left > 0; ++passed) {
        if (const std::size_t at = (ask.firstHour + passed) % hoursInDay; roomFor(ask, m_free.at(at)) > 0) {
            m_free.at(at) = std::max(0.0, m_free.at(at) - ask.gpus);
            m_wanted.at(at).add(ask.perGpu, ask.gpus);
            left -= std::min(left, 1.0);
        }
    }
    m_wanted.at(ask.firstHour).add(ask.perGpu, left == hours ? ask.gpus : 0);
    return {ask.gpus * (hours - left) / hoursInDay, ask.gpus * left / hoursInDay, ask.gpus};
}

DayShare DayRoom::placeWaiting(const Ask& ask, double grown) {
    ByHour<double> room{};
    std::ranges::transform(m_free, room.begin(), [&](double free) { return roomFor(ask, free); });
    ByHour<double> sorted = room;
    std::ranges::sort(sorted, std::greater());
    // The hours are filled from the top, down to the level that holds the day's work.
    const double wanted = ask.load * grown * hoursInDay;
    double level = 0;
    double above = 0;
    for (std::size_t hours = 1; hours <= hoursInDay; ++hours) {
        above += sorted.at(hours - 1);
        level = std::max(level, (above - wanted) / static_cast<double>(hours));
    }
    DayShare share{.lacked = std::max(0.0, wanted - above) / hoursInDay};
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        const double got = std::max(0.0, room.at(at) - level);
        m_free.at(at) = std::max(0.0, m_free.at(at) - got);
        m_wanted.at(at).add(ask.perGpu, got + share.lacked);
        share.got += got / hoursInDay;
        share.most = std::max(share.most, got + share.lacked);
    }
    return share;
}

DayShare DayRoom::placeQueue(const Ask& ask, double grown, double& setAside) {
    const double load = ask.load * grown;
    const double wanted = std::ceil((load + ask.headroom * std::sqrt(load)) / ask.gpus - 1e-9) * ask.gpus;
    setAside = std::min(wanted, roomFor(ask, freeAllDay()));
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        m_free.at(at) = std::max(0.0, m_free.at(at) - setAside);
        m_wanted.at(at).add(ask.perGpu, load);
        m_wanted.at(at).gpus += wanted - load;
    }
    // The load L for which L + headroom × √L is what was set aside.
    const double root = (std::sqrt(ask.headroom * ask.headroom + 4 * setAside) - ask.headroom) / 2;
    const double served = setAside < wanted ? std::min(load, root * root) : load;
    return {served, load - served, wanted};
}

DayShare DayRoom::placeAsFlow(const Ask& ask, double grown, double speed) {
    DayShare share;
    if (ask.kind <= AskKind::Steady) {
        const ByHour<double> wanted = ask.grownByHour(grown);
        for (std::size_t at = 0; at < hoursInDay; ++at) {
            const double got = std::min(wanted.at(at), m_free.at(at) * speed);
            m_free.at(at) = std::max(0.0, m_free.at(at) - got / speed);
            share.got += got / hoursInDay;
            share.lacked += (wanted.at(at) - got) / hoursInDay;
        }
        return share;
    }
    const double room = std::reduce(m_free.begin(), m_free.end()) / hoursInDay * speed;
    share.got = std::min(ask.load * grown, room);
    share.lacked = ask.load * grown - share.got;
    for (double& free : m_free) {
        free *= room > 0 ? 1 - share.got / room : 0;
    }
    return share;
}

ResourceUse DayRoom::peak() const {
    ResourceUse most;
    for (const ResourceUse& inHour : m_wanted) {
        most.raiseTo(inHour);
    }
    return most;
}

} // namespace scalewright
