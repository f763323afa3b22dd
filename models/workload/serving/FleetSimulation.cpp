#include "models/workload/serving/FleetSimulation.h"

#include "models/workload/serving/Tournament.h"
#include "models/workload/serving/replica/BatchedReplica.h"
#include "models/workload/serving/replica/LanguageReplica.h"

namespace scalewright {
namespace {

/// The most calls in one stage of a simulation, so that it ends whatever the load.
constexpr Count mostCallsOfStage = 2'000'000;
constexpr Count eventsBetweenStops = 4096;

/// Decides which requests are measured.
class MeasuringWindow {
public:
    MeasuringWindow(const ServingConstants& constants, Count fanOut, Seconds cycle)
        : m_turnovers(constants.fleet.turnovers), m_measuredPerWarmUp(constants.fleet.measuredPerWarmUp),
          m_most(mostCallsOfStage / fanOut), m_wanted(std::min(constants.requests, m_most / 2)), m_cycle(cycle) {}

    /// Call this for each request as it arrives. Returns whether the request is measured.
    bool admits(Seconds now, Count answered) {
        const Count open = m_arrived++ - answered;
        if (m_start == never) {
            if (answered < std::max(m_wanted / m_measuredPerWarmUp, m_turnovers * open) && m_arrived < m_most) {
                return false;
            }
            m_start = now;
            m_wanted = std::max(m_wanted, m_turnovers * open);
        }
        if (m_measured >= m_most) {
            m_end = std::min(m_end, now);
        } else if (m_end == never && m_measured >= m_wanted && now > m_start) {
            m_end = m_cycle.value > 0 ? m_start + m_cycle * std::ceil((now - m_start) / m_cycle) : now;
        }
        (now < m_end ? m_measured : m_late) += 1;
        return now < m_end;
    }

    bool holds(Seconds time) const { return time >= m_start && time < m_end; }
    bool hasClosed() const { return m_late > 0; }
    bool takesMore() const { return m_late < m_most; }
    Count measured() const { return m_measured; }
    Seconds length() const { return m_end - m_start; }

private:
    Count m_turnovers;
    Count m_measuredPerWarmUp;
    Count m_most;
    Count m_wanted;
    Seconds m_cycle;
    Seconds m_start = never;
    Seconds m_end = never;
    Count m_arrived = 0;
    Count m_measured = 0;
    Count m_late = 0;
};

template <class Replica>
class FleetRun {
public:
    /// The replicas are one cell of the fleet.
    FleetRun(const FleetSetup& setup, const ServingConstants& constants, std::vector<Replica> replicas,
             std::uint64_t seed)
        : m_setup(setup), m_share(real(std::ssize(replicas)) / real(setup.replicas)),
          m_fanOut(setup.service.isLanguage() ? 1 : setup.service.fanOut), m_replicas(std::move(replicas)),
          m_events(m_replicas.size(), never.value), m_loads(m_replicas.size(), 0),
          m_stream(setup.service, setup.load, m_share, seed), m_routes(seed, 2),
          m_window(constants, m_fanOut, setup.isAlone ? Seconds() : m_stream.cycle()) {
        if (!isClosedLoop()) {
            m_arrivals.push(m_stream.nextArrival());
            return;
        }
        const Count clients =
            setup.isAlone ? 1 : std::max<Count>(1, std::llround(real(setup.service.load.clients) * setup.load));
        const Count own = divideRoundingUp(clients * std::ssize(m_replicas), setup.replicas);
        m_share = real(own) / real(clients);
        for (Count client = 0; client < own; ++client) {
            m_arrivals.push(m_stream.nextThinkTime());
        }
    }

    SimulatedFleet run(const std::stop_token& stop) {
        const std::vector<double>& done = m_result.samples[Latency::WholeRequest];
        for (Count event = 0; !m_window.hasClosed() || std::ssize(done) < m_window.measured(); ++event) {
            if (event % eventsBetweenStops == 0 && stop.stop_requested()) {
                return {};
            }
            if (!m_arrivals.empty() && m_window.takesMore() && m_arrivals.top().value < m_events.least()) {
                arrive();
            } else {
                finish(m_events.winner(), Seconds(m_events.least()));
            }
        }
        const double seconds = std::max(m_window.length(), microsecond).value * m_share;
        m_result.requestsPerSecond = real(m_answeredInWindow) / seconds;
        m_result.outputTokensPerSecond = m_setup.service.isLanguage() ? real(m_tokensInWindow) / seconds : 0;
        return std::move(m_result);
    }

private:
    struct OpenRequest {
        Seconds arrival;
        Count callsLeft = 0;
        bool isMeasured = false;
    };

    bool isClosedLoop() const { return m_setup.isAlone || m_setup.service.load.arrivals == Arrivals::ClosedLoop; }

