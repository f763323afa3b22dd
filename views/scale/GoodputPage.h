#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QLabel;

namespace scalewright {

class FigureView;
class TableView;

/// The waterfall from peak to goodput, the parts of a run's time, and what fails.
class GoodputPage : public QWidget {
    Q_OBJECT

public:
    explicit GoodputPage(const Session& session);

    /// `whyNoResult` stands in for the figures if the option in view has none.
    void refresh(const std::string& whyNoResult);

private:
    void setDetailsVisible(bool isVisible);
    void showMessage(const std::string& message);
    void showFigures(const SteppedResult& stepped);

    const Session& m_session;
    FigureView* m_waterfall;
    TableView* m_parts;
    FigureView* m_failures;
    QLabel* m_note;
};

} // namespace scalewright
