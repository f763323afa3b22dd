#include "models/fabric/ClusterSizes.h"

#include "models/core/QuantityText.h"
#include "models/fabric/Resize.h"

#include <algorithm>

namespace scalewright {
namespace {

Cluster withoutPositions(Cluster cluster) {
    for (Group& group : cluster.groups) {
        group.position = {};
    }
    return cluster;
}

Result<SizedCluster> grow(const SizedCluster& drawn, const Catalog& catalog, Count nodes) {
    if (nodes * drawn.compiled.fabric->gpusPerNode > maxGpus) {
        return fail("at most {} GPUs can be evaluated", countText(maxGpus));
    }
    auto cluster = resize(drawn.cluster, catalog, nodes);
    if (!cluster) {
        return passOn(cluster);
    }
    CompiledCluster compiled = compile(*cluster, catalog);
    if (const Problem* error = firstError(compiled.problems)) {
        const std::string_view sentence = error->message;
        return fail("the grown cluster would have a fault ({})", sentence.substr(0, sentence.find('.')));
    }
    return SizedCluster{std::move(*cluster), std::move(compiled)};
}

} // namespace

ClusterSizes::ClusterSizes(const Cluster& cluster, Catalog catalog)
    : m_catalog(std::move(catalog)), m_drawn{withoutPositions(cluster), compile(cluster, m_catalog)} {
    if (const auto& fabric = m_drawn.compiled.fabric; fabric && !fabric->cuts.empty()) {
        m_metrics = measureFabric(cluster, m_catalog, *fabric);
    }
}

Result<const SizedCluster*> ClusterSizes::holding(Count nodes) {
    if (nodes <= m_drawn.compiled.fabric->nodes) {
        return &m_drawn;
    }
    auto found = m_grown.find(nodes);
    if (found == m_grown.end()) {
        found = m_grown.emplace(nodes, grow(m_drawn, m_catalog, nodes)).first;
    }
    return found->second.map([](const SizedCluster& grown) { return &grown; });
}

bool ClusterSizes::isFor(const Cluster& cluster, const Catalog& catalog) const {
    return m_drawn.cluster == cluster && m_catalog == catalog;
}

ClusterSizes& FabricCache::sizesOf(const Cluster& cluster, const Catalog& catalog) {
    const Cluster unplaced = withoutPositions(cluster);
    const auto found =
        std::ranges::find_if(m_recent, [&](const ClusterSizes& sizes) { return sizes.isFor(unplaced, catalog); });
    if (found == m_recent.end()) {
        m_recent.emplace_front(cluster, catalog);
    } else {
        m_recent.splice(m_recent.begin(), m_recent, found);
    }
    if (m_recent.size() > mostKept) {
        m_recent.pop_back();
    }
    return m_recent.front();
}

} // namespace scalewright
