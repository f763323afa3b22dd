#include "models/decision/SearchAhead.h"

#include "models/core/ParallelFor.h"
#include "models/demand/stepped/RunStepped.h"
#include "models/diagnosis/judge/DeploymentCorrections.h"
#include "models/workload/WorkloadChecks.h"

#include <algorithm>

namespace scalewright {

void searchAhead(const Design& design, const Study& study, AssessCache& cache, const std::stop_token& stop) {
    // In a demand plan, the size of each job is still to be found.
    if (!design.demand.empty()) {
        return;
    }
    // One thread at a time may grow a cluster.
    std::vector<std::pair<ClusterSizes*, std::vector<const Option*>>> tasks;
    for (const Option& option : design.options) {
        const Workload& workload = *findById(design.workloads, option.workload);
        if (option.replanning == Replanning::Never || timingOf(workload) != Timing::Stepped ||
            transformerOf(workload) == nullptr || tasks.size() == FabricCache::mostKept) {
            continue;
        }
        ClusterSizes* sizes = &cache.fabrics().sizesOf(option.cluster, design.catalog);
        const std::optional<FabricModel>& fabric = sizes->drawn().compiled.fabric;
        const auto known = std::ranges::find(tasks, sizes, [](const auto& task) { return task.first; });
        auto& task = known != tasks.end() ? *known : tasks.emplace_back(sizes, std::vector<const Option*>());
        if (fabric && firstError(checkWorkload(workload, &*fabric)) == nullptr) {
            task.second.push_back(&option);
        }
    }
    parallelFor(tasks.size() > 1 ? tasks.size() : 0, {stop}, [&](std::size_t index) {
        const auto& [sizes, options] = tasks[index];
        for (const Option* option : options) {
            std::ignore =
                runStepped({design, *sizes, cache.runs(), stop}, *option, correctionsFor(study, design, *option).step);
        }
    });
}

} // namespace scalewright
