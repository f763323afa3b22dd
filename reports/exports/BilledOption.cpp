#include "models/core/QuantityText.h"
#include "models/decision/Assess.h"
#include "models/decision/BilledCluster.h"
#include "reports/exports/TopologyExport.h"

namespace scalewright {

Result<Option> billedOption(Project project, const std::string& id, const std::stop_token& stop) {
    Design& design = project.design;
    std::erase_if(design.options, [&](const Option& option) { return option.id != id; });
    if (design.options.front().cluster.growth == Growth::Fixed) {
        return design.options.front();
    }
    AssessCache cache;
    return assess(design, project.readings(), cache, stop).and_then([&](const Assessment& assessment) {
        return asBilled(design.options.front(), design.catalog, assessment.options.front());
    });
}

std::string grownNote(const Option& drawn, const Option& billed) {
    return billed.cluster == drawn.cluster
               ? ""
               : fmt::format(", of the {} on the bill; the drawing has {}", counted(billed.cluster.nodeCount(), "node"),
                             countText(drawn.cluster.nodeCount()));
}

} // namespace scalewright
