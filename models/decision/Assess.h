#pragma once

#include "models/decision/Assessment.h"

#include <map>
#include <memory>
#include <stop_token>

namespace scalewright {

/// What was read from each imported file, by its SHA-256.
using Readings = std::map<std::string, std::shared_ptr<const Reading>>;

/// The same valid design and readings always give the same assessment; the cache only saves time.
/// It fails only if it is stopped: faults in the design are Problems in the result.
Result<Assessment> assess(const Design& design, const Readings& readings, FabricCache& cache,
                          const std::stop_token& stop = {});

} // namespace scalewright
