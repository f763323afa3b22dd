#pragma once

#include "models/decision/OptionAssessment.h"

#include <map>

namespace scalewright {

/// Higher is better.
struct BlendedScore {
    double value = 0;
    /// What it blends, each as the best or the first option's figure over this one's: time, cost or GPUs, and energy.
    std::array<double, 3> parts{};
};

/// By the id of each option that can run. Empty unless the design asks for a score.
std::map<std::string, BlendedScore> blendedScores(const Scoring& scoring, std::span<const OptionAssessment> options);

} // namespace scalewright
