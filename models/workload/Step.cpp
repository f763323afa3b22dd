#include "models/workload/Step.h"

#include "models/core/Ids.h"
#include "models/core/MaxOfNormals.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace scalewright {
namespace {

/// The exposed transfer time on each kind of link, indexed by Bottleneck.
using ExposedTransfers = std::array<Seconds, 3>;

Bottleneck mostExposed(const ExposedTransfers& exposed) {
    return static_cast<Bottleneck>(std::ranges::max_element(exposed) - exposed.begin());
}

/// Runs the phases forward, from one finish to the next. A skipped phase takes no time, and still passes on its order.
class PhaseSchedule {
public:
    PhaseSchedule(std::span<const PhaseCost> costs, std::span<const PhaseSet> predecessors,
                  std::vector<TimelineSpan>* timeline, PhaseSet skipped = {})
        : m_costs(costs), m_predecessors(predecessors), m_timeline(timeline) {
        for (std::size_t phase = 0; phase < costs.size(); ++phase) {
            m_shareLeft.at(phase) = skipped[phase] ? 0 : 1;
        }
    }

    StepTime run() {
        while (m_finished.count() < m_costs.size()) {
            startReadyPhases();
            Seconds interval(std::numeric_limits<double>::max());
            forEachRunning([&](std::size_t phase) { interval = std::min(interval, timeLeft(phase)); });
            forEachRunning([&](std::size_t phase) { advance(phase, interval); });
            if (sharers(Resource::Gpu) > 0 && m_running.count() > sharers(Resource::Gpu)) {
                m_step.hidden += interval;
            }
            m_now += interval;
        }
        m_step.bottleneck = mostExposed(m_exposedAt);
        return m_step;
    }

    /// Call run() first.
    const ExposedTransfers& exposedAt() const { return m_exposedAt; }

private:
    template <class Visit>
    void forEachRunning(Visit visit) const {
        for (std::size_t phase = 0; phase < m_costs.size(); ++phase) {
            if (m_running[phase]) {
                visit(phase);
            }
        }
    }

    std::size_t& sharers(Resource resource) { return m_sharers.at(static_cast<std::size_t>(resource)); }

    void startReadyPhases() {
        m_sharers.fill(0);
        for (std::size_t phase = 0; phase < m_costs.size(); ++phase) {
            m_running[phase] = !m_finished[phase] && (m_predecessors[phase] & ~m_finished).none();
            sharers(m_costs[phase].resource) += m_running[phase] ? 1 : 0;
        }
    }

    /// The busy and the fixed part of a phase's time, if it shared its resource throughout as it does now.
    std::pair<Seconds, Seconds> busyAndFixed(std::size_t phase) {
        const PhaseCost& cost = m_costs[phase];
        const auto stretch = static_cast<double>(sharers(cost.resource));
        // Serial time occupies the GPU, but latency occupies no link.
        return {cost.busy * stretch, cost.resource == Resource::Gpu ? cost.fixed * stretch : cost.fixed};
    }

    Seconds timeLeft(std::size_t phase) {
        const auto [busy, fixed] = busyAndFixed(phase);
        return (busy + fixed) * m_shareLeft.at(phase);
    }

    void advance(std::size_t phase, Seconds interval) {
        m_finished[phase] = timeLeft(phase) <= interval * (1 + 1e-12);
        if (interval.value == 0) {
            return;
        }
        const PhaseCost& cost = m_costs[phase];
        const auto [busy, fixed] = busyAndFixed(phase);
        m_shareLeft.at(phase) = std::max(0.0, m_shareLeft.at(phase) - interval / (busy + fixed));

        const std::size_t computing = sharers(Resource::Gpu);
        const bool isHidden = computing > 0 && cost.resource != Resource::Gpu;
        if (!isHidden) {
            const Seconds own = interval / static_cast<double>(computing > 0 ? computing : m_running.count());
            const Seconds ownBusy = own * (busy / (busy + fixed));
            m_step.terms[cost.busyTerm] += ownBusy;
            m_step.terms[cost.fixedTerm] += own * (fixed / (busy + fixed));
            if (cost.busyTerm == Term::Bandwidth) {
                m_exposedAt.at(static_cast<std::size_t>(cost.bottleneck)) += ownBusy;
            }
        }
        if (m_timeline) {
            record(
                {phase, m_now, m_now + interval, cost.busy >= cost.fixed ? cost.busyTerm : cost.fixedTerm, isHidden});
        }
    }

