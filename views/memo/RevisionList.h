#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace scalewright {

/// The memos that were exported: to read again, to compare, or to go back to.
class RevisionList : public QWidget {
    Q_OBJECT

public:
    explicit RevisionList(Session& session);

    void refresh();
    /// The newest of those that are selected. Null if none is.
    SharedRevision chosen() const;

Q_SIGNALS:
    void revisionChosen();

private:
    /// The selected revisions, the oldest first.
    std::vector<SharedRevision> selected() const;
    void compare();
    void savePdf();
    void restore();

    Session& m_session;
    QLabel* m_note;
    QListWidget* m_list;
    QWidget* m_buttons = nullptr;
    std::vector<SharedRevision> m_listed;
};

} // namespace scalewright
