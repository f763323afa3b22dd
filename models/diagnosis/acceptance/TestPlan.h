#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "models/diagnosis/acceptance/SlurmCommands.h"

namespace scalewright {

/// The tests of the parts, the links and each node, which are steps 1 to 3, with what the model alone says that a
/// healthy cluster reaches. `delivered` is the bench's fabric at the size that is billed.
std::vector<PlannedTest> planHardwareTests(const ReferenceSystem& reference, const FabricModel& delivered);

/// Step 6, beside a load that runs on so many nodes.
PlannedTest planSoakTest(const ReferenceSystem& reference, Count nodes);

} // namespace scalewright
