#include "views/topology/TopologyWorkspace.h"

#include "models/core/QuantityText.h"
#include "models/design/cluster/ClusterRule.h"
#include "models/design/cluster/Connect.h"
#include "models/design/cluster/Faults.h"
#include "models/project/BuiltIn.h"
#include "models/schema/RecordView.h"
#include "reports/content/topology/NetworkContent.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/topology/FaultEdits.h"
#include "views/topology/GroupPane.h"
#include "views/topology/NewClusterDialog.h"
#include "views/topology/ResizeDialog.h"
#include "views/topology/hall/HallPane.h"
#include "views/topology/load/LinkLoadPane.h"
#include "views/topology/load/NeighbourPane.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QTabBar>

namespace scalewright {
namespace {

class ClusterDrawing : public GraphDrawing<Cluster, &Cluster::groups, &Cluster::bundles> {
public:
    explicit ClusterDrawing(const Session& session) : GraphDrawing(session, builtInLibrary().clusterPalette) {}

    Diagram diagram() const override {
        // Loads are shown only on the drawing that they were worked out for.
        const bool isCurrent = session().assessed() != nullptr && session().evaluation()->design == session().design();
        return topologyDiagram(session().option(), session().design().catalog, session().problems(),
                               isCurrent ? session().assessed() : nullptr);
    }
    std::string boxesPath() const override { return pathOf(session().option()) + ".cluster.groups"; }
    std::string linksPath() const override { return pathOf(session().option()) + ".cluster.bundles"; }

