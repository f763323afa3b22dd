#include "views/evidence/AcceptancePage.h"

#include "reports/content/evidence/AcceptanceContent.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QBoxLayout>
#include <QLabel>

namespace scalewright {

AcceptancePage::AcceptancePage(const Session& session)
    : m_session(session), m_finding(makeLabel(LabelRole::Statement)), m_checklist(new TableView(tr("Checklist"))),
      m_tests(new TableView(tr("Test plan"))), m_renewal(new TableView(tr("Renewal"))) {
    m_finding->setAccessibleName(tr("State of acceptance"));
    for (TableView* table : {m_checklist, m_tests, m_renewal}) {
        table->showAllRows();
    }
    QWidget* parts = makeColumn(
        {m_finding, m_checklist,
         makeLabel(LabelRole::Muted,
                   tr("It counts the benchmarks that were measured on this option's nodes and network.")),
         makeLabel(LabelRole::Heading, tr("Test plan")), m_tests, makeLabel(LabelRole::Muted, qText(testPlanNote)),
         makeLabel(LabelRole::Heading, tr("Renewal")), m_renewal,
         makeLabel(
             LabelRole::Muted,
             tr("Mark results as the baseline, and each later run of the same test is listed here against it."))});
    static_cast<QBoxLayout*>(parts->layout())->addStretch();
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, gap / 2, 0, 0);
    rows->addWidget(makeScrollingPage(parts));
}

void AcceptancePage::refresh() {
    const OptionAssessment* assessed = m_session.assessed();
    const EvidenceReview none;
    const EvidenceReview& review = assessed ? assessed->review : none;
    m_finding->setText(assessed ? qText(acceptanceFinding(review)) : QString());
    m_checklist->setTable(checklistTable(review), m_session.theme());
    m_tests->setTable(testPlanTable(review), m_session.theme());
    m_renewal->setTable(renewalTable(review), m_session.theme());
    m_renewal->setVisible(!m_renewal->table().rows.empty());
}

} // namespace scalewright
