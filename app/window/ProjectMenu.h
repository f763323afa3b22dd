#pragma once

#include "views/common/Session.h"

#include <QMenu>

namespace scalewright {

/// The File menu's commands on the project as a whole: new, open, save and the recent files.
class ProjectMenu : public QMenu {
    Q_OBJECT

public:
    ProjectMenu(Session& session, QWidget* window);

    /// Opens a project or a design in the background, once any unsaved changes are settled.
    void open(const QString& path);
    /// Offers to save any unsaved changes. Returns false if the user would rather stay, or the save fails.
    bool settleChanges();
    void exportAsDesign();

private:
    bool save();
    bool saveAs();
    bool report(const Result<>& saved);
    void load(const QString& path);
    void listRecentFiles();

    Session& m_session;
    QMenu* m_recent;
    JobQueue m_loads;
};

} // namespace scalewright
