#pragma once

#include "models/evidence/nccl/DeviceList.h"
#include "models/evidence/nccl/Settings.h"
#include "models/evidence/nccl/Sweep.h"

namespace scalewright::nccl {

/// What a file says about a test, apart from its table.
struct TestContext {
    /// Named by the program itself.
    std::optional<Collective> stated;
    /// Named by the text above the table. It counts only if the table could be its own.
    std::optional<Collective> mentioned;
    RankPlacement placement;
    Settings settings;
};

/// Settles collective, ranks and nodes from the context, and from what the table proves. The rest stays empty.
CollectiveRun identify(Sweep sweep, const TestContext& context);

} // namespace scalewright::nccl
