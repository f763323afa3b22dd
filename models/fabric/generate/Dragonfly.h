#pragma once

#include "models/fabric/generate/Generators.h"

namespace scalewright {

Result<Cluster> drawDragonfly(const FabricSpec& spec, const Catalog& catalog);

/// The compute network of a drawn dragonfly with more or fewer of the same groups. The cables between each pair are
/// thinned so that a group keeps about as many in all. One group does not show how large a group was meant to be, so it
/// grows into balanced ones.
Result<Cluster> resizeDragonfly(const Cluster& drawn, const Catalog& catalog, Count nodes);

} // namespace scalewright
