#include "models/workload/serving/FleetSearch.h"

#include <cmath>

namespace scalewright {
namespace {

/// A closed loop is tried with up to this many times its clients.
constexpr double mostClientsFactor = 64;

/// With this many times the replicas that it keeps busy, a request is as good as alone.
constexpr Count mostIdleFactor = 1000;

/// Moves away from the guess in doubling strides, and then bisects.
template <class Passes>
std::optional<Count> fewestPassing(Count least, Count most, Count guess, Count stride, Passes passes) {
    if (least > most) {
        return std::nullopt;
    }
    Count failing = least - 1;
    Count passing = most + 1;
    for (Count next = std::clamp(guess, least, most); passing - failing > 1; stride *= 2) {
        const bool isEnough = passes(next);
        (isEnough ? passing : failing) = next;
        if (failing >= least && passing <= most) {
            next = (failing + passing) / 2;
        } else {
            next = std::clamp(isEnough ? next - stride : next + stride, least, most);
        }
    }
    return passing <= most ? std::optional(passing) : std::nullopt;
}

} // namespace

ReplicaCounts FleetSearch::byThroughput(double load) const {
    const ServiceLoad& peak = m_runner.tester.service().load;
    ReplicaCounts replicas(m_times.pools.size(), 1);
    for (std::size_t pool = 0; pool < replicas.size() && peak.arrivals != Arrivals::ClosedLoop; ++pool) {
        ReplicaCounts one(replicas.size(), std::numeric_limits<Count>::max());
        one[pool] = 1;
        replicas[pool] +=
            static_cast<Count>(std::min(1e12, peak.requestsPerSecond * load / m_runner.tester.capacity(m_times, one)));
    }
    return replicas;
}

std::optional<ReplicaCounts> FleetSearch::fewest(ReplicaCounts guess, Effort effort, double load, Count most) const {
    if (effort == Effort::AllSeeds) {
        // What fails on the first seed fails on all, so only the fewest that pass on it need the others. If they fall
        // short, it is usually by one replica of the larger pool.
        auto first = fewest(std::move(guess), Effort::FirstSeed, load, most);
        if (!first) {
            return first;
        }
        guess = std::move(*first);
        if (Count& larger = *std::ranges::max_element(guess);
            larger < most && !m_runner.passes({m_times, guess, load}, effort)) {
            ++larger;
        }
    }
    const ReplicaCounts least = byThroughput(load);
    const ServiceLoad& peak = m_runner.tester.service().load;
    most = std::min(most, peak.arrivals == Arrivals::ClosedLoop
                              ? std::max(peak.clients * m_runner.tester.service().fanOut, mostIdleFactor)
                              : std::ranges::max(least) * mostIdleFactor);
    const auto passes = [&](const ReplicaCounts& replicas) {
        return m_runner.passes({m_times, replicas, load}, effort);
    };
    const auto strideAt = [&](Count count) { return 1 + count / (effort < Effort::FirstSeed ? 16 : 64); };
    if (guess.size() == 1) {
        const auto found = fewestPassing(least.front(), most, guess.front(), strideAt(guess.front()),
                                         [&](Count count) { return passes({count}); });
        return found ? std::optional(ReplicaCounts{*found}) : std::nullopt;
    }

    // The pools grow together until they pass. Then each gives back what it can.
    std::ranges::transform(guess, least, guess.begin(), [](Count own, Count floor) { return std::max(own, floor); });
    const Count largest = std::ranges::max(guess);
    const auto grownTo = [&](Count count) {
        ReplicaCounts grown = guess;
        std::ranges::for_each(grown, [&](Count& own) { own = divideRoundingUp(own * count, largest); });
        return grown;
    };
    const auto enough =
        fewestPassing(largest, most, largest, strideAt(largest), [&](Count count) { return passes(grownTo(count)); });
    if (!enough) {
        return std::nullopt;
    }
    ReplicaCounts replicas = grownTo(*enough);
    for (std::size_t pool = 0; pool < replicas.size(); ++pool) {
        ReplicaCounts tried = replicas;
        replicas[pool] = fewestPassing(least[pool], replicas[pool] - 1, replicas[pool] - 1, strideAt(replicas[pool]),
                                       [&](Count count) {
                                           tried[pool] = count;
                                           return passes(tried);
                                       })
                             .value_or(replicas[pool]);
    }
    return replicas;
}

double FleetSearch::largestLoad(const ReplicaCounts& replicas, bool passesAtPeak, Effort effort,
                                double precision) const {
    const ServiceLoad& peak = m_runner.tester.service().load;
    const bool isClosedLoop = peak.arrivals == Arrivals::ClosedLoop;
    const auto passes = [&](double load) { return m_runner.passes({m_times, replicas, load}, effort); };
    double passing = passesAtPeak ? 1 : 0;
    double failing = isClosedLoop ? 2 : m_runner.tester.capacity(m_times, replicas) / peak.requestsPerSecond;
    failing = passesAtPeak ? failing : std::min(1.0, failing);
    while (isClosedLoop && passing > 0 && failing < mostClientsFactor && passes(failing)) {
        passing = failing;
        failing *= 2;
    }
    for (const double step = failing * precision; failing - passing > step;) {
        const double middle = (passing + failing) / 2;
        (passes(middle) ? passing : failing) = middle;
    }
    return passing;
}

} // namespace scalewright
