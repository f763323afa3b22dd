#pragma once

#include "models/core/Currency.h"
#include "models/core/Result.h"
#include "models/schema/Schema.h"

#include <chrono>
#include <optional>

namespace scalewright {

/// Reads what a user types for a parameter, and checks it. Errors do not name the parameter.
Result<Value> parseValue(const Parameter& parameter, std::string_view typed, Currency currency);

/// Reads and checks text from a stored design. In text that valueText wrote, a point is always a decimal point.
Result<Value> parseStoredValue(const Parameter& parameter, std::string_view text, Currency currency);

/// Whether the value is of the parameter's kind and within its bounds.
Result<> checkValue(const Parameter& parameter, const Value& value, Currency currency);

/// Text that parseStoredValue reads back to the same value.
std::string valueText(const Parameter& parameter, const Value& value, Currency currency);

/// Reads YYYY-MM-DD.
std::optional<std::chrono::sys_days> parseDate(std::string_view text);

/// "14 Jun 2027".
std::string dateText(std::chrono::sys_days date);

/// Ids stand in parameter paths, so they hold only ASCII letters, digits, "-" and "_".
bool isValidId(std::string_view id);

} // namespace scalewright
