#include "models/workload/LinkLoads.h"

#include "models/workload/PhaseCost.h"
#include "models/workload/Step.h"

#include <algorithm>

namespace scalewright {

LinkLoads loadLinks(const Workload& workload, const FabricModel& fabric, const Profile& profile, Count ranks) {
    LinkLoads loads{ranks, StepModel(workload, profile).step(fabric, ranks).total(), fabric.storage.bundleUse};
    std::array<double, maxCuts> cuts{};
    double reading = 0;
    for (const Phase& phase : workload.phases) {
        if (phase.kind == PhaseKind::StorageRead) {
            reading += costOf(phase, workload, fabric, profile, ranks, {}).busy / loads.step;
        } else if (phase.kind == PhaseKind::Collective) {
            const CollectiveTime call = callOf(phase, workload, fabric, profile, ranks);
            const auto shareOfStep = [&](Seconds busy) { return busy * real(phase.repeats) / loads.step; };
            loads.scaleUp += shareOfStep(call.scaleUpBusy);
            std::ranges::transform(cuts, call.cutBusy, cuts.begin(),
                                   [&](double sum, Seconds busy) { return sum + shareOfStep(busy); });
        }
    }
    std::ranges::transform(loads.bundles, loads.bundles.begin(), [&](double use) { return use * reading; });

    const auto consider = [&](std::size_t bundle) {
        if (loads.bundles[bundle] > (loads.bottleneck ? loads.bundles[*loads.bottleneck] * (1 + 1e-9) : 0)) {
            loads.bottleneck = bundle;
        }
    };
    for (std::size_t cut = 0; cut < fabric.cuts.size(); ++cut) {
        for (const std::size_t bundle : fabric.cuts[cut].bundles) {
            loads.bundles[bundle] += cuts.at(cut);
            consider(bundle);
        }
    }
    for (std::size_t bundle = 0; bundle < loads.bundles.size(); ++bundle) {
        consider(bundle);
    }
    return loads;
}

} // namespace scalewright
