#include "models/workload/serving/FleetOutlook.h"

#include "models/workload/serving/replica/SteadyState.h"

#include <functional>
#include <set>

namespace scalewright {
namespace {

/// The curves pass through these factors on the replicas that the peak needs, and on the load that the fleet takes.
constexpr std::array replicaFactors{0.8, 0.9, 1.4};
constexpr std::array loadFactors{0.3, 0.7, 1.1, 1.2};

template <class Key, class Measure>
std::vector<FleetLatency> curveThrough(const std::set<Key>& keys, Measure measure) {
    std::vector<FleetLatency> curve;
    for (const Key key : keys) {
        if (const FleetLatency point = key > 0 ? measure(key) : FleetLatency{.isOverloaded = true};
            !point.isOverloaded) {
            curve.push_back(point);
        }
    }
    return curve;
}

/// Fills in the outlook of a sized fleet. Each part writes only its own members.
class OutlookMaker {
public:
    OutlookMaker(FleetOutlook& outlook, const ServiceSetup& setup, const FleetTrialRunner& runner)
        : m_outlook(outlook), m_size(outlook.size), m_setup(setup), m_runner(runner),
          m_times(setup.timesOf(m_size.pools)) {
        outlook.offlineRequestsPerSecond = runner.tester.capacity(m_times, m_size.replicas);
        outlook.degraded = runner.measure({m_times, addedCounts(m_size.replicas, m_size.lost, -1)}, Effort::AllSeeds);
        outlook.whole = measureWhole();
    }

    void addReplicaCurve() {
        const ReplicaCounts needed = m_size.atPeak.value_or(addedCounts(m_size.byThroughput, m_size.byThroughput));
        const Count last = needed.back();
        std::set<Count> counts{m_size.byThroughput.back(),        last - 1, last, last + 1, m_size.replicas.back(),
                               m_outlook.degraded.replicas.back()};
        for (const double factor : replicaFactors) {
            counts.insert(std::llround(factor * real(last)));
        }
        m_outlook.byReplicas = curveThrough(counts, [&](Count count) {
            ReplicaCounts replicas = needed;
            replicas.back() = count;
            if (replicas == m_size.replicas) {
                return m_outlook.whole;
            }
            // The sizing has simulated these already.
            const bool isKnown = replicas == m_size.atPeak || replicas == m_outlook.degraded.replicas;
            return m_runner.measure({m_times, replicas}, isKnown ? Effort::AllSeeds : Effort::Outline);
        });
    }

    void addLoadCurve() {
        const double largest = largestLoadOf(m_outlook.whole);
        std::set<double> loads{1, largest};
        for (const double factor : loadFactors) {
            loads.insert(factor * (largest > 0 ? largest : 1));
        }
        m_outlook.byLoad = curveThrough(loads, [&](double load) {
            const Effort effort = load == largest ? Effort::FirstSeed : Effort::Outline;
            return load == 1 ? m_outlook.whole : m_runner.measure({m_times, m_size.replicas, load}, effort);
        });
        const auto within = std::ranges::find(m_outlook.byLoad, largest, &FleetLatency::load);
        m_outlook.withinTargets =
            within == m_outlook.byLoad.end() ? FleetLatency{.replicas = m_size.replicas, .load = 0} : *within;
    }

    void addHeadroom() {
        if (const ServingPlan& plan = m_setup.plan();
            plan.replicas > 0 || (plan.isDisaggregated() && plan.prefillReplicas > 0)) {
            m_outlook.loadWithNodesDown = largestLoadOf(m_outlook.degraded);
        }
    }

    void addRangeOfSize() {
        if (m_size.atPeak) {
            m_outlook.atPeakIfFast = atPeakWith(m_outlook.spread.low).value_or(*m_size.atPeak);
            m_outlook.atPeakIfSlow = atPeakWith(m_outlook.spread.high);
        }
    }

    /// The lowest load of the day and one between it and the peak are simulated, and the hours lie between those.
    void addHourlyReplicas(const ByHour<double>& shares) {
        double lowest = 1;
        for (const double share : shares) {
            lowest = share > 0 ? std::min(lowest, share) : lowest;
        }
        if (m_size.atPeak) {
            for (const double load : std::set{lowest, std::sqrt(lowest), 1.0}) {
                const auto fewest = load < 1 ? fewestLike(m_times, load, load) : m_size.atPeak;
                m_outlook.sizeByLoad.push_back({load, fewest.value_or(*m_size.atPeak)});
            }
        }
        std::ranges::transform(shares, m_outlook.hourlyReplicas.begin(),
                               [&](double share) { return replicasAt(share); });
    }

