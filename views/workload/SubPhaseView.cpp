#include "views/workload/SubPhaseView.h"

#include "reports/content/workload/ActivityContent.h"
#include "views/canvas/Canvas.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QFrame>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace scalewright {

SubPhaseView::SubPhaseView(Session& session)
    : m_session(session), m_canvas(new Canvas(tr("Sub-phases"), "There is nothing to show until the job can run.")) {
    m_canvas->makeReadOnly();
    setFocusProxy(m_canvas);
    QPushButton* back = makeButton(tr("Back to the phases"), tr("Close the transformer phase. (Esc)"));
    connect(back, &QPushButton::clicked, this, &SubPhaseView::closeRequested);

    auto* head = new QWidget;
    auto* row = new QHBoxLayout(head);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(gap * 3 / 2);
    row->addWidget(back);
    row->addWidget(
        makeLabel(LabelRole::Muted,
                  tr("The transformer phase schedules itself, so these follow from the model and the plan. "
                     "Times are of the mean GPU, over all its layers and micro-batches, forward and backward.")),
        1);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(0, 0, 0, 0);
    whole->addWidget(makeCard({head, veiledWhenStale(m_canvas, session.evaluator())}, gap * 3 / 2));
}

void SubPhaseView::refresh() {
    const OptionAssessment* assessed = m_session.assessed();
    const auto trained = assessed ? trainingOf(m_session.evaluation()->design, *assessed) : std::nullopt;
    m_canvas->setDiagram(trained ? subPhaseDiagram(*trained) : Diagram(), m_session.theme());
}

void SubPhaseView::showEvent(QShowEvent* /*event*/) {
    m_canvas->fit();
}

void SubPhaseView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        Q_EMIT closeRequested();

    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace scalewright
