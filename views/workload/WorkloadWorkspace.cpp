#include "views/workload/WorkloadWorkspace.h"

#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/design/cluster/Connect.h"
#include "models/design/inputs/Parameters.h"
#include "models/project/BuiltIn.h"
#include "reports/content/workload/TimelineContent.h"
#include "reports/content/workload/TrainingContent.h"
#include "views/common/FigureView.h"
#include "views/common/ServicePages.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/workload/DemandPage.h"
#include "views/workload/KeptPlanHint.h"
#include "views/workload/ModelMenu.h"
#include "views/workload/PlanSearchDialog.h"
#include "views/workload/RequestLogImport.h"
#include "views/workload/ServicePane.h"
#include "views/workload/SubPhaseView.h"
#include "views/workload/TrainingCard.h"
#include "views/workload/TrainingPane.h"
#include "views/workload/WorkloadTemplateMenu.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

#include <utility>

namespace scalewright {
namespace {

constexpr int shortestTimeline = 60;
constexpr int tallestTimeline = 225;
/// The Phases tab comes after one tab for each TrainingTopic.
constexpr int phasesTab = 4;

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

QPushButton* makeMenuButton(const QString& text, const QString& help, QMenu* menu) {
    QPushButton* button = makeButton(text, help);
    button->setProperty("role", "menu");
    button->setMenu(menu);
    return button;
}

/// The few inputs of a training job that matter most, from wherever they are kept.
Inspection trainingInspection(const Catalog& catalog, const Option& option, const Workload& workload,
                              const Phase& transformer) {
    const std::string job = pathOf(workload);
    const std::string phase = fmt::format("{}.phases.{}", job, transformer.id);
    const std::string stack = "catalog.stacks." + stackIdOf(option, catalog);
    return {.paths = {phase, job + ".tokens", job + ".steps", job + ".wall_time", job + ".quality_metric",
                      job + ".quality_at_least", job + ".quality_at_most", pathOf(option) + ".stack",
                      "profile.tuned_stack", pathOf(option) + ".replanning", pathOf(option) + ".plan"},
            .morePaths = {phase + ".model", stack, job},
            .note = option.replanning == Replanning::EverySize
                        ? "The search chooses the rest of the plan, afresh at each size. Press “Keep this plan” to "
                          "edit the one that it chose."
                        : ""};
}

} // namespace

WorkloadWorkspace::WorkloadWorkspace(Session& session)
    : CanvasWorkspace(session, tr("Workload"), "workload", std::make_unique<WorkloadDrawing>(session),
                      "Choose a model or a template, or drag in the phases of one step. Link them to give their order; "
                      "phases with no order overlap.",
                      tr("Double-click a transformer to open it.")),
      m_sides(new QTabBar), m_plan(new DemandPage(session)), m_workload(new QWidget), m_card(new TrainingCard(session)),
      m_tabs(new QTabBar), m_range(makeLabel(LabelRole::Body)), m_pages(new QStackedWidget),
      m_pane(new TrainingPane(session)), m_subPhases(new SubPhaseView(session)),
      m_timeline(new FigureView(tr("Timeline"))), m_timelineScroller(new QScrollArea),
      m_service(new ServicePane(session)) {
    m_phasePage = makePhasePage();
    m_pages->addWidget(m_phasePage);
    m_pages->addWidget(m_pane);
    m_pages->addWidget(m_subPhases);
    m_pages->addWidget(m_service);
    auto* rows = new QVBoxLayout(m_workload);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(column().spacing());
    rows->addWidget(m_card);
    rows->addLayout(makeTabRow());
    rows->addWidget(m_pages, 1);
    m_sides->setAccessibleName(tr("Workload pages"));
    m_sides->setDrawBase(false);
    m_sides->setExpanding(false);
    m_sides->addTab(tr("Demand plan"));
    m_sides->setCurrentIndex(m_sides->addTab(tr("Main work")));
    m_planCard = makeCard({m_plan});
    m_planCard->hide();
    column().addWidget(m_sides);
    column().addWidget(m_planCard, 1);
    column().addWidget(m_workload, 1);

    connect(m_sides, &QTabBar::currentChanged, this, [this] {
        refresh();
        Q_EMIT inspectionChanged();
    });
    connect(m_plan, &RecordsPage::chosen, this, &Workspace::inspectionChanged);
    connect(m_plan, &DemandPage::workloadRequested, this, [this] { m_sides->setCurrentIndex(1); });
    connect(&session.document(), &Document::replaced, this,
            [this] { m_sides->setCurrentIndex(this->session().design().demand.empty() ? 1 : 0); });

    // Leaving the Phases tab clears the selection, which the inspector would otherwise go on showing.
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        m_isPhaseOpen = false;
        if (tab != phasesTab) {
            canvas().select({});
        }
        refresh();
    });
    connect(&canvas(), &Canvas::selectionChanged, this, [this] {
        if (canvas().selection() != Selection() && transformerOf(this->session().workload())) {
            m_tabs->setCurrentIndex(phasesTab);
        }
    });
    connect(&canvas(), &Canvas::openRequested, this, &WorkloadWorkspace::openPhase);
    connect(m_subPhases, &SubPhaseView::closeRequested, this, &WorkloadWorkspace::closePhase);
}

