#pragma once

#include "models/decision/Assessment.h"

// A service and a shared cluster among the numbers on which an option is judged. A service's run is a year.

namespace scalewright {

/// Stands for the target of a job, so that the fleet is costed as one.
Rung yearOfService(const ServiceResult& serving);

/// Adds what the option's fleet and tenants are held to, if it has any.
void addFleetAndTenants(OptionFigures& figures, const OptionAssessment& option);

/// The prospect under its load and slowdown: a fleet that is left to the sizing grows or shrinks in proportion, and one
/// that is set misses its targets once it is too small. Nothing is simulated again.
OptionFigures settledFleet(OptionFigures figures);

/// Words a check of a latency or of the shared peak.
void describeServingCheck(LimitCheck& check, const OptionAssessment& option);

/// "40 replicas of 2 GPUs".
std::string fleetText(const FleetSize& size);
/// "p99".
std::string percentileText(double share);
/// "with a node down"; empty if none is.
std::string nodesDownText(const Service& service);
/// "14:00".
std::string hourText(std::size_t hourOfDay);

} // namespace scalewright
