#include "models/design/OptionSize.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"

namespace scalewright {

Count drawnGpusOf(const Cluster& cluster, const Catalog& catalog) {
    Count gpus = 0;
    for (const Group& group : cluster.groups) {
        if (group.kind == GroupKind::Node) {
            gpus += group.count() * findById(catalog.nodes, group.part)->gpus;
        }
    }
    return gpus;
}

Count ranksAskedFor(const Option& option, const Catalog& catalog) {
    return option.ranks > 0 ? option.ranks : drawnGpusOf(option.cluster, catalog);
}

bool isSizedAsFleet(const Design& design, const Option& option) {
    return design.demand.size() <= 1 && serviceOf(design, option) != nullptr && option.terms.tenure != Tenure::Existing;
}

void followSizesInNames(const Design& before, Design& after) {
    for (Option& option : after.options) {
        const Option* old = findById(before.options, option.id);
        if (old == nullptr || old->name != option.name) {
            continue;
        }
        const std::string oldSize = countText(ranksAskedFor(*old, before.catalog));
        if (!option.name.starts_with(oldSize + ' ')) {
            continue;
        }
        if (isSizedAsFleet(after, option) && !isSizedAsFleet(before, *old)) {
            option.name = unusedName(after.options, capitalised(option.name.substr(oldSize.size() + 1)));
        } else {
            option.name.replace(0, oldSize.size(), countText(ranksAskedFor(option, after.catalog)));
        }
    }
}

} // namespace scalewright
