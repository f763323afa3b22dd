#pragma once

#include "models/core/Units.h"
#include "models/evidence/Measurements.h"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace scalewright {

struct SummaryFigure {
    /// Its name in JSON, which is a promise to users' scripts.
    std::string_view key;
    std::string_view label;
    /// The first alternative means that the file does not say.
    std::variant<std::monostate, bool, Count, double, std::string> value;

    std::string text() const;
};

using SummaryFigures = std::vector<SummaryFigure>;

/// What inspect shows of a file's Results.
struct ResultsSummary {
    /// Of the whole file, or else of its first run.
    SummaryFigures headline;
    /// One for each run, matrix, device or port, all with the same keys.
    std::vector<SummaryFigures> entries;
};

/// `reading.results` must not be null.
ResultsSummary summariseResults(const Reading& reading);

} // namespace scalewright
