#include "models/schema/RecordView.h"

#include "models/core/QuantityText.h"
#include "models/schema/ValueText.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace scalewright {
namespace {

std::string_view takeSegment(std::string_view& path) {
    const std::size_t end = std::min(path.find('.'), path.size());
    const std::string_view segment = path.substr(0, end);
    path.remove_prefix(std::min(end + 1, path.size()));
    return segment;
}

std::pair<std::string_view, std::string_view> splitLastSegment(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return dot == std::string_view::npos ? std::pair{std::string_view(), path}
                                         : std::pair{path.substr(0, dot), path.substr(dot + 1)};
}

tl::unexpected<Error> noSuchKey(const RecordView& record, std::string_view key) {
    return fail("{} has no input '{}'; it has {}", record.path.empty() ? "the design" : record.path, excerpt(key),
                fmt::join(keysOf(*record.type), ", "));
}

} // namespace

std::string RecordView::id() const {
    return type->id ? *type->id(object) : std::string();
}

std::string RecordView::label() const {
    const auto name = std::ranges::find(type->parameters, "name", &Parameter::key);
    std::string given = name == type->parameters.end() ? "" : std::get<std::string>(name->get(object));
    if (!given.empty()) {
        return given;
    }
    return type->id ? id() : std::string(type->label);
}

std::vector<RecordView> RecordView::items(const Child& child) const {
    std::vector<RecordView> views;
    for (std::size_t index = 0; index < child.size(object); ++index) {
        RecordView& item =
            views.emplace_back(RecordView{child.type, child.at(object, index), joinPath(path, child.key), currency});
        if (child.isList()) {
            item.path = joinPath(item.path, item.id());
        }
    }
    return views;
}

std::string ParameterView::path() const {
    return joinPath(record.path, parameter->key);
}

std::string ParameterView::textOf(const Value& other) const {
    return valueText(*parameter, other, record.currency);
}

Result<Value> ParameterView::parse(std::string_view typed) const {
    return parseValue(*parameter, typed, record.currency);
}

Provenance ParameterView::provenance() const {
    if (takesSource()) {
        const Sources& sources = *record.type->sources(record.object);
        for (const std::string_view key : {parameter->key, std::string_view()}) {
            if (const auto found = sources.find(key); found != sources.end()) {
                return found->second;
            }
        }
    }
    return {};
}

std::string joinPath(std::string_view parent, std::string_view key) {
    return parent.empty() || key.empty() ? fmt::format("{}{}", parent, key) : fmt::format("{}.{}", parent, key);
}

bool isWithin(std::string_view path, std::string_view ancestor) {
    return path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '.');
}

Result<RecordView> findRecord(const RecordView& root, std::string_view path) {
    RecordView record = root;
    while (!path.empty()) {
        const std::string_view key = takeSegment(path);
        const auto child = std::ranges::find(record.type->children, key, &Child::key);
        if (child == record.type->children.end()) {
            return noSuchKey(record, key);
        }
        const std::vector<RecordView> items = record.items(*child);
        const std::string_view id = child->isList() ? takeSegment(path) : "";
        const auto item = std::ranges::find(items, id, &RecordView::id);
        if (item == items.end()) {
            std::vector<std::string> ids;
            std::ranges::transform(items, std::back_inserter(ids), &RecordView::id);
            return fail("{} has no '{}'; it has {}", joinPath(record.path, key), excerpt(id),
                        ids.empty() ? "nothing" : fmt::format("{}", fmt::join(ids, ", ")));
        }
        record = *item;
    }
    return record;
}

Result<ParameterView> findParameter(const RecordView& root, std::string_view path) {
    const auto [recordPath, key] = splitLastSegment(path);
    const auto record = findRecord(root, recordPath);
    if (!record) {
        return passOn(record);
    }
    const auto parameter = std::ranges::find(record->type->parameters, key, &Parameter::key);
    if (parameter == record->type->parameters.end()) {
        return noSuchKey(*record, key);
    }
    return ParameterView{&*parameter, *record};
}

std::vector<RecordView> listedAt(const RecordView& root, std::string_view listPath) {
    const auto [parentPath, key] = splitLastSegment(listPath);
    const auto parent = findRecord(root, parentPath);
    if (!parent) {
        return {};
    }
    const auto child = std::ranges::find(parent->type->children, key, &Child::key);
    return child == parent->type->children.end() ? std::vector<RecordView>() : parent->items(*child);
}

void forEachRecord(const RecordView& root, const std::function<void(const RecordView&)>& visit) {
    visit(root);
    for (const Child& child : root.type->children) {
        for (const RecordView& item : root.items(child)) {
            forEachRecord(item, visit);
        }
    }
}

void setUnchecked(const ParameterView& view, const Value& value) {
    view.parameter->set(const_cast<void*>(view.record.object), value);
}

Sources& writableSources(const RecordView& record) {
    return const_cast<Sources&>(*record.type->sources(record.object));
}

void scaleMoney(const RecordView& root, double factor) {
    // Six digits keep a converted price readable.
    const auto scaled = [&](double amount) { return toDigits(amount * factor, 6); };
    forEachRecord(root, [&](const RecordView& record) {
        for (const Parameter& parameter : record.type->parameters) {
            if (parameter.unit != Unit::Currency) {
                continue;
            }
            setUnchecked({&parameter, record}, scaled(std::get<double>(parameter.get(record.object))));
            if (record.type->sources && record.type->sources(record.object)->contains(parameter.key)) {
                Provenance& provenance = writableSources(record).find(parameter.key)->second;
                for (std::optional<double>* end : {&provenance.low, &provenance.high}) {
                    *end = *end ? std::optional(scaled(**end)) : std::nullopt;
                }
            }
        }
    });
}

} // namespace scalewright
