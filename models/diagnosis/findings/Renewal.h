#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

// In both, `hardware` is parallel to the results, and is the same for those that ran on like parts. Benchmarks and
// production are never compared.

/// Marks each result whose test was run again on a later day. A test of particular nodes must name the same ones.
void markSuperseded(std::span<StoredResult> results, std::span<const std::string> hardware);

/// Finds each result's baseline, or else the run before it, and flags a regression or a changed workload. A result with
/// no hardware is compared with any.
void compareOverTime(std::span<StoredResult> results, std::span<const std::string> hardware, const ReviewRules& rules);

} // namespace scalewright