    void record(const TimelineSpan& span) {
        const auto continued = std::ranges::find_if(*m_timeline, [&](const TimelineSpan& earlier) {
            return earlier.phase == span.phase && earlier.isHidden == span.isHidden && earlier.end == span.start;
        });
        if (continued == m_timeline->end()) {
            m_timeline->push_back(span);
        } else {
            continued->end = span.end;
        }
    }

    std::span<const PhaseCost> m_costs;
    std::span<const PhaseSet> m_predecessors;
    std::vector<TimelineSpan>* m_timeline;
    std::array<double, maxPhases> m_shareLeft{};
    std::array<std::size_t, resourceCount> m_sharers{};
    ExposedTransfers m_exposedAt{};
    PhaseSet m_running;
    PhaseSet m_finished;
    Seconds m_now;
    StepTime m_step;
};

/// Whether the phase makes ranks wait for each other.
bool synchronisesRanks(const Phase& phase) {
    if (phase.kind == PhaseKind::Compute) {
        return phase.serialFraction > 0;
    }
    return phase.kind != PhaseKind::StorageRead && phase.kind != PhaseKind::StorageWrite;
}

/// A search times thousands of plans on the same ranks.
double slowestOf(Count ranks) {
    thread_local std::pair<Count, double> last;
    if (last.first != ranks) {
        last = {ranks, expectedMaxOfNormals(real(ranks))};
    }
    return last.second;
}

/// The schedule counts all of a transformer phase as compute. This splits that time into its real terms.
void openUp(const TrainingStep& training, StepTime& time) {
    if (training.terms[Term::Bandwidth] > time.terms[Term::Bandwidth]) {
        time.bottleneck = training.bottleneck;
    }
    time.terms[Term::Compute] = std::max(Seconds(), time.terms[Term::Compute] - training.terms.total());
    for (const Term term : allTerms) {
        time.terms[term] += training.terms[term];
    }
    time.hidden += training.hidden;
    time.memory = training.memory;
    time.batch = training.batch;
    time.evidence = training.evidence;
}

} // namespace

StepModel::StepModel(const Job& job) : m_job(job), m_mix(job.workload) {
    const Workload& workload = job.workload;
    const auto indexOf = [&](const std::string& id) {
        return static_cast<std::size_t>(findById(workload.phases, id) - workload.phases.data());
    };
    for (const Edge& edge : workload.edges) {
        m_predecessors.at(indexOf(edge.to)).set(indexOf(edge.from));
    }
    for (std::size_t index = 0; index < workload.phases.size(); ++index) {
        m_synchronising[index] = synchronisesRanks(workload.phases[index]);
    }
}

StepTime StepModel::step(const FabricModel& fabric, Count ranks, StepRecord* record,
                         const Derivation& derivation) const {
    const TrainingStep training =
        m_job.transformer ? timeTraining(m_job, fabric, ranks, record ? &record->training.emplace() : nullptr,
                                         derivation.about(labelOf(*m_job.transformer)))
                          : TrainingStep();
    return around(training, fabric, ranks, record, derivation);
}

