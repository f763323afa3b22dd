#include "models/schema/Modes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace scalewright {
namespace {

/// One input of a record, at another value.
struct ModeChange {
    const Parameter* parameter = nullptr;
    Value value;
};

bool readsKey(const RecordView& record, std::string_view key) {
    const RecordType& type = *record.type;
    if (const auto parameter = std::ranges::find(type.parameters, key, &Parameter::key);
        parameter != type.parameters.end()) {
        return ParameterView{&*parameter, record}.applies();
    }
    const auto child = std::ranges::find(type.children, key, &Child::key);
    return child == type.children.end() || child->isList() || child->size(record.object) > 0;
}

void applyChange(const RecordView& record, const ModeChange& change) {
    setUnchecked({change.parameter, record}, change.value);
}

bool wouldReadKey(const RecordView& record, const ModeChange& change, std::string_view key) {
    const ModeChange back{change.parameter, change.parameter->get(record.object)};
    applyChange(record, change);
    const bool reads = readsKey(record, key);
    applyChange(record, back);
    return reads;
}

/// The changes of one input after which the record would read the key. A number is tried at its largest value.
std::vector<ModeChange> changesThatUse(const RecordView& record, std::string_view key) {
    std::vector<ModeChange> changes;
    for (const Parameter& parameter : record.type->parameters) {
        if (parameter.key == key || !ParameterView{&parameter, record}.applies()) {
            continue;
        }
        if (parameter.isNumber()) {
            changes.push_back({&parameter, parameter.max});
        } else if (parameter.kind == ValueKind::Choice) {
            for (const Choice& choice : parameter.choices) {
                changes.push_back({&parameter, choice.key});
            }
        }
    }
    std::erase_if(changes, [&](const ModeChange& change) { return !wouldReadKey(record, change, key); });
    return changes;
}

/// Among the choices that drop no key that is in use, returns the one that uses the most keys. The result is empty if
/// there is none, or if several tie.
std::optional<ModeChange> onlyBestChoice(const RecordView& record, std::span<const ModeChange> changes,
                                         std::span<const GivenKey> given) {
    std::multimap<std::ptrdiff_t, ModeChange, std::greater<>> byKeysUsed;
    for (const ModeChange& change : changes) {
        const auto wouldUse = [&](const GivenKey& each) { return wouldReadKey(record, change, each.key); };
        const auto wouldDrop = [&](const GivenKey& each) {
            return !each.isNeutral && readsKey(record, each.key) && !wouldUse(each);
        };
        if (!change.parameter->isNumber() && std::ranges::none_of(given, wouldDrop)) {
            byKeysUsed.emplace(std::ranges::count_if(given, wouldUse), change);
        }
    }
    const bool hasOneBest = !byKeysUsed.empty() && byKeysUsed.count(byKeysUsed.begin()->first) == 1;
    return hasOneBest ? std::optional(byKeysUsed.begin()->second) : std::nullopt;
}

/// "kind is collective or storage_read", for the first input that is changed. Requires at least one change.
std::string conditionText(std::span<const ModeChange> changes) {
    const Parameter* first = changes.front().parameter;
    if (first->isNumber()) {
        return fmt::format("{} calls for it", first->key);
    }
    std::vector<std::string> keys;
    for (const ModeChange& change : changes) {
        if (change.parameter == first) {
            keys.push_back(std::get<std::string>(change.value));
        }
    }
    return fmt::format("{} is {}", first->key, fmt::join(keys, " or "));
}

} // namespace

Result<> inferModes(const RecordView& record, std::span<const GivenKey> given) {
    for (const GivenKey& unread : given) {
        if (unread.isNeutral || readsKey(record, unread.key)) {
            continue;
        }
        std::vector<ModeChange> open = changesThatUse(record, unread.key);
        std::erase_if(open, [&](const ModeChange& change) {
            return std::ranges::count(given, change.parameter->key, &GivenKey::key) > 0;
        });
        if (open.empty()) {
            continue;
        }
        const std::optional<ModeChange> choice = onlyBestChoice(record, open, given);
        if (!choice) {
            return fail("{} is used only if {}; give {} too", joinPath(record.path, unread.key), conditionText(open),
                        open.front().parameter->key);
        }
        applyChange(record, *choice);
    }
    return {};
}

std::string conditionForUse(const ParameterView& view) {
    const std::vector<ModeChange> changes = changesThatUse(view.record, view.parameter->key);
    return view.applies() || changes.empty() ? "" : conditionText(changes);
}

} // namespace scalewright
