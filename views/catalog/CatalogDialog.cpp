#include "views/catalog/CatalogDialog.h"

#include "models/design/catalog/CatalogEntries.h"
#include "models/project/BuiltIn.h"
#include "views/catalog/CatalogExchange.h"
#include "views/catalog/CatalogTables.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/common/Typing.h"
#include "views/inspector/Inspector.h"

#include <QAction>
#include <QBoxLayout>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QTabBar>

#include <algorithm>
#include <array>

namespace scalewright {
namespace {

constexpr QSize catalogSize(1280, 640);
constexpr int entryListWidth = 420;

struct CatalogTab {
    const char* title;
    /// This is empty for the view of the project's own entries of every kind.
    std::string_view listPath;
};

constexpr std::array<CatalogTab, 11> catalogTabs{{{"This project", ""},
                                                  {"Accelerators", "catalog.accelerators"},
                                                  {"Nodes", "catalog.nodes"},
                                                  {"NICs", "catalog.nics"},
                                                  {"Switches", "catalog.switches"},
                                                  {"Cables and optics", "catalog.links"},
                                                  {"Storage", "catalog.storage"},
                                                  {"Racks", "catalog.racks"},
                                                  {"Stacks", "catalog.stacks"},
                                                  {"Engines", "catalog.engines"},
                                                  {"Transports", "catalog.transports"}}};

} // namespace

CatalogDialog::CatalogDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_kinds(new QTabBar), m_entries(new TableView(tr("Catalog entries"))),
      m_heading(makeLabel(LabelRole::Heading)), m_sources(new TableView(tr("Sources"))),
      m_inspector(new Inspector(session)), m_notice(makeLabel(LabelRole::Muted)), m_error(makeLabel(LabelRole::Error)),
      m_exchange(new CatalogExchange(session, this, [this](const Result<std::string>& outcome) { report(outcome); })) {
    setWindowTitle(tr("Catalog"));
    m_kinds->setAccessibleName(tr("Kind of entry"));
    m_kinds->setExpanding(false);
    m_kinds->setDrawBase(false);
    for (const CatalogTab& tab : catalogTabs) {
        m_kinds->addTab(tr(tab.title));
    }
    m_notice->setObjectName("catalogNotice");
    m_error->setObjectName("catalogError");

    QFrame* list = makeCard({m_entries}, gap);
    list->setFixedWidth(entryListWidth);
    auto* panes = new QHBoxLayout;
    panes->addWidget(list);
    panes->addWidget(makeCard({m_heading, m_sources}), 1);
    panes->addWidget(makeCard({m_inspector}, gap / 2));
    m_inspector->setStyleSheet("QScrollArea#inspector { border: none; }");
    auto* rows = new QVBoxLayout(this);
    rows->setSpacing(gap);
    rows->addWidget(m_kinds);
    rows->addLayout(panes, 1);
    rows->addWidget(m_notice);
    rows->addWidget(m_error);
    rows->addLayout(makeButtons());

    connect(m_kinds, &QTabBar::currentChanged, this, &CatalogDialog::refresh);
    connect(m_entries, &TableView::rowChosen, this, &CatalogDialog::showChosen);
    connect(&session, &Session::changed, this, &CatalogDialog::refresh);
    connect(&session.document(), &Document::changed, this, [this] { report(std::string()); });
    // The session may be destroyed before this dialog's parent is.
    connect(&session.document(), &QObject::destroyed, this, [this] { delete this; });
    connect(m_exchange, &CatalogExchange::imported, this, [this](const std::vector<std::string>& paths) {
        m_kinds->setCurrentIndex(0);
        choose(paths);
    });
    report(std::string());
    refresh();
    m_entries->setFocus();
    resize(catalogSize.boundedTo(parent->window()->size().expandedTo(screen()->availableSize())));
}

CatalogDialog::~CatalogDialog() {
    // A field that loses the focus now must not commit its text.
    for (QWidget* child : findChildren<QWidget*>()) {
        child->blockSignals(true);
    }
}

void CatalogDialog::reject() {
    commitTyping();
    QDialog::reject();
}

QBoxLayout* CatalogDialog::makeButtons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const QString& toolTip, auto* receiver, auto slot) {
        QPushButton* button = makeButton(text, toolTip);
        connect(button, &QPushButton::clicked, commitTyping);
        connect(button, &QPushButton::clicked, receiver, slot);
        row->addWidget(button);
        return button;
    };
    m_copy = add(tr("&Add a copy…"), tr("Make an entry of your own, starting from the chosen one."), this,
                 &CatalogDialog::addCopy);
    m_remove = add(tr("&Remove"), tr("Take the chosen entries out of the project. Built-in ones stay on offer."), this,
                   &CatalogDialog::removeChosen);
    m_restore = add(tr("Restore &built-in figures"), tr("Give the chosen entries the figures that this release has."),
                    this, &CatalogDialog::restoreChosen);
    row->addSpacing(2 * gap);
    add(tr("&Import…"), tr("Add the entries of a catalog file to the project."), m_exchange,
        &CatalogExchange::chooseAndImport);
    m_export = add(tr("&Export…"), tr("Write the chosen entries, and those that they refer to, to a catalog file."),
                   this, &CatalogDialog::exportChosen);
    row->addStretch();

    QUndoStack& history = m_session.document().undoStack();
    QPushButton* undo = add(tr("&Undo"), tr("Take back the last change to the project."), &history, &QUndoStack::undo);
    undo->setEnabled(history.canUndo());
    connect(&history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    addActions({history.createUndoAction(this), history.createRedoAction(this)});
    actions().constFirst()->setShortcut(QKeySequence::Undo);
    actions().constLast()->setShortcuts(QKeySequence::Redo);
    add(tr("Close"), {}, this, &QDialog::close);
    return row;
}

