#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QLabel;

namespace scalewright {

class TableView;

/// Where the next money goes, what the measurements changed, and what they leave unexplained.
class CalibrationPage : public QWidget {
    Q_OBJECT

public:
    explicit CalibrationPage(const Session& session);

    void refresh();

Q_SIGNALS:
    /// The path of a result that the user has opened from the table.
    void opened(const QString& path);

private:
    const Session& m_session;
    QLabel* m_headline;
    QLabel* m_reason;
    TableView* m_changes;
    TableView* m_fits;
    QLabel* m_note;
    QWidget* m_uncorrected;
};

} // namespace scalewright
