#include "models/decision/BuiltOption.h"

#include "models/fabric/Resize.h"

namespace scalewright {

BuiltOption asBuilt(const Design& design, const Option& option, const OptionAssessment& assessed) {
    BuiltOption built{option, assessed};
    const std::optional<Count> nodes = nodesGrownTo(assessed.work.result);
    if (!nodes) {
        return built;
    }
    // The assessment has grown the same cluster, so this does not fail.
    built.option.cluster = resize(option.cluster, design.catalog, *nodes).value_or(option.cluster);
    built.isGrown = true;
    DrawingReport& drawing = *built.assessed.drawing;
    drawing.fabric = reportOnFabric(jobOf(design, built.option, assessed.review.correction()), built.option,
                                    ClusterSizes(built.option.cluster, design.catalog), assessed.work.result);
    drawing.repaired.reset();
    built.assessed.problems.clear();
    return built;
}

} // namespace scalewright
