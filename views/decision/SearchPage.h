#pragma once

#include "models/decision/search/DesignSearch.h"
#include "models/project/JobQueue.h"
#include "views/common/Session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace scalewright {

class FigureView;
class StaleVeil;
class TableView;

/// Searches for alternatives to the option in view, and shows the Pareto frontier as it grows.
class SearchPage : public QWidget {
    Q_OBJECT

public:
    explicit SearchPage(Session& session);

    void refresh();
    bool isSearching() const { return m_jobs.isBusy(); }

private:
    void startOrStop();
    void stop();
    void finish(Result<SearchProgress> result);
    void addFound(std::size_t index);
    bool isOutOfDate() const { return m_searched && *m_searched != m_session.design(); }

    Session& m_session;
    QPushButton* m_start;
    QPushButton* m_add;
    QLabel* m_status;
    FigureView* m_plot;
    TableView* m_table;
    StaleVeil* m_veil = nullptr;
    /// The design that the frontier is valid for, and the option that the search started from.
    std::optional<Design> m_searched;
    Option m_base;
    SearchProgress m_progress;
    std::string m_failure;
    JobQueue m_jobs;
};

} // namespace scalewright
