#include "models/decision/network/Neighbours.h"

#include "models/decision/network/SimulateStep.h"
#include "models/decision/network/SimulatedCluster.h"
#include "models/decision/sizing/ApplyRules.h"
#include "models/design/cluster/ClusterRule.h"
#include "models/design/cluster/Faults.h"
#include "models/design/demand/DemandPlan.h"
#include "models/workload/flows/Together.h"

#include <algorithm>
#include <set>

namespace scalewright {
namespace {

constexpr std::array bothPlacements{NodeOrder::Packed, NodeOrder::Scattered};

/// The most that are in use at once.
Count gpusOf(std::span<const ConcurrentJobs> mix) {
    Count together = 0;
    Count alone = 0;
    for (const ConcurrentJobs& each : mix) {
        together += each.runsAlone ? 0 : each.jobs * each.ranksEach;
        alone = std::max(alone, each.ranksEach);
    }
    return std::max(together, alone);
}

/// The mean step of each entry's jobs. An entry with many jobs is split into a few batches, whose jobs keep in step.
Result<std::vector<Seconds>> stepsAtOnce(std::span<const ConcurrentJobs> mix, const SimulatedCluster& cluster,
                                         NodeOrder order, const Workers& workers) {
    constexpr Count mostBatches = 16;
    FreeDomains free(cluster.graph(), cluster.fabric(), order);
    std::vector<RoutedJob> routed;
    std::vector<std::size_t> owners;
    for (std::size_t index = 0; index < mix.size(); ++index) {
        const ConcurrentJobs& own = mix[index];
        const Count each = divideRoundingUp(own.jobs, mostBatches);
        for (Count left = own.jobs; left > 0; left -= each) {
            NodePlaces places = free.take(own.ranksEach, std::min(left, each));
            // Jobs that share scale-up domains can outnumber them. An entry that finds none left shares the first.
            if (places.domains.empty() && left < own.jobs) {
                break;
            }
            if (places.domains.empty()) {
                places = FreeDomains(cluster.graph(), cluster.fabric(), order).take(own.ranksEach);
            }
            auto job = cluster.route(own.entry, places, order, workers);
            if (!job) {
                return passOn(job);
            }
            routed.push_back(std::move(*job));
            owners.push_back(index);
        }
    }
    const std::vector<Seconds> steps = stepsTogether(routed, cluster.graph(), workers);
    std::vector<Seconds> means(mix.size());
    for (std::size_t job = 0; job < steps.size(); ++job) {
        means[owners[job]] += steps[job] / real(std::ranges::count(owners, owners[job]));
    }
    return workers.stop.stop_requested() ? cancelled() : Result<std::vector<Seconds>>(std::move(means));
}

/// The same, with each entry that runs alone on its own.
Result<std::vector<Seconds>> stepsOfMix(std::span<const ConcurrentJobs> mix, const SimulatedCluster& cluster,
                                        NodeOrder order, const Workers& workers) {
    std::vector<Seconds> steps;
    while (!mix.empty()) {
        const auto sharing = std::ranges::find(mix, true, &ConcurrentJobs::runsAlone) - mix.begin();
        const auto own = stepsAtOnce(mix.first(std::max<std::size_t>(1, sharing)), cluster, order, workers);
        if (!own) {
            return own;
        }
        steps.insert(steps.end(), own->begin(), own->end());
        mix = mix.subspan(own->size());
    }
    return steps;
}

class NeighbourStudy {
public:
    NeighbourStudy(const Design& design, std::size_t option, const Assessment& assessment,
                   const OptionAssessment& assessed, const Workers& workers)
        : m_design(design), m_index(option), m_assessment(assessment), m_assessed(assessed), m_workers(workers),
          m_mix(busyHourOf(m_assessed)) {
        // Only the jobs are read from each rewired option, and sizing its fleets in full would take most of the time.
        m_cache.runs().fleets.startEstimating();
    }

