#include "models/design/Design.h"
#include "models/design/RecordTypes.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {

// clang-format off
const RecordType& explorerType() {
    static const RecordType axis = Describe<MapAxisChoice>("Axis of the map")
        .text(&MapAxisChoice::path, "path", "Input", "The path of a number. If it is empty or gone, a usual input is shown.")
        .text(&MapAxisChoice::low, "low", "From", "With its unit. If it is empty, it follows the input's value.")
        .text(&MapAxisChoice::high, "high", "To", "With its unit. If it is empty, it follows the input's value.")
        .done();
    static const RecordType map = Describe<MapChoice>("Boundary map")
        .text(&MapChoice::colour, "colour", "Colour", "Either bottleneck, winner, or the id of a metric. If it is empty, the usual one is shown.")
        .text(&MapChoice::memoOption, "memo_option", "In the memo", "The id of the option whose map the memo and the slides show.")
        .record(&MapChoice::x, "across", axis)
        .record(&MapChoice::y, "up", axis)
        .done();
    static const RecordType slider = Describe<Pin>("Slider")
        .text(&Pin::path, "path", "Input", "The path of a number. A slider whose input is gone is skipped.")
        .done();
    static const RecordType type = Describe<Explorer>("Scale page")
        .choice(&Explorer::figure, "figure", "Show",
                {{"efficiency", "Efficiency"}, {"throughput", "Throughput"}, {"time", "Time to finish"}, {"cost", "Cost of a run"},
                 {"step_split", "Split of the step"}},
                "What the scaling chart shows at each size.")
        .choice(&Explorer::against, "against", "Against", {{"gpus", "By GPUs"}, {"power", "By power"}, {"capital", "By capital"}},
                "How the chart measures a size. Power and capital are those of the option's cluster, resized to the job.")
        .record(&Explorer::map, "map", map)
        .list(&Explorer::sliders, "sliders", slider, mostAddedSliders)
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
