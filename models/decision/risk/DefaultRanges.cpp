#include "models/decision/risk/DefaultRanges.h"

#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"

namespace scalewright {
namespace {

bool isMainPriceOf(const Design& design, const Option& option, const std::string& path) {
    const NodeType* node = nodeTypeOf(option.cluster, design.catalog);
    return path == rentPathOf(design, option) || (node != nullptr && buysHardware(option) && !option.quote.isGiven() &&
                                                  path == fmt::format("catalog.nodes.{}.price", node->id));
}

/// As a share of the input's value. Zero for an input that is taken as certain.
double defaultErrorOf(const Design& design, const ParameterView& view) {
    if (isYearlyGrowth(*view.parameter)) {
        return design.rules.decision.growthError;
    }
    const bool isExample = view.parameter->unit == Unit::Currency && view.provenance().isExample() &&
                           std::ranges::any_of(design.options, [&, path = view.path()](const Option& option) {
                               return isMainPriceOf(design, option, path);
                           });
    return isExample ? design.rules.decision.examplePriceError : 0;
}

} // namespace

bool isYearlyGrowth(const Parameter& parameter) {
    return parameter.key == "growth" && parameter.isNumber();
}

Provenance rangedProvenanceOf(const Design& design, const ParameterView& view) {
    Provenance provenance = view.provenance();
    const double share = provenance.low || provenance.high ? 0 : defaultErrorOf(design, view);
    if (const double value = share > 0 ? std::get<double>(view.value()) : 0; value != 0) {
        provenance.low = std::max(view.parameter->min, toDigits(value - std::abs(value) * share, 12));
        provenance.high = std::min(view.parameter->max, toDigits(value + std::abs(value) * share, 12));
    }
    return provenance;
}

} // namespace scalewright
