#include "models/demand/Sharing.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/demand/service/RunService.h"
#include "models/workload/LinkLoads.h"
#include "models/workload/PhaseCost.h"
#include "models/workload/WorkloadChecks.h"
#include "models/workload/search/BestPlan.h"
#include "models/workload/training/PlanRules.h"

namespace scalewright {
namespace {

BytesPerSecond lineRateOfNode(const FabricModel& fabric) {
    return fabric.cuts.empty() ? BytesPerSecond() : fabric.cuts.front().runs.front().egress;
}

TenantDay dayOfService(const Workload& workload, const ServiceResult& serving) {
    const FleetOutlook& fleet = *serving.fleet;
    const ByHour<double> shares = hourlyShares(workload);
    const double peakRate = fleet.whole.isOverloaded ? fleet.offlineRequestsPerSecond : fleet.whole.requestsPerSecond;
    // By Little's law, and no more than the caches hold.
    const double open = peakRate * fleet.whole.latencies[Latency::WholeRequest].mean.value.value;
    const double room = real(fleet.cacheTokens * fleet.size.replicas);
    const double cached = fleet.whole.isOverloaded
                              ? room
                              : std::min(room, open * (fleet.request.promptTokens + fleet.request.outputTokens));
    TenantDay tenant{labelOf(workload), true, fleet.size.shape.gpus(), fleet.hourlyReplicas};
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        const Count replicas = tenant.units.at(at);
        tenant.hours.at(at) = {replicas * tenant.unitGpus,
                               fleet.weights * real(replicas) + fleet.cachePerToken * cached * shares.at(at),
                               BytesPerSecond(fleet.networkBytesPerRequest.value * peakRate * shares.at(at))};
    }
    return tenant;
}

ResourceUse useOfJob(const Job& job, const FabricModel& fabric, const Rung& rung) {
    ResourceUse use{rung.ranks, job.transformer ? rung.step.memory * real(rung.ranks) : job.workload.memory};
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
    return use;
}

TenantDay dayOfJobs(const Workload& workload, const ResourceUse& each, Count jobs) {
    const ByHour<double> shares = hourlyShares(workload);
    TenantDay tenant{.name = labelOf(workload),
                     .unitGpus = each.gpus,
                     .waitingJob = workload.canQueue ? std::optional(each) : std::nullopt};
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        tenant.units.at(at) = std::llround(std::ceil(real(jobs) * shares.at(at) - 1e-9));
        tenant.hours.at(at).add(each, tenant.units.at(at));
    }
    return tenant;
}

Result<ResourceUse> gpusOfTenantsJob(const Option& user, const FabricModel& fabric) {
    if (user.ranks > fabric.gpus()) {
        return fail("one job takes {}, and the cluster has {}.", counted(user.ranks, "GPU"), countText(fabric.gpus()));
    }
    return ResourceUse{user.ranks};
}

/// A transformer whose own plan cannot run gets the fastest that can.
Result<ResourceUse> useOfTenantsJob(const RunSite& site, const Option& user, const FabricModel& fabric,
                                    const Correction& correction) {
    Job job = jobOf(site.design, user, correction);
    const Count ranks = user.ranks;
    if (job.transformer != nullptr && planFault(job, fabric.gpu, ranks) != PlanFault::None) {
        const auto best = bestPlan(job, fabric, ranks, {site.stop});
        if (!best) {
            return fail("no plan runs on {}. Give each job more.", counted(ranks, "GPU"));
        }
        job.plan = best->plan;
    }
    if (ranks % job.plan.replicaRanks() != 0) {
        return fail("its plan needs a multiple of {}.", counted(job.plan.replicaRanks(), "GPU"));
    }
    if (job.transformer == nullptr && job.workload.memory > fabric.gpu.memory * real(ranks)) {
        return fail("its {} do not fit {}.", text(job.workload.memory), counted(ranks, "GPU"));
    }
    const Rung rung = timeRung(job, fabric, ranks);
    if (rung.run.hasNowhereToSave()) {
        return fail("it saves checkpoints, and no working storage is connected to every node.");
    }
    return useOfJob(job, fabric, rung);
}