    void noteSizing() const {
        for (std::size_t pool = 0; pool < m_size.pools.size(); ++pool) {
            constexpr auto subjects =
                std::to_array<std::string_view>({"The fleet", "The prefill pool", "The decode pool"});
            const Derivation derivation =
                Derivation(m_outlook.derivation).about(subjects.at(static_cast<std::size_t>(m_size.pools[pool].role)));
            derivation.note("a replica offline", "requests a second, at the largest batch",
                            m_times.pools[pool].offlineRequestsPerSecond);
            derivation.note("by throughput", "the peak's requests a second / that, rounded up",
                            real(m_size.byThroughput[pool]));
            if (m_size.atPeak) {
                derivation.note("at the peak", "the fewest that meet the targets in the simulation",
                                real((*m_size.atPeak)[pool]));
            }
            derivation.note("lost", "nodes down × replicas a node", real(m_size.lost[pool]));
            derivation.note("replicas", "as set, or else those at the peak + those lost", real(m_size.replicas[pool]));
        }
    }

private:
    /// The verdict does not rest on the fleet with no node down, so outlines do where their intervals are clear of the
    /// targets.
    FleetLatency measureWhole() const {
        if (m_setup.service().isLanguage() && m_outlook.degraded.replicas != m_size.replicas) {
            const FleetLatency outline = m_runner.measure({m_times, m_size.replicas}, Effort::AllOutlines);
            const auto surelyMisses = [&](Latency latency) {
                const Seconds target = targetOf(m_setup.service(), latency);
                return target.value > 0 && outline.latencies[latency].held.low > target;
            };
            if (outline.passes() || std::ranges::any_of(allLatencies, surelyMisses)) {
                return outline;
            }
        }
        return m_runner.measure({m_times, m_size.replicas}, Effort::AllSeeds);
    }

    /// For the fleet that was measured so at the peak. It is found in outline, and lowered until it holds on a whole
    /// seed.
    double largestLoadOf(const FleetLatency& atPeak) const {
        if (m_size.isPastHelp() || std::ranges::min(atPeak.replicas) <= 0) {
            return 0;
        }
        const double precision = m_setup.profile().serving.fleet.loadPrecision;
        const double least = atPeak.passes() ? 1 : 0;
        double load =
            FleetSearch(m_runner, m_times).largestLoad(atPeak.replicas, atPeak.passes(), Effort::Outline, precision);
        double step = load * precision;
        while (load > least && !m_runner.passes({m_times, atPeak.replicas, load}, Effort::FirstSeed)) {
            load = std::max(least, load - step);
            step *= 1.5;
        }
        return load;
    }

    /// In outline, for a fleet that should need about `factor` times the replicas of the peak. It is kept on that side
    /// of them.
    std::optional<ReplicaCounts> fewestLike(const FleetTimes& times, double load, double factor) const {
        ReplicaCounts guess = *m_size.atPeak;
        std::ranges::for_each(guess, [&](Count& count) { count = std::llround(std::ceil(real(count) * factor)); });
        // The queueing formula errs alike here and at the peak.
        const FleetSearch search(m_runner, times);
        const auto here = search.fewest(guess, Effort::Estimate, load);
        const auto atPeak = FleetSearch(m_runner, m_times).fewest(*m_size.atPeak, Effort::Estimate);
        for (std::size_t pool = 0; here && atPeak && pool < guess.size(); ++pool) {
            guess[pool] = divideRoundingUp((*here)[pool] * (*m_size.atPeak)[pool], (*atPeak)[pool]);
        }
        auto fewest = search.fewest(guess, Effort::Outline, load);
        for (std::size_t pool = 0; fewest && pool < guess.size(); ++pool) {
            const auto [fewer, more] = std::minmax((*fewest)[pool], (*m_size.atPeak)[pool]);
            (*fewest)[pool] = factor < 1 ? fewer : more;
        }
        return fewest;
    }

    std::optional<ReplicaCounts> atPeakWith(double factor) const {
        if (m_size.alone.worstRatio * factor > 1) {
            return std::nullopt;
        }
        return fewestLike(m_setup.slowedBy(factor).timesOf(m_size.pools), 1, std::pow(factor, 1.5));
    }

    ReplicaCounts replicasAt(double share) const {
        const std::vector<ReplicasAtLoad>& known = m_outlook.sizeByLoad;
        ReplicaCounts replicas = share > 0 ? m_size.replicas : ReplicaCounts(m_size.pools.size());
        if (known.empty() || share <= 0 || share >= 1) {
            return replicas;
        }
        const auto above = std::ranges::lower_bound(known, share, {}, &ReplicasAtLoad::load);
        const auto below = above == known.begin() ? above : std::prev(above);
        const double along = above == below ? 0 : (share - below->load) / (above->load - below->load);
        for (std::size_t pool = 0; pool < replicas.size(); ++pool) {
            const double working = std::lerp(real(below->replicas[pool]), real(above->replicas[pool]), along);
            replicas[pool] =
                std::min<Count>(replicas[pool], std::llround(std::ceil(working - 1e-9)) + m_size.lost[pool]);
        }
        return replicas;
    }

