#include "views/workload/TrainingPane.h"

#include "reports/content/workload/ActivityContent.h"
#include "reports/content/workload/StageContent.h"
#include "reports/content/workload/TierContent.h"
#include "views/common/FigureView.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>

namespace scalewright {

namespace {

constexpr int shortestChart = 100;

} // namespace

TrainingPane::TrainingPane(Session& session)
    : m_session(session), m_chart(new FigureView(tr("Training chart"))), m_table(new TableView(tr("Bytes by tier"))),
      m_note(makeLabel(LabelRole::Muted)) {
    m_chart->setMinimumHeight(shortestChart);
    m_table->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    QFrame* card = makeCard({m_chart, m_table, m_note});
    auto* rows = qobject_cast<QBoxLayout*>(card->layout());
    rows->setStretchFactor(m_chart, 1);
    rows->addStretch();
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(0, 0, 0, 0);
    whole->addWidget(veiledWhenStale(card, session.evaluator()));
}

void TrainingPane::showTopic(TrainingTopic topic) {
    const OptionAssessment* assessed = m_session.assessed();
    const auto trained = assessed ? trainingOf(m_session.evaluation()->design, *assessed) : std::nullopt;
    Table table;
    if (const TrainingDetail* refused = assessed ? refusedPlanOf(*assessed) : nullptr;
        refused != nullptr && topic == TrainingTopic::Memory) {
        showChart(memoryChart(*refused), memoryNote(*refused));
        table = memoryTable(*refused);
    } else if (!trained) {
        showChart(std::nullopt, "There is nothing to show until the job can run.");
    } else if (topic == TrainingTopic::Step) {
        showChart(activityChart(*trained), activityNote(*trained));
    } else if (topic == TrainingTopic::Memory) {
        showChart(memoryChart(trained->detail), memoryNote(trained->detail));
        table = memoryTable(trained->detail);
    } else if (topic == TrainingTopic::Pipeline) {
        PipelineFigure pipeline = pipelineFigure(trained->detail, trained->target.step.total());
        showChart(std::move(pipeline.chart), pipeline.note);
    } else {
        TierFigures tiers = tierFigures(*trained);
        showChart(tiers.chart.rows.empty() ? std::nullopt : std::optional(tiers.chart), tiers.note);
        table = std::move(tiers.table);
    }
    m_table->setAccessibleName(topic == TrainingTopic::Memory ? tr("Memory by part") : tr("Bytes by tier"));
    m_table->setVisible(!table.rows.empty());
    m_table->setTable(std::move(table), m_session.theme());
}

void TrainingPane::showChart(std::optional<BarChart> chart, const std::string& note) {
    m_note->setText(chart ? qText(note) : QString());
    if (chart) {
        // A few bars would otherwise drift far apart.
        const double roomiest = preferredHeight(*chart) + 2.0 * gap * static_cast<double>(chart->rows.size() + 1);
        m_chart->setMaximumHeight(qRound(roomiest));
        m_chart->setFigure(std::move(*chart), m_session.theme());
    } else {
        m_chart->setMaximumHeight(QWIDGETSIZE_MAX);
        m_chart->setFigure(note, m_session.theme());
    }
}

} // namespace scalewright
