#pragma once

#include "models/decision/LimitCheck.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

/// "Run budget".
std::string_view titleOf(LimitKind kind);

/// The limit itself: "$45M", "p99 within 500 ms".
std::string limitText(const LimitCheck& check, Formatter format);

/// "$3.2M over budget", "96 days early".
std::string marginText(const LimitCheck& check, Formatter format);

/// The same where the limit has just been named: "$3.2M over".
std::string shortMarginText(const LimitCheck& check, Formatter format);

/// An instruction: "time the job at or near 64 GPUs".
std::string confirmationText(const Confirmation& test);
/// The same without the evidence that makes it necessary.
std::string confirmationStep(const Confirmation& test);

/// What an option that fails the limit does: "misses the deadline".
std::string_view missText(LimitKind kind);

/// A clause such as "its speed rests on 3 published runs by 1 organisation, on at most 64 GPUs".
std::string evidenceText(const TrainingEvidence& evidence);

} // namespace scalewright
