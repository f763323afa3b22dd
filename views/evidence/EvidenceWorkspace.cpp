#include "views/evidence/EvidenceWorkspace.h"

#include "models/design/inputs/Parameters.h"
#include "models/diagnosis/findings/StoredResult.h"
#include "reports/content/scale/CurveContent.h"
#include "views/common/FigureView.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/evidence/AcceptancePage.h"
#include "views/evidence/AccuracyPage.h"
#include "views/evidence/CalibrationPage.h"
#include "views/evidence/Importer.h"
#include "views/evidence/MapTableDialog.h"
#include "views/evidence/ReferencePage.h"
#include "views/evidence/ResultEdits.h"
#include "views/evidence/ResultsPage.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {
namespace {

constexpr int tallestWinnerTable = 160;

} // namespace

EvidenceWorkspace::EvidenceWorkspace(Session& session, Importer& importer)
    : Workspace(session, tr("Evidence"), "evidence"), m_importer(importer), m_results(new ResultsPage(session)),
      m_calibration(new CalibrationPage(session)), m_acceptance(new AcceptancePage(session)),
      m_overlay(new FigureView(tr("Modelled curves"))), m_overlayNote(makeLabel(LabelRole::Muted)),
      m_winners(new TableView(tr("Fastest algorithms"))), m_accuracy(new AccuracyPage(session)),
      m_reference(new ReferencePage(session)), m_tabs(new QTabWidget) {
    addTools();
    m_winners->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    m_winners->setMaximumHeight(tallestWinnerTable);
    m_tabs->tabBar()->setAccessibleName(tr("Pages of evidence"));
    m_tabs->addTab(m_results, tr("Results"));
    m_tabs->addTab(m_calibration, tr("Calibration"));
    m_tabs->addTab(m_acceptance, tr("Acceptance"));
    m_tabs->addTab(makeColumn({m_overlay, m_overlayNote, m_winners}), tr("Modelled curves"));
    m_tabs->addTab(m_accuracy, tr("Accuracy"));
    m_tabs->addTab(m_reference, tr("Reference systems"));
    QFrame* card = makeCard({m_tabs});
    card->layout()->setContentsMargins(2 * gap, gap / 4, 2 * gap, gap);
    column().addWidget(veiledWhenStale(card, session.evaluator()), 1);

    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        refresh();
        Q_EMIT inspectionChanged();
    });
    connect(m_results, &ResultsPage::choiceChanged, this, [this] {
        enableTools();
        Q_EMIT inspectionChanged();
    });
    connect(m_calibration, &CalibrationPage::opened, this, [this](const QString& path) { reveal(path.toStdString()); });
    connect(&importer, &Importer::tableHasQuestion, this,
            [this](const QString& id) { mapColumns(this, this->session(), id.toStdString()); });
}

void EvidenceWorkspace::addTools() {
    auto* tools = new QHBoxLayout;
    tools->setSpacing(gap / 2);
    column().addLayout(tools);
    const auto add = [&](const QString& text, const QString& toolTip, const std::function<void()>& act) {
        QPushButton* button = makeButton(text, toolTip);
        tools->addWidget(button);
        connect(button, &QPushButton::clicked, this, act);
        return button;
    };
    add(tr("Import…"), tr("Read results from files. You can also drop them anywhere on the window."),
        [this] { m_importer.chooseFiles(this); });
    add(tr("Folder…"), tr("Read every file of a folder, and of the folders in it."),
        [this] { m_importer.chooseFolder(this); });
    add(tr("Paste"), tr("Read the output or the table that is on the clipboard."),
        [this] { perform(EditCommand::Paste); });
    tools->addStretch();
    m_map = add(tr("Map columns…"), tr("Say what the columns of this table are."),
                [this] { mapColumns(this, session(), fileAt(session().design(), m_results->chosenPath())->id); });
    const auto measuredHere = [this](Design& design, std::span<const std::string> paths) {
        markMeasuredOn(design, paths, session().option());
    };
    m_selectionTools = {add(tr("Measured on this option"),
                            tr("Freeze the option in view as the system of the selected files. They are then compared "
                               "with it, and correct the model."),
                            [this, measuredHere] { editSelected(tr("Set System"), measuredHere); }),
                        add(tr("Mark"), tr("Mark the selected results, or take the mark off them."), [] {}),
                        add(tr("Remove file"), tr("Take the selected results' files out of the project."),
                            [this] { perform(EditCommand::Delete); })};

    auto* marks = new QMenu(this);
    marks->addAction(tr("As the &Baseline"), this, [this] { editSelected(tr("Mark Baseline"), toggleBaseline); });
    marks->addAction(tr("As &Production"), this, [this] { editSelected(tr("Mark Production"), toggleProduction); });
    marks->addAction(tr("As &Left Out"), this, [this] { editSelected(tr("Leave Out"), toggleLeftOut); });
    m_selectionTools[1]->setMenu(marks);
    m_selectionTools[1]->setProperty("role", "menu");
}

