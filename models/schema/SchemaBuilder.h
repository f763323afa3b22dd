#pragma once

#include "models/core/Position.h"
#include "models/schema/RecordBuilder.h"

#include <algorithm>
#include <iterator>
#include <type_traits>
#include <utility>

namespace scalewright {

/// Writes the parameter table of one record type. Modifiers such as more() apply to the parameter added last.
/// This template only checks the members' types; RecordBuilder does the work.
template <class Owner>
class Describe {
public:
    explicit Describe(std::string_view label) : m_builder(label, &blank()) {
        if constexpr (requires(Owner record) { record.id; }) {
            m_builder.setId(offsetOf<std::string>(&Owner::id));
        }
        if constexpr (requires(Owner record) { record.sources; }) {
            m_builder.setSources(offsetOf<Sources>(&Owner::sources));
        }
        if constexpr (requires(Owner record) { record.name; }) {
            text(&Owner::name, "name", "Name", "What this is called on screen and in the memo.");
        }
    }

    /// Call this before adding parameters. See RecordType::isImplicit.
    Describe& implicit() {
        m_builder.makeImplicit();
        return *this;
    }

    /// The parameters that follow are read only if all these facts hold, unless they have a usedFor() of their own.
    Describe& usuallyUsedFor(Uses uses) {
        m_builder.setUsualUse(uses);
        return *this;
    }

    /// The parameters that follow are constants of the model, which few users change.
    Describe& restAreFitted() {
        m_builder.setUsualProminence(Prominence::Fitted);
        return *this;
    }

    template <Unit U>
    Describe& quantity(Quantity<U> Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                       std::string_view help) {
        m_builder.addNumber({m_builder.offsetOf(&(blank().*member).value), key, label, help}, U, bounds);
        return *this;
    }

    Describe& number(double Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                     std::string_view help) {
        m_builder.addNumber({offsetOf(member), key, label, help}, Unit::None, bounds);
        return *this;
    }

    Describe& share(double Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                    std::string_view help) {
        m_builder.addNumber({offsetOf(member), key, label, help}, Unit::Share, bounds);
        return *this;
    }

    Describe& count(Count Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                    std::string_view help) {
        m_builder.addCount({offsetOf(member), key, label, help}, bounds);
        return *this;
    }

    Describe& text(std::string Owner::* member, std::string_view key, std::string_view label, std::string_view help,
                   ValueKind kind = ValueKind::Text) {
        m_builder.addText({offsetOf(member), key, label, help}, kind);
        return *this;
    }

    Describe& names(std::vector<std::string> Owner::* member, std::string_view key, std::string_view label,
                    std::string_view help) {
        m_builder.addNames({offsetOf(member), key, label, help});
        return *this;
    }

    /// A list whose items are written as short words. `read` returns nothing for a word that is not like `example`.
    template <class Item>
    Describe& words(std::vector<Item> Owner::* member, std::string_view key, std::string_view label,
                    std::optional<Item> (*read)(std::string_view), std::string (*write)(const Item&),
                    std::string_view example, std::string_view help) {
        const auto get = [write](const void* list) {
            std::vector<std::string> written;
            std::ranges::transform(*static_cast<const std::vector<Item>*>(list), std::back_inserter(written), write);
            return Value(std::move(written));
        };
        const auto set = [read](void* list, const Value& value) {
            auto& items = *static_cast<std::vector<Item>*>(list);
            items.clear();
            for (const std::string& word : std::get<std::vector<std::string>>(value)) {
                items.push_back(*read(word));
            }
        };
        m_builder.addWords({offsetOf(member), key, label, help}, {get, set});
        m_builder.last().faultIn = [=](std::string_view word) {
            return read(word) ? std::nullopt : std::optional("write it like " + std::string(example));
        };
        return *this;
    }

    Describe& flag(bool Owner::* member, std::string_view key, std::string_view label, std::string_view help) {
        return choice(member, key, label, {{"no", "No"}, {"yes", "Yes"}}, help);
    }

    /// `listPath` gives, for a record, the path of the list that the member picks from.
    Describe& reference(std::string Owner::* member, std::string_view key, std::string_view label,
                        std::string_view (*listPath)(const Owner&), std::string_view help) {
        return text(member, key, label, help, ValueKind::Reference).picksFrom(listPath);
    }

    /// For an enumeration, `choices` are in its order. A string holds the key itself.
    template <class Member>
    Describe& choice(Member Owner::* member, std::string_view key, std::string_view label, const Choices& choices,
                     std::string_view help) {
        if constexpr (std::is_same_v<Member, std::string>) {
            m_builder.addKeyChoice({offsetOf(member), key, label, help}, choices);
        } else {
            const auto get = [](const void* own) { return static_cast<std::size_t>(*static_cast<const Member*>(own)); };
            const auto set = [](void* own, std::size_t index) {
                *static_cast<Member*>(own) = static_cast<Member>(index);
            };
            m_builder.addIndexChoice({offsetOf(member), key, label, help}, choices, {get, set});
        }
        return *this;
    }

