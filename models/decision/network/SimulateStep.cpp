#include "models/decision/network/SimulateStep.h"

#include "models/decision/network/SimulatedCluster.h"
#include "models/design/demand/DemandPlan.h"

namespace scalewright {

Result<std::size_t> entryToSimulate(const Design& design, const OptionAssessment& assessed) {
    if (rungOf(assessed, mainEntryOf(design)) != nullptr) {
        return mainEntryOf(design);
    }
    for (std::size_t entry = 0; entry < assessed.work.entries.size(); ++entry) {
        if (rungOf(assessed, entry) != nullptr) {
            return entry;
        }
    }
    if (const Problem* error = firstError(assessed.problems)) {
        return fail("{}", error->message);
    }
    return fail("Only a job made of phases has a step to simulate. A service has none, and measured run times say "
                "nothing of a job's traffic.");
}

Result<SimulatedStep> simulateStep(const Design& design, const Option& option, const OptionAssessment& assessed,
                                   const Workers& workers) {
    const Result<std::size_t> entry = entryToSimulate(design, assessed);
    if (!entry) {
        return passOn(entry);
    }
    const Rung& rung = *rungOf(assessed, *entry);
    const auto cluster = SimulatedCluster::of(design, option, assessed, rung.ranks);
    if (!cluster) {
        return passOn(cluster);
    }
    const NodeOrder order = option.placement.nodes;
    FreeDomains free(cluster->graph(), cluster->fabric(), order);
    const NodePlaces places = order == NodeOrder::Scattered ? free.takeAmongOthers(rung.ranks) : free.take(rung.ranks);
    return cluster->route(*entry, places, order, workers).map([&](const RoutedJob& job) {
        return SimulatedStep{.entry = *entry,
                             .workload = deployedFor(design, option, *entry).workload,
                             .ranks = rung.ranks,
                             .copies = std::max<Count>(1, places.copies()),
                             .step = job.step().meanStep,
                             .modelStep = rung.step.total(),
                             .cluster = cluster->cluster(),
                             .load = loadOf(job, cluster->graph())};
    });
}

} // namespace scalewright
