#pragma once

#include "models/decision/whatif/QuestionReader.h"
#include "models/decision/whatif/TypedValues.h"

namespace scalewright {

/// Reads a question that moves many inputs at once: a delivery that slips, a share of the purchase, or a factor on the
/// demand or on prices. Empty if it is none of these, or a single input may be meant, as it is by "rent $3".
std::optional<QuestionGuess> readPhrase(const Design& design, std::string_view typed,
                                        std::span<const NameAndValue> partings);

} // namespace scalewright
