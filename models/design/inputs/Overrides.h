#pragma once

#include "models/design/inputs/Parameters.h"

#include <span>

namespace scalewright {

/// Whether an option may have its own figure for it. Such a figure changes costs, and never the job's speed.
bool canOverride(const ParameterView& view);

struct InputValue {
    ParameterView view;
    double value = 0;
};

/// The option's overrides, as inputs of `design`. Those with no value, or whose input is gone, are left out.
Result<std::vector<InputValue>> overridesOf(const Design& design, const Option& option);

/// Such as "Utilisation: 90%; PUE: 1.1". Empty if there are none. Requires a valid design.
std::string overridesText(const Design& design, const Option& option);

/// A copy of a valid design with the option's overrides applied.
Design withOverrides(const Design& design, const Option& option);

/// The horizon as it now stands. Once that is set, another service life no longer changes the years that are compared.
InputValue heldHorizonOf(const Design& design);

/// Sets inputs of a design that is not constant, until the end of a scope.
class OverrideScope {
public:
    explicit OverrideScope(std::span<const InputValue> values);
    ~OverrideScope();
    OverrideScope(const OverrideScope&) = delete;
    OverrideScope& operator=(const OverrideScope&) = delete;

private:
    std::vector<InputValue> m_before;
};

} // namespace scalewright
