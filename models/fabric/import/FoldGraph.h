#pragma once

#include "models/design/cluster/Cluster.h"
#include "models/fabric/import/DeviceClasses.h"

namespace scalewright {

/// A group for each class, and a bundle of listed cables for each pair of groups and each speed. Parts that the groups
/// need are added to the catalog. Names are changed only as far as a member's name requires, with a note.
Cluster foldGraph(DeviceGraph& graph, const std::vector<DeviceClass>& classes, const ImportAnswers& answers,
                  Catalog& catalog);

} // namespace scalewright