Result<TenantDay> dayOfTenantsService(const RunSite& site, const Option& user, const Workload& workload,
                                      const Corrections& corrections) {
    return runService(site, user, corrections).and_then([&](const ServiceResult& serving) -> Result<TenantDay> {
        if (!serving.fleet->degraded.passes()) {
            return fail("{}", serving.size().atPeak
                                  ? "its replicas are too few for its targets. Leave their number to the sizing."
                                  : "no number of replicas meets its targets. Loosen them, or give it another shape.");
        }
        return dayOfService(workload, serving);
    });
}

Result<TenantDay> dayOfTenant(const RunSite& site, const Option& option, const Tenant& tenant,
                              const FabricModel& fabric, const CorrectionsOf& correctionsOf) {
    const Workload& workload = *findById(site.design.workloads, tenant.workload);
    const std::vector<Problem> problems = checkWorkload(workload, &fabric);
    if (const Problem* error = firstError(problems)) {
        return fail("{}", error->message);
    }
    const Option user = asUsedBy(tenant, option);
    const Corrections corrections = correctionsOf(user);
    Result<ResourceUse> each;
    switch (timingOf(workload)) {
    case Timing::Service:
        return dayOfTenantsService(site, user, workload, corrections);
    case Timing::Sweep:
        each = gpusOfTenantsJob(user, fabric);
        break;
    case Timing::Stepped:
        each = gpusOfTenantsJob(user, fabric).and_then([&](const ResourceUse&) {
            return useOfTenantsJob(site, user, fabric, corrections.step);
        });
        break;
    }
    return each.map([&](const ResourceUse& use) { return dayOfJobs(workload, use, tenant.jobs); });
}

TenantDay dayOfOwnWork(const Job& job, const FabricModel& fabric, const WorkResult& own) {
    return std::visit(Overloaded{[](const Untimed&) { return TenantDay(); },
                                 [&](const SteppedResult& stepped) {
                                     return dayOfJobs(job.workload,
                                                      useOfJob(jobOn(stepped.target(), job), fabric, stepped.target()),
                                                      1);
                                 },
                                 // A sweep says nothing of its job's traffic.
                                 [&](const SweepResult& swept) {
                                     return dayOfJobs(job.workload, {swept.target.gpus, job.workload.memory}, 1);
                                 },
                                 [&](const ServiceResult& service) { return dayOfService(job.workload, service); }},
                      own);
}

} // namespace

Result<SharingResult> shareCluster(const RunSite& site, const Option& option, const SizedCluster& held,
                                   const WorkResult& own, const CorrectionsOf& correctionsOf) {
    const FabricModel fabric = adjusted(*held.compiled.fabric, option.whatIf, option.placement);
    const Corrections corrections = correctionsOf(option);
    std::vector<TenantDay> tenants{dayOfOwnWork(jobOf(site.design, option, corrections.step), fabric, own)};
    for (const Tenant& tenant : option.tenants) {
        auto tenantDay = dayOfTenant(site, option, tenant, fabric, correctionsOf);
        if (!tenantDay) {
            return fail("{} cannot share the cluster: {}", labelOf(*findById(site.design.workloads, tenant.workload)),
                        tenantDay.error().message);
        }
        tenants.push_back(std::move(*tenantDay));
    }
    SharingResult sharing{.asked = sharedDay(std::move(tenants), fabric.gpusPerNode),
                          .queues = option.queuesBatchWork,
                          .gpusPerNode = fabric.gpusPerNode,
                          .capacity = {fabric.gpus(), fabric.gpu.memory * real(fabric.gpus()),
                                       lineRateOfNode(fabric) * real(fabric.nodes), fabric.storage.total}};
    sharing.queued = withQueueing(sharing.asked, fabric.gpusPerNode);
    return sharing;
}

Need withTenants(Need need, const SharingResult& sharing) {
    const ResourceUse& peak = sharing.judged().peak;
    need.sharedGpus = {real(peak.gpus), real(sharing.capacity.gpus)};
    need.sharedStorage = {peak.storage.value, peak.storage.value > 0 ? sharing.capacity.storage.value : 0};
    if (std::optional<FleetSensitivity>& fleet = need.fleet) {
        // The drawing does not follow the fleet, which can grow only into the GPUs that are free at the peak.
        fleet->isSized = false;
        fleet->room += real(std::max<Count>(0, sharing.capacity.gpus - peak.gpus)) / real(fleet->replicaGpus);
    }
    return need;
}

} // namespace scalewright
