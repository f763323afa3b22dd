#include "models/demand/TimeEntry.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/demand/service/RunService.h"
#include "models/demand/stepped/RunStepped.h"
#include "models/demand/sweep/RunSweep.h"
#include "models/design/demand/DemandPlan.h"
#include "models/workload/LinkLoads.h"
#include "models/workload/PhaseCost.h"

namespace scalewright {
namespace {

const Workload& workloadRunBy(const RunSite& site, const Option& user) {
    return *findById(site.design.workloads, user.workload);
}

/// The job's need on so many GPUs. Empty if it does not run there.
std::optional<Need> needOn(Count ranks, const RunSite& site, Option user, const Corrections& corrections) {
    const Workload& workload = workloadRunBy(site, user);
    user.ranks = ranks;
    if (timingOf(workload) == Timing::Sweep) {
        const auto swept = runSweep(site, user, corrections.sweep);
        return swept && swept->sizes.front().gpus <= ranks ? std::optional(needOf(workload, swept->target))
                                                           : std::nullopt;
    }
    const auto timed = timeTarget(site, user, corrections.step);
    return timed && timed->rung.ranks <= site.drawn().gpus() ? std::optional(needOf(workload, timed->rung))
                                                             : std::nullopt;
}

/// One node, doubled again and again within the drawing.
std::vector<Count> doublingsIn(const FabricModel& drawn) {
    std::vector<Count> sizes;
    for (Count ranks = drawn.gpusPerNode; ranks <= drawn.gpus(); ranks *= 2) {
        sizes.push_back(ranks);
    }
    return sizes;
}

Count leanestRanks(const RunSite& site, const Option& user, const Corrections& corrections) {
    // Within this, a larger size gains nothing but the model's noise.
    const double leastGain = 1 + site.design.rules.decision.leastShareRaised;
    const auto gpuTimeOf = [](const Need& need) {
        return need.held * real(need.gpus) * (need.run->isFixed ? need.stepShare : 1);
    };
    std::optional<Need> best;
    for (const Count ranks : doublingsIn(site.drawn())) {
        const std::optional<Need> need = needOn(ranks, site, user, corrections);
        if (best && (!need || gpuTimeOf(*need) * leastGain >= gpuTimeOf(*best))) {
            break;
        }
        best = need;
    }
    return best ? best->gpus : 0;
}

Count fewestRanksWithin(Seconds allowed, const RunSite& site, const Option& user, const Corrections& corrections) {
    for (const Count ranks : doublingsIn(site.drawn())) {
        if (const auto need = needOn(ranks, site, user, corrections); need && need->run->limiting <= allowed) {
            return need->gpus;
        }
    }
    return 0;
}

/// The longest that today's run of a batch may take, if it is to keep its window after growth.
Seconds allowedToday(const Design& design, std::size_t entry) {
    const Demand& batch = design.demand[entry];
    Seconds window = batch.window.value > 0 ? batch.window : batch.period;
    if (const Limits& limits = design.limits; entry == 0 && limits.window.value > 0) {
        window = std::min(window, limits.window * (1 - limits.reserve));
    }
    const Seconds end = batch.end.value > 0 ? std::min(batch.end, horizonOf(design)) : horizonOf(design);
    return window / std::max(1.0, std::pow(1 + batch.growth, (end - batch.start) / year));
}

BytesPerSecond lineRateOfNode(const FabricModel& fabric) {
    return fabric.cuts.empty() ? BytesPerSecond() : fabric.cuts.front().runs.front().egress;
}

ResourceUse useOfJobsGpu(const Job& job, const FabricModel& fabric, const Rung& rung) {
    ResourceUse use{real(rung.ranks), job.transformer ? rung.step.memory * real(rung.ranks) : job.workload.memory};
    const LinkLoads loads = loadLinks(job, fabric, rung.ranks);
    for (const std::size_t bundle :
         fabric.cuts.empty() ? std::span<const std::size_t>() : fabric.cuts.front().bundles) {
        use.fabric =
            std::max(use.fabric, lineRateOfNode(fabric) * loads.bundles[bundle] * real(fabric.nodesFor(rung.ranks)));
    }
    for (const Phase& phase : job.workload.phases) {
        if (phase.kind == PhaseKind::StorageRead || phase.kind == PhaseKind::StorageWrite) {
            use.storage += bytesStaged(phase, job, fabric, rung.ranks) / rung.step.total();
        }
    }
    if (const RunSetup& run = rung.run.setup; run.takesCheckpoints() && run.interval.value > 0) {
        use.storage += rung.run.checkpoint.size / (run.interval + run.pause);
    }
    ResourceUse perGpu;
    perGpu.add(use, 1 / use.gpus);
    return perGpu;
}

/// At the peak load.
ResourceUse useOfFleetsGpu(const FleetOutlook& fleet) {
    const double rate = fleet.whole.isOverloaded ? fleet.offlineRequestsPerSecond : fleet.whole.requestsPerSecond;
    // By Little's law, and no more than the caches hold.
    const double open = rate * fleet.whole.latencies[Latency::WholeRequest].mean.value.value;
    const double tokens = open * (fleet.request.promptTokens + fleet.request.outputTokens);
    Bytes memory;
    for (std::size_t pool = 0; pool < fleet.memory.size(); ++pool) {
        const ReplicaMemory& replica = fleet.memory[pool];
        const double replicas = real(fleet.size.replicas[pool]);
        const double room = real(replica.cacheTokens) * replicas;
        const double cached = fleet.whole.isOverloaded ? room : std::min(room, tokens);
        memory += replica.weights * replicas + replica.cachePerToken * (pool + 1 == fleet.memory.size() ? cached : 0);
    }
    const double gpus = real(fleet.size.gpus());
    return {1, memory / gpus, BytesPerSecond(fleet.networkBytesPerRequest.value * rate / gpus)};
}

/// Makes the entry of one kind of result.
class EntryMaker {
public:
    EntryMaker(const RunSite& site, std::size_t entry, const Option& user, const Corrections& corrections)
        : m_site(site), m_user(user), m_corrections(corrections), m_workload(workloadRunBy(site, user)),
          m_demand(site.design.demand.empty() ? Demand() : site.design.demand[entry]),
          m_shares(entryCountOf(site.design) > 1 || !user.purchases.empty()) {}

