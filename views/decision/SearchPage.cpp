#include "views/decision/SearchPage.h"

#include "models/project/BuiltIn.h"
#include "reports/content/decision/FrontierContent.h"
#include "views/common/FigureView.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/common/Typing.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace scalewright {

SearchPage::SearchPage(Session& session)
    : m_session(session),
      m_start(makeButton(
          {}, tr("Try other GPUs, sizes, networks and terms for this option's workload, under the limits."))),
      m_add(makeButton(tr("Add as an option"), tr("Make the selected design an option that you can edit."))),
      m_status(makeLabel(LabelRole::Muted)), m_plot(new FigureView(tr("Frontier"))),
      m_table(new TableView(tr("Designs found"))) {
    m_start->setProperty("role", "primary");
    m_plot->setMinimumHeight(220);
    QWidget* results = makeColumn({m_plot, m_table});
    static_cast<QBoxLayout*>(results->layout())->setStretch(0, 1);
    m_table->setMaximumHeight(170);
    m_veil = new StaleVeil(results);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, gap, 0);
    rows->addWidget(makeRow({m_start, m_status, m_add}));
    rows->addWidget(results, 1);

    const auto addSelected = [this] { addFound(m_table->currentIndex().row()); };
    connect(m_start, &QPushButton::clicked, this, &SearchPage::startOrStop);
    connect(m_add, &QPushButton::clicked, this, addSelected);
    connect(m_table, &QTableView::activated, this, addSelected);
    connect(m_table, &TableView::rowChosen, this,
            [this] { m_add->setEnabled(m_table->selectedRow() != nullptr && !isOutOfDate()); });
    connect(m_plot, &FigureView::dotChosen, this, &SearchPage::addFound);
    connect(&session.document(), &Document::changed, this, [this] {
        if (m_jobs.isBusy() && isOutOfDate()) {
            stop();
        }
    });
    connect(&session.document(), &Document::replaced, this, [this] {
        m_searched.reset();
        m_progress = {};
        m_failure.clear();
        stop();
    });
}

void SearchPage::stop() {
    m_jobs.cancel();
    refresh();
}

void SearchPage::startOrStop() {
    if (m_jobs.isBusy()) {
        stop();
        return;
    }
    commitTyping();
    m_searched = m_session.design();
    m_base = m_session.option();
    m_progress = {};
    m_failure.clear();
    const std::shared_ptr<const Study> known =
        m_session.evaluator().isCurrent() ? m_session.evaluation()->assessment.study : nullptr;
    m_jobs.add(
        [this, known, project = m_session.document().project(), base = m_base](const std::stop_token& token) {
            SearchSettings settings;
            settings.workers.stop = token;
            settings.onProgress = [this, token](const SearchProgress& progress) {
                m_jobs.report(token, [this, progress] {
                    m_progress = progress;
                    refresh();
                });
            };
            const auto study = known ? known : AssessCache().studyOf(project.design, project.readings(), token);
            return study.and_then([&](const auto& studied) {
                return searchDesigns(project.design, base, *studied, builtInLibrary().catalog, settings);
            });
        },
        [this](Result<SearchProgress> result) { finish(std::move(result)); });
    refresh();
}

void SearchPage::finish(Result<SearchProgress> result) {
    if (result) {
        m_progress = std::move(*result);
    } else {
        m_failure = result.error().message;
    }
    refresh();
}

void SearchPage::addFound(std::size_t index) {
    if (index >= m_progress.frontier.size() || isOutOfDate()) {
        return;
    }
    // Adding one of the frontier's own points as an option does not make the frontier out of date.
    const std::optional<Design> searched = std::exchange(m_searched, std::nullopt);
    const FoundDesign found = m_progress.frontier[index];
    const bool isAdded = m_session.edit(tr("Add Found Design"), [&](Design& design) {
        return addFoundOption(design, m_base, found, builtInLibrary().catalog);
    });
    m_searched = isAdded ? m_session.design() : searched;
    if (isAdded) {
        m_session.showOption(m_session.design().options.back().id);
        Q_EMIT m_session.notice(tr("Added %1 as an option.").arg(qText(found.name)));
    }
}

void SearchPage::refresh() {
    const Theme theme = m_session.theme();
    // A frontier stays in the currency that it was searched in.
    const Formatter format = m_searched ? Formatter(*m_searched) : m_session.format();
    const bool hasPoints = !m_progress.frontier.empty();
    m_start->setText(m_jobs.isBusy() ? tr("Stop") : tr("Search"));
    m_veil->setStale(isOutOfDate());
    const std::string note = m_progress.clusters > 0 ? frontierNote(m_progress) : "";
    m_status->setText(isOutOfDate() ? tr("The design has changed since this search.") : qText(note));
    m_table->setVisible(hasPoints);
    m_table->setTable(frontierTable(m_progress, format), theme);
    m_add->setEnabled(m_table->selectedRow() != nullptr && !isOutOfDate());
    if (hasPoints) {
        m_plot->setFigure(frontierPlot(m_progress,
                                       m_session.evaluation() ? m_session.evaluation()->assessment : Assessment(),
                                       format),
                          theme);
    } else if (m_progress.clusters > 0 || !m_failure.empty()) {
        m_plot->setFigure(m_failure.empty() ? frontierFinding(m_progress, format) + "." : m_failure, theme);
    } else {
        m_plot->setFigure(m_jobs.isBusy() ? "Searching…"
                                          : "Press Search to find the designs that nothing beats on both cost and "
                                            "time. The inspector says what is tried.",
                          theme);
    }
}

} // namespace scalewright
