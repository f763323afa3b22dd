#include "models/demand/RunWork.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/demand/Sharing.h"
#include "models/demand/service/RunService.h"
#include "models/demand/stepped/RunStepped.h"
#include "models/demand/sweep/RunSweep.h"

namespace scalewright {
namespace {

WorkRun notRun(const RunSite& site, Untimed why, const Error& error, std::string path) {
    return {{std::move(why)}, &site.sizes.drawn(), {{Severity::Error, error.message, std::move(path)}}};
}

WorkRun ranOn(const RunSite& site, Count gpus, WorkResult result) {
    return {{std::move(result)}, *site.sizes.holding(site.drawn().nodesFor(gpus))};
}

WorkRun steppedRun(const RunSite& site, const Option& option, const Corrections& corrections) {
    auto result = runStepped(site, option, corrections.step);
    if (!result) {
        const SteppedFailure& failure = result.error();
        return notRun(site, {failure.planTrouble}, failure.error,
                      pathOf(option) + (failure.planTrouble ? ".plan" : ""));
    }
    const Count gpus = result->target().ranks;
    return ranOn(site, gpus, std::move(*result));
}

WorkRun sweepRun(const RunSite& site, const Option& option, const Corrections& corrections) {
    auto result = runSweep(site, option, corrections.sweep);
    if (!result) {
        return notRun(site, {}, result.error(), pathOf(option));
    }
    const Count gpus = result->target.gpus;
    return ranOn(site, gpus, std::move(*result));
}

WorkRun serviceRun(const RunSite& site, const Option& option, const Corrections& corrections) {
    auto housed = runService(site, option, corrections).and_then([&](ServiceResult&& sized) {
        return houseFleet(std::move(sized), option, site.sizes);
    });
    if (!housed) {
        return notRun(site, {}, housed.error(), pathOf(option) + ".serving");
    }
    const ServiceResult& result = housed->result;
    WorkRun run{{result}, housed->cluster};
    if (result.paidGpus < result.drawnGpus && buysHardware(option.terms.tenure)) {
        run.problems.push_back(
            {Severity::Warning,
             fmt::format(
                 "The fleet takes {} of the {} that are drawn and bought. Draw fewer: the cluster grows to the fleet.",
                 countText(result.paidGpus), counted(result.drawnGpus, "GPU")),
             pathOf(option) + ".cluster"});
    }
    return run;
}

WorkRun runOwnWork(const RunSite& site, const Option& option, Timing timing, const Corrections& corrections) {
    switch (timing) {
    case Timing::Sweep:
        return sweepRun(site, option, corrections);
    case Timing::Service:
        return serviceRun(site, option, corrections);
    case Timing::Stepped:
        break;
    }
    return steppedRun(site, option, corrections);
}

} // namespace

WorkRun runWork(const RunSite& site, const Option& option, const CorrectionsOf& correctionsOf) {
    const Workload& workload = *findById(site.design.workloads, option.workload);
    WorkRun run = runOwnWork(site, option, timingOf(workload), correctionsOf(option));
    OptionWork& work = run.work;
    work.need = needOf(workload, work.result);
    if (!work.need || option.tenants.empty()) {
        return run;
    }
    if (auto sharing = shareCluster(site, option, *run.held, work.result, correctionsOf)) {
        work.need = withTenants(*work.need, *sharing);
        work.sharing = std::move(*sharing);
    } else {
        run.problems.push_back({Severity::Error, sharing.error().message, pathOf(option) + ".tenants"});
    }
    return run;
}

std::vector<Problem> checkResult(const Option& option, const WorkResult& result) {
    std::vector<Problem> problems;
    if (const Ladder* ladder = ladderOf(result);
        ladder != nullptr && ladder->target.efficiency < ladder->efficiencyTarget) {
        problems.push_back({Severity::Warning,
                            fmt::format("On {} the job is {} efficient, short of the {} target. The knee is at {}.",
                                        counted(ladder->target.ranks, "GPU"), percentText(ladder->target.efficiency),
                                        percentText(ladder->efficiencyTarget), countText(ladder->kneeRanks)),
                            pathOf(option)});
    }
    if (const auto* stepped = std::get_if<SteppedResult>(&result);
        stepped != nullptr && stepped->target().run.hasNowhereToSave()) {
        problems.push_back({Severity::Error,
                            fmt::format("The job saves checkpoints of {}, and no working storage is connected to every "
                                        "node. Draw or repair some.",
                                        text(stepped->target().run.checkpoint.size)),
                            pathOf(option) + ".cluster"});
    }
    return problems;
}

} // namespace scalewright
