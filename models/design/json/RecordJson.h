#pragma once

#include "models/design/inputs/Parameters.h"

#include <nlohmann/json.hpp>

// Any record of the parameter table as JSON. Only this folder's sources include this header: json.hpp is slow to build.

namespace scalewright {

using OrderedJson = nlohmann::ordered_json;

/// Parses text, refusing nesting far deeper than any design's and a key that is given twice.
Result<OrderedJson> parseJson(std::string_view text);

/// Sets what `json` gives on `object`, a record of `type`. `path` names it in errors.
Result<> readRecord(const OrderedJson& json, const RecordType& type, void* object, const std::string& path);

OrderedJson writeRecord(const RecordView& record);

} // namespace scalewright