void EvidenceWorkspace::editSelected(const QString& label,
                                     const std::function<void(Design&, std::span<const std::string>)>& edit) {
    session().edit(label, [&, paths = m_results->selectedPaths()](Design& design) {
        edit(design, paths);
        return Result<>();
    });
}

void EvidenceWorkspace::enableTools() {
    const bool showsResults = m_tabs->currentWidget() == m_results;
    for (QPushButton* tool : m_selectionTools) {
        tool->setEnabled(showsResults && !m_results->selectedPaths().empty());
    }
    const EvidenceRef* file = showsResults ? fileAt(session().design(), m_results->chosenPath()) : nullptr;
    m_map->setVisible(file != nullptr && session().document().project().files.at(file->sha256)->reading.table);
}

Inspection EvidenceWorkspace::resultInspection() const {
    const std::string& path = m_results->chosenPath();
    const EvidenceRef* file = fileAt(session().design(), path);
    if (!file) {
        return {{pathOf(session().option()) + ".cluster"}};
    }
    const StoredResult* result = m_results->chosen();
    Inspection inspection{{pathOf(*file)}, [path](Design& design) { noteAt(design, path); }};
    if (result != nullptr && result->kind == ResultKind::Collective) {
        inspection.paths.push_back(path);
    } else if (result != nullptr && result->kind != ResultKind::Nothing) {
        const bool hasRanks =
            result->kind == ResultKind::Job || result->kind == ResultKind::Trace || result->kind == ResultKind::Compute;
        inspection.paths.insert(inspection.paths.end(), hasRanks ? 1 : 0, path + ".ranks");
        inspection.paths.insert(inspection.paths.end(), result->kind == ResultKind::Storage ? 1 : 0, path + ".nodes");
        inspection.paths.push_back(path + ".left_out");
    }
    if (!file->system.empty()) {
        inspection.morePaths = {fmt::format("systems.{}.option.plan", file->system)};
    }
    return inspection;
}

Inspection EvidenceWorkspace::inspection() const {
    const QWidget* page = m_tabs->currentWidget();
    if (page == m_results) {
        return resultInspection();
    }
    if (page == m_calibration || page == m_acceptance) {
        return {{"rules", "calibrate"}};
    }
    if (page == m_reference) {
        return {{pathOf(session().option()) + ".cluster"}};
    }
    if (page == m_accuracy) {
        return {{pathOf(session().option())}};
    }
    return {{"curves", pathOf(session().option()) + ".placement", pathOf(session().option()) + ".cluster"}};
}

bool EvidenceWorkspace::reveal(const std::string& path) {
    if (!isWithin(path, "evidence")) {
        return false;
    }
    if (m_reference->choose(path)) {
        m_tabs->setCurrentWidget(m_reference);
        return true;
    }
    m_tabs->setCurrentWidget(m_results);
    m_results->choose(path);
    return true;
}

void EvidenceWorkspace::perform(EditCommand command) {
    if (command == EditCommand::Paste) {
        m_importer.importContent(QApplication::clipboard()->mimeData());
    } else if (command == EditCommand::Delete && m_tabs->currentWidget() == m_results) {
        editSelected(tr("Remove File"), removeFiles);
    } else {
        Workspace::perform(command);
    }
}

void EvidenceWorkspace::refresh() {
    const QWidget* page = m_tabs->currentWidget();
    if (page == m_results) {
        m_results->refresh(whyNoResult());
    } else if (page == m_calibration) {
        m_calibration->refresh();
    } else if (page == m_acceptance) {
        m_acceptance->refresh();
    } else if (page == m_accuracy) {
        m_accuracy->refresh();
    } else if (page == m_reference) {
        m_reference->refresh();
    } else {
        showOverlay();
    }
    enableTools();
}

void EvidenceWorkspace::showOverlay() {
    const OptionAssessment* assessed = session().assessed();
    const Evaluation* evaluation = session().evaluation();
    const auto curves = assessed ? overlaidCurves(evaluation->assessment, *assessed, evaluation->design.curves.overlay)
                                 : std::vector<NamedCurve>();
    if (curves.empty()) {
        m_overlay->setFigure(assessed && assessed->drawing
                                 ? "There is no curve: such a group has one rank, or the cluster cannot grow to that "
                                   "job. Choose another on the right."
                                 : whyNoResult(),
                             session().theme());
    } else {
        m_overlay->setFigure(overlayPlot(curves), session().theme());
    }
    m_overlayNote->setText(curves.empty() ? QString() : qText(overlayNote(curves, evaluation->design.profile)));
    m_winners->setTable(curves.empty() ? Table() : winnerTable(curves), session().theme());
}

} // namespace scalewright
