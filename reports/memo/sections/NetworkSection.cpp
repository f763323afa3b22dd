#include "reports/memo/sections/NetworkSection.h"

#include "models/project/BuiltIn.h"
#include "reports/content/topology/LoadContent.h"
#include "reports/content/topology/NeighbourContent.h"
#include "reports/content/topology/TransportContent.h"
#include "reports/wording/OptionWording.h"

namespace scalewright {

void networkSection(BlockList& memo, const MemoSubject& subject) {
    const Design& design = subject.design;
    if (!entryToSimulate(design, subject.assessed)) {
        return;
    }
    const Result<SimulatedStep> simulated = simulateStep(design, subject.option, subject.assessed);
    if (simulated && simulated->load.exchanges.empty()) {
        return;
    }
    memo.heading("The network under load");
    if (const Table networks = networkComparison(design, subject.assessment); networks.rows.size() > 1) {
        memo.table(networks);
        memo.caption(fmt::format(
            "The main job on each option, by the analytical model. Scattered, its nodes lie at random among "
            "other jobs. The rest of this section is about {}.",
            quotedName(subject.assessed)));
    }
    addPassages(memo, transportPassages(subject.option, design.catalog));
    if (!simulated) {
        memo.paragraph("The flow simulation was not run. " + simulated.error().message);
        return;
    }
    constexpr double frameHeight = 76;
    constexpr double bandHeight = 56;
    memo.subheading(simulatedStepFinding(*simulated));
    const LoadChart chart = loadChart(*simulated);
    memo.figure(frameHeight + bandHeight * real(std::min<Count>(8, std::ssize(chart.bands))),
                [chart](const Pen& pen, const QRectF& area) { paintLoadChart(pen, area, chart); });
    memo.caption(
        "Each band is a bundle, with its cables from top to bottom. A row that stands for several cables shows "
        "the busiest.");
    memo.table(hottestLinksTable(*simulated, design));
    // Each taper is simulated twice, which on more GPUs would hold up the memo's preview for seconds.
    constexpr Count mostGpusStudied = 4096;
    if (subject.assessed.gpus.drawn > mostGpusStudied) {
        return;
    }
    const auto index = static_cast<std::size_t>(&subject.option - design.options.data());
    if (const auto neighbours = simulateNeighbours(design, index, subject.assessment, builtInLibrary().catalog)) {
        addPassages(memo, neighbourPassages(*neighbours, design));
    }
}

} // namespace scalewright
