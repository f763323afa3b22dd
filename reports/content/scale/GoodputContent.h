#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"

namespace scalewright {

/// From the GPUs' peak down to what advances the job. Losses that are zero are left out.
BarChart waterfallChart(const Ladder& ladder);

/// The parts of a run's time, with the closed form's shares beside the simulation's.
Table runPartsTable(const Performance& performance);

/// A run's interruptions, by the kind of part that causes them.
BarChart failureChart(const Performance& performance);

// Each says what follows from the inputs, and what is assumed where they are silent.
std::string checkpointNote(const RunOutlook& run, const Workload& workload);
std::string spareNote(const Performance& performance);
std::string simulationNote(const SimulatedRuns& simulated);

} // namespace scalewright
