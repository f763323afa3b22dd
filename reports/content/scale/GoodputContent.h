#pragma once

#include "models/demand/stepped/SteppedResult.h"
#include "models/design/Method.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"

namespace scalewright {

/// The losses between the GPUs' peak rate and the work that advances the job. Losses of zero are left out.
BarChart waterfallChart(const Ladder& ladder);
/// The parts of a run's time, with the closed form's shares beside the simulation's.
Table runPartsTable(const SteppedResult& stepped);
/// A run's interruptions, by the kind of part that causes them.
BarChart failureChart(const SteppedResult& stepped);

// Each note says what follows from the inputs, and what is assumed where an input is missing.
std::string checkpointNote(const RunOutlook& run, const Workload& workload);
std::string spareNote(const SteppedResult& stepped, const DecisionRules& rules);
std::string simulationNote(const SimulatedRuns& simulated);

} // namespace scalewright
