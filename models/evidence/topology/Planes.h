#pragma once

#include "models/evidence/Warnings.h"
#include "models/evidence/topology/Subnet.h"

namespace scalewright {

/// An XDR switch such as the Q3400 has four chips, or planes, and each cable takes one lane to each of them. Discovery
/// lists the chips and the lanes. This makes one switch of each set of planes, and one cable of each port's lanes.
Subnet mergePlanes(Subnet subnet, Warnings& warnings);

} // namespace scalewright
