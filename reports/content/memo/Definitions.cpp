#include "reports/content/memo/Definitions.h"

#include "models/decision/Metrics.h"

namespace scalewright {

Table definitionTable(const Assessment& assessment) {
    Table table{{{"Figure"}, {"Definition"}}};
    table.add({"The ask", "The P50 of the total spend, and never less than its base estimate."});
    table.add({"Contingency", "The ask, less the base estimate of the total spend."});
    table.add({"Reserve", "The P90 of the total spend, less the ask."});
    for (const Metric& metric : allMetrics()) {
        if (std::ranges::any_of(assessment.options,
                                [&](const OptionAssessment& option) { return metric.read(option).has_value(); })) {
            table.add({metric.label, metric.definition});
        }
    }
    return table;
}

} // namespace scalewright
