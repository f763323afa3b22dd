#include "models/schema/RecordBuilder.h"

#include <algorithm>
#include <utility>

namespace scalewright {
namespace {

const void* memberAt(const void* record, std::ptrdiff_t offset) {
    return static_cast<const std::byte*>(record) + offset;
}

void* memberAt(void* record, std::ptrdiff_t offset) {
    return static_cast<std::byte*>(record) + offset;
}

/// For a member whose type is one of the alternatives of Value.
template <class Member>
RecordBuilder::MemberAccess directAccess() {
    return {[](const void* member) { return Value(*static_cast<const Member*>(member)); },
            [](void* member, const Value& value) { *static_cast<Member*>(member) = std::get<Member>(value); }};
}

} // namespace

Choices::Choices(std::initializer_list<ChoiceText> texts) {
    for (const ChoiceText& choice : texts) {
        items.push_back({std::string(choice.key), std::string(choice.label)});
    }
}

Choices::Choices(std::vector<Choice> choices) : items(std::move(choices)) {}

Choices::~Choices() = default;

RecordBuilder::RecordBuilder(std::string_view label, const void* blank) : m_type{.label = label, .blank = blank} {}

RecordBuilder::~RecordBuilder() = default;

std::ptrdiff_t RecordBuilder::offsetOf(const void* member) const {
    return static_cast<const std::byte*>(member) - static_cast<const std::byte*>(m_type.blank);
}

void RecordBuilder::setId(std::ptrdiff_t offset) {
    m_type.id = [offset](const void* record) { return static_cast<const std::string*>(memberAt(record, offset)); };
}

void RecordBuilder::setSources(std::ptrdiff_t offset) {
    m_type.sources = [offset](const void* record) { return static_cast<const Sources*>(memberAt(record, offset)); };
}

void RecordBuilder::makeImplicit() {
    m_type.isImplicit = true;
}

void RecordBuilder::setUsualUse(Uses uses) {
    m_usualUses = {uses};
}

void RecordBuilder::addNumber(const Row& row, Unit unit, Bounds bounds) {
    Parameter& parameter = add(row, ValueKind::Number, directAccess<double>());
    parameter.unit = unit;
    parameter.min = bounds.min;
    parameter.max = bounds.max;
}

void RecordBuilder::addCount(const Row& row, Bounds bounds) {
    const auto get = [](const void* member) { return Value(real(*static_cast<const Count*>(member))); };
    const auto set = [](void* member, const Value& value) {
        *static_cast<Count*>(member) = static_cast<Count>(std::get<double>(value));
    };
    Parameter& parameter = add(row, ValueKind::WholeNumber, {get, set});
    parameter.min = bounds.min;
    parameter.max = bounds.max;
}

void RecordBuilder::addText(const Row& row, ValueKind kind) {
    add(row, kind, directAccess<std::string>());
}

void RecordBuilder::addNames(const Row& row) {
    add(row, ValueKind::Names, directAccess<std::vector<std::string>>());
}

void RecordBuilder::addWords(const Row& row, const MemberAccess& access) {
    add(row, ValueKind::Names, access);
}

void RecordBuilder::addKeyChoice(const Row& row, const Choices& choices) {
    addText(row, ValueKind::Choice);
    setChoices(choices);
}

void RecordBuilder::addIndexChoice(const Row& row, const Choices& choices, IndexAccess access) {
    const auto get = [access, items = choices.items](const void* member) {
        return Value(items.at(access.get(member)).key);
    };
    const auto set = [access, items = choices.items](void* member, const Value& value) {
        const auto found = std::ranges::find(items, std::get<std::string>(value), &Choice::key);
        access.set(member, static_cast<std::size_t>(found - items.begin()));
    };
    add(row, ValueKind::Choice, {get, set});
    setChoices(choices);
}

Parameter& RecordBuilder::addComputed(const Parameter& row) {
    Parameter& parameter = m_type.parameters.emplace_back(row);
    parameter.isComputed = true;
    return parameter;
}

void RecordBuilder::addRecord(std::ptrdiff_t offset, std::string_view key, const RecordType& type,
                              const std::function<bool(const void*)>& applies) {
    m_type.children.push_back(
        {key, &type, 0, [applies](const void* parent) -> std::size_t { return !applies || applies(parent) ? 1 : 0; },
         [offset](const void* parent, std::size_t) { return memberAt(parent, offset); }});
}

void RecordBuilder::addList(std::ptrdiff_t offset, std::string_view key, const RecordType& type, std::size_t most,
                            ListAccess access) {
    m_type.children.push_back(
        {key, &type, most, [=](const void* parent) { return access.size(memberAt(parent, offset)); },
         [=](const void* parent, std::size_t index) { return access.at(memberAt(parent, offset), index); },
         [=](void* parent) { return access.append(memberAt(parent, offset)); }});
}

void RecordBuilder::setUses(std::initializer_list<Uses> alternatives) {
    last().usedFor = alternatives;
}

void RecordBuilder::setChoices(const Choices& choices) {
    last().choices = choices.items;
}

RecordType RecordBuilder::done() {
    return std::move(m_type);
}

Parameter& RecordBuilder::add(const Row& row, ValueKind kind, const MemberAccess& access) {
    Parameter& parameter = m_type.parameters.emplace_back(Parameter{row.key, row.label, row.help, kind});
    parameter.prominence = m_type.isImplicit ? Prominence::Hidden : m_usualProminence;
    parameter.usedFor = m_usualUses;
    parameter.get = [offset = row.offset, get = access.get](const void* record) {
        return get(memberAt(record, offset));
    };
    parameter.set = [offset = row.offset, set = access.set](void* record, const Value& value) {
        set(memberAt(record, offset), value);
    };
    return parameter;
}

} // namespace scalewright
