#pragma once

#include "views/common/Workspace.h"

#include <QFrame>

class QActionGroup;

namespace scalewright {

/// The buttons down the left that choose a workspace. Ctrl+1, Ctrl+2 and so on do the same.
class Rail : public QFrame {
    Q_OBJECT

public:
    explicit Rail(std::vector<Workspace*> workspaces);

    /// One for each workspace, for a menu.
    QList<QAction*> workspaceActions() const;
    void choose(const Workspace* workspace);
    void setTheme(Theme theme);

Q_SIGNALS:
    void chosen(scalewright::Workspace* workspace);

private:
    std::vector<Workspace*> m_workspaces;
    QActionGroup* m_actions;
};

} // namespace scalewright
