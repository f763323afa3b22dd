#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTabWidget;

namespace scalewright {

class FigureView;
class PassageView;
class TableView;
struct StoredResult;

/// The imported results as a table to search and filter, and the chosen one with its chart, findings and scorecard.
class ResultsPage : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPage(Session& session);

    void refresh(const std::string& whyNoResult);
    /// Takes the path of a result, or of a file to choose its first result. It clears the search, so that the result is
    /// listed.
    void choose(const std::string& path);

    /// The path of the result in view. It may be of a file that has been removed.
    const std::string& chosenPath() const { return m_chosen; }
    /// Null if the evaluation does not have it.
    const StoredResult* chosen() const;
    std::vector<std::string> selectedPaths() const;

Q_SIGNALS:
    void choiceChanged();

private:
    bool passesFilters(const StoredResult& result) const;
    void listResults();
    void showChosen();

    Session& m_session;
    std::string m_chosen;
    std::string m_whyNoResult;
    QWidget* m_filters;
    QLineEdit* m_search;
    QComboBox* m_kind;
    QComboBox* m_status;
    QLabel* m_count;
    TableView* m_results;
    FigureView* m_figure;
    QTabWidget* m_details;
    QLabel* m_findings;
    TableView* m_scorecard;
    QLabel* m_scorecardNote;
    TableView* m_sizes;
    QLabel* m_note;
    QPushButton* m_replay;
    PassageView* m_guide;
};

} // namespace scalewright