QLayout* WorkloadWorkspace::makeTabRow() {
    m_tabs->setAccessibleName(tr("Training"));
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    for (const QString& title : {tr("Step"), tr("Memory"), tr("Pipeline"), tr("Traffic"), tr("Phases")}) {
        m_tabs->addTab(title);
    }
    m_range->setObjectName("stepRange");
    auto* row = new QHBoxLayout;
    row->setSpacing(gap / 2);
    row->addWidget(m_tabs);
    row->addWidget(m_range, 1);
    row->addStretch();
    m_search = makeButton(tr("Find best plan…"), tr("Rank every plan that can run on this option's GPUs."));
    connect(m_search, &QPushButton::clicked, this, [this] {
        findBestPlan(this, session());
        m_card->findChild<KeptPlanHint*>()->settle();
    });
    row->addWidget(m_search);
    row->addWidget((new RequestLogImport(session(), this))->button());
    row->addWidget(makeMenuButton(tr("Model"), tr("Train or serve a known model, or one from its config.json."),
                                  new ModelMenu(session(), this)));
    row->addWidget(makeMenuButton(tr("Template"), tr("Replace the workload with a worked example of a kind of job."),
                                  new WorkloadTemplateMenu(session(), this)));
    return row;
}

QWidget* WorkloadWorkspace::makePhasePage() {
    m_timelineScroller->setFrameShape(QFrame::NoFrame);
    m_timelineScroller->setFocusPolicy(Qt::NoFocus);
    m_timelineScroller->setWidgetResizable(true);
    m_timelineScroller->setMinimumHeight(shortestTimeline);
    m_timelineScroller->setWidget(m_timeline);
    auto* page = new QWidget;
    auto* rows = new QVBoxLayout(page);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(gap);
    column().removeWidget(&editor());
    rows->addWidget(&editor(), 1);
    rows->addWidget(makeCard({veiledWhenStale(m_timelineScroller, session().evaluator())}), 1);
    return page;
}

std::vector<std::string> WorkloadWorkspace::overviewPaths() const {
    return {pathOf(session().workload())};
}

bool WorkloadWorkspace::showsPlan() const {
    return m_sides->currentIndex() == 0;
}

Inspection WorkloadWorkspace::inspection() const {
    if (showsPlan()) {
        return m_plan->inspection();
    }
    if (isShownAsFleet(session().workload())) {
        return serviceInspection(session().option(), session().workload());
    }
    Inspection inspection = CanvasWorkspace::inspection();
    if (inspection.paths != overviewPaths()) {
        if (const auto selected = findRecord(session().design(), inspection.paths.front())) {
            for (const Child& child : selected->type->children) {
                std::ranges::transform(selected->items(child), std::back_inserter(inspection.paths), &RecordView::path);
            }
        }
    } else if (const Phase* transformer = transformerOf(session().workload())) {
        return trainingInspection(session().design().catalog, session().option(), session().workload(), *transformer);
    } else {
        inspection.paths.push_back(pathOf(session().option()) + ".plan");
    }
    return inspection;
}

bool WorkloadWorkspace::reveal(const std::string& path) {
    if (isWithin(path, "demand")) {
        const auto input = findParameter(session().design(), path);
        m_sides->setCurrentIndex(0);
        m_plan->choose(input ? input->record.path : path);
        return true;
    }
    if (const std::string option = pathOf(session().option()); isWithin(path, pathOf(session().workload())) ||
                                                               isWithin(path, option + ".plan") ||
                                                               isWithin(path, option + ".serving")) {
        m_sides->setCurrentIndex(1);
    }
    if (isShownAsFleet(session().workload())) {
        return isWithin(path, pathOf(session().workload())) || isWithin(path, pathOf(session().option()) + ".serving");
    }
    if (isWithin(path, pathOf(session().option()) + ".plan")) {
        canvas().select({});
        m_tabs->setCurrentIndex(static_cast<int>(TrainingTopic::Step));
        m_overflowed = false;
        refresh();
        return true;
    }
    m_isPhaseOpen = m_isPhaseOpen && !isWithin(path, overviewPaths().back());
    return CanvasWorkspace::reveal(path);
}

