#include "models/decision/whatif/DividingSizes.h"

#include "models/scaling/SizePlanner.h"
#include "models/workload/RankGroups.h"
#include "models/workload/training/PlanRules.h"

#include <cmath>
#include <numbers>

namespace scalewright {

Count dividingSizeNear(double wanted, const Design& design, const Option& option, const FabricModel& fabric) {
    const Job job = jobOf(design, option, noCorrection);
    const bool searches = searchesPlan(job, option);
    const Count granule = searches ? fabric.gpusPerNode : granuleOf(job, fabric);
    const auto divides = [&](Count ranks) {
        return searches || job.transformer == nullptr ? isRoundCount(ranks / granule)
                                                      : divisionFault(job, fabric.gpu, ranks) == PlanFault::None;
    };
    const Count nearest = std::max<Count>(1, std::llround(wanted / real(granule))) * granule;
    for (Count away = 0; real(away) <= wanted * (std::numbers::sqrt2 - 1) + 1; away += granule) {
        for (const Count ranks : {nearest - away, nearest + away}) {
            if (real(ranks) * std::numbers::sqrt2 >= wanted && ranks <= maxGpus && divides(ranks)) {
                return ranks;
            }
        }
    }
    return std::min(nearest, maxGpus);
}

} // namespace scalewright