    void arrive() {
        const Seconds now = m_arrivals.top();
        m_arrivals.pop();
        if (m_freePlaces.empty()) {
            m_freePlaces.push_back(m_open.size());
            m_open.emplace_back();
        }
        const Call call{m_freePlaces.back(), m_stream.nextLengths()};
        m_freePlaces.pop_back();
        m_open[call.request] = {now, m_fanOut, m_window.admits(now, m_answered)};
        for (Count part = 0; part < m_fanOut; ++part) {
            route(call, now);
        }
        if (const Seconds next = m_stream.nextArrival(); !isClosedLoop()) {
            m_arrivals.push(next);
        }
    }

    void route(const Call& call, Seconds now) {
        std::size_t chosen = m_loads.winner();
        if (m_setup.dispatch == Dispatch::RoundRobin) {
            chosen = m_turn++ % m_replicas.size();
        } else if (m_setup.dispatch == Dispatch::Random) {
            chosen = static_cast<std::size_t>(m_routes.uniform() * real(std::ssize(m_replicas)));
        } else if (m_loads.least() == never.value) {
            m_queue.push_back(call);
            return;
        }
        m_replicas[chosen].accept(call, now);
        resume(chosen, now);
    }

    void takeFromQueue(Replica& replica, Seconds now) {
        for (; !m_queue.empty() && replica.canStartAnother(); m_queue.pop_front()) {
            replica.accept(m_queue.front(), now);
        }
    }

    void resume(std::size_t index, Seconds now) {
        Replica& replica = m_replicas[index];
        replica.resume(now);
        takeFromQueue(replica, now);
        m_events.set(index, replica.nextEvent().value);
        const bool isFull = m_setup.dispatch == Dispatch::SharedQueue && !replica.canStartAnother();
        m_loads.set(index, isFull ? never.value : real(replica.openCalls()));
    }

    void finish(std::size_t index, Seconds now) {
        Replica& replica = m_replicas[index];
        m_ended.clear();
        replica.finish(m_ended);
        for (const AnsweredCall& answer : m_ended) {
            if (--m_open[answer.call.request].callsLeft == 0) {
                close(answer, now);
            }
        }
        takeFromQueue(replica, now);
        resume(index, now);
    }

    void close(const AnsweredCall& answer, Seconds now) {
        const OpenRequest& request = m_open[answer.call.request];
        const Count output = answer.call.tokens.output;
        if (request.isMeasured) {
            m_result.samples[Latency::WholeRequest].push_back((now + answer.delay - request.arrival).value);
        }
        if (request.isMeasured && m_setup.service.isLanguage()) {
            m_result.samples[Latency::FirstToken].push_back(
                (answer.firstTokenAt + answer.delay - request.arrival).value);
            if (output > 1) {
                m_result.samples[Latency::BetweenTokens].push_back((now - answer.firstTokenAt).value /
                                                                   real(output - 1));
            }
        }
        if (m_window.holds(now)) {
            ++m_answeredInWindow;
            m_tokensInWindow += output;
        }
        ++m_answered;
        m_freePlaces.push_back(answer.call.request);
        if (isClosedLoop()) {
            m_arrivals.push(now + answer.delay + m_stream.nextThinkTime());
        }
    }

    const FleetSetup& m_setup;
    /// This cell's share of the fleet's load.
    double m_share;
    Count m_fanOut;
    std::vector<Replica> m_replicas;
    Tournament m_events;
    /// The number of open calls of each replica. It is infinite for a replica that a shared queue must skip.
    Tournament m_loads;
    RequestStream m_stream;
    RandomStream m_routes;
    MeasuringWindow m_window;

    std::priority_queue<Seconds, std::vector<Seconds>, std::greater<>> m_arrivals;
    std::deque<Call> m_queue;
    std::vector<OpenRequest> m_open;
    std::vector<std::size_t> m_freePlaces;
    std::vector<AnsweredCall> m_ended;
    std::size_t m_turn = 0;
    Count m_answered = 0;
    Count m_answeredInWindow = 0;
    Count m_tokensInWindow = 0;
    SimulatedFleet m_result;
};

} // namespace

SimulatedFleet simulateFleet(const FleetSetup& setup, const ServingConstants& constants, std::uint64_t seed,
                             const std::stop_token& stop) {
    const Service& service = setup.service;
    if (service.isLanguage()) {
        const std::vector cell(std::min(setup.replicas, constants.largestCell), LanguageReplica(service, setup.times));
        return FleetRun(setup, constants, cell, seed).run(stop);
    }
    RandomStream batchTimes(seed, 3);
    const std::vector cell(std::min(setup.replicas, std::max(constants.largestCell, service.fanOut)),
                           BatchedReplica(service, setup.times, batchTimes));
    return FleetRun(setup, constants, cell, seed).run(stop);
}

} // namespace scalewright
