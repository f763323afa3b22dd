#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QLabel;

namespace scalewright {

class FigureView;
class TableView;

/// Predicted against measured for the published training runs, and how far the option in view is from them.
class AccuracyPage : public QWidget {
    Q_OBJECT

public:
    explicit AccuracyPage(const Session& session);

    void refresh();

private:
    const Session& m_session;
    QLabel* m_score;
    FigureView* m_scatter;
    TableView* m_misses;
    TableView* m_sources;
    TableView* m_stacks;
    /// The theme that the runs were last shown in. Nothing else changes them.
    std::optional<Theme> m_shownIn;
};

} // namespace scalewright