    TimedEntry ofSteps(const Rung& rung, const FabricModel& fabric) const {
        TimedEntry timed = ofJob(needOf(m_workload, rung));
        if (m_shares) {
            timed.perGpu = useOfJobsGpu(jobOn(rung, jobOf(m_site.design, m_user, m_corrections.step)), fabric, rung);
        }
        if (m_shares && m_user.ranks == 0) {
            timed.leastGpus = std::min(rung.ranks, fewestRanksThatRun(m_site, m_user, m_corrections.step));
        }
        timed.storageFactor = m_corrections.step.storageRead.total;
        timed.at = rung;
        return timed;
    }

    /// A sweep says nothing of its job's traffic.
    TimedEntry ofSweep(const SweepResult& swept) const {
        TimedEntry timed = ofJob(needOf(m_workload, swept.target));
        timed.perGpu.memory = m_workload.memory / real(swept.target.gpus);
        timed.leastGpus = m_shares && m_user.ranks == 0 ? swept.sizes.front().gpus : 0;
        timed.at = swept.target;
        return timed;
    }

    /// A fleet that has the cluster to itself, or is rented by the hour, takes whole nodes.
    TimedEntry ofService(ServiceResult service) const {
        service.takesNodes = entryCountOf(m_site.design) == 1 || m_user.terms.tenure == Tenure::OnDemand;
        TimedEntry timed{{.need = needOf(service),
                          .perGpu = useOfFleetsGpu(*service.fleet),
                          .prefillCluster = service.prefillCluster},
                         {},
                         m_corrections.step};
        service.isGrown = growsToFleet(m_site.design, m_user) && timed.drawnGpus() > m_site.drawn().gpus();
        std::ranges::transform(service.fleet->hourlyReplicas, timed.byHour.begin(), [&](const ReplicaCounts& replicas) {
            return real(std::min(timed.need.gpus, service.gpusHeldBy(service.size().pools, replicas)));
        });
        timed.at = std::move(service);
        return timed;
    }

private:
    TimedEntry ofJob(Need need) const {
        switch (m_demand.pattern) {
        case DemandPattern::Once:
            need.period = m_demand.due.value > 0 ? Seconds() : need.period;
            break;
        case DemandPattern::Runs:
            need.period = m_demand.runsPerYear > 0 ? year / m_demand.runsPerYear : year;
            break;
        case DemandPattern::Stream:
            need.period = m_demand.jobsPerDay > 0 ? day / m_demand.jobsPerDay : day;
            break;
        case DemandPattern::Batch:
            need.period = m_demand.period;
            break;
        case DemandPattern::Steady:
            need.period = need.held;
            break;
        }
        return {
            {.need = need, .byHour = hourlyShares(m_workload), .canWait = m_workload.canQueue}, {}, m_corrections.step};
    }