    FleetOutlook& m_outlook;
    const FleetSize& m_size;
    const ServiceSetup& m_setup;
    const FleetTrialRunner& m_runner;
    FleetTimes m_times;
};

void describeReplica(FleetOutlook& outlook, const ServiceSetup& setup, const Pool& pool) {
    constexpr auto subjects = std::to_array<std::string_view>({"One replica", "A prefill replica", "A decode replica"});
    const Derivation derivation(outlook.derivation);
    const ReplicaModel replica(setup.replica(pool.shape, pool.role),
                               derivation.about(subjects.at(static_cast<std::size_t>(pool.role))));
    const MeanSteps steps(StepTimer(replica), outlook.request, pool.role);
    outlook.memory.push_back(
        {replica.weights(), replica.cachePerToken(), replica.costs().cacheTokens, replica.redundantExperts()});
    if (pool.role != PoolRole::Prefill) {
        const Derivation decoding = derivation.about("A lone token");
        replica.laneTime(replica.costs().checked, decoding);
        replica.expertTime(replica.costs().checked, decoding);
        decoding.note("its step", "those + elementwise + overheads + a generating request + its cached tokens",
                      steps.step(1));
        outlook.networkBytesPerRequest +=
            replica.networkBytesPerToken() * steps.stepsOfRequest() * replica.costs().checked;
    }
    if (pool.role != PoolRole::Decode) {
        const Derivation prefilling = derivation.about("The mean prompt");
        const double tokens =
            prefilling.note("new tokens", "the prompt's × (1 − prefix hit rate)", outlook.request.newTokens());
        const double chunk =
            prefilling.note("in one step", "no more than a step's tokens", std::min(tokens, steps.roomBeside(0)));
        replica.laneTime(chunk, prefilling);
        replica.expertTime(chunk, prefilling);
        prefilling.note("its steps", "those + elementwise + overheads + attention, beside the launches",
                        steps.prefill(0, tokens));
        outlook.networkBytesPerRequest += replica.networkBytesPerToken() * tokens;
    }
}

void describeLanguageFleet(FleetOutlook& outlook, const ServiceSetup& setup) {
    const Pools& pools = outlook.size.pools;
    outlook.request = setup.request();
    outlook.frontier = frontierOf(setup, outlook.size.trials);
    for (const Pool& pool : pools) {
        describeReplica(outlook, setup, pool);
    }
    if (outlook.size.isDisaggregated()) {
        const Handover handover = handoverBetween(ReplicaModel(setup.replica(pools.front().shape, PoolRole::Prefill)),
                                                  ReplicaModel(setup.replica(pools.back().shape, PoolRole::Decode)));
        const Derivation derivation = Derivation(outlook.derivation).about("The KV transfer");
        const double tokens = outlook.request.promptTokens;
        outlook.handoverSize = derivation.note("its size", "the mean prompt's KV cache, as a decode replica holds it",
                                               handover.size * (tokens + handover.requestTokens));
        outlook.handoverTime = derivation.note(
            "its time", "that / the slower side's share of the network + an overhead", handover.timeOf(tokens));
        outlook.networkBytesPerRequest += outlook.handoverSize;
    }
}

} // namespace

Result<FleetOutlook> outlookOfFleet(const ServiceSetup& setup, const ByHour<double>& shares, TimeSpread spread,
                                    const FleetTrialRunner& runner) {
    auto size = sizeFleet(setup, runner);
    if (!size) {
        return passOn(size);
    }
    FleetOutlook outlook{.size = std::move(*size), .isEstimate = runner.most == Effort::Estimate, .spread = spread};
    OutlookMaker maker(outlook, setup, runner);
    const auto parts = std::to_array<std::function<void()>>(
        {[&] { maker.addLoadCurve(); }, [&] { maker.addHeadroom(); }, [&] { maker.addRangeOfSize(); },
         [&] { maker.addReplicaCurve(); }, [&] { maker.addHourlyReplicas(shares); }});
    parallelFor(parts.size(), runner.workers, [&](std::size_t part) { parts.at(part)(); });
    if (setup.service().isLanguage()) {
        describeLanguageFleet(outlook, setup);
    }
    maker.noteSizing();
    return runner.workers.stop.stop_requested() ? cancelled() : Result<FleetOutlook>(std::move(outlook));
}

} // namespace scalewright
