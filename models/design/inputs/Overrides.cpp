#include "models/design/inputs/Overrides.h"

#include "models/core/Ids.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Inputs.h"
#include "models/schema/ValueText.h"

namespace scalewright {

bool canOverride(const ParameterView& view) {
    const std::string& path = view.record.path;
    return view.parameter->isNumber() &&
           (path == "economics" || (isWithin(path, "catalog") && view.parameter->unit == Unit::Currency));
}

Result<std::vector<InputValue>> overridesOf(const Design& design, const Option& option) {
    std::vector<InputValue> values;
    for (const Override& own : option.overrides) {
        const auto view = findParameter(design, own.path);
        if (own.value.empty() || (!view && isWithin(own.path, "catalog"))) {
            continue;
        }
        if (!view || !canOverride(*view)) {
            return fail("{}.overrides.{} must name a figure under economics, or a price in the catalog", pathOf(option),
                        own.id);
        }
        const auto value = parseStoredValue(*view->parameter, own.value, currencyOf(design));
        if (!value) {
            return fail("{}.overrides.{}: {}", pathOf(option), own.id, value.error().message);
        }
        values.push_back({*view, std::get<double>(*value)});
    }
    return values;
}

std::string overridesText(const Design& design, const Option& option) {
    std::string text;
    for (const std::vector<InputValue> inputs = overridesOf(design, option).value(); const InputValue& input : inputs) {
        text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", qualifiedLabel(design, input.view),
                            input.view.textOf(input.value));
    }
    return text;
}

Design withOverrides(const Design& design, const Option& option) {
    Design own = design;
    // An option with a service life of its own is still compared over the same years as the others.
    own.horizon = horizonOf(design);
    for (const std::vector<InputValue> inputs = overridesOf(design, option).value(); const InputValue& input : inputs) {
        // This cannot fail, because overridesOf has checked the bounds.
        static_cast<void>(setValue(own, input.view.path(), input.value));
    }
    return own;
}

InputValue heldHorizonOf(const Design& design) {
    return {*findParameter(design, "horizon"), horizonOf(design).value};
}

OverrideScope::OverrideScope(std::span<const InputValue> values) {
    for (const InputValue& input : values) {
        m_before.push_back({input.view, std::get<double>(input.view.value())});
        setUnchecked(input.view, input.value);
    }
}

OverrideScope::~OverrideScope() {
    for (std::size_t left = m_before.size(); left > 0; --left) {
        setUnchecked(m_before[left - 1].view, m_before[left - 1].value);
    }
}

} // namespace scalewright
