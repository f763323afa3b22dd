#include "models/decision/Pins.h"

#include "models/core/QuantityText.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/inputs/Relevance.h"

#include <cmath>

namespace scalewright {
namespace {

bool canPin(const Design& design, const ParameterView& view) {
    const Parameter& parameter = *view.parameter;
    const std::string& path = view.record.path;
    if (!parameter.isNumber() || parameter.prominence == Prominence::Hidden || !matters(design, view)) {
        return false;
    }
    const bool isOfOption =
        isWithin(path, "options") &&
        (view.record.type == &procurementType() || view.record.type == &purchaseType() || path.ends_with(".what_if") ||
         path.ends_with(".spares") || parameter.key == "ranks" || parameter.isComputed);
    const bool isOfWorkload =
        isWithin(path, "workloads") && view.record.type != &transformerType() && !isOfUnusedWork(design, view.record);
    const bool canGrow =
        std::get<double>(view.value()) > 0 ||
        (parameter.unit == Unit::Time && parameter.zeroMeans.empty() && parameter.key.ends_with("lead_time"));
    return canGrow &&
           (canOverride(view) || path == "limits" || view.record.type == &demandType() || isOfOption || isOfWorkload);
}

} // namespace

std::vector<std::string> pinnablePaths(const Design& design) {
    std::vector<std::string> paths;
    forEachRecord(viewOf(design), [&](const RecordView& record) {
        for (const Parameter& parameter : record.type->parameters) {
            if (const ParameterView view{&parameter, record}; canPin(design, view)) {
                paths.push_back(view.path());
            }
        }
    });
    return paths;
}

std::vector<std::string> pinnedPaths(const Design& design) {
    std::vector<std::string> paths;
    for (const Pin& pin : design.memo.pins) {
        if (const auto view = findParameter(design, pin.path);
            view && canPin(design, *view) && std::ranges::count(paths, pin.path) == 0) {
            paths.push_back(pin.path);
        }
    }
    return paths;
}

double pinValueAt(const ParameterView& view, int notch) {
    const Parameter& parameter = *view.parameter;
    const double value = std::get<double>(view.value());
    if (notch == 0) {
        return value;
    }
    const double along = real(notch) / pinNotches;
    const double moved =
        toDigits(value > 0 ? value * std::exp2(2 * along) : year.value * along, notch % (pinNotches / 2) == 0 ? 12 : 3);
    return std::clamp(parameter.kind == ValueKind::WholeNumber ? std::round(moved) : moved, parameter.min,
                      parameter.max);
}

} // namespace scalewright
