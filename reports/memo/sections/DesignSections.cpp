#include "reports/memo/sections/DesignSections.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/decision/BuiltOption.h"
#include "reports/content/scale/LadderChart.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/scale/MapContent.h"
#include "reports/content/scale/ScalingContent.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/content/topology/TopologyDiagram.h"
#include "reports/content/workload/TimelineContent.h"
#include "reports/content/workload/WorkloadDiagram.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/RemedyWording.h"

namespace scalewright {
namespace {

void addTopology(BlockList& memo, const BuiltOption& built, const Catalog& catalog) {
    addDiagram(memo, topologyDiagram(built.option, catalog, built.assessed.problems, &built.assessed));
}

void addFeaturedCluster(BlockList& memo, const MemoSubject& subject) {
    const BuiltOption built = asBuilt(subject.design, subject.option, subject.assessed);
    const auto& [option, assessed, isGrown] = built;
    memo.heading("The cluster of " + quotedName(assessed));
    addTopology(memo, built, subject.design.catalog);
    memo.caption(fmt::format("Each box is a group of like parts, with their count. A line's label gives its links{}.{}",
                             loadsOf(assessed) ? ", and the share of a step for which they are busy" : "",
                             isGrown ? fmt::format(" It is the project's drawing of {}, grown to hold the {}.",
                                                   counted(subject.option.cluster.nodeCount(), "node"),
                                                   assessed.work.service() ? "fleet" : "job")
                                     : ""));
    if (!subject.option.cluster.note.empty()) {
        memo.paragraph((isGrown ? "As it is drawn: " : "") + subject.option.cluster.note);
    }
    if (const Table figures = fabricTable(assessed); !figures.rows.empty()) {
        memo.paragraph(fabricFinding(option, assessed));
        memo.table(figures);
        memo.caption(fabricSettings(option, subject.design.catalog));
    }
}

/// Draws each cluster whose parts differ from those of the clusters that are already drawn.
void addOtherClusters(BlockList& memo, const MemoSubject& subject) {
    std::vector<const Option*> drawn{&subject.option};
    for (std::size_t index = 0; index < subject.design.options.size(); ++index) {
        const Option& option = subject.design.options[index];
        const auto isAlike = [&](const Option* other) {
            return std::ranges::equal(other->cluster.groups, option.cluster.groups, {}, &Group::part, &Group::part);
        };
        if (!option.cluster.groups.empty() && std::ranges::none_of(drawn, isAlike)) {
            const OptionAssessment& assessed = subject.assessment.options[index];
            memo.subheading("For comparison: " + quotedName(assessed));
            addTopology(memo, asBuilt(subject.design, option, assessed), subject.design.catalog);
            drawn.push_back(&option);
        }
    }
}

void addSteppedWorkload(BlockList& memo, const MemoSubject& subject, const SteppedResult& stepped) {
    const Workload& workload = *findById(subject.design.workloads, subject.option.workload);
    memo.heading("The workload: " + labelOf(workload));
    addDiagram(memo, workloadDiagram(workload, subject.assessed.problems));
    memo.caption(fmt::format("{}Phases with no order between them overlap. Scaling is {}.",
                             workload.edges.empty() ? "" : "An arrow means “finishes before”. ",
                             workload.scaling == Scaling::Strong ? "strong: more GPUs share the same step"
                                                                 : "weak: the step grows with the GPUs"));
    addBars(memo, timelineChart(stepped.ladder, workload));
}

/// The efficiency, and then the chart that the user chose if that is another.
void addLadderCharts(BlockList& memo, const MemoSubject& subject) {
    const auto& [design, assessment, option, assessed] = subject;
    memo.heading("Scaling in detail");
    addPlot(memo, *ladderChart(design, assessment, assessed));
    memo.caption(ladderNote(design, assessed));
    const Explorer& chosen = design.explorer;
    if (chosen.figure == LadderFigure::StepSplit ||
        (chosen.figure == LadderFigure::Efficiency && chosen.against == LadderAxis::Gpus)) {
        return;
    }
    if (const std::optional<Plot> plot = ladderChart(design, assessment, assessed, chosen.figure, chosen.against)) {
        addPlot(memo, *plot);
    }
}

void addRemedies(BlockList& memo, const MemoSubject& subject) {
    const std::vector<Remedy>* remedies = remediesOf(subject.assessment, subject.assessed);
    if (remedies == nullptr) {
        return;
    }
    memo.subheading("What would help " + quotedName(subject.assessed));
    memo.paragraph(bottleneckText(subject.design, subject.assessed) +
                   (remedies->empty() ? " " + noRemedyText(subject.design) : ""));
    if (!remedies->empty()) {
        memo.table(remedyTable(*remedies, subject.format()));
        memo.caption("Each is worked out alone, so their gains do not add up. A price is capital, and leaves out the "
                     "work of making the change.");
    }
}

void addSteppedScaling(BlockList& memo, const MemoSubject& subject, const Ladder& ladder) {
    addLadderCharts(memo, subject);
    if (const Table knees = kneeTable(subject.design, subject.assessment); knees.rows.size() > 1) {
        memo.table(knees);
    }
    addRemedies(memo, subject);
    addPlot(memo, stepSplitPlot(ladder));
    memo.table(regimeTable(ladder));
    memo.subheading("Scaling in figures");
    for (const Table& part : narrowLadderTables(ladder)) {
        memo.table(part);
    }
}

} // namespace

void designSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.option.cluster.groups.empty()) {
        addFeaturedCluster(memo, subject);
    }
    addOtherClusters(memo, subject);
    if (const SteppedResult* stepped = subject.assessed.work.stepped()) {
        addSteppedWorkload(memo, subject, *stepped);
    }
}

void ladderSection(BlockList& memo, const MemoSubject& subject) {
    std::visit(Overloaded{[](const Untimed&) {},
                          [&](const SteppedResult& stepped) { addSteppedScaling(memo, subject, stepped.ladder); },
                          [&](const SweepResult&) { addLadderCharts(memo, subject); }, [](const ServiceResult&) {}},
               subject.assessed.work.result);
}

void mapSection(BlockList& memo, const MemoSubject& subject) {
    if (const BoundaryMap* map = subject.assessment.map.get()) {
        constexpr double height = 380;
        memo.heading("The boundary map");
        memo.figure(
            height,
            [picture = mapPicture(subject.design, *map)](const Pen& pen, const QRectF& area) {
                paintHeatMap(pen, area, picture);
            },
            height / 4);
        memo.caption(mapNote(subject.design, *map));
    }
}

} // namespace scalewright
