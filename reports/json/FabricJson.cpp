#include "reports/json/FabricJson.h"

#include "models/fabric/generate/FabricCounts.h"
#include "reports/json/FabricMetricsJson.h"

#include <nlohmann/json.hpp>

namespace scalewright {

std::string fabricJson(std::string_view topology, const ClusterSizes& sizes) {
    const SizedCluster& sized = sizes.drawn();
    const FabricCounts counts = countFabric(sized.cluster, sized.compiled.cables);
    nlohmann::ordered_json json{
        {"topology", topology},
        {"nodes", sized.cluster.nodeCount()},
        {"tiers", counts.switchesByTier.size()},
        {"switches",
         {{"leaf", counts.switchesFrom(0) - counts.switchesFrom(1)},
          {"spine", counts.switchesFrom(1) - counts.switchesFrom(2)},
          {"core", counts.switchesFrom(2)},
          {"total", counts.switchesFrom(0)}}},
        {"cables", {{"node", counts.nodeCables}, {"switch", counts.switchCables}, {"direct", counts.directCables}}}};
    if (sizes.metrics()) {
        json.update(metricsJson(*sizes.metrics()));
    }
    return json.dump(2) + "\n";
}

} // namespace scalewright
