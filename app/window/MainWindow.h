#pragma once

#include "views/evidence/Importer.h"

#include <QMainWindow>

class QStackedWidget;

namespace scalewright {

class ClusterGuide;
class ExportTopologyMenu;
class ImportTopology;
class Inspector;
class JobStatus;
class MemoWorkspace;
class OptionTabs;
class ProjectMenu;
class Rail;
class Workspace;
enum class EditCommand;

/// Puts the views together and wires them to the session. It holds no logic of its own.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `program` is Scalewright's own executable, which renders memos.
    explicit MainWindow(const QString& program, Evaluator::Function function = evaluate);
    ~MainWindow() override;

    Session& session() { return m_session; }
    /// Opens a project or a design in the background.
    void open(const QString& path);

    /// Shows the window as it was last left, offers any work that a crash left, and otherwise opens the file, or the
    /// start page if the path is empty.
    void start(const QString& path);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void arrangeViews();
    void connectGuide();
    void addMenus();
    void addEditMenu();
    void addViewMenu();
    void addHelpMenu();
    void showStartPage();
    void showManual();
    void perform(EditCommand command);
    Workspace& workspace() const;
    void reveal(const QString& path);
    void setTheme(Theme theme);
    void showTitle();

    Session m_session;
    Importer m_importer;
    MemoWorkspace* m_memo;
    std::vector<Workspace*> m_workspaces;
    Rail* m_rail;
    QStackedWidget* m_pages;
    /// The views, and over them the start page while that is shown.
    QStackedWidget* m_screens;
    Inspector* m_inspector;
    ClusterGuide* m_guide;
    OptionTabs* m_options;
    JobStatus* m_status;
    ProjectMenu* m_files;
    ImportTopology* m_topologyImport;
    ExportTopologyMenu* m_topologyExport;
};

} // namespace scalewright