    /// An input that no one member holds. `row` gives all of it but its accessors.
    Describe& computed(const Parameter& row, Value (*get)(const Owner&), void (*set)(Owner&, const Value&)) {
        Parameter& parameter = m_builder.addComputed(row);
        parameter.get = onRecord(get);
        parameter.set = [set](void* record, const Value& value) { set(*static_cast<Owner*>(record), value); };
        return *this;
    }

    /// Makes the last parameter a reference.
    Describe& picksFrom(std::string_view (*listPath)(const Owner&)) {
        m_builder.last().refersTo = onRecord(listPath);
        return *this;
    }

    Describe& position() {
        constexpr double edge = 1e6;
        const Position& place = blank().position;
        for (const auto& [key, axis] : {std::pair{"x", &place.x}, std::pair{"y", &place.y}}) {
            m_builder.addNumber({m_builder.offsetOf(axis), key, key, "The box's place on the canvas."}, Unit::None,
                                {-edge, edge});
            hidden();
        }
        return *this;
    }

    template <class Nested>
    Describe& record(Nested Owner::* member, std::string_view key, const RecordType& type) {
        m_builder.addRecord(offsetOf(member), key, type, nullptr);
        return *this;
    }

    /// Where `applies` is false, the record is not shown, validated or written.
    template <class Nested>
    Describe& record(Nested Owner::* member, std::string_view key, const RecordType& type,
                     bool (*applies)(const Owner&)) {
        m_builder.addRecord(offsetOf(member), key, type, onRecord(applies));
        return *this;
    }

    /// The models read the list only if all the facts in `uses` hold.
    template <class Item>
    Describe& list(std::vector<Item> Owner::* member, std::string_view key, const RecordType& type, std::size_t most,
                   Uses uses = {}) {
        using Items = std::vector<Item>;
        m_builder.addList(offsetOf(member), key, type, most,
                          {[](const void* items) { return static_cast<const Items*>(items)->size(); },
                           [](const void* items, std::size_t index) -> const void* {
                               return &(*static_cast<const Items*>(items))[index];
                           },
                           [](void* items) -> void* { return &static_cast<Items*>(items)->emplace_back(); }});
        m_builder.lastChild().usedFor = uses;
        return *this;
    }

    Describe& more() {
        m_builder.last().prominence = Prominence::More;
        return *this;
    }

    Describe& fitted() {
        m_builder.last().prominence = Prominence::Fitted;
        return *this;
    }

    Describe& hidden() {
        m_builder.last().prominence = Prominence::Hidden;
        return *this;
    }

    /// Restricts the entries of a list to these.
    Describe& drawnFrom(const Choices& choices) {
        m_builder.setChoices(choices);
        return *this;
    }

    Describe& offeredFrom(std::string_view listPath) {
        m_builder.last().offeredFrom = listPath;
        return *this;
    }

    Describe& required() {
        m_builder.last().isRequired = true;
        return *this;
    }

    Describe& fromStartDate() {
        m_builder.last().isFromStartDate = true;
        return *this;
    }

    Describe& calendarYear() {
        m_builder.last().isYear = true;
        return *this;
    }

    Describe& tariff() {
        m_builder.last().isTariff = true;
        return *this;
    }

    Describe& listedWhenBlank() {
        m_builder.last().isListedWhenBlank = true;
        return *this;
    }

    Describe& zeroMeans(std::string_view meaning) {
        m_builder.last().zeroMeans = meaning;
        return *this;
    }

    /// States a condition on the record's own values.
    Describe& when(bool (*applies)(const Owner&)) {
        m_builder.last().applies = onRecord(applies);
        return *this;
    }

    /// States a condition on the work that uses the record: all the facts of any one argument must hold.
    template <class... Others>
    Describe& usedFor(Uses uses, Others... others) {
        m_builder.setUses({uses, others...});
        return *this;
    }

    RecordType done() { return m_builder.done(); }

private:
    static const Owner& blank() {
        static const Owner record{};
        return record;
    }

    template <class Member>
    std::ptrdiff_t offsetOf(Member Owner::* member) const {
        return m_builder.offsetOf(&(blank().*member));
    }

    template <class Answer>
    static std::function<Answer(const void*)> onRecord(Answer (*ask)(const Owner&)) {
        return [ask](const void* record) { return ask(*static_cast<const Owner*>(record)); };
    }

    RecordBuilder m_builder;
};

} // namespace scalewright
