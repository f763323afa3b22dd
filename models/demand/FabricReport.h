#pragma once

#include "models/demand/WorkResult.h"
#include "models/fabric/ClusterSizes.h"
#include "models/fabric/collectives/SCurve.h"
#include "models/workload/LinkLoads.h"

#include <optional>
#include <vector>

namespace scalewright {

/// The drawn cluster as it stands.
struct FabricReport {
    Count workingGpus = 0;
    /// Empty if no network joins its nodes.
    std::optional<FabricMetrics> metrics;
    /// The bus bandwidths that large messages reach over all working GPUs; zero if there is only one.
    BytesPerSecond allReduce;
    BytesPerSecond allToAll;
    /// Under the option's job, or as much of it as the drawing holds. Empty if the job cannot run.
    std::optional<LinkLoads> loads;
};

/// Requires a drawn cluster with a working fabric, and the option's own job. Only work that is timed by steps loads the
/// links. On a drawing that is smaller than the job, a transformer's traffic is that of the largest rung that it holds.
FabricReport reportOnFabric(const Job& job, const Option& option, const ClusterSizes& sizes, const WorkResult& result);

/// The curves that the design's choice asks of one option, the largest job first. Sizes at which the group has one
/// rank, or that the cluster cannot grow to, are left out.
std::vector<SCurve> chosenCurves(const CurveChoice& choice, const Job& job, const Option& option, ClusterSizes& sizes,
                                 Count jobRanks);

} // namespace scalewright
