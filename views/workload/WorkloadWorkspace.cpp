#include "views/workload/WorkloadWorkspace.h"

#include "models/design/Connect.h"
#include "models/project/BuiltIn.h"
#include "reports/content/LadderContent.h"
#include "views/common/FigureView.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QFrame>
#include <QScrollArea>

namespace scalewright {
namespace {

constexpr int tallestTimeline = 225;

class WorkloadDrawing : public GraphDrawing<Workload, &Workload::phases, &Workload::edges> {
public:
    explicit WorkloadDrawing(const Session& session) : GraphDrawing(session, builtInLibrary().workloadPalette) {}

    Diagram diagram() const override { return workloadDiagram(session().workload(), session().problems()); }
    std::string boxesPath() const override { return pathOf(session().workload()) + ".phases"; }
    std::string linksPath() const override { return pathOf(session().workload()) + ".edges"; }

    Result<std::string> link(Design& design, const std::string& from, const std::string& to) const override {
        return connect(graphIn(design), from, to);
    }

protected:
    Workload& graphOf(Design& design, Option& option) const override {
        return *findById(design.workloads, option.workload);
    }
};

} // namespace

WorkloadWorkspace::WorkloadWorkspace(Session& session)
    : CanvasWorkspace(session, tr("Workload"), "workload", std::make_unique<WorkloadDrawing>(session),
                      "Drag in the phases of one step. Link them to give their order; phases with no order overlap.",
                      tr("N and P step through the drawing.")),
      m_timeline(new FigureView(tr("Timeline"))) {
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_timeline);
    scroller->setFixedHeight(tallestTimeline);
    column().addWidget(makeCard({veiledWhenStale(scroller, session.evaluator())}));
}

std::vector<std::string> WorkloadWorkspace::overviewPaths() const {
    return {pathOf(session().workload())};
}

void WorkloadWorkspace::refresh() {
    CanvasWorkspace::refresh();
    const OptionAssessment* assessed = session().assessed();
    if (!assessed || !assessed->performance) {
        m_timeline->setFigure(whyNoResult(), session().theme());
        m_timeline->setMinimumHeight(0);
        return;
    }
    const Design& evaluated = session().evaluation()->design;
    const Workload& workload = *findById(evaluated.workloads, findById(evaluated.options, assessed->id)->workload);
    m_timeline->setFigure(timelineChart(assessed->performance->ladder, workload), session().theme());
    m_timeline->setMinimumHeight(m_timeline->sizeHint().height());
}

} // namespace scalewright
