#include "models/decision/BuiltOption.h"

#include "models/decision/Assess.h"
#include "models/fabric/Resize.h"

#include <algorithm>

namespace scalewright {
namespace {

/// Empty if the drawing holds it all.
std::optional<Count> nodesGrownTo(const OptionAssessment& assessed) {
    if (const auto& serving = assessed.serving; serving && serving->isGrown()) {
        return serving->size().nodes();
    }
    if (const auto& performance = assessed.performance; performance && performance->ladder.target.isGrown) {
        return performance->fabric.nodesFor(performance->ladder.target.ranks);
    }
    return std::nullopt;
}

} // namespace

Job jobOn(const Rung& rung, Job job) {
    job.plan = rung.plan;
    job.batch = rung.step.batch;
    return job;
}

FabricReport reportOnJob(const Job& job, const Option& option, const ClusterSizes& sizes,
                         const std::optional<Performance>& performance) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    if (!performance || job.transformer == nullptr) {
        return reportOnFabric(job, option, sizes,
                              performance && !performance->isTimedBySweep() ? ranksWithOwnPlan(job, option, drawn) : 0);
    }
    const Ladder& ladder = performance->ladder;
    const Rung* held = &ladder.target;
    for (const Rung& rung : ladder.rungs) {
        held = rung.ranks <= std::min(ladder.target.ranks, drawn.gpus()) ? &rung : held;
    }
    return reportOnFabric(jobOn(*held, job), option, sizes, held->ranks);
}

BuiltOption asBuilt(const Design& design, const Option& option, const OptionAssessment& assessed) {
    BuiltOption built{option, assessed};
    const std::optional<Count> nodes = nodesGrownTo(assessed);
    if (!nodes) {
        return built;
    }
    // The assessment has grown the same cluster, so this does not fail.
    built.option.cluster = resize(option.cluster, design.catalog, *nodes).value_or(option.cluster);
    built.isGrown = true;
    const Design timed = corrected(design, assessed.review.correction());
    built.assessed.fabric = reportOnJob(jobOf(timed, built.option), built.option,
                                        ClusterSizes(built.option.cluster, design.catalog), assessed.performance);
    built.assessed.repaired.reset();
    built.assessed.problems.clear();
    return built;
}

} // namespace scalewright
