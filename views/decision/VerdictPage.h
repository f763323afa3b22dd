#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QLabel;

namespace scalewright {

class EmptyState;
class FigureView;
class TableView;

/// The verdict and its reasons, the chart of the options, and a few of their figures.
class VerdictPage : public QWidget {
    Q_OBJECT

public:
    explicit VerdictPage(Session& session);

    void refresh(const std::string& whyNoResult);

Q_SIGNALS:
    void comparisonRequested();

private:
    void showOptions(const Evaluation& evaluation);

    Session& m_session;
    QLabel* m_sentence;
    QLabel* m_reasons;
    FigureView* m_chart;
    /// The work against the capacity, where a single option leaves room for it.
    FigureView* m_demand;
    TableView* m_summary;
    QLabel* m_caution;
    QWidget* m_figures;
    EmptyState* m_nothingRuns;
};

} // namespace scalewright
