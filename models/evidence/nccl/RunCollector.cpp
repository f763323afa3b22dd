#include "models/evidence/nccl/RunCollector.h"

#include <algorithm>

namespace scalewright::nccl {

bool RunCollector::add(Sweep sweep, const TestContext& context) {
    const auto& rows = m_runs.emplace_back(identify(std::move(sweep), context)).rows;
    if (lastRun().isOfOneRank() && !std::exchange(m_warnedOfOneRank, true)) {
        m_warnings.add("run {} {}", runCount(), whyOneRankMeasuresNothing);
    }
    const auto isCorrupt = [](const CollectiveRow& row) {
        return (row.outOfPlace && row.outOfPlace->wrong > 0.0) || (row.inPlace && row.inPlace->wrong > 0.0);
    };
    const auto first = std::ranges::find_if(rows, isCorrupt);
    if (first != rows.end()) {
        lastRun().failedValidation = true;
        m_warnings.add("run {} failed validation: #wrong is not 0 in {} of {} rows, first at {:.0f} bytes", runCount(),
                       std::ranges::count_if(rows, isCorrupt), rows.size(), first->size.value);
    }
    return first != rows.end();
}

void RunCollector::warnOfHostTime() {
    if (!std::exchange(m_warnedOfHostTime, true)) {
        m_warnings.add("the file gives host time (-C 1), so times are taken from size / algbw; rows whose algbw is 0 "
                       "keep the host time");
    }
}

Result<Reading> RunCollector::finish() {
    if (m_rowCount > mostRows) {
        return fail("the file holds more than {} rows of results; split it", mostRows);
    }
    return Reading{.format = "nccl-tests", .warnings = m_warnings.list(), .collectiveRuns = std::move(m_runs)};
}

} // namespace scalewright::nccl
