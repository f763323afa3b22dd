#pragma once

#include "models/project/Recovery.h"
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
    void startEmpty();
    /// Returns false if the user would rather stay in the open project.
    bool startWith(Design design);
    /// Opens a sample under another name and without its description, which would not be true of the user's own case.
    void startFromExample(const QString& path, const QString& name);
    void chooseAndOpen();
    void exportAsDesign();

    /// Offers the unsaved changes that a crash left, if there are any. Returns whether they were restored.
    bool offerRecovery();

    /// The paths of recently used files, the newest first.
    static QStringList recentFiles();

private:
    bool save();
    bool saveAs();
    bool report(const Result<>& saved);
    /// `allowed` is the files outside a design's folder that the user has agreed to.
    void load(const QString& path, const std::function<void(Design&)>& prepare, const QStringList& allowed = {});
    void listRecentFiles();

    Session& m_session;
    QMenu* m_recent;
    Recovery m_recovery;
    JobQueue m_loads;
};

} // namespace scalewright
