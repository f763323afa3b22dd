#include "models/design/cluster/Connect.h"

#include "models/core/Ids.h"
#include "models/design/cluster/Layout.h"

#include <algorithm>
#include <ranges>

namespace scalewright {
namespace {

bool touches(const Bundle& bundle, const Group& group) {
    return bundle.from == group.id || bundle.to == group.id;
}

bool isOnStorageSide(const Cluster& cluster, const Group& group) {
    const auto has = [&](Network network) {
        return std::ranges::any_of(
            cluster.bundles, [&](const Bundle& bundle) { return touches(bundle, group) && bundle.network == network; });
    };
    return group.kind == GroupKind::Storage ||
           (group.kind == GroupKind::Switch && has(Network::Storage) && !has(Network::Compute));
}

/// The bundle's cable ends at one of its groups, taking every slot to be filled.
Count endsOf(const Bundle& bundle, const Group& from) {
    if (bundle.wiring == Wiring::Listed) {
        return std::ssize(bundle.listed);
    }
    const Dimension* along = runsAlongDimension(bundle.wiring) ? findById(from.dimensions, bundle.along) : nullptr;
    if (along == nullptr || bundle.wiring != Wiring::Mesh) {
        return from.count() * bundle.links * (along ? std::min<Count>(2, along->size - 1) : 1);
    }
    Count meshes = 1;
    for (const Dimension& dimension : from.dimensions) {
        meshes *= std::ranges::count(bundle.match, dimension.id) > 0 ? dimension.size : 1;
    }
    return meshes * along->size * (along->size - 1) * bundle.links;
}

/// The result is the mean over the group's members. A node has ports of its own for each network.
Count portsInUse(const Cluster& cluster, const Group& group, Network network) {
    Count cables = 0;
    for (const Bundle& bundle : cluster.bundles) {
        if (touches(bundle, group) && (group.kind != GroupKind::Node || bundle.network == network)) {
            cables += endsOf(bundle, *findById(cluster.groups, bundle.from));
        }
    }
    return divideRoundingUp(cables, group.count());
}

Count freePorts(const Cluster& cluster, const Catalog& catalog, const Group& group, Network network) {
    const bool usesStorageNics = group.kind == GroupKind::Node && network == Network::Storage;
    const Count ports =
        usesStorageNics ? findById(catalog.nodes, group.part)->storageNics : partOf(group, catalog).ports;
    return ports - portsInUse(cluster, group, network);
}

/// Endpoints come before switches, and a switch that is nearer to the nodes comes before a farther one.
int heightOf(const Cluster& cluster, const Group& group) {
    if (group.kind != GroupKind::Switch) {
        return 0;
    }
    const int tier = tiersOf(cluster, false)[static_cast<std::size_t>(&group - cluster.groups.data())];
    return tier < 0 ? static_cast<int>(cluster.groups.size()) : tier;
}

Result<std::string> connectToItself(Cluster& cluster, const Catalog& catalog, const Group& group) {
    const auto isFree = [&](const Dimension& dimension) {
        return dimension.size > 1 && std::ranges::none_of(cluster.bundles, [&](const Bundle& bundle) {
                   return bundle.from == group.id && bundle.to == group.id && bundle.along == dimension.id;
               });
    };
    const auto along = std::ranges::find_if(std::views::reverse(group.dimensions), isFree);
    if (along == group.dimensions.rend()) {
        return fail("{} has no dimension left to be joined along. Add one in the inspector.", labelOf(group));
    }
    Bundle bundle{.id = unusedId(cluster.bundles, "links"),
                  .from = group.id,
                  .to = group.id,
                  .speed = partOf(group, catalog).portSpeed,
                  .wiring = group.kind == GroupKind::Node ? Wiring::Ring : Wiring::Mesh,
                  .along = along->id};
    if (bundle.wiring == Wiring::Mesh) {
        std::transform(group.dimensions.begin(), along.base() - 1, std::back_inserter(bundle.match),
                       [](const Dimension& outer) { return outer.id; });
    }
    return cluster.bundles.emplace_back(std::move(bundle)).id;
}

} // namespace

Result<std::string> connect(Cluster& cluster, const Catalog& catalog, const std::string& first,
                            const std::string& second) {
    const Group* lower = findById(cluster.groups, first);
    const Group* upper = findById(cluster.groups, second);
    if (!lower || !upper) {
        return fail("A bundle joins groups that are drawn.");
    }
    if (lower == upper) {
        return connectToItself(cluster, catalog, *lower);
    }
    if (heightOf(cluster, *lower) > heightOf(cluster, *upper)) {
        std::swap(lower, upper);
    }
    Bundle bundle{.id = unusedId(cluster.bundles, "links"), .from = lower->id, .to = upper->id};
    const bool nicsAreTaken =
        lower->kind == GroupKind::Node && freePorts(cluster, catalog, *lower, Network::Compute) <= 0;
    if (nicsAreTaken || isOnStorageSide(cluster, *lower) || isOnStorageSide(cluster, *upper)) {
        bundle.network = Network::Storage;
    }
    bundle.speed = std::min(partOf(*lower, catalog).portSpeed, partOf(*upper, catalog).portSpeed);

    Count links = freePorts(cluster, catalog, *lower, bundle.network);
    if (lower->kind == GroupKind::Switch) {
        // As many uplinks as downlinks make the tier non-blocking, so more would be wasted.
        const Count down = portsInUse(cluster, *lower, bundle.network);
        links = down > 0 ? std::min(links, down) : links / 2;
    }
    bundle.links = std::max<Count>(1, links);
    if (lower->kind == GroupKind::Node && bundle.network == Network::Compute && upper->count() % bundle.links == 0) {
        bundle.wiring = Wiring::Rails;
    }
    return cluster.bundles.emplace_back(std::move(bundle)).id;
}

Result<std::string> connect(Workload& workload, const std::string& before, const std::string& after) {
    const Phase* earlier = findById(workload.phases, before);
    const Phase* later = findById(workload.phases, after);
    if (!earlier || !later || earlier == later) {
        return fail("An edge joins two different phases.");
    }
    if (leadsTo(workload, after, before)) {
        return fail("{} already comes before {}, and phases cannot form a loop.", labelOf(*later), labelOf(*earlier));
    }
    if (std::ranges::any_of(workload.edges,
                            [&](const Edge& edge) { return edge.from == before && edge.to == after; })) {
        return fail("{} already waits for {}.", labelOf(*later), labelOf(*earlier));
    }
    return workload.edges.emplace_back(Edge{unusedId(workload.edges, "order"), before, after}).id;
}

} // namespace scalewright
