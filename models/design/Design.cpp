#include "models/design/Design.h"

#include "models/core/Ids.h"

namespace scalewright {

const Phase* transformerOf(const Design& design, const Option& option) {
    const Workload* workload = findById(design.workloads, option.workload);
    return workload ? transformerOf(*workload) : nullptr;
}

const Service* serviceOf(const Design& design, const Option& option) {
    const Workload* workload = findById(design.workloads, option.workload);
    return workload != nullptr && workload->isService() ? &workload->service : nullptr;
}

Option asUsedBy(const Tenant& tenant, Option option) {
    option.workload = tenant.workload;
    option.ranks = tenant.ranks;
    option.plan = tenant.plan;
    option.serving = tenant.serving;
    option.tenants.clear();
    return option;
}

const NodeType* nodeTypeOf(const Cluster& cluster, const Catalog& catalog) {
    const auto nodes = std::ranges::find(cluster.groups, GroupKind::Node, &Group::kind);
    return nodes == cluster.groups.end() ? nullptr : findById(catalog.nodes, nodes->part);
}

} // namespace scalewright
