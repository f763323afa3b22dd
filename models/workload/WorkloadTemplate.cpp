#include "models/workload/WorkloadTemplate.h"

#include "models/core/Ids.h"
#include "models/design/cluster/Layout.h"

#include <algorithm>
#include <utility>

namespace scalewright {

void applyWorkloadTemplate(Design& design, Option& option, const Design& pattern) {
    Workload workload = pattern.workloads.front();
    layOut(workload);
    if (std::ranges::count(design.options, option.workload, &Option::workload) > 1) {
        workload.id = unusedId(design.workloads, workload.id);
        workload.name = unusedName(design.workloads, workload.name);
        option.workload = workload.id;
        design.workloads.push_back(std::move(workload));
    } else {
        workload.id = option.workload;
        *findById(design.workloads, option.workload) = std::move(workload);
    }
    const Option& model = pattern.options.front();
    option.plan = model.plan;
    option.stack = model.stack;
    option.replanning = model.replanning;
    option.serving = model.serving;
}

void addTenant(const Design& design, Option& option, const std::string& workloadId) {
    const NodeType* node = nodeTypeOf(option.cluster, design.catalog);
    Tenant tenant{unusedId(option.tenants, workloadId), workloadId, node ? node->gpus : 1};
    if (const auto user = std::ranges::find(design.options, workloadId, &Option::workload);
        user != design.options.end()) {
        tenant.serving = user->serving;
    }
    option.tenants.push_back(std::move(tenant));
}

void addTenantFromTemplate(Design& design, Option& option, const Design& pattern) {
    Workload workload = pattern.workloads.front();
    layOut(workload);
    workload.id = unusedId(design.workloads, workload.id);
    workload.name = unusedName(design.workloads, workload.name);
    addTenant(design, option, design.workloads.emplace_back(std::move(workload)).id);
    option.tenants.back().serving = pattern.options.front().serving;
}

} // namespace scalewright
