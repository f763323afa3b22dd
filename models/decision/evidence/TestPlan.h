#pragma once

#include "models/decision/evidence/EvidenceReview.h"
#include "models/decision/evidence/SlurmCommands.h"

namespace scalewright {

/// The tests of the parts, the links and each node, which are steps 1 to 3, with what the model alone says that a
/// healthy cluster reaches. `delivered` is the bench's fabric at the size that is billed.
std::vector<PlannedTest> planHardwareTests(const Bench& bench, const FabricModel& delivered);

/// Step 6, beside a load that runs on so many nodes.
PlannedTest planSoakTest(const Bench& bench, Count nodes);

} // namespace scalewright
