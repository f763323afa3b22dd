#pragma once

#include "models/decision/network/Neighbours.h"
#include "reports/content/Passage.h"

namespace scalewright {

/// What placement is worth to the busy hour's jobs, and how far their network can be tapered.
Passages neighbourPassages(const Neighbours& neighbours, const Design& design);
/// Its two parts. The second is empty if the network has no oversubscription to choose.
Passages placementPassages(const Neighbours& neighbours, const Design& design);
Passages oversubscriptionPassages(const Neighbours& neighbours, const Design& design);

} // namespace scalewright
