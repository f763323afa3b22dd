#include "models/fabric/FailureRates.h"

#include "models/core/Ids.h"
#include "models/design/catalog/LinkChoice.h"

#include <numeric>
#include <vector>

namespace scalewright {

FailureRates countFailures(const Cluster& cluster, const Catalog& catalog, std::span<const WiredBundle> bundles) {
    std::array<double, failureSourceCount> perSecond{};
    const auto add = [&](FailureSource source, double parts, Seconds mtbf) {
        perSecond.at(static_cast<std::size_t>(source)) += mtbf.value > 0 ? parts / mtbf.value : 0;
    };
    std::vector<bool> carriesCompute(cluster.groups.size());
    for (std::size_t index = 0; index < bundles.size(); ++index) {
        const Bundle& bundle = cluster.bundles[index];
        const WiredBundle& wired = bundles[index];
        if (bundle.network != Network::Compute) {
            continue;
        }
        carriesCompute[wired.fromGroup] = true;
        carriesCompute[wired.toGroup] = true;
        if (const LinkType* link =
                cheapestLink(bundle, cluster.groups[wired.fromGroup], cluster.groups[wired.toGroup], catalog)) {
            add(FailureSource::Links, real(wired.cables), link->mtbf);
        }
    }
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        const double members = real(group.count());
        if (group.kind == GroupKind::Node) {
            const NodeType& node = *findById(catalog.nodes, group.part);
            add(FailureSource::Hosts, members, node.mtbf);
            add(FailureSource::Gpus, members * real(node.gpus), findById(catalog.accelerators, node.accelerator)->mtbf);
            add(FailureSource::Nics, members * real(node.nics), findById(catalog.nics, node.nic)->mtbf);
        } else if (group.kind == GroupKind::Switch && carriesCompute[index]) {
            add(FailureSource::Switches, members, findById(catalog.switches, group.part)->mtbf);
        }
    }
    const double total = std::accumulate(perSecond.begin(), perSecond.end(), 0.0);
    FailureRates rates{.mtbf = Seconds(1 / total), .shares = perSecond};
    for (double& share : rates.shares) {
        share /= total;
    }
    return rates;
}

} // namespace scalewright
