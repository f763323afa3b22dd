#pragma once

#include "models/design/inputs/Parameters.h"

namespace scalewright {

/// Whether an input can change a result. Beyond what its own record says, an option's stack and most of its plan matter
/// only to a transformer, and a plan that is searched for at every size replaces what the search chooses.
bool matters(const Design& design, const ParameterView& view);

/// Whether a record belongs to a workload that no option runs, or is a phase that is not timed.
bool isOfUnusedWork(const Design& design, const RecordView& record);

/// Fails, with the reason, if the input at a path can change no result of the design.
Result<> checkUsed(Design& design, std::string_view path);

} // namespace scalewright
