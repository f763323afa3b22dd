#pragma once

#include "models/schema/RecordView.h"

#include <span>

// Some inputs are read only in one mode of their record: a workload's `tokens` only if its `run_length` is "tokens".
// These functions find that from the parameter table, by trying the record's other modes. The record must not be
// constant.

namespace scalewright {

/// A key that a file gives for a record.
struct GivenKey {
    std::string_view key;
    /// Whether its value implies no mode, as with a count at its default of 1.
    bool isNeutral = false;
};

/// Sets each mode that the file leaves out, if only one choice uses the keys that it gives. Fails if a key would stay
/// unused because a mode is left out. A key is kept unused if the file does give its mode, as a saved design does.
Result<> inferModes(const RecordView& record, std::span<const GivenKey> given);

/// The condition under which the record would read an input that it now ignores, such as "run_length is tokens". It is
/// empty if the input is in use, or if no single change would bring it into use.
std::string conditionForUse(const ParameterView& view);

} // namespace scalewright