    Result<std::string> link(Design& design, const std::string& from, const std::string& to) const override {
        return connect(graphIn(design), design.catalog, from, to);
    }

protected:
    Cluster& graphOf(Design& /*design*/, Option& option) const override { return option.cluster; }
};

/// Only such work has flows to simulate.
bool hasSteppedWork(const Design& design) {
    return std::ranges::any_of(design.workloads,
                               [](const Workload& each) { return timingOf(each) == Timing::Stepped; });
}

/// The input is a rule for full leaves or groups. Empty unless the cluster that was wired by it has another ratio.
std::string wiredOversubscriptionRemark(const Session& session) {
    const OptionAssessment* assessed = session.assessed();
    if (assessed == nullptr || !assessed->drawing || !assessed->drawing->fabric.metrics) {
        return {};
    }
    const Cluster& cluster = findById(session.evaluation()->design.options, assessed->id)->cluster;
    const std::string wired = roundedText(assessed->drawing->fabric.metrics->oversubscription, Unit::None);
    return wired == roundedText(ruleOf(cluster).oversubscription, Unit::None)
               ? ""
               : fmt::format("That is the rule by which it grows. At this size it is wired {}:1, which the figures and "
                             "the memo use.",
                             wired);
}

} // namespace

TopologyWorkspace::TopologyWorkspace(Session& session)
    : CanvasWorkspace(session, tr("Topology"), "topology", std::make_unique<ClusterDrawing>(session),
                      "Press New cluster to generate a fabric, or drag nodes and switches in from above.",
                      tr("Double-click a box to look inside it.")),
      m_finding(makeLabel(LabelRole::Body)), m_figures(new TableView(tr("Fabric figures"))), m_views(new QTabBar),
      m_group(new GroupPane(session)), m_hall(new HallPane(session)), m_linkLoad(new LinkLoadPane(session)),
      m_neighbours(new NeighbourPane(session)) {
    QPushButton* generate = makeButton(tr("New cluster…"), tr("Generate a fabric, or start from a known system."));
    connect(generate, &QPushButton::clicked, this, [this] {
        if (askForNewCluster(this, this->session())) {
            canvas().fit();
        }
    });
    QPushButton* resizing =
        makeTool(tr("Resize…"), tr("Set the nodes, or fit the cluster to a power limit, a budget or the hall."),
                 {Qt::Key_D}, [this] { showResize(this, this->session()); });
    addLeadingTool(resizing);
    addLeadingTool(generate);
    addViews();
    m_facts = makeFacts();
    column().addWidget(m_facts);
    connect(&canvas(), &Canvas::selectionChanged, this, &TopologyWorkspace::showFaultTools);
}

void TopologyWorkspace::addViews() {
    m_views->setAccessibleName(tr("Views of the cluster"));
    m_views->setDrawBase(false);
    m_views->setExpanding(false);
    for (const QString& name :
         {tr("Logical drawing"), tr("Floor plan"), tr("Rack elevations"), tr("Link load"), tr("Neighbours")}) {
        const int index = m_views->addTab(name);
        m_views->setTabToolTip(index, QString("%1 (%2)").arg(name).arg(index + 1));
        auto* key = new QShortcut(QKeySequence(Qt::Key_1 + index), this);
        key->setContext(Qt::WidgetWithChildrenShortcut);
        connect(key, &QShortcut::activated, this, [this, index] { showView(static_cast<View>(index)); });
    }
    column().insertWidget(0, m_views);
    for (QWidget* pane : std::initializer_list<QWidget*>{m_group, m_hall, m_linkLoad, m_neighbours}) {
        column().addWidget(pane, 1);
        pane->hide();
    }

    connect(m_views, &QTabBar::currentChanged, this, [this] {
        refresh();
        Q_EMIT inspectionChanged();
    });
    // The focus follows once the click has changed the tab. The arrow keys leave it on the tabs.
    connect(m_views, &QTabBar::tabBarClicked, this, &TopologyWorkspace::focusView, Qt::QueuedConnection);
    connect(m_hall, &HallPane::inspectionChanged, this, &Workspace::inspectionChanged);
    connect(m_hall, &HallPane::elevationsRequested, this, [this] { showView(View::Elevations); });
    connect(&canvas(), &Canvas::openRequested, this, [this](const QString& id) {
        m_group->open(id.toStdString());
        showView(View::Drawing);
    });
    connect(m_group, &GroupPane::closeRequested, this, [this] {
        m_group->shut();
        showView(View::Drawing);
    });
    connect(m_group, &GroupPane::pickChanged, this, [this] {
        canvas().select({{m_group->pickedGroup()}, {}});
        showFaultTools();
    });
    connect(&session(), &Session::optionSwitched, m_group, &GroupPane::shut);
}

TopologyWorkspace::View TopologyWorkspace::view() const {
    return static_cast<View>(m_views->currentIndex());
}

SimulationPane* TopologyWorkspace::simulationInView() const {
    if (view() == View::LinkLoad) {
        return m_linkLoad;
    }
    return view() == View::Neighbours ? m_neighbours : nullptr;
}

void TopologyWorkspace::showView(View wanted) {
    if (!m_views->isTabVisible(static_cast<int>(wanted))) {
        return;
    }
    m_views->setCurrentIndex(static_cast<int>(wanted));
    refresh();
    focusView();
}

void TopologyWorkspace::focusView() {
    if (SimulationPane* simulation = simulationInView()) {
        simulation->focusStart();
    } else if (showsHall()) {
        m_hall->focusView();
    } else if (m_group->isOpen()) {
        m_group->focusView();
    } else {
        canvas().setFocus();
    }
}

void TopologyWorkspace::focusInEvent(QFocusEvent* /*event*/) {
    focusView();
}

std::optional<Count> TopologyWorkspace::pickedMember() const {
    return m_group->isOpen() ? m_group->pickedMember() : std::nullopt;
}

Inspection TopologyWorkspace::inspection() const {
    if (showsHall()) {
        return m_hall->inspection();
    }
    Inspection inspection = simulationInView() != nullptr ? Inspection{overviewPaths()} : CanvasWorkspace::inspection();
    inspection.remarks[pathOf(session().option()) + ".cluster.oversubscription"] =
        wiredOversubscriptionRemark(session());
    return inspection;
}

bool TopologyWorkspace::reveal(const std::string& path) {
    if (isWithin(path, "site") || isWithin(path, pathOf(session().option()) + ".cluster.moves")) {
        showView(View::FloorPlan);
        m_hall->reveal(path);
        return true;
    }
    if (isWithin(path, pathOf(session().option()) + ".cluster")) {
        m_group->shut();
        m_views->setCurrentIndex(static_cast<int>(View::Drawing));
    }
    return CanvasWorkspace::reveal(path);
}

void TopologyWorkspace::perform(EditCommand command) {
    if (showsHall() && command == EditCommand::Delete) {
        m_hall->deleteSelection();
    } else {
        CanvasWorkspace::perform(command);
    }
}

QWidget* TopologyWorkspace::makeFacts() {
    m_fail =
        makeTool(tr("Fail one"), tr("Fail a member of the selected group, or degrade a cable of the selected bundle."),
                 {Qt::Key_X}, [this] { failSelected(session(), canvas().selection(), pickedMember()); });
    m_repair = makeTool(tr("Repair all"), tr("Take every failure and degraded cable away."), {Qt::Key_R},
                        [this] { repairAll(session()); });
    m_finding->setObjectName("fabricFinding");
    m_figures->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* head = new QWidget;
    auto* row = new QHBoxLayout(head);
    row->setContentsMargins(gap, 0, 0, 0);
    row->setSpacing(gap / 2);
    row->addWidget(veiledWhenStale(m_finding, session().evaluator()), 1);
    row->addWidget(m_fail);
    row->addWidget(m_repair);
    return makeCard({head, veiledWhenStale(m_figures, session().evaluator())}, gap);
}

void TopologyWorkspace::refresh() {
    const bool offersFlows = hasSteppedWork(session().design());
    if (!offersFlows && simulationInView() != nullptr) {
        m_views->setCurrentIndex(static_cast<int>(View::Drawing));
    }
    for (const View simulated : {View::LinkLoad, View::Neighbours}) {
        if (m_views->isTabVisible(static_cast<int>(simulated)) != offersFlows) {
            m_views->setTabVisible(static_cast<int>(simulated), offersFlows);
        }
    }
    SimulationPane* simulation = simulationInView();
    if (!m_group->isOpen()) {
        m_group->shut();
    }
    // What goes is hidden first, or the window would grow to hold both.
    const std::array<QWidget*, 5> panes{&editor(), m_group, m_hall, m_linkLoad, m_neighbours};
    QWidget* shown = showsHall() ? m_hall : panes.at(m_group->isOpen() ? 1 : 0);
    shown = simulation != nullptr ? simulation : shown;
    for (QWidget* pane : panes) {
        pane->setVisible(pane == shown && !pane->isHidden());
    }
    if (simulation != nullptr) {
        m_facts->hide();
        simulation->refresh();
    } else if (showsHall()) {
        m_facts->hide();
        m_hall->showElevations(view() == View::Elevations);
        m_hall->refresh();
    } else {
        CanvasWorkspace::refresh();
        showFacts();
    }
    if (shown == m_group) {
        m_group->refresh();
    }
    shown->show();
}

void TopologyWorkspace::showFacts() {
    showFaultTools();
    const OptionAssessment* assessed = session().assessed();
    const Option* evaluated = assessed ? findById(session().evaluation()->design.options, assessed->id) : nullptr;
    m_facts->setVisible((assessed != nullptr && assessed->drawing) || hasFaults(session().option().cluster));
    m_finding->setText(assessed ? qText(fabricFinding(*evaluated, *assessed)) : QString());
    m_figures->setTable(assessed ? fabricTable(*assessed) : Table(), session().theme());
    m_figures->setToolTip(
        assessed ? plainToolTip(qText(fabricSettings(*evaluated, session().evaluation()->design.catalog))) : QString());
    m_figures->setVisible(!m_figures->table().rows.empty());
}

void TopologyWorkspace::showFaultTools() {
    m_fail->setText(faultCommandText(session().option().cluster, canvas().selection(), pickedMember()));
    m_repair->setEnabled(hasFaults(session().option().cluster));
}

std::vector<std::string> TopologyWorkspace::overviewPaths() const {
    const std::string option = pathOf(session().option());
    return {option + ".cluster", option, option + ".placement"};
}

} // namespace scalewright
