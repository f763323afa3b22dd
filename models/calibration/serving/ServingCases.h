#pragma once

#include "models/calibration/runs/CaseSystem.h"
#include "models/calibration/serving/ServingCorrections.h"

namespace scalewright {

/// The column that marks a table of serving runs.
inline constexpr std::string_view servingKeyColumn = "output_tokens";

/// One row of a table of serving runs.
struct ServingCase {
    /// Labels, which no prediction reads.
    Count line = 0;
    std::string id;
    std::string source;

    CaseSystem system;
    std::string engine;
    TransformerShape model;
    ServingPlan plan;
    RequestSize size;
    /// Zero means offline.
    Count concurrency = 0;
    ServingMeans measured;
};

/// The columns are in docs/command-line.md. Errors name the line and the column. The catalog gives each GPU's usual
/// node.
Result<std::vector<ServingCase>> readServingCases(const TextTable& table, const Catalog& catalog);

} // namespace scalewright
