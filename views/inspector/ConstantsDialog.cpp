#include "views/inspector/ConstantsDialog.h"

#include "models/core/Text.h"
#include "reports/content/memo/Assumptions.h"
#include "views/common/Session.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/common/Typing.h"
#include "views/inspector/FittedConstants.h"
#include "views/inspector/SourceDialog.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>

#include <algorithm>

namespace scalewright {
namespace {

constexpr QSize constantsDialogSize(1120, 620);
constexpr int constantGroupsWidth = 330;

class ConstantsDialog : public QDialog {
public:
    ConstantsDialog(QWidget* parent, Session& session)
        : QDialog(parent), m_session(session), m_groups(new TableView(tr("Groups of constants"))),
          m_constants(new TableView(tr("Constants"))), m_basis(makeLabel(LabelRole::Muted)),
          m_error(makeLabel(LabelRole::Error)),
          m_source(makeButton(tr("&Source…"), tr("Give the selected constant a source, or a range."))),
          m_restore(makeButton(tr("&Restore built-in values"), tr("Take back every change to this group."))) {
        setWindowTitle(tr("Fitted constants"));
        m_error->setObjectName("constantsError");
        m_groups->setSelectionMode(QAbstractItemView::SingleSelection);
        m_constants->setSelectionMode(QAbstractItemView::SingleSelection);
        arrange();
        addUndoKeys();
        connect(m_groups, &TableView::rowChosen, this, &ConstantsDialog::showGroup);
        connect(m_constants, &TableView::rowChosen, this, &ConstantsDialog::showBasis);
        // Queued, so that the cell's editor has closed before the table is set again.
        connect(m_constants, &TableView::edited, this, &ConstantsDialog::setConstant, Qt::QueuedConnection);
        connect(m_source, &QPushButton::clicked, this, &ConstantsDialog::editSource);
        connect(m_restore, &QPushButton::clicked, this, &ConstantsDialog::restoreGroup);
        connect(&session.document(), &Document::changed, this, &ConstantsDialog::refresh);
        refresh();
        resize(constantsDialogSize);
    }

private:
    void arrange() {
        QFrame* groups = makeCard({m_groups}, gap);
        groups->setFixedWidth(constantGroupsWidth);
        auto* panes = new QHBoxLayout;
        panes->addWidget(groups);
        panes->addWidget(makeCard({m_constants, m_basis}, gap), 1);
        QPushButton* close = makeButton(tr("Close"), {});
        connect(close, &QPushButton::clicked, this, &QDialog::accept);
        auto* rows = new QVBoxLayout(this);
        rows->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
        rows->setSpacing(gap);
        rows->addWidget(makeLabel(LabelRole::Body,
                                  tr("Most of these constants were fitted to published measurements. A change applies "
                                     "to every option of this project. To correct the model for your own cluster, "
                                     "import its results under Evidence instead.")));
        rows->addLayout(panes, 1);
        rows->addWidget(makeRow({m_restore, m_source, m_error, close}));
    }

    void addUndoKeys() {
        QAction* undo = m_session.document().undoStack().createUndoAction(this);
        QAction* redo = m_session.document().undoStack().createRedoAction(this);
        undo->setShortcut(QKeySequence::Undo);
        redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
        addActions({undo, redo});
    }

    ConstantGroup chosenGroup() const {
        const std::vector<ConstantGroup> groups = constantGroups(m_session.design());
        const Row* row = m_groups->selectedRow();
        const auto chosen = std::ranges::find(groups, row != nullptr ? row->path : "", &ConstantGroup::path);
        return chosen == groups.end() ? ConstantGroup() : *chosen;
    }

    Result<ParameterView> chosenConstant() const {
        const Row* row = m_constants->selectedRow();
        return findParameter(m_session.design(), row != nullptr ? row->path : "");
    }

    void refresh() {
        m_error->clear();
        m_groups->setTable(constantGroupTable(constantGroups(m_session.design())), m_session.theme());
        if (m_groups->selectedRow() == nullptr) {
            m_groups->selectRow(0);
        }
        showGroup();
    }

    void showGroup() {
        const ConstantGroup group = chosenGroup();
        m_constants->setTable(constantTable(group), m_session.theme());
        m_restore->setEnabled(std::ranges::any_of(group.constants, isChangedConstant));
        showBasis();
    }

    void showBasis() {
        const auto constant = chosenConstant();
        const bool hasSource = constant && constant->takesSource();
        m_source->setEnabled(hasSource);
        m_basis->setText(hasSource ? qText(fmt::format("{}. {}", capitalised(nameOf(constant->provenance().basis)),
                                                       sourceText(constant->provenance())))
                                   : tr("Select a constant to see its source. Double-click a value to change it."));
    }

    void report(const Result<>& outcome) { m_error->setText(outcome ? QString() : qText(outcome.error().message)); }

    void setConstant(const QString& path, const QString& typed) {
        report(m_session.document().setParameter(path.toStdString(), typed.toStdString()));
    }

    void editSource() {
        if (const auto constant = chosenConstant()) {
            askForSource(this, *constant, [this, path = constant->path()](const Provenance& provenance) {
                return m_session.document().edit(
                    tr("Change Source"), [&](Design& design) { return setProvenance(design, path, provenance); });
            });
        }
    }

    void restoreGroup() {
        std::vector<std::string> paths;
        for (const ParameterView& constant : chosenGroup().constants) {
            if (isChangedConstant(constant)) {
                paths.push_back(constant.path());
            }
        }
        report(m_session.document().edit(tr("Restore Constants"),
                                         [&](Design& design) { return restoreConstants(design, paths); }));
    }

    Session& m_session;
    TableView* m_groups;
    TableView* m_constants;
    QLabel* m_basis;
    QLabel* m_error;
    QPushButton* m_source;
    QPushButton* m_restore;
};

} // namespace

void showFittedConstants(QWidget* parent, Session& session) {
    commitTyping();
    ConstantsDialog(parent, session).exec();
}

} // namespace scalewright
