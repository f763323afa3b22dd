#pragma once

#include "models/decision/Assessment.h"

namespace scalewright {

/// Something that a reviewer would raise.
struct ReviewPoint {
    std::string title;
    /// With how the damage is reckoned.
    std::string reason;
    std::string fix;
    /// The money that it would waste, or puts in doubt. Empty if that cannot be reckoned.
    std::optional<Money> damage;
    /// Of what to change.
    std::string path;
    /// Whether the option cannot be chosen while this stands.
    bool isBlocking = false;
};

/// What blocks the option comes first, and then the rest by damage. Without the assessment's risk there are fewer.
std::vector<ReviewPoint> reviewOption(const Design& design, const Assessment& assessment,
                                      const OptionAssessment& option);

/// A sentence, if a batch's growth uses up its margin before the option's life or term ends. Otherwise empty.
std::string growthWarning(const OptionAssessment& option);

/// What choosing the option binds: its present value, or if it is rented on demand, one run or a year of them.
Money commitmentOf(const OptionAssessment& option);

} // namespace scalewright
