#pragma once

#include "models/core/Position.h"
#include "models/schema/Schema.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace scalewright {

struct Bounds {
    double min;
    double max;
};

/// Writes the parameter table of one record type. Modifiers such as more() apply to the parameter added last.
template <class Owner>
class Describe {
public:
    explicit Describe(std::string_view label) {
        static const Owner blank{};
        m_type.label = label;
        m_type.blank = &blank;
        if constexpr (requires(Owner record) { record.id; }) {
            m_type.id = [](const void* record) { return &owner(record).id; };
        }
        if constexpr (requires(Owner record) { record.sources; }) {
            m_type.sources = [](const void* record) { return &owner(record).sources; };
        }
        if constexpr (requires(Owner record) { record.name; }) {
            text(&Owner::name, "name", "Name", "What this is called on screen and in the memo.");
        }
    }

    template <Unit U>
    Describe& quantity(Quantity<U> Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                       std::string_view help) {
        return add({key, label, help, ValueKind::Number, U, bounds.min, bounds.max},
                   [member](auto& record) -> auto& { return (record.*member).value; });
    }

    Describe& number(double Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                     std::string_view help) {
        return add({key, label, help, ValueKind::Number, Unit::None, bounds.min, bounds.max}, accessor(member));
    }

    Describe& share(double Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                    std::string_view help) {
        return add({key, label, help, ValueKind::Number, Unit::Share, bounds.min, bounds.max}, accessor(member));
    }

    Describe& count(Count Owner::* member, std::string_view key, std::string_view label, Bounds bounds,
                    std::string_view help) {
        Parameter parameter{key, label, help, ValueKind::WholeNumber, Unit::None, bounds.min, bounds.max};
        parameter.get = [member](const void* record) { return Value(real(owner(record).*member)); };
        parameter.set = [member](void* record, const Value& value) {
            owner(record).*member = static_cast<Count>(std::get<double>(value));
        };
        return add(std::move(parameter));
    }

    Describe& text(std::string Owner::* member, std::string_view key, std::string_view label, std::string_view help,
                   ValueKind kind = ValueKind::Text) {
        return add({key, label, help, kind}, accessor(member));
    }

    Describe& names(std::vector<std::string> Owner::* member, std::string_view key, std::string_view label,
                    std::string_view help) {
        return add({key, label, help, ValueKind::Names}, accessor(member));
    }

    /// A list whose items are written as short words. `read` gives nothing for a word that is not like `example`.
    template <class Item>
    Describe& words(std::vector<Item> Owner::* member, std::string_view key, std::string_view label,
                    std::optional<Item> (*read)(std::string_view), std::string (*write)(const Item&),
                    std::string_view example, std::string_view help) {
        Parameter parameter{key, label, help, ValueKind::Names};
        parameter.get = [=](const void* record) {
            std::vector<std::string> written;
            std::ranges::transform(owner(record).*member, std::back_inserter(written), write);
            return Value(std::move(written));
        };
        parameter.set = [=](void* record, const Value& value) {
            (owner(record).*member).clear();
            for (const std::string& word : std::get<std::vector<std::string>>(value)) {
                (owner(record).*member).push_back(*read(word));
            }
        };
        parameter.faultIn = [=](std::string_view word) {
            return read(word) ? std::nullopt : std::optional("write it like " + std::string(example));
        };
        return add(std::move(parameter));
    }

    Describe& flag(bool Owner::* member, std::string_view key, std::string_view label, std::string_view help) {
        return choice(member, key, label, {{"no", "No"}, {"yes", "Yes"}}, help);
    }

    /// `listPath` gives, for a record, the path of the list that the member picks from.
    Describe& reference(std::string Owner::* member, std::string_view key, std::string_view label,
                        std::string_view (*listPath)(const Owner&), std::string_view help) {
        text(member, key, label, help, ValueKind::Reference);
        last().refersTo = [listPath](const void* record) { return listPath(owner(record)); };
        return *this;
    }

