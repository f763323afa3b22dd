#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// The parameter table: a description of every input. The inspector, validation, JSON, --set, the sliders and the memo's
// assumptions all walk it, and none has a list of its own. The void pointers are records of the type being described;
// RecordView.h wraps them safely.

namespace scalewright {

/// Numbers are in their base unit. A choice or a reference is its key.
using Value = std::variant<double, std::string, std::vector<std::string>>;

enum class ValueKind { Number, WholeNumber, Text, Paragraph, Date, Choice, Reference, Names, Picture };

/// Where the window shows a parameter: in the inspector, in one of its panels under More, among the fitted constants,
/// or nowhere.
enum class Prominence { Main, More, Fitted, Hidden };

struct Choice {
    std::string key;
    std::string label;
};

/// A set of facts about how a record is used, such as "it trains a transformer in FP8". The layer that describes the
/// records gives the bits their meanings.
struct Uses {
    std::uint32_t bits = 0;

    constexpr bool includes(Uses other) const { return (bits & other.bits) == other.bits; }

    constexpr Uses& operator+=(Uses other) {
        bits |= other.bits;
        return *this;
    }
    friend constexpr Uses operator+(Uses a, Uses b) { return a += b; }
};

struct Parameter {
    std::string_view key;
    std::string_view label;
    std::string_view help;
    ValueKind kind = ValueKind::Number;
    Unit unit = Unit::None;
    double min = 0;
    double max = 0;
    /// If this is not empty, zero is allowed whatever the minimum, and is shown as this text. The same holds for an
    /// empty reference.
    std::string_view zeroMeans;
    /// The values of a choice. A list of names that has choices may hold only these.
    std::vector<Choice> choices;
    Prominence prominence = Prominence::Main;

    std::function<Value(const void*)> get;
    std::function<void(void*, const Value&)> set;
    /// Whether the record's other values leave it in use. If this is empty, it always applies.
    std::function<bool(const void*)> applies;
    /// For a reference, the path of the list that it picks from.
    std::function<std::string_view(const void*)> refersTo;

    /// For a list of catalog ids, the path of the list that the window offers. The design need not hold them.
    std::string_view offeredFrom;
    /// For a list of names, gives the reason that a name is refused, if it is. If this is empty, any id is accepted.
    std::function<std::optional<std::string>(std::string_view)> faultIn;

    /// For money: whether it is a price for an hour or a kWh, which often has three decimals.
    bool isTariff = false;
    /// For a time: whether it counts from the start date, so that a user may type a date instead.
    bool isFromStartDate = false;
    /// For a number: whether it is a calendar year, which is written without a comma.
    bool isYear = false;
    /// Whether a file must give it wherever it applies, because no default could stand for it.
    bool isRequired = false;
    /// Whether the memo's assumptions list it even when it has the value of a blank record.
    bool isListedWhenBlank = false;
    /// Whether its value is read from the record's other members. A file holds it only to give it a source or a range.
    bool isComputed = false;
    /// The models read it if all the facts of any one entry hold. With no entry, they always read it.
    std::vector<Uses> usedFor;

    bool isNumber() const { return kind == ValueKind::Number || kind == ValueKind::WholeNumber; }
    bool isUsedFor(Uses uses) const;
};

struct RecordType;

/// A nested record, or a list of records with ids.
struct Child {
    std::string_view key;
    const RecordType* type = nullptr;
    /// Zero for a single record.
    std::size_t maxItems = 0;
    std::function<std::size_t(const void*)> size;
    std::function<const void*(const void*, std::size_t)> at;
    std::function<void*(void*)> append;
    /// The models read it only if all these facts hold.
    Uses usedFor;

    bool isList() const { return maxItems > 0; }
};

struct RecordType {
    std::string_view label;
    std::vector<Parameter> parameters;
    std::vector<Child> children;
    /// A record as its constructor leaves it.
    const void* blank = nullptr;
    /// Each is empty if the record has no such member.
    std::function<const std::string*(const void*)> id;
    std::function<const Sources*(const void*)> sources;
    /// Whether it holds built-in constants that the inspector hides, and that files leave out unless they were changed.
    bool isImplicit = false;
};

/// The keys of a record, for a message about an unknown one. Implicit records are left out.
std::vector<std::string_view> keysOf(const RecordType& type);

} // namespace scalewright
