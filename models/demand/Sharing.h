#pragma once

#include "models/demand/RunWork.h"

namespace scalewright {

/// Puts the option's tenants beside its own work on the cluster `held`. Each is timed with its own corrections. An
/// error message is a sentence that names the tenant.
Result<SharingResult> shareCluster(const RunSite& site, const Option& option, const SizedCluster& held,
                                   const WorkResult& own, const CorrectionsOf& correctionsOf);

} // namespace scalewright
