#pragma once

#include "models/fabric/generate/Generators.h"

namespace scalewright {

Result<Cluster> drawTorus(const FabricSpec& spec, const Catalog& catalog);

/// The compute network of a drawn torus with longer or shorter rings, kept as near to a cube as the ports allow.
Result<Cluster> resizeTorus(const Cluster& drawn, const Catalog& catalog, Count nodes);

} // namespace scalewright
