#pragma once

#include "models/fabric/generate/Generators.h"

// The shapes that are folded Clos networks. They differ only in how a node's ports meet the leaves.

namespace scalewright {

Result<Cluster> drawRailOptimized(const FabricSpec& spec, const Catalog& catalog);
Result<Cluster> drawFatTree(const FabricSpec& spec, const Catalog& catalog);
Result<Cluster> drawRailOnly(const FabricSpec& spec, const Catalog& catalog);
Result<Cluster> drawMultiPlane(const FabricSpec& spec, const Catalog& catalog);
Result<Cluster> drawRackScale(const FabricSpec& spec, const Catalog& catalog);

} // namespace scalewright
