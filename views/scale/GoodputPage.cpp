#include "views/scale/GoodputPage.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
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
    const OptionAssessment* assessed = m_session.assessed();
    if (assessed == nullptr) {
        showMessage(whyNoResult);
        return;
    }
    std::visit(Overloaded{[&](const Untimed&) { showMessage(whyNoResult); },
                          [&](const SteppedResult& stepped) { showFigures(stepped); },
                          [&](const SweepResult&) {
                              showMessage("This job is timed from measured run times, which include its failures.");
                          },
                          [&](const ServiceResult&) { showMessage(whyNoResult); }},
               assessed->work.result);
}

void GoodputPage::setDetailsVisible(bool isVisible) {
    for (QWidget* widget : std::initializer_list<QWidget*>{m_parts, m_failures, m_note}) {
        widget->setVisible(isVisible);
    }
    static_cast<QGridLayout*>(layout())->setColumnStretch(1, isVisible ? 5 : 0);
}

void GoodputPage::showMessage(const std::string& message) {
    setDetailsVisible(false);
    m_waterfall->setFigure(message, m_session.theme());
}

void GoodputPage::showFigures(const SteppedResult& stepped) {
    const Theme theme = m_session.theme();
    setDetailsVisible(true);
    m_waterfall->setFigure(waterfallChart(stepped.ladder), theme);
    m_parts->setTable(runPartsTable(stepped), theme);
    m_failures->setFigure(failureChart(stepped), theme);
    m_note->setText(qText(fmt::format("{} {} {}", checkpointNote(stepped.target().run, m_session.assessedWorkload()),
                                      spareNote(stepped, m_session.evaluation()->design.rules.decision),
                                      simulationNote(stepped.simulated()))));
}

} // namespace scalewright
