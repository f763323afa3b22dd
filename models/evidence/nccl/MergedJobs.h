#pragma once

#include "models/evidence/nccl/LoggedTest.h"

namespace scalewright::nccl {

/// Tells apart jobs that wrote to one file at the same time, as the processes of a build without MPI do.
///
/// Such a stretch of a log falls into broken tests. They are held until every job that started has printed its footer,
/// which proves that the jobs overlapped, and their rows are then dealt out. Any other test is collected as it is.
class MergedJobs {
public:
    /// Takes each test as it ends.
    void add(LoggedTest test, RunCollector& runs);
    /// Collects the tests that are still held.
    void release(RunCollector& runs);

private:
    std::vector<LoggedTest> m_held;
    /// The sums over the tests that are held.
    std::array<Count, 3> m_openingLines{};
    std::array<Count, 2> m_closingLines{};
};

} // namespace scalewright::nccl
