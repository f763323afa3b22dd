#include "views/evidence/AcceptancePage.h"

#include "reports/content/evidence/AcceptanceContent.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {

AcceptancePage::AcceptancePage(const Session& session)
    : m_session(session), m_finding(makeLabel(LabelRole::Statement)), m_checklist(new TableView(tr("Checklist"))),
      m_tests(new TableView(tr("Test plan"))), m_renewal(new TableView(tr("Renewal"))) {
    m_finding->setAccessibleName(tr("State of acceptance"));
    const auto noted = [](TableView* table, const QString& note) {
        return makeColumn({table, makeLabel(LabelRole::Muted, note)});
    };
    auto* tabs = new QTabWidget;
    tabs->tabBar()->setAccessibleName(tr("Parts of acceptance"));
    tabs->addTab(
        noted(m_checklist, tr("It counts the benchmarks that were measured on this option's nodes and network.")),
        tr("Checklist"));
    tabs->addTab(noted(m_tests, qText(testPlanNote)), tr("Test plan"));
    tabs->addTab(
        noted(m_renewal,
              tr("Mark results as the baseline, and each later run of the same test is listed here against it.")),
        tr("Renewal"));
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, gap / 2, 0, 0);
    rows->setSpacing(gap / 2);
    rows->addWidget(m_finding);
    rows->addWidget(tabs, 1);
}

void AcceptancePage::refresh() {
    const OptionAssessment* assessed = m_session.assessed();
    const EvidenceReview none;
    const EvidenceReview& review = assessed ? assessed->review : none;
    m_finding->setText(assessed ? qText(acceptanceFinding(review)) : QString());
    m_checklist->setTable(checklistTable(review), m_session.theme());
    m_tests->setTable(testPlanTable(review), m_session.theme());
    m_renewal->setTable(renewalTable(review), m_session.theme());
}

} // namespace scalewright
