#include "reports/memo/paper/PaperSections.h"

#include "models/core/Overloaded.h"
#include "models/decision/BuiltOption.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/content/decision/SizingContent.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/content/memo/AskText.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/memo/PaperContent.h"
#include "reports/content/money/CashContent.h"
#include "reports/content/money/TcoContent.h"
#include "reports/content/scale/BoardScaling.h"
#include "reports/content/topology/FloorContent.h"
#include "reports/content/topology/TopologyDiagram.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/VerdictWording.h"

namespace scalewright {
namespace {

constexpr std::size_t mostEntriesInPaper = 6;
constexpr std::size_t mostOptionsInPaper = 5;
constexpr double tallestPaperFigure = 250;
constexpr double shortPaperFigure = 220;

void addPaperFloorPlan(BlockList& memo, const FloorLayout& floor) {
    const FloorPlan plan = floorPlanOf(floor);
    const double height = std::min(FloorGeometry::heightFor(plan, memo.width()), tallestPaperFigure);
    memo.figure(
        height, [plan](const Pen& pen, const QRectF& area) { paintFloorPlan(pen, plan, FloorGeometry(plan, area)); },
        height / 5);
    memo.caption("The floor plan. Each box is a rack position, coloured by the power that its rack draws, in kW.");
}

void addPaperDiagram(BlockList& memo, const BuiltOption& built, const Catalog& catalog) {
    Diagram diagram = topologyDiagram(built.option, catalog, {}, nullptr);
    for (DiagramBox& box : diagram.boxes) {
        // The first line names the part, and the rest are for an engineer.
        box.details.resize(std::min<std::size_t>(box.details.size(), 1));
    }
    addDiagram(memo, diagram, tallestPaperFigure);
    memo.caption("Each box is a group of like parts, with their count. A line's label gives its links.");
}

std::string mainWorkSubject(const Design& design, const char* ifAlone) {
    return entryCountOf(design) > 1 ? quotedName(entryLabelOf(design, mainEntryOf(design))) : ifAlone;
}

void addPaperFleet(BlockList& memo, const MemoSubject& subject, const ServiceResult& serving) {
    addPlot(memo, plainLatencyPlotOf(serving, mainWorkSubject(subject.design, "The fleet")));
    memo.keepWithNext();
    memo.paragraph(serviceDescription(subject.design, subject.option, serving) + " The chart is with every node up.");
}

void addPaperLadder(BlockList& memo, const MemoSubject& subject) {
    addPlot(memo, scalingPlotOf(subject.design, subject.assessed, mainWorkSubject(subject.design, "The job")));
    memo.keepWithNext();
    memo.paragraph(scalingSummary(subject.design, subject.assessed));
}

} // namespace

void boardWorkSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.design.description.empty() || subject.assessed.isSound()) {
        memo.heading("The work and the capacity");
    }
    if (!subject.design.description.empty()) {
        memo.paragraph(subject.design.description);
    }
    if (!subject.assessed.isSound()) {
        return;
    }
    addPlot(memo, demandPlot(subject.design, subject.assessed),
            entryCountOf(subject.design) > 2 ? tallestPaperFigure : shortPaperFigure);
    Table work = demandTable(subject.design, &subject.assessed);
    for (std::size_t entry = 0; entry < entryCountOf(subject.design); ++entry) {
        work.rows[entry].cells.front().text = entryWithModelText(subject.design, subject.option, entry);
    }
    if (work.rows.size() > entryCountOf(subject.design) && additionalWorkShareOf(subject.assessed) == 0) {
        work.rows.pop_back();
    }
    const std::size_t entries = work.rows.size();
    work.rows.resize(std::min(entries, mostEntriesInPaper));
    memo.table(work);
    if (entries > mostEntriesInPaper) {
        memo.caption(fmt::format("The appendix lists all {} kinds of work.", entries));
    }
}

void boardMoneySection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.isSound()) {
        return;
    }
    memo.heading("Cash and total cost");
    addBars(memo, cashByYearChart(subject.design, subject.assessed));
    memo.subheading("From what is paid to the present value");
    memo.table(
        bestColumnsOf(tcoSummaryTable(subject.assessment, subject.format()), subject.assessment, mostOptionsInPaper));
    memo.caption(qText(fmt::format("{} {} {}", presentValueNote(subject.design, subject.assessment),
                                   limitsText(subject.design), askBreakdownText(subject.design, subject.assessment)))
                     .simplified()
                     .toStdString());
}

void boardClusterSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.isSound()) {
        return;
    }
    const BuiltOption built = asBuilt(subject.design, subject.option, subject.assessed);
    const FloorLayout& floor = *subject.assessed.cost.bill.floor;
    const bool owns = ownsHardware(subject.option.terms.tenure);
    memo.heading(owns ? "The cluster and its hall" : "The rented cluster");
    memo.paragraph(clusterDescription(subject.design, built, subject.assessed));
    memo.keepWithNext();
    if (owns && floor.isInHall()) {
        addPaperFloorPlan(memo, floor);
    } else {
        addPaperDiagram(memo, built, subject.design.catalog);
    }
}

void boardScalingSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.isSound()) {
        return;
    }
    memo.heading("Where scaling stops");
    std::visit(Overloaded{[](const Untimed&) {}, [&](const SteppedResult&) { addPaperLadder(memo, subject); },
                          [&](const SweepResult& swept) {
                              if (swept.sizing) {
                                  addPlot(memo, sizingPlot(swept));
                              } else {
                                  addPaperLadder(memo, subject);
                              }
                          },
                          [&](const ServiceResult& serving) { addPaperFleet(memo, subject, serving); }},
               subject.assessed.work.result);
}

void boardRiskSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.isSound()) {
        return;
    }
    const std::size_t first = memo.blocks().size();
    memo.heading("The risks");
    addPassages(memo, boardRiskPassages(subject.design, subject.assessment));
    memo.subheading("What was measured, and what was only modelled");
    memo.paragraph(basisText(subject.design, subject.assessment));
    memo.keepTogetherFrom(first);
}

} // namespace scalewright
