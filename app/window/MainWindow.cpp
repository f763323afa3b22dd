#include "app/window/MainWindow.h"

#include "app/window/ProjectMenu.h"
#include "models/core/Version.h"
#include "models/project/store/ProjectStore.h"
#include "views/catalog/CatalogDialog.h"
#include "views/common/FigureExport.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/decision/DecisionWorkspace.h"
#include "views/evidence/EvidenceWorkspace.h"
#include "views/help/Manual.h"
#include "views/inspector/ConstantsDialog.h"
#include "views/inspector/Inspector.h"
#include "views/memo/MemoWorkspace.h"
#include "views/money/MoneyWorkspace.h"
#include "views/money/QuotePage.h"
#include "views/present/Presenter.h"
#include "views/scale/ScaleWorkspace.h"
#include "views/shell/Arithmetic.h"
#include "views/shell/ClusterGuide.h"
#include "views/shell/JobStatus.h"
#include "views/shell/OptionTabs.h"
#include "views/shell/ProblemList.h"
#include "views/shell/Rail.h"
#include "views/shell/Shaping.h"
#include "views/shell/StartPage.h"
#include "views/shell/Strip.h"
#include "views/topology/CompareCablesDialog.h"
#include "views/topology/ExportTopologyMenu.h"
#include "views/topology/ImportTopology.h"
#include "views/topology/TopologyWorkspace.h"
#include "views/workload/DemandPage.h"
#include "views/workload/ModelMenu.h"
#include "views/workload/WorkloadWorkspace.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>

#include <algorithm>

