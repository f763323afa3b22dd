#include "models/decision/BilledCluster.h"

#include "models/fabric/Resize.h"

namespace scalewright {

Count billedNodes(const OptionAssessment& assessed, const FabricModel& drawn) {
    const Count gpus = assessed.work.need ? assessed.work.need->gpus : 0;
    return assessed.cost.tenure == Tenure::OwnAndBurst ? drawn.nodes : std::max(drawn.nodes, drawn.nodesFor(gpus));
}

Result<Option> asBilled(Option option, const Catalog& catalog, const OptionAssessment& assessed) {
    const std::optional<FabricModel> drawn = compile(option.cluster, catalog).fabric;
    if (!drawn || billedNodes(assessed, *drawn) == drawn->nodes) {
        return option;
    }
    return resize(option.cluster, catalog, billedNodes(assessed, *drawn)).map([&](Cluster grown) {
        const Group& drawnNodes = *std::ranges::find(option.cluster.groups, GroupKind::Node, &Group::kind);
        Group& nodes = *std::ranges::find(grown.groups, GroupKind::Node, &Group::kind);
        nodes.memberNames.clear();
        for (Count member = 0; member < nodes.count(); ++member) {
            nodes.memberNames.push_back(memberName(drawnNodes, member));
        }
        option.cluster = std::move(grown);
        return std::move(option);
    });
}

} // namespace scalewright
