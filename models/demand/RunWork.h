#pragma once

#include "models/demand/Corrections.h"
#include "models/demand/OptionWork.h"
#include "models/demand/RunSite.h"

#include <functional>

namespace scalewright {

/// Gives the corrections of one deployment: the option itself, or the option as one of its tenants uses it.
using CorrectionsOf = std::function<Corrections(const Option&)>;

struct WorkRun {
    OptionWork work;
    /// The drawn cluster, or one grown to hold the work. It lasts as long as the site's sizes.
    const SizedCluster* held = nullptr;
    /// Why the work or a tenant does not run, and any warning about the size of the drawing.
    std::vector<Problem> problems;
};

/// Runs the option's workload and its tenants. Requires a workload that passed checkWorkload.
WorkRun runWork(const RunSite& site, const Option& option, const CorrectionsOf& correctionsOf);

/// The problems that the result itself shows: a job past its knee, or with nowhere to save its checkpoints.
std::vector<Problem> checkResult(const Option& option, const WorkResult& result);

} // namespace scalewright