    Result<Neighbours> asDrawn() {
        Neighbours found;
        for (const ConcurrentJobs& jobs : m_mix) {
            found.mix.push_back({jobs});
        }
        const Result<ByPlacement<MixTimes>> times = timeBothWays(m_design, m_assessed, true);
        if (!times) {
            return passOn(times);
        }
        for (std::size_t index = 0; index < m_mix.size(); ++index) {
            found.mix[index].alone = times->packed.alone[index];
            found.mix[index].together = {times->packed.steps[index], times->fragmented.steps[index]};
            found.placementGain +=
                (1 - times->packed.paces[index] / times->fragmented.paces[index]) * m_mix[index].workShare;
        }
        found.placementWorth =
            m_assessed.cost.tenure == Tenure::Own ? m_assessed.cost.bill.hardware() * found.placementGain : Money();
        return found;
    }

    /// Does nothing if the network cannot be wired that way, if that costs no less than the last taper, or if the jobs
    /// would then have other sizes.
    void addTaper(double taper, const Catalog& library, std::vector<TaperOutcome>& tapers) {
        Design changed = m_design;
        Option& option = changed.options[m_index];
        option.cluster.asked.oversubscription = taper;
        if (!settleEdit(m_design, changed, library)) {
            return;
        }
        // The ports may allow only a taper near the one that was asked for.
        TaperOutcome outcome{ruleOf(option.cluster).oversubscription};
        if (outcome.taper == 0 || (!tapers.empty() && outcome.taper <= tapers.back().taper)) {
            return;
        }
        const OptionAssessment assessed = assessOption(changed);
        outcome.price = assessed.cost.bill.hardware();
        if (!keepsSizes(assessed) || (!tapers.empty() && outcome.price >= tapers.back().price)) {
            return;
        }
        const Result<ByPlacement<MixTimes>> times = timeBothWays(changed, assessed, false);
        if (!times) {
            return;
        }
        m_atLeastTaper = tapers.empty() ? *times : m_atLeastTaper;
        outcome.saving = tapers.empty() ? Money() : tapers.front().price - outcome.price;
        for (const NodeOrder order : bothPlacements) {
            for (std::size_t index = 0; index < m_mix.size(); ++index) {
                outcome.timeLost.in(order) +=
                    (times->in(order).paces[index] / m_atLeastTaper.in(order).paces[index] - 1) *
                    m_mix[index].workShare;
            }
        }
        tapers.push_back(outcome);
    }

private:
    /// Each is by entry of the mix.
    struct MixTimes {
        std::vector<Seconds> steps;
        /// The time for the same work, since a plan and its batch may change with the network.
        std::vector<Seconds> paces;
        /// The step with the network to itself. Empty unless it was asked for.
        std::vector<Seconds> alone;
    };

    OptionAssessment assessOption(const Design& design) {
        return assessAlone(design, m_index, *m_assessment.study, m_assessment.basis, Sizes::OnlyItsOwn, m_cache,
                           m_workers.stop);
    }

    bool keepsSizes(const OptionAssessment& assessed) const {
        return !m_workers.stop.stop_requested() && std::ranges::all_of(m_mix, [&](const ConcurrentJobs& jobs) {
            const Rung* rung = rungOf(assessed, jobs.entry);
            return rung != nullptr && rung->ranks == jobs.ranksEach;
        });
    }

    Result<MixTimes> timeMix(const Design& design, const OptionAssessment& assessed, NodeOrder order,
                             bool alsoAlone) const {
        const auto cluster = SimulatedCluster::of(design, design.options[m_index], assessed, gpusOf(m_mix));
        const auto steps = cluster ? stepsOfMix(m_mix, *cluster, order, m_workers) : passOn(cluster);
        if (!steps) {
            return passOn(steps);
        }
        MixTimes times{*steps};
        std::vector<ConcurrentJobs> lone;
        for (std::size_t index = 0; index < m_mix.size(); ++index) {
            times.paces.push_back(times.steps[index] / rungOf(assessed, m_mix[index].entry)->work);
            lone.insert(lone.end(), alsoAlone ? 1 : 0, {m_mix[index].entry, m_mix[index].ranksEach, 1, 0, true});
        }
        return stepsOfMix(lone, *cluster, order, m_workers).map([&](std::vector<Seconds>&& alone) {
            times.alone = std::move(alone);
            return std::move(times);
        });
    }

