#pragma once

#include "views/common/Session.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace scalewright {

/// A project with one empty option, for a cluster that is already owned.
Design ownClusterDesign();

/// Leads an operator from an empty project to a verdict on the cluster that they own. Its step follows from what the
/// design has, so undo goes back a step. It is hidden until it is begun, and once another project is opened.
class ClusterGuide : public QFrame {
    Q_OBJECT

public:
    explicit ClusterGuide(Session& session);

    void begin();

Q_SIGNALS:
    void topologyFileRequested();
    void resultFilesRequested();
    void resultFolderRequested();
    void jobHistoryRequested();

private:
    enum class Step { Cluster, Results, Origin, Work, Done };

    Step step() const;
    void offer(Step when, QPushButton* button, const std::function<void()>& act);
    void markResults();
    void refresh();

    Session& m_session;
    QLabel* m_title;
    QLabel* m_text;
    std::vector<std::pair<Step, QPushButton*>> m_actions;
    bool m_skipsResults = false;
};

} // namespace scalewright