void CatalogDialog::refresh() {
    const std::vector<std::string> chosen = chosenPaths();
    const Catalog& builtIn = builtInLibrary().catalog;
    m_offered.catalog = offeredParts(m_session.design(), builtIn);
    {
        const QSignalBlocker quiet(m_entries);
        const std::string_view listPath = catalogTabs.at(static_cast<std::size_t>(m_kinds->currentIndex())).listPath;
        m_entries->setTable(entryTable(m_session.design(), m_offered.catalog, builtIn, listPath), m_session.theme());
    }
    choose(chosen);
}

/// If none of them is listed, it chooses the first entry that is.
void CatalogDialog::choose(const std::vector<std::string>& paths) {
    if (paths.empty() || paths != chosenPaths()) {
        const QSignalBlocker quiet(m_entries);
        const std::vector<Row>& rows = m_entries->table().rows;
        QItemSelection selection;
        for (int row = 0; row < std::ssize(rows); ++row) {
            if (std::ranges::count(paths, rows[row].path) > 0) {
                selection.select(m_entries->model()->index(row, 0), m_entries->model()->index(row, 0));
            }
        }
        if (selection.isEmpty()) {
            selection.select(m_entries->model()->index(0, 0), m_entries->model()->index(0, 0));
        }
        m_entries->selectionModel()->setCurrentIndex(selection.value(0).topLeft(), QItemSelectionModel::NoUpdate);
        m_entries->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    showChosen();
}

std::vector<std::string> CatalogDialog::chosenPaths() const {
    std::vector<std::string> paths;
    for (int row = 0; row < std::ssize(m_entries->table().rows); ++row) {
        if (m_entries->selectionModel()->isRowSelected(row)) {
            paths.push_back(m_entries->table().rows[row].path);
        }
    }
    return paths;
}

void CatalogDialog::showChosen() {
    const std::vector<std::string> paths = chosenPaths();
    const Design& design = m_session.design();
    const std::vector<std::string> changed = differingEntries(design.catalog, builtInLibrary().catalog);
    const auto isOwn = [&](const std::string& path) { return findRecord(design, path).has_value(); };
    m_copy->setEnabled(paths.size() == 1);
    m_remove->setEnabled(std::ranges::any_of(paths, isOwn));
    m_restore->setEnabled(std::ranges::find_first_of(paths, changed) != paths.end());
    m_export->setEnabled(!paths.empty());

    if (paths.size() != 1) {
        m_heading->setText(paths.empty() ? tr("Choose an entry to see where its figures are from.")
                                         : tr("%1 entries are chosen.").arg(paths.size()));
        m_sources->setTable({}, m_session.theme());
        m_inspector->inspect({});
        return;
    }
    const RecordView entry = *findRecord(m_offered, paths.front());
    m_heading->setText(qText(fmt::format("{} ({})", entry.label(), entry.id())));
    m_sources->setTable(sourceTable(entry), m_session.theme());
    m_inspector->inspect({paths, [entries = selectEntries(m_offered.catalog, paths)](Design& edited) {
                              mergeEntries(edited.catalog, entries, OnClash::Keep);
                          }});
}

void CatalogDialog::report(const Result<std::string>& outcome) {
    m_notice->setText(
        outcome && !outcome->empty()
            ? qText(*outcome)
            : tr("Built-in prices are examples. Changes are kept in this project; export them to share."));
    m_error->setText(outcome ? QString() : qText(outcome.error().message));
    m_notice->setVisible(outcome.has_value());
    m_error->setVisible(!outcome);
}

void CatalogDialog::addCopy() {
    const std::string original = chosenPaths().front();
    const QString name = QInputDialog::getText(this, tr("Add a copy"), tr("The new entry's name:"), QLineEdit::Normal,
                                               tr("My %1").arg(qText(findRecord(m_offered, original)->label())))
                             .simplified();
    if (name.isEmpty()) {
        return;
    }
    std::string added;
    const auto done = m_session.document().edit(tr("Add Catalog Entry"), [&](Design& design) {
        return copyEntry(design, m_offered.catalog, original, name.toStdString()).map([&](const std::string& path) {
            added = path;
        });
    });
    if (done) {
        choose({added});
    }
    report(done.map([] { return std::string(); }));
}

void CatalogDialog::removeChosen() {
    const auto remove = [paths = chosenPaths()](Design& design) { return removeEntries(design, paths); };
    report(m_session.document().edit(tr("Remove Catalog Entries"), remove).map([] { return std::string(); }));
}

void CatalogDialog::restoreChosen() {
    const auto restore = [paths = chosenPaths()](Design& design) {
        restoreEntries(design, builtInLibrary().catalog, paths);
        return Result<>();
    };
    report(m_session.document().edit(tr("Restore Built-in Figures"), restore).map([] { return std::string(); }));
}

void CatalogDialog::exportChosen() {
    const std::vector<std::string> paths = chosenPaths();
    m_exchange->exportEntries(selectEntries(m_offered.catalog, paths),
                              paths.size() == 1 ? findRecord(m_offered, paths.front())->id() : "catalog");
}

void showCatalog(QWidget* parent, Session& session) {
    auto* dialog = parent->window()->findChild<CatalogDialog*>();
    if (dialog == nullptr || dialog->isHidden()) {
        delete dialog;
        dialog = new CatalogDialog(session, parent->window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
    }
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace scalewright
