#pragma once

#include "models/decision/risk/Risk.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

/// In whole percent. No number of simulations shows that something is certain, so it never says 0% or 100%.
std::string chanceText(double chance);
/// "a 23% chance", or "an 8% chance".
std::string aChanceText(double chance);

/// "Price (DGX H100)", or "The model's error".
std::string_view inputText(const VariedInput& input);

/// Within a sentence: "the delivery lead time".
std::string inputNounText(const VariedInput& input);

/// The ends of the input's range: "$250k to $320k", "× 0.9 to × 1.2".
std::string swingRangeText(const Swing& swing, Formatter format);

/// A sentence that says which option wins past the point. Requires a flip point of this assessment.
std::string flipText(const FlipPoint& flip, const Assessment& assessment, Formatter format);

/// "Network bandwidth". It is also the resource's name in JSON.
std::string_view titleOf(ClusterResource resource);

} // namespace scalewright
