#include "reports/memo/sections/GoodputSection.h"

#include "models/core/Ids.h"
#include "reports/content/scale/GoodputContent.h"

namespace scalewright {

void goodputSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.isStepped()) {
        return;
    }
    const Performance& performance = *subject.assessed.performance;
    memo.heading("The failure budget");
    addBars(memo, waterfallChart(performance.ladder));
    memo.caption("Each loss is a share of the top bar. Goodput is the share of the wall time that goes to steps "
                 "which are kept.");
    memo.paragraph(
        checkpointNote(performance.ladder.target.run, *findById(subject.design.workloads, subject.option.workload)) +
        " " + spareNote(performance));
    memo.table(runPartsTable(performance));
    memo.caption(simulationNote(performance.simulated) +
                 " The simulation checks the formula, and not the failure rates that both rest on.");
    addBars(memo, failureChart(performance));
    memo.caption(
        "Bars are shares of the failures, and figures are interruptions in one run. GPUs include their memory, "
        "and hosts their software. Failures are taken to be independent, and their rates steady.");
}

} // namespace scalewright
