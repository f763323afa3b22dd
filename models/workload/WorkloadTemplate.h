#pragma once

#include "models/design/Design.h"

namespace scalewright {

/// Gives one of the design's options the first workload of `pattern`, and the plan, stack and replanning of its first
/// option. Other options keep the workload that they have, even if they shared it with this one.
void applyWorkloadTemplate(Design& design, Option& option, const Design& pattern);

/// Lets one of the design's workloads share the option's cluster: one job of one node, or a service as its own option
/// runs it.
void addTenant(const Design& design, Option& option, const std::string& workloadId);

/// Like addTenant, for a new workload that is made from a template.
void addTenantFromTemplate(Design& design, Option& option, const Design& pattern);

} // namespace scalewright