    /// `assessed` is of the design. In each placement a job has the plan that the option would give it there, unless
    /// that would change its size.
    Result<ByPlacement<MixTimes>> timeBothWays(const Design& design, const OptionAssessment& assessed, bool alsoAlone) {
        ByPlacement<MixTimes> both;
        for (const NodeOrder order : bothPlacements) {
            Design placed = design;
            const bool isOwn = std::exchange(placed.options[m_index].placement.nodes, order) == order;
            const OptionAssessment replanned = isOwn ? OptionAssessment() : assessOption(placed);
            const Result<MixTimes> times = timeMix(design, keepsSizes(replanned) ? replanned : assessed, order,
                                                   alsoAlone && order == NodeOrder::Packed);
            if (!times) {
                return passOn(times);
            }
            both.in(order) = *times;
        }
        return both;
    }

    const Design& m_design;
    std::size_t m_index;
    const Assessment& m_assessment;
    const OptionAssessment& m_assessed;
    const Workers& m_workers;
    std::vector<ConcurrentJobs> m_mix;
    AssessCache m_cache;
    ByPlacement<MixTimes> m_atLeastTaper;
};

Result<Neighbours> studyNeighbours(const Design& design, std::size_t option, const Assessment& assessment,
                                   const OptionAssessment& assessed, const Catalog& library, const Workers& workers,
                                   const std::function<void(double)>& progress) {
    if (const auto entry = entryToSimulate(design, assessed); !entry) {
        return passOn(entry);
    }
    NeighbourStudy study(design, option, assessment, assessed, workers);
    Result<Neighbours> found = study.asDrawn();
    const double drawn = ruleOf(design.options[option].cluster).oversubscription;
    if (!found || drawn == 0 || design.options[option].terms.tenure != Tenure::Own) {
        return found;
    }
    // With 64 ports these are whole numbers of uplinks, or near to one.
    const std::set<double> tapers{1, 2, 3, 4, 7, drawn};
    double done = 0;
    for (const double taper : tapers) {
        if (progress) {
            progress(++done / real(std::ssize(tapers) + 1));
        }
        study.addTaper(taper, library, found->tapers);
    }
    if (found->tapers.size() < 2) {
        found->tapers.clear();
    }
    return workers.stop.stop_requested() ? cancelled() : found;
}

} // namespace

const TaperOutcome& Neighbours::bestTaper(NodeOrder order) const {
    return *std::ranges::max_element(tapers, {}, [&](const TaperOutcome& each) { return each.gain(order); });
}

const TaperOutcome* Neighbours::firstLosingTaper(NodeOrder order) const {
    const auto found = std::ranges::find_if(tapers, [&](const TaperOutcome& each) {
        return each.taper > bestTaper(order).taper && each.gain(order).value < 0;
    });
    return found == tapers.end() ? nullptr : &*found;
}

Result<Neighbours> simulateNeighbours(const Design& design, std::size_t option, const Assessment& assessment,
                                      const Catalog& library, const Workers& workers,
                                      const std::function<void(double)>& progress) {
    if (!hasFaults(design.options[option].cluster)) {
        return studyNeighbours(design, option, assessment, assessment.options[option], library, workers, progress);
    }
    // A fault lasts days and a taper years. One slow NIC would make any taper seem free.
    Design repaired = design;
    repaired.options[option].cluster = withoutFaults(design.options[option].cluster);
    AssessCache cache;
    OptionAssessment assessed =
        assessAlone(repaired, option, *assessment.study, assessment.basis, Sizes::OnlyItsOwn, cache, workers.stop);
    if (workers.stop.stop_requested()) {
        return cancelled();
    }
    assessed.drawing = assessment.options[option].drawing;
    if (assessed.drawing && assessed.drawing->repaired) {
        assessed.drawing->fabric = *assessed.drawing->repaired;
    }
    return studyNeighbours(repaired, option, assessment, assessed, library, workers, progress)
        .map([](Neighbours&& found) {
            found.isRepaired = true;
            return std::move(found);
        });
}

} // namespace scalewright
