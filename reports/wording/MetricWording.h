#pragma once

#include "models/decision/Metrics.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

/// One figure of an option, as the strip, a tile or a slide shows it.
struct Headline {
    std::string label;
    std::string text;
    /// For comparing options. Empty if the figure cannot be compared.
    std::optional<double> value;
    /// The ends of its 80% range. They are empty if it has none.
    std::string low;
    std::string high;
    /// A few words that qualify it, if it has no range.
    std::string note;
    /// Null for a figure that is not in the metric table.
    const Metric* metric = nullptr;
};

/// Empty if the option has no such figure.
std::optional<Headline> headlineOf(const Metric& metric, const OptionAssessment& option, Formatter format);

} // namespace scalewright