namespace scalewright {
namespace {

constexpr const char* darkThemeKey = "darkTheme";
constexpr const char* geometryKey = "windowGeometry";
constexpr int noticeMilliseconds = 8000;
constexpr int leastPageHeight = 400;
constexpr QSize preferredWindowSize(1440, 900);

/// Runs before any view is made, since a widget keeps the font that it starts with.
Theme restoreTheme() {
    const Theme theme = QSettings().value(darkThemeKey).toBool() ? Theme::Dark : Theme::Light;
    applyTheme(theme);
    return theme;
}

} // namespace

MainWindow::MainWindow(const QString& program, Evaluator::Function function)
    : m_session(std::move(function), restoreTheme()), m_importer(m_session),
      m_memo(new MemoWorkspace(m_session, program)), m_workspaces{new DecisionWorkspace(m_session),
                                                                  new TopologyWorkspace(m_session),
                                                                  new WorkloadWorkspace(m_session),
                                                                  new ScaleWorkspace(m_session),
                                                                  new EvidenceWorkspace(m_session, m_importer),
                                                                  new MoneyWorkspace(m_session),
                                                                  m_memo},
      m_rail(new Rail(m_workspaces)), m_pages(new QStackedWidget), m_screens(new QStackedWidget),
      m_inspector(new Inspector(m_session)), m_guide(new ClusterGuide(m_session)), m_options(new OptionTabs(m_session)),
      m_status(new JobStatus(m_session.evaluator(), m_importer)), m_files(new ProjectMenu(m_session, this)),
      m_topologyImport(new ImportTopology(m_session, m_importer, this)),
      m_topologyExport(new ExportTopologyMenu(m_session, this)) {
    m_rail->setTheme(m_session.theme());
    setAcceptDrops(true);
    arrangeViews();
    addMenus();
    connectGuide();

    const auto inspect = [this] { m_inspector->inspect(workspace().inspection()); };
    for (const Workspace* page : m_workspaces) {
        connect(page, &Workspace::inspectionChanged, this, inspect);
    }
    connect(m_rail, &Rail::chosen, this, [this, inspect](Workspace* page) {
        m_screens->setCurrentIndex(0);
        page->setFocus();
        m_pages->setCurrentWidget(page);
        inspect();
    });
    connect(&m_session, &Session::changed, this, [this] { shapeWindowsFor(m_session.design()); });
    connect(&m_session, &Session::changed, this, inspect);
    connect(&m_session, &Session::changed, this, &MainWindow::showTitle);
    connect(&m_session.document(), &Document::saved, this, &MainWindow::showTitle);
    connect(&m_session.document().undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_session, &Session::failure, this, [this](const QString& text) { showMessage(this, text); });
    connect(&m_session, &Session::revealRequested, this, &MainWindow::reveal);
    connect(&m_session, &Session::arithmeticRequested, this,
            [this](const FigureRef& figure) { showArithmetic(centralWidget(), m_session, figure); });
    connect(&m_session, &Session::notice, this,
            [this](const QString& text) { statusBar()->showMessage(text, noticeMilliseconds); });
    connect(&m_session.document(), &Document::replaced, this, [this] {
        statusBar()->clearMessage();
        const Option& first = m_session.design().options.front();
        reveal(first.cluster.groups.empty() ? qText(pathOf(first) + ".cluster") : QString());
    });
    connect(&m_importer, &Importer::imported, this, &MainWindow::reveal);
    const ModelMenu* models = findChild<ModelMenu*>();
    connect(&m_importer, &Importer::modelRead, models, &ModelMenu::take);
    connect(models, &ModelMenu::chosen, this, [this] { reveal(qText(pathOf(m_session.option()) + ".plan")); });
    connect(&m_importer, &Importer::quoteRead, findChild<QuotePage*>(), &QuotePage::take);
    connect(m_topologyImport, &ImportTopology::drawn, this, &MainWindow::reveal);

    m_rail->choose(m_workspaces.front());
    showTitle();
    // A stated minimum takes the place of the layout's, so nothing that is shown later can widen the window.
    m_screens->setMinimumWidth(m_screens->minimumSizeHint().width());
    resize(preferredWindowSize.boundedTo(screen()->availableSize()));
}

MainWindow::~MainWindow() {
    // The views refer to the session, so they are destroyed before it. They are disconnected first, so that none
    // signals a window that is half destroyed.
    m_session.document().undoStack().disconnect(this);
    m_session.disconnect();
    for (QObject* view : findChildren<QObject*>()) {
        view->disconnect(this);
    }
    delete m_topologyImport;
    delete m_topologyExport;
    delete m_files;
    delete m_status;
    delete takeCentralWidget();
}

void MainWindow::open(const QString& path) {
    m_files->open(path);
}

void MainWindow::start(const QString& path) {
    restoreGeometry(QSettings().value(geometryKey).toByteArray());
    if (path.isEmpty()) {
        showStartPage();
    }
    show();
    // Restored work is unsaved, so opening a file then asks about it.
    if (!m_files->offerRecovery() || QFileInfo(path) != QFileInfo(m_session.document().storePath())) {
        if (!path.isEmpty()) {
            open(path);
        }
    }
}

void MainWindow::connectGuide() {
    connect(m_guide, &ClusterGuide::topologyFileRequested, m_topologyImport, &ImportTopology::chooseFile);
    connect(m_guide, &ClusterGuide::resultFilesRequested, this, [this] { m_importer.chooseFiles(this); });
    connect(m_guide, &ClusterGuide::resultFolderRequested, this, [this] { m_importer.chooseFolder(this); });
    connect(m_guide, &ClusterGuide::jobHistoryRequested, findChild<DemandPage*>(), &DemandPage::importHistory);
}

void MainWindow::showStartPage() {
    delete m_screens->widget(1);
    auto* page = new StartPage(ProjectMenu::recentFiles());
    connect(page, &StartPage::exampleChosen, m_files, &ProjectMenu::startFromExample);
    connect(page, &StartPage::ownClusterChosen, this, [this] {
        if (m_files->startWith(ownClusterDesign())) {
            m_guide->begin();
        }
    });
    connect(page, &StartPage::fileChosen, m_files, &ProjectMenu::open);
    connect(page, &StartPage::emptyProjectChosen, m_files, &ProjectMenu::startEmpty);
    connect(page, &StartPage::openChosen, m_files, &ProjectMenu::chooseAndOpen);
    connect(page, &StartPage::manualChosen, this, &MainWindow::showManual);
    connect(&m_session.document(), &Document::changed, page, [this] { m_screens->setCurrentIndex(0); });
    m_screens->setCurrentIndex(m_screens->addWidget(page));
    page->findChild<QAbstractButton*>()->setFocus();
}

void MainWindow::showManual() {
    auto* manual = findChild<Manual*>();
    manual = manual ? manual : new Manual(this);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

void MainWindow::arrangeViews() {
    auto* head = new QFrame;
    head->setObjectName("head");
    auto* headRows = new QVBoxLayout(head);
    headRows->setContentsMargins(0, 0, 0, 1);
    headRows->setSpacing(0);
    headRows->addWidget(m_options);
    headRows->addWidget(veiledWhenStale(new Strip(m_session), m_session.evaluator()));

    for (Workspace* page : m_workspaces) {
        m_pages->addWidget(page);
    }
    // The tallest page would otherwise make the window grow once the guide and the problems are shown.
    m_pages->setMinimumHeight(leastPageHeight);
    auto* problems = new ProblemList(m_session);
    connect(problems, &ProblemList::chosen, this, &MainWindow::reveal);
    auto* middle = new QVBoxLayout;
    middle->setContentsMargins(gap, gap, gap, gap);
    middle->setSpacing(gap);
    middle->addWidget(m_guide);
    middle->addWidget(m_pages, 1);
    middle->addWidget(problems);

    m_screens->addWidget(new QWidget);
    setCentralWidget(m_screens);
    auto* grid = new QGridLayout(m_screens->widget(0));
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(0);
    grid->addWidget(m_rail, 0, 0, 2, 1);
    grid->addWidget(head, 0, 1);
    grid->addLayout(middle, 1, 1);
    grid->addWidget(m_inspector, 0, 2, 2, 1);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(m_status);
}

void MainWindow::addMenus() {
    auto* startPage = new QAction(tr("Start Pa&ge…"), this);
    startPage->setShortcut(QKeySequence("Ctrl+Shift+N"));
    connect(startPage, &QAction::triggered, this, &MainWindow::showStartPage);
    m_files->insertAction(m_files->actions().at(1), startPage);
    m_files->addSeparator();
    m_files->addAction(tr("&Import Results…"), QKeySequence("Ctrl+I"), this, [this] { m_importer.chooseFiles(this); });
    m_files->addAction(tr("Import a &Folder of Results…"), this, [this] { m_importer.chooseFolder(this); });
    m_files->addAction(tr("Import &Topology…"), QKeySequence("Ctrl+Shift+I"), m_topologyImport,
                       &ImportTopology::chooseFile);
    m_files->addAction(tr("Compare Ca&bles with a Topology File…"), this,
                       [this] { showCableComparison(this, m_session); });
    m_files->addAction(tr("Import a &Job History…"), findChild<DemandPage*>(), &DemandPage::importHistory);
    m_files->addAction(tr("Import Q&uote…"), QKeySequence("Ctrl+Shift+B"), findChild<QuotePage*>(),
                       &QuotePage::chooseFile);
    m_files->addAction(tr("Export &Memo…"), QKeySequence("Ctrl+P"), this,
                       [this] { m_memo->exportPdf(m_memo->chosenVolumes()); });
    m_files->addAction(tr("Export S&lides…"), this, [this] { m_memo->exportPdf(PdfKind::Slides); });
    addExportActions(*m_files->addMenu(tr("Export &Chart or Table")), [this] { return &workspace(); });
    m_files->addAction(tr("Export &Design as JSON…"), m_files, &ProjectMenu::exportAsDesign);
    m_files->addMenu(m_topologyExport);
    m_files->addSeparator();
    m_files->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    menuBar()->addMenu(m_files);
    addEditMenu();
    addViewMenu();
    menuBar()->addMenu(m_options->menu());
    addHelpMenu();
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Manual"), QKeySequence("F1"), this, &MainWindow::showManual);

    menu->addAction(tr("&About Scalewright"), this, [this] {
        QMessageBox::about(
            this, tr("About Scalewright"),
            tr("Scalewright %1\n\nA workbench for GPU-cluster architects. It uses Qt, and Qt Charts, which "
               "is licensed under the GPL 3.0 or commercially. The manual's Notices page has the other licences.")
                .arg(qText(programVersion())));
    });
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_session.document().undoStack().createUndoAction(this, tr("&Undo"));
    QAction* redo = m_session.document().undoStack().createRedoAction(this, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    connect(undo, &QAction::triggered, statusBar(), &QStatusBar::clearMessage);
    menu->addActions({undo, redo});
    menu->addSeparator();
    const auto add = [&](const QString& text, QKeySequence::StandardKey key, EditCommand command) {
        menu->addAction(text, key, this, [this, command] { perform(command); });
    };
    add(tr("Cu&t"), QKeySequence::Cut, EditCommand::Cut);
    add(tr("&Copy"), QKeySequence::Copy, EditCommand::Copy);
    add(tr("&Paste"), QKeySequence::Paste, EditCommand::Paste);
    add(tr("&Delete"), QKeySequence::Delete, EditCommand::Delete);
    add(tr("Select &All"), QKeySequence::SelectAll, EditCommand::SelectAll);
    menu->addSeparator();
    menu->addAction(tr("Cata&log…"), QKeySequence("Ctrl+K"), this, [this] { showCatalog(this, m_session); });
    menu->addAction(tr("&Fitted Constants…"), QKeySequence("Ctrl+Shift+K"), this,
                    [this] { showFittedConstants(this, m_session); });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addActions(m_rail->workspaceActions());
    menu->addSeparator();
    menu->addAction(tr("&Present"), QKeySequence("F5"), this, [this] { present(centralWidget(), m_session); });
    menu->addAction(tr("&Arithmetic…"), QKeySequence("Ctrl+Shift+A"), this,
                    [this] { Q_EMIT m_session.arithmeticRequested({m_session.option().id}); });
    menu->addSeparator();
    menu->addAction(tr("&Evaluate Again"), QKeySequence("Ctrl+R"), &m_session.evaluator(), &Evaluator::start);
    menu->addAction(tr("&Stop Evaluating"), QKeySequence("Ctrl+."), m_status, &JobStatus::cancelJobs);
    menu->addSeparator();
    QAction* dark = menu->addAction(tr("&Dark Theme"), this, [this](bool isDark) {
        QSettings().setValue(darkThemeKey, isDark);
        setTheme(isDark ? Theme::Dark : Theme::Light);
    });
    dark->setCheckable(true);
    dark->setChecked(m_session.theme() == Theme::Dark);
}

void MainWindow::perform(EditCommand command) {
    // Text or files pasted on the Topology page are imported. Copied boxes are neither, and go to the canvas.
    const QMimeData* copied = command == EditCommand::Paste ? QApplication::clipboard()->mimeData() : nullptr;
    if (copied && (copied->hasText() || copied->hasUrls()) && qobject_cast<TopologyWorkspace*>(&workspace())) {
        m_importer.importContent(copied);
    } else {
        workspace().perform(command);
    }
}

Workspace& MainWindow::workspace() const {
    return *m_workspaces.at(m_pages->currentIndex());
}

void MainWindow::reveal(const QString& path) {
    const auto page =
        std::ranges::find_if(m_workspaces, [&](Workspace* each) { return each->reveal(path.toStdString()); });
    if (page != m_workspaces.end()) {
        m_rail->choose(*page);
    }
}

void MainWindow::setTheme(Theme theme) {
    applyTheme(theme);
    m_rail->setTheme(theme);
    m_session.setTheme(theme);
}

void MainWindow::showTitle() {
    setWindowTitle(m_session.document().title() + "[*] – Scalewright");
    setWindowModified(m_session.document().isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool isExporting = m_memo->isExporting() || m_topologyExport->isExporting();
    if (isExporting) {
        statusBar()->showMessage(tr("An export is still being written. Try again in a moment."), noticeMilliseconds);
    }
    event->setAccepted(!isExporting && m_files->settleChanges());
    QSettings().setValue(geometryKey, saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QString first = event->mimeData()->urls().value(0).toLocalFile();
    if (QFileInfo(first).suffix() == projectSuffix) {
        // The file is opened after the drop has ended. A question about unsaved changes would otherwise block the
        // program that the file was dragged from.
        QMetaObject::invokeMethod(this, [this, first] { open(first); }, Qt::QueuedConnection);
    } else {
        // A file that is dropped on an option's tab is for that option.
        auto* tabs = m_options->findChild<QTabBar*>();
        if (const int tab = tabs->tabAt(tabs->mapFrom(this, event->position().toPoint()));
            tab >= 0 && tabs->isVisible()) {
            tabs->setCurrentIndex(tab);
        }
        m_importer.importContent(event->mimeData());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace scalewright
