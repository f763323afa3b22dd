#pragma once

#include "views/common/Session.h"

#include <QFrame>

class QLabel;
class QListWidget;

namespace scalewright {

/// The problems of the option in view. It takes no room while there are none.
class ProblemList : public QFrame {
    Q_OBJECT

public:
    explicit ProblemList(Session& session);

Q_SIGNALS:
    /// The parameter path of the thing at fault.
    void chosen(const QString& path);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void fitRows();

    const Session& m_session;
    std::vector<Problem> m_shown;
    QLabel* m_heading;
    QListWidget* m_list;
};

} // namespace scalewright
