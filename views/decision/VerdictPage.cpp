#include "views/decision/VerdictPage.h"

#include "models/core/Text.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/TrustContent.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/content/evidence/AcceptanceContent.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/wording/VerdictWording.h"
#include "reports/wording/acceptance/SpendWording.h"
#include "views/common/EmptyState.h"
#include "views/common/FigureView.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <algorithm>

namespace scalewright {
namespace {

constexpr int leastDemandHeight = 170;

/// How far to trust the figures, and what the measurements of the option in view say.
std::string verdictCaution(const Evaluation& evaluation, const OptionAssessment* inView) {
    const auto& [design, assessment] = evaluation;
    std::string caution = trustNote(design, assessment);
    if (const std::string prices = examplePriceNote(assessment); !prices.empty()) {
        caution = fmt::format("{}. {}", prices, caution);
    }
    if (inView == nullptr) {
        return caution;
    }
    const bool wasMeasured = std::ranges::count(inView->review.results, Bearing::Whole, &ReviewedResult::bearing) > 0;
    if (inView->review.spend != Spend::MeasureFirst) {
        caution += fmt::format(" From the measurements of {}: {}.", wasMeasured ? "this hardware" : "other hardware",
                               lowered(spendAdvice(inView->review, Formatter(design)).headline));
    }
    return caution + acceptanceFailure(inView->review);
}

QString bulleted(const std::vector<std::string>& lines) {
    QStringList items;
    for (const std::string& line : lines) {
        items.append(qText("•  " + line));
    }
    return items.join('\n');
}

} // namespace

VerdictPage::VerdictPage(Session& session)
    : m_session(session), m_sentence(makeLabel(LabelRole::Statement)), m_reasons(makeLabel(LabelRole::Body)),
      m_chart(new FigureView(tr("Options chart"))), m_demand(new FigureView(tr("Work and capacity"))),
      m_summary(new TableView(tr("Summary"))), m_caution(makeLabel(LabelRole::Muted)) {
    m_sentence->setObjectName("verdict");
    m_reasons->setObjectName("reasons");
    m_caution->setObjectName("caution");
    for (QLabel* label : {m_sentence, m_reasons, m_caution}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    m_summary->showAllRows();
    m_demand->setMinimumHeight(leastDemandHeight);
    QPushButton* compare = makeLink(tr("Full comparison"), tr("Every limit and figure of every option."));
    QPushButton* cluster = makeButton(tr("Go to Topology"), tr("Generate, import or draw the cluster."));
    QPushButton* work = makeButton(tr("Go to Workload"), tr("Choose a model or a template, or draw the phases."));
    m_nothingRuns = new EmptyState(tr("No option can run yet"), {}, {cluster, work});
    m_figures = makeColumn({m_chart, m_demand, m_summary, makeRow({m_caution, compare})});
    static_cast<QBoxLayout*>(m_figures->layout())->setStretch(0, 20);
    static_cast<QBoxLayout*>(m_figures->layout())->setStretch(1, 100);
    static_cast<QBoxLayout*>(m_figures->layout())->addStretch(1);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, gap, 0);
    rows->setSpacing(gap / 2);
    rows->addWidget(m_sentence);
    rows->addWidget(m_reasons);
    rows->addSpacing(gap);
    rows->addWidget(m_figures, 1);
    rows->addWidget(m_nothingRuns, 1);
    m_nothingRuns->hide();

    connect(compare, &QPushButton::clicked, this, &VerdictPage::comparisonRequested);
    connect(m_summary, &TableView::figureOpened, &session, &Session::arithmeticRequested);
    connect(cluster, &QPushButton::clicked, this,
            [&session] { Q_EMIT session.revealRequested(qText(pathOf(session.option()) + ".cluster")); });
    connect(work, &QPushButton::clicked, this,
            [&session] { Q_EMIT session.revealRequested(qText(pathOf(session.workload()))); });
}

void VerdictPage::refresh(const std::string& whyNoResult) {
    const Evaluation* evaluation = m_session.evaluation();
    const VerdictWords verdict =
        evaluation ? verdictWords(evaluation->design, evaluation->assessment) : VerdictWords{whyNoResult};
    m_sentence->setText(qText(verdict.sentence));
    m_reasons->setText(bulleted(verdict.reasons));
    m_reasons->setVisible(!verdict.reasons.empty());
    if (evaluation) {
        showOptions(*evaluation);
    }
}

void VerdictPage::showOptions(const Evaluation& evaluation) {
    const auto& [design, assessment] = evaluation;
    const bool anyRuns = std::ranges::any_of(assessment.options, &OptionAssessment::isSound);
    m_figures->setVisible(anyRuns);
    m_nothingRuns->setVisible(!anyRuns);
    if (!anyRuns) {
        const bool lacksPlan = std::ranges::any_of(
            assessment.options, [](const OptionAssessment& option) { return option.work.planTrouble() != nullptr; });
        m_nothingRuns->setText(
            lacksPlan ? tr("The parallel plan cannot run. Workload says why, and offers the nearest that can.")
                      : tr("An option needs a cluster and work to do. Problems, below, lists what to fix."));
        return;
    }
    BarChart chart = optionsChart(design, assessment, assessment.options.size());
    const int spare = 3 * gap * static_cast<int>(chart.rows.size());
    m_chart->setFigure(std::move(chart), m_session.theme());
    m_chart->setMinimumHeight(m_chart->sizeHint().height());
    m_chart->setMaximumHeight(m_chart->minimumHeight() + spare);
    const OptionAssessment& featured = assessment.options[assessment.featured()];
    m_demand->setVisible(assessment.options.size() == 1 && featured.score);
    if (!m_demand->isHidden()) {
        m_demand->setFigure(demandPlot(design, featured), m_session.theme());
    }
    m_summary->setTable(summaryTable(design, assessment), m_session.theme());
    m_caution->setText(qText(verdictCaution(evaluation, m_session.assessed())));
}

} // namespace scalewright
