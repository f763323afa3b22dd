#include "views/money/MoneyWorkspace.h"

#include "reports/content/OptionContent.h"
#include "views/catalog/CatalogDialog.h"
#include "views/common/FigureView.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace scalewright {

MoneyWorkspace::MoneyWorkspace(Session& session)
    : Workspace(session, tr("Money"), "money"), m_capital(new FigureView(tr("Capital"))),
      m_heading(makeLabel(LabelRole::Heading)), m_bill(new TableView(tr("Bill of materials"))),
      m_note(makeLabel(LabelRole::Body)) {
    column().addWidget(veiledWhenStale(makeCard({m_capital}), session.evaluator()));
    m_bill->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    QPushButton* catalog = makeButton(tr("Catalog…"), tr("Browse, add, change and share the parts and their prices."));
    catalog->setProperty("role", "link");
    connect(catalog, &QPushButton::clicked, this, [this, &session] { showCatalog(this, session); });
    auto* head = new QWidget;
    auto* headRow = new QHBoxLayout(head);
    headRow->setContentsMargins(0, 0, 0, 0);
    headRow->addWidget(m_heading, 1);
    headRow->addWidget(catalog);
    column().addWidget(veiledWhenStale(makeCard({head, m_bill, m_note}), session.evaluator()));
    column().addStretch();
    connect(m_bill, &TableView::rowChosen, this, &Workspace::inspectionChanged);
    // Queued, so that the cell's editor has closed before a refusal takes the focus.
    connect(
        m_bill, &TableView::edited, this,
        [&session](const QString& path, const QString& typed) {
            if (const auto done = session.document().setParameter(path.toStdString(), typed.toStdString()); !done) {
                Q_EMIT session.failure(qText(done.error().message));
            }
        },
        Qt::QueuedConnection);
}

Inspection MoneyWorkspace::inspection() const {
    const Row* row = m_bill->selectedRow();
    return row && !row->path.empty() ? Inspection{{"economics", row->path}} : Inspection{{"economics"}};
}

void MoneyWorkspace::refresh() {
    const OptionAssessment* assessed = session().assessed();
    if (!assessed) {
        m_capital->setFigure(whyNoResult(), session().theme());
        m_bill->setTable({}, session().theme());
        m_heading->clear();
        m_note->clear();
        return;
    }
    const auto& [design, assessment] = *session().evaluation();
    m_capital->setFigure(capitalChart(assessment, design.limits), session().theme());
    m_heading->setText(tr("Bill of materials: %1").arg(qText(assessed->name)));
    m_bill->setTable(billTable(*assessed, design), session().theme());
    m_note->setText(qText(gpuHourNote(*assessed, design.economics)));
}

} // namespace scalewright
