#include "views/common/Workspace.h"

#include "views/common/TableView.h"

#include <QBoxLayout>

#include <algorithm>

namespace scalewright {

Workspace::Workspace(Session& session, const QString& title, QString icon)
    : m_session(session), m_icon(std::move(icon)), m_column(new QVBoxLayout(this)) {
    setAccessibleName(title);
    m_column->setContentsMargins(0, 0, 0, 0);
    m_column->setSpacing(gap);
    connect(&session, &Session::changed, this, [this] {
        if (isVisible()) {
            refresh();
        }
    });
}

void Workspace::perform(EditCommand command) {
    QList<TableView*> tables = findChildren<TableView*>();
    tables.removeIf([](const TableView* table) { return !table->isVisible(); });
    if (tables.isEmpty()) {
        return;
    }
    const auto focused = std::ranges::find_if(tables, &TableView::hasFocus);
    TableView* table = focused == tables.end() ? tables.front() : *focused;
    if (command == EditCommand::SelectAll) {
        table->selectAll();
    } else if (command == EditCommand::Copy && !m_session.evaluator().isCurrent()) {
        Q_EMIT m_session.notice(tr("Not copied: these figures are out of date."));
    } else if (command == EditCommand::Copy) {
        table->copy();
        Q_EMIT m_session.notice(tr("Copied the table."));
    }
}

void Workspace::showEvent(QShowEvent* /*event*/) {
    refresh();
}

std::string Workspace::whyNoResult() const {
    const Problem* error = firstError(m_session.problems());
    return error ? error->message : "Evaluating…";
}

} // namespace scalewright
