#include "models/design/finance/ChangeCurrency.h"

#include "models/core/QuantityText.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/inputs/Parameters.h"

namespace scalewright {

Catalog inCurrencyOf(const Catalog& other, Catalog catalog) {
    if (catalog.currency != other.currency) {
        scaleMoney(viewOf(catalog), other.perDollar / catalog.perDollar);
    }
    catalog.currency = other.currency;
    catalog.perDollar = other.perDollar;
    return catalog;
}

void changeCurrency(Design& design, const std::string& code, double rate) {
    for (Option& option : design.options) {
        for (const std::vector<InputValue> inputs = overridesOf(design, option).value();
             const InputValue& input : inputs) {
            if (input.view.parameter->unit == Unit::Currency) {
                std::ranges::find(option.overrides, input.view.path(), &Override::path)->value =
                    exactText(toDigits(input.value * rate, 6), {Unit::Currency, Currency(code)});
            }
        }
    }
    scaleMoney(viewOf(design), rate);
    design.catalog.currency = code;
    design.catalog.perDollar = code == Catalog().currency ? 1 : design.catalog.perDollar * rate;
    for (MeasuredSystem& system : design.systems) {
        system.catalog.currency = code;
        system.catalog.perDollar = design.catalog.perDollar;
    }
}

} // namespace scalewright
