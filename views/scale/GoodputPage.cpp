#include "views/scale/GoodputPage.h"

#include "models/core/Ids.h"
#include "reports/content/scale/GoodputContent.h"
#include "views/common/FigureView.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QGridLayout>
#include <QLabel>

namespace scalewright {

GoodputPage::GoodputPage(const Session& session)
    : m_session(session), m_waterfall(new FigureView(tr("Goodput waterfall"))),
      m_parts(new TableView(tr("Parts of the run"))), m_failures(new FigureView(tr("Failures by component"))),
      m_note(makeLabel(LabelRole::Muted)) {
    m_note->setObjectName("goodputNote");
    m_parts->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, gap / 2, 0, 0);
    grid->setHorizontalSpacing(3 * gap);
    grid->setVerticalSpacing(gap);
    grid->addWidget(m_waterfall, 0, 0, 2, 1);
    grid->addWidget(m_parts, 0, 1);
    grid->addWidget(m_failures, 1, 1);
    grid->addWidget(m_note, 2, 0, 1, 2);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(0, 6);
}

void GoodputPage::refresh(const std::string& whyNoResult) {
    const Theme theme = m_session.theme();
    const OptionAssessment* assessed = m_session.assessed();
    const bool hasResult = assessed != nullptr && assessed->isStepped();
    for (QWidget* widget : std::initializer_list<QWidget*>{m_parts, m_failures, m_note}) {
        widget->setVisible(hasResult);
    }
    static_cast<QGridLayout*>(layout())->setColumnStretch(1, hasResult ? 5 : 0);
    if (!hasResult) {
        const bool isSwept = assessed != nullptr && assessed->performance;
        m_waterfall->setFigure(
            isSwept ? "A sweep times this job, so its failures are in its times and are not modelled." : whyNoResult,
            theme);
        return;
    }
    const Performance& performance = *assessed->performance;
    // The result can be of an older design than the one that is being edited.
    const Design& design = m_session.evaluation()->design;
    const Workload& workload = *findById(design.workloads, findById(design.options, assessed->id)->workload);
    m_waterfall->setFigure(waterfallChart(performance.ladder), theme);
    m_parts->setTable(runPartsTable(performance), theme);
    m_failures->setFigure(failureChart(performance), theme);
    m_note->setText(qText(fmt::format("{} {} {}", checkpointNote(performance.ladder.target.run, workload),
                                      spareNote(performance), simulationNote(performance.simulated))));
}

} // namespace scalewright
