#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// The parameter table: a description of every input. The inspector, validation, JSON, --set, the sliders and the memo's
// assumptions all walk it, and none has a list of its own. The void pointers are records of the type being described;
// Parameters.h wraps them safely.

namespace scalewright {

/// Numbers are in their base unit. A choice or a reference is its key.
using Value = std::variant<double, std::string, std::vector<std::string>>;

enum class ValueKind { Number, WholeNumber, Text, Paragraph, Date, Choice, Reference, Names, Picture };

/// Where the inspector shows a parameter.
enum class Prominence { Main, More, Hidden };

struct Choice {
    std::string key;
    std::string label;
};

struct Parameter {
    std::string_view key;
    std::string_view label;
    std::string_view help;
    ValueKind kind = ValueKind::Number;
    Unit unit = Unit::None;
    double min = 0;
    double max = 0;
    /// If not empty, zero is allowed whatever the minimum, and means this. So is a reference to nothing.
    std::string_view zeroMeans;
    /// For a choice; and for a list of names, if only these may be in it.
    std::vector<Choice> choices;
    Prominence prominence = Prominence::Main;

    std::function<Value(const void*)> get;
    std::function<void(void*, const Value&)> set;
    /// Whether it matters for this record. Empty means always.
    std::function<bool(const void*)> applies;
    /// For a reference, the path of the list that it picks from.
    std::function<std::string_view(const void*)> refersTo;

    /// For a list of catalog ids, the path of the list that the window offers. The design need not hold them.
    std::string_view offeredFrom;
    /// For a list of names, why one of them cannot be taken; nothing if it can. Empty means that any id will do.
    std::function<std::optional<std::string>(std::string_view)> faultIn;

    /// For money: whether it is a price for an hour or a kWh, which often has three decimals.
    bool isTariff = false;
    /// Whether a file must give it wherever it applies, because no default could stand for it.
    bool isRequired = false;

    bool isNumber() const { return kind == ValueKind::Number || kind == ValueKind::WholeNumber; }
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
};

/// In the order of Collective, and of Among.
std::vector<Choice> modelledCollectiveChoices();
std::vector<Choice> amongChoices();

const RecordType& designType();
const RecordType& catalogType();
const RecordType& clusterType();
const RecordType& workloadType();
const RecordType& transformerType();
const RecordType& planType();
const RecordType& sparesType();
const RecordType& stackType();
const RecordType& engineType();
const RecordType& serviceType();
const RecordType& servingPlanType();
const RecordType& servingConstantsType();
const RecordType& tenantType();
const RecordType& profileType();
const RecordType& evidenceType();
const RecordType& tableMappingType();
const RecordType& rulesType();
const RecordType& systemType();
const RecordType& limitsType();
const RecordType& economicsType();
const RecordType& procurementType();
const RecordType& overrideType();
const RecordType& scoringType();
const RecordType& memoSettingsType();
const RecordType& vendorClaimType();
const RecordType& designSpaceType();

} // namespace scalewright
