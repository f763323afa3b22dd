#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"
#include "models/schema/Schema.h"

#include <functional>
#include <optional>

// Inputs by path. A path joins keys and ids with dots: "options.h100.cluster.bundles.uplinks.speed".
// Views point into the design, and last only until it changes.

namespace scalewright {

struct RecordView {
    const RecordType* type = nullptr;
    const void* object = nullptr;
    std::string path;

    /// Empty if the record is not an item of a list.
    std::string id() const;
    /// Its name, or else its id, or else what it is.
    std::string label() const;
    std::vector<RecordView> items(const Child& child) const;
};

struct ParameterView {
    const Parameter* parameter = nullptr;
    RecordView record;

    std::string path() const;
    Value value() const { return parameter->get(record.object); }
    std::string text() const;
    bool applies() const { return !parameter->applies || parameter->applies(record.object); }
    /// Whether a source can be kept for it.
    bool takesSource() const { return parameter->isNumber() && record.type->sources; }
    /// A figure with no source on record is an assumption.
    Provenance provenance() const;
};

std::string joinPath(std::string_view parent, std::string_view key);

/// Whether `path` is `ancestor` or lies under it.
bool isWithin(std::string_view path, std::string_view ancestor);

RecordView viewOf(const Design& design);
Result<RecordView> findRecord(const Design& design, std::string_view path);
Result<ParameterView> findParameter(const Design& design, std::string_view path);

/// The records of a list such as "catalog.switches".
std::vector<RecordView> listedAt(const Design& design, std::string_view listPath);

/// Visits a record and everything under it, parents first.
void forEachRecord(const RecordView& root, const std::function<void(const RecordView&)>& visit);

/// Sets one input, within its bounds. A changed figure becomes an assumption: its source and its range were those of
/// the old figure. References between records are left to validate().
Result<> setValue(Design& design, std::string_view path, const Value& value);

// These two change the records that they are given, which must not be constant.

/// Sets a number quickly, and leaves its source and its bounds alone.
void setUnchecked(const ParameterView& view, double value);

/// Multiplies every amount of money under a record, and its range.
void scaleMoney(const RecordView& root, double factor);

/// As setValue, from what a user types.
Result<> setParameter(Design& design, std::string_view path, std::string_view typed);

Result<> setProvenance(Design& design, std::string_view path, const Provenance& provenance);

} // namespace scalewright
