#include "views/scale/ScaleWorkspace.h"

#include "reports/content/scale/DerivationContent.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/scale/ScalingContent.h"
#include "reports/content/scale/TokenFrontier.h"
#include "views/common/PassageView.h"
#include "views/common/ServicePages.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/scale/GoodputPage.h"
#include "views/scale/LadderPage.h"
#include "views/scale/MapPage.h"
#include "views/scale/SliderBank.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {
namespace {

std::vector<ServicePages::Page> fleetPagesOf(const Session& session) {
    const auto ofTokens = [&session](const ServiceResult& /*inView*/) {
        return tokenFrontierPassages(session.evaluation()->assessment, *session.assessed());
    };
    const auto ofCost = [&session](const ServiceResult& /*inView*/) {
        return tokenCostPassages(session.evaluation()->assessment, *session.assessed(), session.resultFormat());
    };
    return {{ScaleWorkspace::tr("Frontier"), ofTokens, true},
            {ScaleWorkspace::tr("Cost"), ofCost, true},
            {ScaleWorkspace::tr("By replicas"), fleetSizePassages},
            {ScaleWorkspace::tr("By load"), fleetLoadPassages}};
}

} // namespace

ScaleWorkspace::ScaleWorkspace(Session& session)
    : Workspace(session, tr("Scale"), "scale"), m_sliders(new SliderBank(session)), m_chart(new LadderPage(session)),
      m_note(makeLabel(LabelRole::Muted)), m_ladder(new PassageView(session, tr("Scaling table"))),
      m_derivation(new TableView(tr("Arithmetic"))), m_plans(new TableView(tr("Plan at each size"))),
      m_goodput(new GoodputPage(session)), m_tabs(new QTabWidget),
      m_fleet(new ServicePages(session, tr("Fleet"), fleetPagesOf(session))) {
    m_tabs->addTab(m_chart, tr("Scaling curve"));
    m_tabs->addTab(new MapPage(session), tr("Map"));
    m_fleet->addTab(new MapPage(session), tr("Map"));
    m_tabs->addTab(m_ladder, tr("Table"));
    m_tabs->addTab(m_plans, tr("Plans"));
    m_tabs->addTab(m_goodput, tr("Goodput"));
    m_tabs->addTab(m_derivation, tr("Arithmetic"));
    m_tabs->tabBar()->setAccessibleName(tr("Scale pages"));
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        showTab();
        Q_EMIT inspectionChanged();
    });
    QPushButton* copy = makeButton(tr("Copy table"), tr("Copy the table in view, for a spreadsheet."));
    copy->setProperty("role", "link");
    connect(copy, &QPushButton::clicked, this, [this] { perform(EditCommand::Copy); });
    m_tabs->setCornerWidget(copy);

    m_fleet->hide();
    m_note->hide();
    QFrame* results = makeCard({m_tabs, m_note, m_fleet});
    results->layout()->setContentsMargins(2 * gap, gap / 4, 2 * gap, gap);
    QFrame* sliders = makeCard({m_sliders});
    sliders->layout()->setContentsMargins(2 * gap, gap, gap, gap);
    column().addWidget(sliders);
    column().addWidget(veiledWhenStale(results, session.evaluator()), 1);
}

Inspection ScaleWorkspace::inspection() const {
    if (const Workload& workload = session().workload(); isShownAsFleet(workload)) {
        return {{pathOf(session().option()) + ".serving", pathOf(workload) + ".service",
                 pathOf(workload) + ".service.load"}};
    }
    if (m_tabs->currentWidget() == m_goodput) {
        return {{pathOf(session().workload()), pathOf(session().option()) + ".spares"}};
    }
    Inspection inspection{.paths = {pathOf(session().option())}, .morePaths = {"profile"}};
    if (const Phase* transformer = transformerOf(session().workload())) {
        for (const char* key :
             {"global_batch", "largest_batch", "batch_grows_from", "critical_batch", "quality_runs"}) {
            const std::string path = fmt::format("{}.phases.{}.{}", pathOf(session().workload()), transformer->id, key);
            if (findParameter(session().design(), path)->applies()) {
                inspection.paths.push_back(path);
            }
        }
        inspection.note =
            transformer->hasGrowingBatch() ? criticalBatchNote(session().design(), session().option()) : "";
    }
    inspection.paths.emplace_back("limits.efficiency_target");
    return inspection;
}

bool ScaleWorkspace::reveal(const std::string& path) {
    return path == pathOf(session().option());
}

void ScaleWorkspace::refresh() {
    const bool serves = isShownAsFleet(session().workload());
    m_sliders->refresh();
    m_tabs->setVisible(!serves);
    m_fleet->setVisible(serves);
    if (serves) {
        m_note->hide();
        m_fleet->refresh(whyNoResult());
        return;
    }
    if (const bool trains = transformerOf(session().workload()) != nullptr;
        trains != m_tabs->isTabVisible(m_tabs->indexOf(m_plans))) {
        m_tabs->setTabVisible(m_tabs->indexOf(m_plans), trains);
    }
    showTab();
}

void ScaleWorkspace::showTab() {
    const Theme theme = session().theme();
    const OptionAssessment* assessed = session().assessed();
    const Ladder* ladder = assessed ? assessed->work.ladder() : nullptr;
    const QWidget* tab = m_tabs->currentWidget();
    const bool isTable = tab == m_ladder || tab == m_plans || tab == m_derivation;
    m_note->setVisible(isTable);
    if (isTable) {
        m_note->setText(qText(ladder ? ladderNote(session().evaluation()->design, *assessed) : whyNoResult()));
    }
    if (tab == m_chart) {
        m_chart->refresh(whyNoResult());
    } else if (tab == m_goodput) {
        m_goodput->refresh(whyNoResult());
    } else if (tab == m_ladder) {
        const std::array<Table, 2> tables = ladder ? narrowLadderTables(*ladder) : std::array<Table, 2>();
        m_ladder->setPassages({tables[0], tables[1]});
    } else if (tab == m_plans) {
        m_plans->setTable(ladder ? rungPlanTable(*ladder) : Table(), theme);
    } else if (tab == m_derivation) {
        m_derivation->setTable(ladder ? derivationTable(*ladder, session().resultFormat()) : Table(), theme);
    }
}

} // namespace scalewright