    const RunSite& m_site;
    const Option& m_user;
    const Corrections& m_corrections;
    const Workload& m_workload;
    Demand m_demand;
    /// Whether it may have to make do with less than the whole drawing.
    bool m_shares;
};

} // namespace

Count foundRanks(const RunSite& site, std::size_t entry, const Option& user, const Corrections& corrections) {
    const Design& design = site.design;
    if (user.ranks > 0 || design.demand.empty() || workloadRunBy(site, user).isService()) {
        return user.ranks;
    }
    switch (design.demand[entry].pattern) {
    case DemandPattern::Stream:
    case DemandPattern::Steady:
        return leanestRanks(site, user, corrections);
    case DemandPattern::Batch:
        return fewestRanksWithin(allowedToday(design, entry), site, user, corrections);
    case DemandPattern::Once:
    case DemandPattern::Runs:
        break;
    }
    return mostRanksThatRun(site, user, corrections.step);
}

Result<TimedEntry> timeEntry(const RunSite& site, std::size_t entry, const Option& user,
                             const Corrections& corrections) {
    const EntryMaker maker(site, entry, user, corrections);
    switch (timingOf(workloadRunBy(site, user))) {
    case Timing::Service:
        return runService(site, entry, user, corrections).map([&](ServiceResult&& sized) {
            return maker.ofService(std::move(sized));
        });
    case Timing::Sweep:
        return runSweep(site, user, corrections.sweep).map([&](const SweepResult& swept) {
            return maker.ofSweep(swept);
        });
    case Timing::Stepped:
        break;
    }
    return timeTarget(site, user, corrections.step).and_then([&](const TimedTarget& timed) -> Result<TimedEntry> {
        if (timed.rung.run.hasNowhereToSave()) {
            return fail("It saves checkpoints, and no working storage is connected to every node.");
        }
        return maker.ofSteps(timed.rung, timed.fabric);
    });
}

TimedEntry entryOfResult(const RunSite& site, std::size_t entry, const Option& user, const Corrections& corrections,
                         const WorkResult& result) {
    const EntryMaker maker(site, entry, user, corrections);
    return std::visit(
        Overloaded{[](const Untimed&) { return TimedEntry(); },
                   [&](const SteppedResult& stepped) { return maker.ofSteps(stepped.target(), stepped.fabric); },
                   [&](const SweepResult& swept) { return maker.ofSweep(swept); },
                   [&](const ServiceResult& service) { return maker.ofService(service); }},
        result);
}

} // namespace scalewright