    /// For an enumeration, `choices` are in its order. A string holds the key itself.
    template <class Member>
    Describe& choice(Member Owner::* member, std::string_view key, std::string_view label,
                     const std::vector<Choice>& choices, std::string_view help) {
        Parameter parameter{.key = key, .label = label, .help = help, .kind = ValueKind::Choice, .choices = choices};
        if constexpr (!std::is_same_v<Member, std::string>) {
            parameter.get = [=](const void* record) {
                return Value(choices.at(static_cast<std::size_t>(owner(record).*member)).key);
            };
            parameter.set = [=](void* record, const Value& value) {
                const auto found = std::ranges::find(choices, std::get<std::string>(value), &Choice::key);
                owner(record).*member = static_cast<Member>(found - choices.begin());
            };
            return add(std::move(parameter));
        } else {
            return add(std::move(parameter), accessor(member));
        }
    }

    Describe& position() {
        constexpr double edge = 1e6;
        for (const auto& entry : {std::pair{"x", &Position::x}, std::pair{"y", &Position::y}}) {
            add({entry.first, entry.first, "The box's place on the canvas.", ValueKind::Number, Unit::None, -edge,
                 edge},
                [axis = entry.second](auto& record) -> auto& { return record.position.*axis; })
                .hidden();
        }
        return *this;
    }

    /// Where `applies` is false the record is neither shown, validated nor written.
    template <class Nested>
    Describe& record(Nested Owner::* member, std::string_view key, const RecordType& type,
                     bool (*applies)(const Owner&) = nullptr) {
        m_type.children.push_back({key, &type, 0,
                                   [applies](const void* parent) -> std::size_t {
                                       return applies == nullptr || applies(owner(parent)) ? 1 : 0;
                                   },
                                   [member](const void* parent, std::size_t) { return &(owner(parent).*member); }});
        return *this;
    }

    template <class Item>
    Describe& list(std::vector<Item> Owner::* member, std::string_view key, const RecordType& type, std::size_t most) {
        m_type.children.push_back(
            {key, &type, most, [member](const void* parent) { return (owner(parent).*member).size(); },
             [member](const void* parent, std::size_t index) { return &(owner(parent).*member)[index]; },
             [member](void* parent) { return &(owner(parent).*member).emplace_back(); }});
        return *this;
    }

    Describe& more() { return withProminence(Prominence::More); }
    Describe& hidden() { return withProminence(Prominence::Hidden); }

    /// For a list whose entries all come from these.
    Describe& drawnFrom(std::vector<Choice> choices) {
        last().choices = std::move(choices);
        return *this;
    }

    Describe& offeredFrom(std::string_view listPath) {
        last().offeredFrom = listPath;
        return *this;
    }

    Describe& required() {
        last().isRequired = true;
        return *this;
    }

    Describe& tariff() {
        last().isTariff = true;
        return *this;
    }

    Describe& zeroMeans(std::string_view meaning) {
        last().zeroMeans = meaning;
        return *this;
    }

    Describe& when(bool (*applies)(const Owner&)) {
        last().applies = [applies](const void* record) { return applies(owner(record)); };
        return *this;
    }

    RecordType done() { return std::move(m_type); }

private:
    static const Owner& owner(const void* record) { return *static_cast<const Owner*>(record); }
    static Owner& owner(void* record) { return *static_cast<Owner*>(record); }

    template <class Member>
    static auto accessor(Member Owner::* member) {
        return [member](auto& record) -> auto& { return record.*member; };
    }

    Parameter& last() { return m_type.parameters.back(); }

    Describe& withProminence(Prominence prominence) {
        last().prominence = prominence;
        return *this;
    }

    Describe& add(Parameter parameter) {
        m_type.parameters.push_back(std::move(parameter));
        return *this;
    }

    template <class Access>
    Describe& add(Parameter parameter, Access access) {
        parameter.get = [access](const void* record) { return Value(access(owner(record))); };
        parameter.set = [access](void* record, const Value& value) {
            auto& target = access(owner(record));
            target = std::get<std::remove_reference_t<decltype(target)>>(value);
        };
        return add(std::move(parameter));
    }

    RecordType m_type;
};

} // namespace scalewright
