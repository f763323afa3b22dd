#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// What shows only between results of one system and day: stragglers among the traces of a job, slow nodes among like
/// tests in files of their own, and OFU against a job's own utilisation.
void findAcrossResults(std::span<StoredResult> results, const ReviewRules& rules);

} // namespace scalewright
