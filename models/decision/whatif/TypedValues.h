#pragma once

#include "models/decision/whatif/QuestionWords.h"
#include "models/design/inputs/Parameters.h"

// Parts a question into a name and a value, and reads the value for an input.

namespace scalewright {

/// A value that is given against the present one.
struct TypedChange {
    double factor = 1;
    /// What is added, in the input's unit, and its sign. Empty for a factor.
    std::string amount;
    double sign = 1;
};

/// One way to part the typed words into a name and a value.
struct NameAndValue {
    TypedWords name;
    std::string value;
    std::optional<TypedChange> change;
    /// The paths of the inputs that a board means by the name, the likeliest first.
    WordSpan meant;
};

std::vector<NameAndValue> partingsOf(std::string_view typed);

/// Of "20%", "half" or "a third".
std::optional<double> typedShareOf(TypedWords words);

Result<Value> readValueFor(const Design& design, const ParameterView& view, const std::string& value);

/// Requires a number.
Result<Value> readChangeFor(const Design& design, const ParameterView& view, const TypedChange& change);

} // namespace scalewright
