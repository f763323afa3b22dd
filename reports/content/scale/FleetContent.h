#pragma once

#include "reports/content/Passage.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/SideBySide.h"

// A service's fleet, in words and figures. Where a function takes an option, that has a service.

namespace scalewright {

/// A sentence: the fleet, and what it is for.
std::string fleetFinding(const ServiceResult& serving);

/// The percentiles, and the throughput within the targets beside that offline.
Passages latencyPassages(const ServiceResult& serving);
/// The shapes that were tried, and a replica's memory.
Passages replicaPassages(const ServiceResult& serving);
/// Latency against replicas, and the steps from throughput to the fleet.
Passages fleetSizePassages(const ServiceResult& serving);
Passages fleetLoadPassages(const ServiceResult& serving);

/// In place of a job's GPUs, step time, efficiency, knee and finish.
std::vector<Headline> fleetHeadlines(const OptionAssessment& option);
void addFleetRows(SideBySide& table);
/// The cost of a million output tokens, or of a million requests.
void addMillionRows(SideBySide& table);

/// "A million tokens", or "A million requests".
std::string millionLabel(const Service& service);

/// What its latencies rest on.
std::string fleetTrustNote(const Assessment& assessment);
/// What the acceptance tests must show, as a clause.
std::string fleetProof(const ServiceResult& serving);

} // namespace scalewright
