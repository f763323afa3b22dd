#pragma once

#include "models/core/Result.h"
#include "models/evidence/Warnings.h"
#include "models/evidence/nccl/Inference.h"

namespace scalewright::nccl {

/// Gathers the runs and warnings of one file, in whichever form nccl-tests or rccl-tests wrote it.
class RunCollector {
public:
    /// Counts a row, and says whether it may be kept. Once one may not, finish() fails.
    bool admitsRow() { return ++m_rowCount <= mostRows; }

    /// Returns whether any row failed validation, which it warns of.
    bool add(Sweep sweep, const TestContext& context);
    void warnOfHostTime();
    /// Requires at least one run.
    CollectiveRun& lastRun() { return m_runs.back(); }

    Warnings& warnings() { return m_warnings; }
    Count runCount() const { return std::ssize(m_runs); }
    Result<Reading> finish();

private:
    static constexpr Count mostRows = 3'000'000;

    std::vector<CollectiveRun> m_runs;
    Warnings m_warnings;
    Count m_rowCount = 0;
    bool m_warnedOfHostTime = false;
    bool m_warnedOfOneRank = false;
};

} // namespace scalewright::nccl
