#include "models/design/inputs/Parameters.h"

#include "models/schema/ValueText.h"

namespace scalewright {

RecordView viewOf(const Design& design) {
    return {&designType(), &design, "", currencyOf(design)};
}

RecordView viewOf(const Catalog& catalog) {
    return {&catalogType(), &catalog, "catalog", currencyOf(catalog)};
}

Result<RecordView> findRecord(const Design& design, std::string_view path) {
    return findRecord(viewOf(design), path);
}

Result<ParameterView> findParameter(const Design& design, std::string_view path) {
    return findParameter(viewOf(design), path);
}

std::vector<RecordView> listedAt(const Design& design, std::string_view listPath) {
    return listedAt(viewOf(design), listPath);
}

Result<> setValue(Design& design, std::string_view path, const Value& value) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    if (const auto valid = checkValue(*view->parameter, value, currencyOf(design)); !valid) {
        return fail("{} {}", path, valid.error().message);
    }
    if (view->value() == value) {
        return {};
    }
    if (view->provenance() != Provenance()) {
        writableSources(view->record)[std::string(view->parameter->key)] = Provenance();
    }
    setUnchecked(*view, value);
    return {};
}

Result<> setParameter(Design& design, std::string_view path, std::string_view typed) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    const auto value = view->parse(typed);
    return value ? setValue(design, path, *value) : fail("{}: {}", path, value.error().message);
}

Result<> setProvenance(Design& design, std::string_view path, const Provenance& provenance) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    if (!view->takesSource()) {
        return fail("{} is not a figure that has a source", path);
    }
    if (view->provenance() != provenance) {
        writableSources(view->record)[std::string(view->parameter->key)] = provenance;
    }
    return {};
}

} // namespace scalewright
