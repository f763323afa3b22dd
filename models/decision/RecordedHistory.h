#pragma once

#include "models/demand/OptionWork.h"

namespace scalewright {

// A job history gives its own GPU-hours. Its workload only stands in for the jobs, to say how they speed up elsewhere.

bool isJobHistory(const Design& design, std::size_t entry);

/// The option on whose GPUs a history is taken to have run: the first that is already owned, or else the first.
const Option& recordingOptionOf(const Design& design);

/// Whether the entry is a history, and the option runs it on the type of GPU that it was recorded on.
bool runsAsRecorded(const Design& design, const Option& option, std::size_t entry);

/// Whether the stream's history kept to its longest wait. Real users hold jobs back from a full cluster, so it then
/// needs no more headroom than it had, whatever random arrivals would need.
bool keptItsWait(const Demand& stream);

/// Takes the model's error off each entry that runs as recorded.
void trustRecordedHours(const Design& design, const Option& option, OptionWork& work);

} // namespace scalewright