StepModel::Scheduled StepModel::schedulePhases(const TrainingStep& training, const FabricModel& fabric, Count ranks,
                                               StepRecord* record, const Derivation& derivation) const {
    const std::vector<Phase>& phases = m_job.workload.phases;
    const auto runIn = [&](auto room) {
        const std::span<PhaseCost> costs = std::span(room).first(phases.size());
        for (std::size_t index = 0; index < phases.size(); ++index) {
            const Phase& phase = phases[index];
            costs[index] = &phase == m_job.transformer
                               ? PhaseCost{.busy = training.terms.total()}
                               : costOf(phase, m_job, fabric, ranks, derivation.about(labelOf(phase)));
        }
        const auto withEveryPhase = [&] {
            return Scheduled{PhaseSchedule(costs, m_predecessors, record ? &record->timeline : nullptr).run()};
        };
        if (m_mix.kinds().size() == 1) {
            return withEveryPhase();
        }
        if (record) {
            record->withEveryPhase = completed(withEveryPhase(), training, ranks, {});
        }
        return scheduleEachKind(costs, derivation.about("Step"));
    };
    // Zeroing arrays for the largest number of phases would take longer than scheduling a few.
    constexpr std::size_t fewPhases = 4;
    return phases.size() <= fewPhases ? runIn(std::array<PhaseCost, fewPhases>())
                                      : runIn(std::array<PhaseCost, maxPhases>());
}

StepModel::Scheduled StepModel::scheduleEachKind(std::span<const PhaseCost> costs, const Derivation& derivation) const {
    StepTime mean;
    Seconds synchronised;
    ExposedTransfers exposed{};
    for (const StepKind& kind : m_mix.kinds()) {
        PhaseSchedule schedule(costs, m_predecessors, nullptr, kind.skipped);
        const StepTime time = schedule.run();
        derivation.note(kind.skipped.none() ? "a step with every phase" : "a step that skips phases",
                        "when its last phase finishes", time.total());
        derivation.note("its share of the steps", "from the common multiples of the phases' intervals", kind.share,
                        Unit::Share);
        for (const Term term : allTerms) {
            mean.terms[term] += time.terms[term] * kind.share;
        }
        mean.hidden += time.hidden * kind.share;
        synchronised += (m_synchronising & ~kind.skipped).any() ? time.total() * kind.share : Seconds();
        std::ranges::transform(exposed, schedule.exposedAt(), exposed.begin(),
                               [&](Seconds sum, Seconds own) { return sum + own * kind.share; });
    }
    mean.bottleneck = mostExposed(exposed);
    return {mean, synchronised};
}

StepTime StepModel::around(const TrainingStep& training, const FabricModel& fabric, Count ranks, StepRecord* record,
                           const Derivation& derivation) const {
    const bool onlyTrains = m_job.transformer != nullptr && m_job.workload.phases.size() == 1 && record == nullptr;
    return completed(onlyTrains ? Scheduled() : schedulePhases(training, fabric, ranks, record, derivation), training,
                     ranks, derivation);
}

StepTime StepModel::completed(const Scheduled& scheduled, const TrainingStep& training, Count ranks,
                              const Derivation& derivation) const {
    StepTime time = scheduled.time;
    if (m_job.transformer) {
        openUp(training, time);
    }

    time.ranks = ranks;
    const Derivation whole = derivation.about("Step");
    const bool isMean = scheduled.synchronised.has_value();
    const Seconds base =
        whole.note("base", isMean ? "the mean of those steps" : "when the last phase finishes", time.total());
    if (m_synchronising.none()) {
        whole.note("step", "base, since no rank waits for another", base);
        return time;
    }
    const double slowest = whole.note("slowest rank", "E[max of N standard normals]", slowestOf(ranks));
    time.terms[Term::Variance] = whole.note("variance",
                                            isMean ? "base, over the steps in which ranks wait, × jitter × slowest rank"
                                                   : "base × jitter × slowest rank",
                                            scheduled.synchronised.value_or(base) * m_job.profile.jitter * slowest);
    whole.note("step", "base + variance", time.total());
    return time;
}

} // namespace scalewright
