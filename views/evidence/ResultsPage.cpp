#include "views/evidence/ResultsPage.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/inputs/Parameters.h"
#include "models/diagnosis/judge/Study.h"
#include "reports/content/evidence/EvidenceContent.h"
#include "reports/content/evidence/ImportGuide.h"
#include "reports/content/evidence/ResultFigures.h"
#include "reports/wording/findings/CaveatWording.h"
#include "reports/wording/findings/FindingWording.h"
#include "views/common/FigureView.h"
#include "views/common/PassageView.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/evidence/ReplayDialog.h"
#include "views/evidence/ResultEdits.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {
namespace {

constexpr int usualResultTableHeight = 140;
/// More rows take too long to lay out.
constexpr std::size_t mostResultsListed = 300;

QString findingsOf(const StoredResult& result, const EvidenceSummary& file) {
    QStringList paragraphs;
    for (const Finding& finding : result.findings) {
        paragraphs.append(qText(fmt::format("{}\nNext: {}", findingText(finding), nextStepText(finding))));
    }
    if (const std::string reason = reasonBesideFindings(result); !reason.empty()) {
        paragraphs.append(QObject::tr("Not evaluated: %1").arg(qText(reason)));
    } else if (paragraphs.isEmpty()) {
        paragraphs.append(QObject::tr("Nothing is wrong with it."));
    }
    for (const std::string& warning : file.warnings) {
        paragraphs.append(QObject::tr("On reading the file: %1").arg(qText(warning)));
    }
    return paragraphs.join("\n\n");
}

QWidget* scrolling(QLabel* label, const QString& name) {
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setAccessibleName(name);
    area->setWidgetResizable(true);
    area->setWidget(label);
    label->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

} // namespace

ResultsPage::ResultsPage(Session& session)
    : m_session(session), m_filters(new QWidget), m_search(new QLineEdit), m_kind(new QComboBox),
      m_status(new QComboBox), m_count(makeLabel(LabelRole::Muted)), m_results(new TableView(tr("Results"))),
      m_figure(new FigureView(tr("Chart of the result"))), m_details(new QTabWidget),
      m_findings(makeLabel(LabelRole::Body)), m_scorecard(new TableView(tr("Scorecard"))),
      m_scorecardNote(makeLabel(LabelRole::Muted)), m_sizes(new TableView(tr("Sizes of the scaling test"))),
      m_note(makeLabel(LabelRole::Muted)),
      m_replay(makeButton(tr("Replay…"), tr("Replay this trace on each option, and see what sets its step time."))),
      m_guide(new PassageView(session, tr("What to import"))) {
    m_search->setAccessibleName(tr("Search the results"));
    m_search->setPlaceholderText(tr("Search files, tests, dates, software and findings"));
    m_search->setClearButtonEnabled(true);
    m_kind->setAccessibleName(tr("Kind of result"));
    m_kind->addItem(tr("Every kind"));
    for (int kind = 0; kind < static_cast<int>(ResultKind::Nothing); ++kind) {
        m_kind->addItem(qText(capitalised(nameOf(static_cast<ResultKind>(kind)))));
    }
    m_status->setAccessibleName(tr("Status of result"));
    m_status->addItems({tr("Any status"), tr("With findings"), tr("Healthy"), tr("Benchmarks"), tr("Production")});
    m_count->setWordWrap(false);
    auto* filters = new QHBoxLayout(m_filters);
    filters->setContentsMargins(0, 0, 0, 0);
    filters->addWidget(m_search, 1);
    for (QWidget* each : std::initializer_list<QWidget*>{m_kind, m_status, m_count}) {
        filters->addWidget(each);
    }

    m_results->setSelectionMode(QAbstractItemView::ExtendedSelection);

    m_findings->setAccessibleName(tr("Findings"));
    m_details->tabBar()->setAccessibleName(tr("Details"));
    m_details->addTab(scrolling(m_findings, tr("Text of the findings")), tr("Findings"));
    m_details->addTab(makeColumn({m_scorecard, m_scorecardNote}), tr("Scorecard"));
    m_details->addTab(m_sizes, tr("Sizes"));
    m_details->setCornerWidget(m_replay);
    m_details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_figure->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    auto* split = new QSplitter(Qt::Vertical);
    split->setHandleWidth(gap);
    split->addWidget(m_results);
    split->addWidget(new QWidget);
    split->setCollapsible(0, false);
    split->setStretchFactor(0, 1);
    split->setStretchFactor(1, 2);
    split->setSizes({usualResultTableHeight, 2 * usualResultTableHeight});
    auto* abreast = new QHBoxLayout(split->widget(1));
    abreast->setContentsMargins(0, 0, 0, 0);
    abreast->setSpacing(2 * gap);
    abreast->addWidget(m_guide, 6);
    abreast->addWidget(m_figure, 6);
    abreast->addWidget(m_details, 5);

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(gap);
    rows->addWidget(m_filters);
    rows->addWidget(split, 1);
    rows->addWidget(m_note);

    connect(m_replay, &QPushButton::clicked, this, [this] {
        if (const StoredResult* result = chosen()) {
            showReplay(this, m_session, result->label.fileId);
        }
    });
    connect(m_search, &QLineEdit::textChanged, this, &ResultsPage::listResults);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &ResultsPage::listResults);
    connect(m_status, &QComboBox::currentIndexChanged, this, &ResultsPage::listResults);
    connect(m_results, &TableView::rowChosen, this, [this] {
        if (const Row* row = m_results->selectedRow()) {
            m_chosen = row->path;
            showChosen();
        }
    });
}

void ResultsPage::refresh(const std::string& whyNoResult) {
    m_whyNoResult = whyNoResult;
    listResults();
}

