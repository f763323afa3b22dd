#pragma once

#include "models/decision/whatif/Remedies.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

/// The lever's name in JSON, which is a promise to users' scripts.
std::string_view leverName(const Lever& lever);

/// An instruction with no full stop: "Give each node NICs of 800 Gb/s".
std::string leverText(const Lever& lever);

/// "$1.2M", "no capital" or "saves $300k", with any limit that it breaks.
std::string remedyPriceText(const Remedy& remedy, Formatter format);

/// The instruction, what it gains and what it costs, as sentences.
std::string remedyText(const Remedy& remedy, Formatter format);

/// "expert dispatch", or a drawn phase's name.
std::string trafficName(const std::variant<Activity, std::size_t>& source, const Workload& workload);

/// "the NICs". With no link, it is the latency of the calls.
std::string_view linkName(std::optional<Bottleneck> link);

/// The bottleneck at the option's size, and the traffic and the links that its step waits for longest. Requires an
/// option of the design that has a ladder.
std::string bottleneckText(const Design& design, const OptionAssessment& option);

/// That, and the first remedy if the assessment has one.
std::string bottleneckAndRemedyText(const Design& design, const Assessment& assessment, const OptionAssessment& option);

/// What has cost the most efficiency by the knee: "NIC bandwidth". Empty if the ladder does not reach past a knee.
std::string kneeCauseText(const Ladder& ladder);

/// What to say if no lever helps.
std::string noRemedyText(const Design& design);

} // namespace scalewright
