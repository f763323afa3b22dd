#include "models/design/inputs/Overrides.h"

#include "models/core/Ids.h"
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
    for (const std::vector<InputValue> inputs = overridesOf(design, option).value(); const InputValue& input : inputs) {
        // This cannot fail, because overridesOf has checked the bounds.
        static_cast<void>(setValue(own, input.view.path(), input.value));
    }
    return own;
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

Result<std::vector<std::string>> keepAsOption(Design& design, const std::string& optionId,
                                              std::span<const MovedInput> moved) {
    Option copy = *findById(design.options, optionId);
    const std::string fromOption = pathOf(copy);
    const std::string fromWorkload = "workloads." + copy.workload;
    copy.id = unusedId(design.options, "what-if");
    copy.name = unusedName(design.options, labelOf(*findById(design.options, optionId)) + ", what if");
    if (std::ranges::any_of(moved, [&](const MovedInput& input) { return isWithin(input.path, fromWorkload); })) {
        Workload own = *findById(design.workloads, copy.workload);
        own.name = unusedName(design.workloads, labelOf(own));
        copy.workload = own.id = unusedId(design.workloads, own.id);
        design.workloads.push_back(std::move(own));
    }
    Option& kept = design.options.emplace_back(std::move(copy));
    std::vector<std::string> notKept;
    for (const auto& [path, value] : moved) {
        const ParameterView view = *findParameter(design, path);
        Result<> done;
        if (canOverride(view)) {
            std::erase_if(kept.overrides, [&](const Override& own) { return own.path == view.path(); });
            kept.overrides.push_back(
                {unusedId(kept.overrides, std::string(view.parameter->key)), path, view.textOf(value)});
        } else if (isWithin(path, fromOption)) {
            done = setValue(design, pathOf(kept) + path.substr(fromOption.size()), value);
        } else if (isWithin(path, fromWorkload)) {
            done = setValue(design, "workloads." + kept.workload + path.substr(fromWorkload.size()), value);
        } else {
            notKept.push_back(qualifiedLabel(design, view));
        }
        if (!done) {
            return passOn(done);
        }
    }
    return notKept;
}

} // namespace scalewright
