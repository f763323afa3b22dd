#pragma once

#include "models/core/Currency.h"
#include "models/core/Result.h"
#include "models/schema/Schema.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

// Records and their inputs by path. A path joins keys and ids with dots: "options.h100.cluster.bundles.uplinks.speed".
// A view points into its record, and is valid only until that record changes.

struct RecordView {
    const RecordType* type = nullptr;
    const void* object = nullptr;
    std::string path;
    /// The currency of every amount of money in the record.
    Currency currency = noCurrency;

    /// Empty if the record is not an item of a list.
    std::string id() const;
    /// Its name, or else its id, or else the label of its type.
    std::string label() const;
    std::vector<RecordView> items(const Child& child) const;
};

struct ParameterView {
    const Parameter* parameter = nullptr;
    RecordView record;

    std::string path() const;
    Value value() const { return parameter->get(record.object); }
    TextUnit unit() const { return {parameter->unit, record.currency}; }
    std::string text() const { return textOf(value()); }
    /// Writes another value of this input.
    std::string textOf(const Value& other) const;
    /// Reads and checks what a user types for this input.
    Result<Value> parse(std::string_view typed) const;
    bool applies() const { return !parameter->applies || parameter->applies(record.object); }
    /// Whether a source can be kept for it.
    bool takesSource() const { return parameter->isNumber() && record.type->sources; }
    /// A figure with no source on record is an assumption.
    Provenance provenance() const;
};

std::string joinPath(std::string_view parent, std::string_view key);

/// Whether `path` is `ancestor` or lies under it.
bool isWithin(std::string_view path, std::string_view ancestor);

// In these three, the path is relative to `root`.
Result<RecordView> findRecord(const RecordView& root, std::string_view path);
Result<ParameterView> findParameter(const RecordView& root, std::string_view path);
std::vector<RecordView> listedAt(const RecordView& root, std::string_view listPath);

/// Visits a record and everything under it, parents first.
void forEachRecord(const RecordView& root, const std::function<void(const RecordView&)>& visit);

// The functions below change the record that a view points to, which must not be constant.

/// Sets a value without checking its bounds, and leaves its source as it is.
void setUnchecked(const ParameterView& view, const Value& value);

/// Requires a record type that has sources.
Sources& writableSources(const RecordView& record);

/// Multiplies every amount of money under a record, and its range.
void scaleMoney(const RecordView& root, double factor);

} // namespace scalewright
