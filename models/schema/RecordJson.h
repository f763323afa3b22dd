#pragma once

#include "models/schema/RecordView.h"

#include <nlohmann/json.hpp>

// Any record of the parameter table as JSON. Keep this header out of widely used ones: json.hpp is slow to build.

namespace scalewright {

using OrderedJson = nlohmann::ordered_json;

/// Parses text, refusing nesting far deeper than any design's and a key that is given twice.
Result<OrderedJson> parseJson(std::string_view text);

/// Sets the values that `json` gives on a record, which must not be constant. Errors name them by the view's path.
Result<> readRecord(const OrderedJson& json, const RecordView& record);

/// Writes every value that is in use, except implicit ones that are unchanged.
OrderedJson writeRecord(const RecordView& record);

} // namespace scalewright
