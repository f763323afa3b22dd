#pragma once

#include "models/evidence/tables/CellTable.h"
#include "models/project/files/EvidenceFile.h"
#include "reports/json/ReadingJson.h"

namespace scalewright::testing {

/// Whether two imported files hold the same bytes, and the same figures were read from them.
inline bool isSameFile(const EvidenceFile& first, const EvidenceFile& second) {
    const auto sameCells = [](const auto& a, const auto& b) { return a && b ? *a == *b : a == b; };
    return first.chunks == second.chunks && first.reading.collectiveRuns == second.reading.collectiveRuns &&
           sameCells(first.reading.table, second.reading.table) &&
           readingJson(first.reading) == readingJson(second.reading);
}

} // namespace scalewright::testing
