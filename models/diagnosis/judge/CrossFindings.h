#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// Adds the findings that need several results of one system and day: a straggler among the traces of a job, a slow
/// node among separate runs of one test, and a gap between a job's own utilisation and the one that telemetry gives.
void findAcrossResults(std::span<StoredResult> results, const ReviewRules& rules);

} // namespace scalewright
