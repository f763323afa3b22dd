#include "views/evidence/CalibrationPage.h"

#include "reports/content/evidence/CalibrationContent.h"
#include "reports/wording/acceptance/SpendWording.h"
#include "views/common/EmptyState.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QLabel>

namespace scalewright {
namespace {

constexpr std::size_t mostFitsListed = 300;

} // namespace

CalibrationPage::CalibrationPage(const Session& session)
    : m_session(session), m_headline(makeLabel(LabelRole::Statement)), m_reason(makeLabel(LabelRole::Body)),
      m_changes(new TableView(tr("What the measurements changed"))),
      m_fits(new TableView(tr("What is left unexplained"))), m_note(makeLabel(LabelRole::Muted)),
      m_uncorrected(new EmptyState(tr("No measurement corrects the model yet"),
                                   tr("Import results, select them under Results, and press “Measured on this "
                                      "option”. This page then shows each prediction before and after."))) {
    m_headline->setAccessibleName(tr("Where the next money goes"));
    m_reason->setAccessibleName(tr("Reason"));
    m_changes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    m_fits->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    m_fits->setToolTip(tr("Double-click a result to see it, or to leave it out."));
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, gap / 2, 0, 0);
    rows->setSpacing(gap);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_headline, m_reason, m_changes, m_note, m_fits}) {
        rows->addWidget(widget);
    }
    rows->addWidget(m_uncorrected, 100);
    rows->addStretch(1);
    connect(m_fits, &TableView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT opened(qText(m_fits->table().rows[index.row()].path)); });
}

void CalibrationPage::refresh() {
    const OptionAssessment* assessed = m_session.assessed();
    const EvidenceReview none;
    const EvidenceReview& review = assessed ? assessed->review : none;
    const Study* study = assessed ? m_session.evaluation()->assessment.study.get() : nullptr;
    Table fits = study ? fitTable(*study) : Table();
    fits.rows.resize(std::min(fits.rows.size(), mostFitsListed));
    const SpendAdvice advice = spendAdvice(review, m_session.resultFormat());
    m_headline->setText(qText(advice.headline));
    m_reason->setText(qText(advice.reason + " " + advice.next));
    m_changes->setTable(correctionTable(review), m_session.theme());
    m_changes->setVisible(!m_changes->table().rows.empty());
    m_fits->setVisible(!fits.rows.empty());
    m_uncorrected->setVisible(m_changes->isHidden() && m_fits->isHidden());
    m_note->setVisible(m_uncorrected->isHidden());
    m_fits->setTable(std::move(fits), m_session.theme());
    m_note->setText(study ? qText(calibrationNote(*study, review)) : QString());
}

} // namespace scalewright