void WorkloadWorkspace::openPhase(const QString& id) {
    if (const Phase* transformer = transformerOf(session().workload());
        transformer != nullptr && qText(transformer->id) == id) {
        m_isPhaseOpen = true;
        refresh();
        m_subPhases->setFocus();
    }
}

void WorkloadWorkspace::closePhase() {
    m_isPhaseOpen = false;
    refresh();
    canvas().setFocus();
}

void WorkloadWorkspace::refresh() {
    const std::string& name = session().workload().name;
    m_sides->setTabText(1, name.empty() ? tr("Main work")
                                        : withoutMnemonics(tr("Main work: %1").arg(qText(excerpt(name)))));
    m_workload->setVisible(!showsPlan());
    m_planCard->setVisible(showsPlan());
    if (showsPlan()) {
        m_plan->refresh(whyNoResult());
        setFocusProxy(m_plan);
    } else {
        refreshWorkload();
    }
}

void WorkloadWorkspace::refreshWorkload() {
    CanvasWorkspace::refresh();
    followOverflow();
    const bool trains = transformerOf(session().workload()) != nullptr;
    m_isPhaseOpen = m_isPhaseOpen && trains;
    m_card->setVisible(trains);
    m_tabs->setVisible(trains);
    m_search->setVisible(trains);
    m_range->setVisible(!trains);
    if (trains) {
        m_card->refresh(whyNoResult());
    }
    refreshTimeline();
    if (const Workload& workload = session().workload(); isShownAsFleet(workload)) {
        m_range->setText(qText(workload.service.isLanguage() ? workload.service.model.name : ""));
        m_service->refresh(whyNoResult());
        m_pages->setCurrentWidget(m_service);
        setFocusProxy(m_service->findChild<QTabBar*>());
    } else if (m_isPhaseOpen) {
        m_subPhases->refresh();
        m_pages->setCurrentWidget(m_subPhases);
        setFocusProxy(m_subPhases);
    } else if (trains && m_tabs->currentIndex() != phasesTab) {
        m_pane->showTopic(static_cast<TrainingTopic>(m_tabs->currentIndex()));
        m_pages->setCurrentWidget(m_pane);
        setFocusProxy(m_tabs);
    } else {
        m_pages->setCurrentWidget(m_phasePage);
        setFocusProxy(&canvas());
    }
}

void WorkloadWorkspace::followOverflow() {
    const OptionAssessment* assessed = session().assessed();
    const PlanTrouble* trouble = assessed ? assessed->work.planTrouble() : nullptr;
    const bool overflows = trouble != nullptr && trouble->fault == PlanFault::Memory;
    if (!std::exchange(m_overflowed, overflows) && overflows && m_tabs->currentIndex() != phasesTab) {
        m_tabs->setCurrentIndex(static_cast<int>(TrainingTopic::Memory));
    }
}

void WorkloadWorkspace::showTimeline(const SteppedResult& stepped) {
    m_timeline->setFigure(timelineChart(stepped.ladder, session().assessedWorkload()), session().theme());
    m_range->setText(tr("A step takes %1. Its 80% range is %2.")
                         .arg(qText(text(stepped.target().step.total())), qText(stepSpanText(stepped.target()))));
    m_timeline->setMinimumHeight(m_timeline->sizeHint().height());
}

void WorkloadWorkspace::showNoTimeline(const std::string& reason) {
    m_timeline->setFigure(reason, session().theme());
    m_range->clear();
    m_timeline->setMinimumHeight(m_timeline->minimumSizeHint().height());
}

void WorkloadWorkspace::refreshTimeline() {
    if (const OptionAssessment* assessed = session().assessed()) {
        std::visit(Overloaded{[this](const Untimed&) { showNoTimeline(whyNoResult()); },
                              [this](const SteppedResult& stepped) { showTimeline(stepped); },
                              [this](const SweepResult&) {
                                  showNoTimeline("This job is timed from measured run times, so it needs no phases.");
                              },
                              [this](const ServiceResult&) { showNoTimeline(whyNoResult()); }},
                   assessed->work.result);
    } else {
        showNoTimeline(whyNoResult());
    }

    // The card takes no more than the timeline needs, and gives way in a short window.
    QWidget* card = m_timelineScroller->parentWidget();
    const int frame = 2 * card->layout()->contentsMargins().top() + gap / 2;
    card->setMaximumHeight(std::min(m_timeline->minimumHeight(), tallestTimeline) + frame);
}

} // namespace scalewright
