#include "models/fabric/StorageNetwork.h"

#include "models/design/Connect.h"
#include "models/design/Ids.h"
#include "models/design/Layout.h"

namespace scalewright {

Result<Cluster> withStorageNetwork(Cluster cluster, const std::string& storageType, const Catalog& catalog) {
    const Group nodes = cluster.groups.at(0);
    const Group leaves = cluster.groups.at(1);
    const Count portsForNodes = partOf(leaves, catalog).ports - findById(catalog.storage, storageType)->ports;
    if (portsForNodes < 1 || findById(catalog.nodes, nodes.part)->storageNics < 1) {
        return fail("these nodes and switches have no ports for a storage network");
    }
    const Count switches = divideRoundingUp(nodes.count(), portsForNodes);
    cluster.groups.push_back(
        {"storage-switches", "Storage switches", GroupKind::Switch, leaves.part, {{"switch", switches}}});
    cluster.groups.push_back({"storage", "Storage", GroupKind::Storage, storageType, {{"appliance", switches}}});
    for (const std::string& endpoints : {std::string("storage"), nodes.id}) {
        if (const auto made = connect(cluster, catalog, endpoints, "storage-switches"); !made) {
            return passOn(made);
        }
        cluster.bundles.back().id = endpoints + "-to-storage-switches";
    }
    cluster.bundles.back().links = 1;
    layOut(cluster);
    return cluster;
}

} // namespace scalewright
