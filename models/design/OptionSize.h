#pragma once

#include "models/design/Design.h"

namespace scalewright {

/// The catalog must hold its nodes.
Count drawnGpusOf(const Cluster& cluster, const Catalog& catalog);

/// The option's ranks, or else every GPU in its cluster. The catalog must hold its nodes.
Count ranksAskedFor(const Option& option, const Catalog& catalog);

/// Whether the option's cluster grows to the fleet that its one service needs, whatever is drawn.
bool isSizedAsFleet(const Design& design, const Option& option);

/// Where an edit has resized an option whose name starts with its size, as "32 H100" does, puts the new size in the
/// name. Where it has made the option a fleet, takes the size out. Both designs must be valid.
void followSizesInNames(const Design& before, Design& after);

} // namespace scalewright
