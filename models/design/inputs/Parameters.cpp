#include "models/design/inputs/Parameters.h"

#include "models/core/QuantityText.h"
#include "models/schema/ValueText.h"

#include <iomanip>
#include <sstream>

namespace scalewright {
namespace {

/// As files hold it, or as dateText shows it.
std::optional<std::chrono::sys_days> typedDate(std::string_view typed) {
    std::istringstream stream{std::string(typed)};
    std::tm parts{};
    stream >> std::get_time(&parts, "%d %b %Y");
    const bool isAsShown = !stream.fail() && (stream.eof() || (stream >> std::ws).eof());
    return isAsShown
               ? parseDate(fmt::format("{:04}-{:02}-{:02}", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday))
               : parseDate(typed);
}

} // namespace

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
    if (view->parameter->isComputed && view->parameter->isNumber() && std::get<double>(value) == 0 &&
        view->value() != value) {
        return fail("{} must be more than 0", path);
    }
    // A computed input that is set to what it is must stay so while others change.
    if (view->value() == value && !view->parameter->isComputed) {
        return {};
    }
    if (view->value() != value && view->provenance() != Provenance()) {
        writableSources(view->record)[std::string(view->parameter->key)] = Provenance();
    }
    setUnchecked(*view, value);
    return {};
}

Result<Value> parseInput(const Design& design, const ParameterView& view, std::string_view typed) {
    const auto date = view.parameter->isFromStartDate ? typedDate(typed) : std::nullopt;
    // A typed start of zero is the earliest that can be stored, since zero itself means that none is given.
    const bool isStart = view.parameter->isFromStartDate && view.parameter->key.ends_with("start");
    if (!date) {
        return isStart && parseQuantity(typed, Unit::Time) == 0.0 ? Result<Value>(view.parameter->min)
                                                                  : view.parse(typed);
    }
    const auto start = parseDate(design.startDate);
    if (!start) {
        return fail("the project has no start date; give one, or a time such as 6 months");
    }
    const auto days = (*date - *start).count();
    if (isStart && days == 0) {
        return view.parameter->min;
    }
    // For most of these inputs, no time at all means that none is given.
    if (days < 0 || (days == 0 && !view.parameter->zeroMeans.empty())) {
        return fail("{} is not after the start date, {}", dateText(*date), dateText(*start));
    }
    return view.parse(fmt::format("{} days", days));
}

Result<> setParameter(Design& design, std::string_view path, std::string_view typed) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    const auto value = parseInput(design, *view, typed);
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
