#include "views/shell/ProblemList.h"

#include "views/common/StaleVeil.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>

#include <algorithm>

namespace scalewright {

ProblemList::ProblemList(Session& session)
    : m_session(session), m_heading(makeLabel(LabelRole::Muted)), m_list(new QListWidget) {
    setProperty("role", "card");
    m_list->setAccessibleName(tr("Problems"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setResizeMode(QListView::Adjust);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(gap * 3 / 2, gap * 3 / 4, gap, gap / 2);
    rows->setSpacing(0);
    rows->addWidget(m_heading);
    rows->addWidget(m_list);
    veiledWhenStale(this, session.evaluator());

    const auto choose = [this](const QListWidgetItem* item) {
        Q_EMIT chosen(qText(m_shown.at(m_list->row(item)).path));
    };
    connect(m_list, &QListWidget::itemClicked, this, choose);
    connect(m_list, &QListWidget::itemActivated, this, choose);
    connect(&session, &Session::changed, this, &ProblemList::refresh);
    hide();
}

void ProblemList::refresh() {

    if (std::ranges::equal(m_shown, m_session.problems())) {
        return;
    }
    m_shown.assign(m_session.problems().begin(), m_session.problems().end());
    m_list->clear();
    for (const Problem& problem : m_shown) {
        const bool isError = problem.severity == Severity::Error;
        const QColor colour = colourOf(isError ? Ink::Error : Ink::Warning, m_session.theme());
        m_list->addItem(
            new QListWidgetItem(iconNamed(isError ? "error" : "warning", colour, colour), qText(problem.message)));
    }
    m_heading->setText(tr("Problems (%1)").arg(m_shown.size()));
    setVisible(!m_shown.empty());
    fitRows();
}

void ProblemList::resizeEvent(QResizeEvent* /*event*/) {
    fitRows();
}

void ProblemList::fitRows() {
    constexpr int mostRowsInView = 3;
    m_list->doItemsLayout();
    int height = 0;
    for (int row = 0; row < std::min(m_list->count(), mostRowsInView); ++row) {
        height += m_list->visualItemRect(m_list->item(row)).height();
    }
    m_list->setFixedHeight(height);
}

} // namespace scalewright