void ResultsPage::choose(const std::string& path) {
    m_search->clear();
    m_kind->setCurrentIndex(0);
    m_status->setCurrentIndex(0);
    m_results->clearSelection();
    m_chosen = path;
    listResults();
}

const StoredResult* ResultsPage::chosen() const {
    if (const OptionAssessment* assessed = m_session.assessed()) {
        for (const ReviewedResult& each : assessed->review.results) {
            if (each.result->path() == m_chosen) {
                return each.result.get();
            }
        }
    }
    return nullptr;
}

std::vector<std::string> ResultsPage::selectedPaths() const {
    std::vector<std::string> paths;
    for (const QModelIndex& row : m_results->selectionModel()->selectedRows()) {
        paths.push_back(m_results->table().rows[row.row()].path);
    }
    std::erase_if(paths, [&](const std::string& path) { return fileAt(m_session.design(), path) == nullptr; });
    return paths;
}

bool ResultsPage::passesFilters(const StoredResult& result) const {
    const Purpose purpose = result.label.purpose;
    // These follow the order of the status filter's items.
    const std::array passes{true, !result.findings.empty(), result.health() == Health::Healthy,
                            purpose == Purpose::Benchmark, purpose == Purpose::Production};
    return passes.at(m_status->currentIndex()) &&
           (m_kind->currentIndex() == 0 || static_cast<int>(result.kind) + 1 == m_kind->currentIndex()) &&
           (m_search->text().isEmpty() || matches(result, m_search->text().toStdString()));
}

void ResultsPage::listResults() {
    const OptionAssessment* assessed = m_session.assessed();
    std::vector<const StoredResult*> results =
        assessed ? resultsOf(assessed->review) : std::vector<const StoredResult*>();
    const Count all = std::ssize(results);
    std::erase_if(results, [&](const StoredResult* result) { return !passesFilters(*result); });
    const Count matching = std::ssize(results);

    // A file that was just imported is not in the evaluation yet, and stays chosen until it is.
    const auto firstWithin = [&](const std::string& path) {
        return std::ranges::find_if(
            results, [&](const StoredResult* each) { return !path.empty() && isWithin(each->path(), path); });
    };
    const EvidenceRef* file = fileAt(m_session.design(), m_chosen);
    auto row = firstWithin(m_chosen);
    row = row == results.end() && file != nullptr ? firstWithin(pathOf(*file)) : row;
    row = row == results.end() && (file == nullptr || m_session.evaluation() == nullptr ||
                                   findById(m_session.evaluation()->design.evidence, file->id))
              ? results.begin()
              : row;
    m_chosen = row == results.end() ? m_chosen : (*row)->path();

    const auto place = static_cast<std::size_t>(row - results.begin());
    const std::size_t first = row == results.end() ? 0 : place / mostResultsListed * mostResultsListed;
    const auto listed = std::span(results).subspan(first, std::min(results.size() - first, mostResultsListed));
    const std::vector<std::string> selected = selectedPaths();
    {
        const QSignalBlocker quiet(m_results);
        m_results->setTable(resultTable(listed), m_session.theme());
        if (selected.size() < 2 || selectedPaths() != selected) {
            m_results->clearSelection();
            if (row != results.end()) {
                m_results->selectionModel()->setCurrentIndex(
                    m_results->model()->index(static_cast<int>(place - first), 0),
                    QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
            }
        }
    }
    m_count->setText(qText(std::ssize(listed) == all
                               ? counted(all, "result")
                               : fmt::format("{} of {}{}", listed.size(), countText(all),
                                             std::ssize(listed) < matching ? "; search for the rest" : "")));
    m_filters->setVisible(all > 0);
    m_results->setMaximumHeight(m_results->sizeHint().height() + m_results->horizontalScrollBar()->sizeHint().height());
    m_results->setVisible(!listed.empty());
    // Scroll only once the table has its new height.
    QTimer::singleShot(0, m_results, [this] { m_results->scrollTo(m_results->currentIndex()); });
    showChosen();
}

void ResultsPage::showChosen() {
    const Theme theme = m_session.theme();
    const StoredResult* result = m_results->table().rows.empty() ? nullptr : chosen();
    const bool hasNone = m_filters->isHidden() && m_session.assessed() != nullptr;
    m_guide->setPassages(importGuidePassages());
    m_guide->setVisible(hasNone);
    m_figure->setVisible(!hasNone);
    m_details->setVisible(result != nullptr);
    m_replay->setVisible(result != nullptr && result->kind == ResultKind::Trace);
    m_note->setText(result != nullptr && result->kind != ResultKind::Nothing ? qText(originNote(*result)) : QString());
    if (!result) {
        m_figure->setFigure(m_session.assessed() ? "No result matches the search." : m_whyNoResult, theme);
        Q_EMIT choiceChanged();
        return;
    }
    const auto& [design, assessment] = *m_session.evaluation();
    const std::vector<ReviewedResult>& results = m_session.assessed()->review.results;
    std::visit([&](auto figure) { m_figure->setFigure(std::move(figure), theme); },
               figureOf(*result, result->earlier ? results[*result->earlier].result.get() : nullptr));
    m_findings->setText(findingsOf(*result, *findById(assessment.study->files, result->label.fileId)));
    m_scorecard->setTable(scorecard(*result, design.rules), theme);
    m_scorecardNote->setText(qText(scorecardNote(*result, design.rules)));
    m_sizes->setTable(result->fit ? sweepTable(*result) : Table(), theme);
    m_details->setTabVisible(m_details->indexOf(m_sizes), result->fit.has_value());
    Q_EMIT choiceChanged();
}

} // namespace scalewright
