#include "reports/memo/sections/DesignSections.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/decision/BuiltOption.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/topology/Diagrams.h"
#include "reports/content/topology/NetworkContent.h"

namespace scalewright {
namespace {

void addTopology(BlockList& memo, const BuiltOption& built, const Catalog& catalog) {
    addDiagram(memo, topologyDiagram(built.option, catalog, built.assessed.problems, loadsOf(built.assessed)));
}

void addFeaturedCluster(BlockList& memo, const MemoSubject& subject) {
    const BuiltOption built = asBuilt(subject.design, subject.option, subject.assessed);
    const auto& [option, assessed, isGrown] = built;
    memo.heading("The cluster: " + assessed.name);
    addTopology(memo, built, subject.design.catalog);
    memo.caption(fmt::format("Each box is a group of like parts, with their count. A line's label gives its links{}.{}",
                             loadsOf(assessed) ? ", and the share of a step for which they are busy" : "",
                             isGrown ? fmt::format(" It is the project's drawing of {}, grown to hold the {}.",
                                                   counted(subject.option.cluster.nodeCount(), "node"),
                                                   assessed.serving ? "fleet" : "job")
                                     : ""));
    if (!subject.option.cluster.note.empty()) {
        memo.paragraph((isGrown ? "As it is drawn: " : "") + subject.option.cluster.note);
    }
    if (const Table figures = fabricTable(assessed); !figures.rows.empty()) {
        memo.paragraph(fabricFinding(option, assessed));
        memo.table(figures);
        memo.caption(fabricSettings(option));
    }
}

/// Draws once each cluster whose parts differ from the featured one's.
void addOtherClusters(BlockList& memo, const MemoSubject& subject) {
    std::vector<const Option*> drawn{&subject.option};
    for (std::size_t index = 0; index < subject.design.options.size(); ++index) {
        const Option& option = subject.design.options[index];
        const auto isAlike = [&](const Option* other) {
            return std::ranges::equal(other->cluster.groups, option.cluster.groups, {}, &Group::part, &Group::part);
        };
        if (!option.cluster.groups.empty() && std::ranges::none_of(drawn, isAlike)) {
            const OptionAssessment& assessed = subject.assessment.options[index];
            memo.subheading("For comparison: " + assessed.name);
            addTopology(memo, asBuilt(subject.design, option, assessed), subject.design.catalog);
            drawn.push_back(&option);
        }
    }
}

} // namespace

void designSection(BlockList& memo, const MemoSubject& subject) {
    const OptionAssessment& assessed = subject.assessed;
    if (!subject.option.cluster.groups.empty()) {
        addFeaturedCluster(memo, subject);
    }
    addOtherClusters(memo, subject);
    if (assessed.isStepped()) {
        const Workload& workload = *findById(subject.design.workloads, subject.option.workload);
        memo.heading("The workload: " + labelOf(workload));
        addDiagram(memo, workloadDiagram(workload, assessed.problems));

        memo.caption(fmt::format("{}Phases with no order between them overlap. Scaling is {}.",
                                 workload.edges.empty() ? "" : "An arrow means “finishes before”. ",
                                 workload.scaling == Scaling::Strong ? "strong: more GPUs share the same step"
                                                                     : "weak: the step grows with the GPUs"));
        addBars(memo, timelineChart(assessed.performance->ladder, workload));
    }
}

void ladderSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.performance) {
        return;
    }
    const Ladder& ladder = subject.assessed.performance->ladder;
    memo.heading("Where scaling stops");
    addPlot(memo, efficiencyPlot(ladder));
    memo.caption(ladderNote(ladder));
    if (!subject.assessed.isStepped()) {
        return;
    }
    addPlot(memo, stepSplitPlot(ladder));
    memo.table(regimeTable(ladder));
    memo.subheading("The ladder in figures");
    for (const Table& part : narrowLadderTables(ladder)) {
        memo.table(part);
    }
}

} // namespace scalewright
