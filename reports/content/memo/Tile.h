#pragma once

#include "reports/wording/MetricWording.h"

#include <string>

namespace scalewright {

/// One large figure on the board's page or on a slide.
struct Tile {
    /// Says which figure this is, so that a slide can set a baseline's beside it. A metric's tile has the metric's id.
    std::string id;
    std::string label;
    std::string text;
    /// A few words under the figure.
    std::string note;
};

/// The note is the headline's range if it has one. Requires a headline of the metric table.
inline Tile tileOf(const Headline& headline) {
    return {std::string(headline.metric->id), headline.label, headline.text,
            headline.low.empty() ? headline.note : "80%: " + headline.low + " to " + headline.high};
}

} // namespace scalewright
