#pragma once

#include "reports/wording/VerdictWording.h"
#include "tests/support/Designs.h"

namespace scalewright::testing {

/// The sentence that the design's verdict is shown as.
inline std::string verdictTextOf(const Design& design) {
    return verdictText(design, assessed(design));
}

} // namespace scalewright::testing
