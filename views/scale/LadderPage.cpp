#include "views/scale/LadderPage.h"

#include "models/design/OptionSize.h"
#include "reports/content/scale/LadderChart.h"
#include "reports/content/scale/ScalingContent.h"
#include "views/common/ElidedLabel.h"
#include "views/common/FigureView.h"
#include "views/common/Session.h"
#include "views/common/Style.h"
#include "views/scale/RemedyList.h"

#include <QComboBox>
#include <QHBoxLayout>

namespace scalewright {
namespace {

/// Room for the finding and one remedy.
constexpr int leastRemedyHeight = 10 * gap;

/// A list of the choices of one of the explorer's inputs.
QComboBox* makeChoiceOf(const Design& design, const std::string& path) {
    const Parameter& parameter = *findParameter(design, path)->parameter;
    auto* list = new QComboBox;
    list->setAccessibleName(qText(parameter.label));
    list->setToolTip(plainToolTip(qText(parameter.help)));
    for (const Choice& choice : parameter.choices) {
        list->addItem(qText(choice.label));
    }
    return list;
}

} // namespace

LadderPage::LadderPage(Session& session)
    : m_session(session), m_figure(makeChoiceOf(session.design(), "explorer.figure")),
      m_against(makeChoiceOf(session.design(), "explorer.against")), m_batch(new QComboBox),
      m_baseline(new ElidedLabel(Qt::AlignRight)), m_chart(new FigureView(tr("Scaling curve"))),
      m_remedies(new RemedyList(session)) {
    m_batch->setAccessibleName(tr("Batch"));
    m_batch->setToolTip(tr("Whether the batch grows with the GPUs. It holds for the options and for their ladders."));
    m_batch->addItems({tr("Fixed batch"), tr("Growing batch")});
    m_chart->setMinimumHeight(160);

    auto* choices = new QHBoxLayout;
    for (QComboBox* list : {m_figure, m_against, m_batch}) {
        choices->addWidget(list);
    }
    choices->addWidget(m_baseline, 1);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, gap / 2, 0, 0);
    rows->setSpacing(gap / 2);
    rows->addLayout(choices);
    rows->addWidget(m_chart, 1);
    rows->addWidget(m_remedies, 100);

    connect(&session, &Session::resultChanged, this, [this] { m_isDrawn = false; });
    connect(m_figure, &QComboBox::activated, this, [this](int index) {
        m_session.arrange(tr("Change Chart"),
                          [&](Explorer& explorer) { explorer.figure = static_cast<LadderFigure>(index); });
    });
    connect(m_against, &QComboBox::activated, this, [this](int index) {
        m_session.arrange(tr("Change Chart"),
                          [&](Explorer& explorer) { explorer.against = static_cast<LadderAxis>(index); });
    });
    connect(m_batch, &QComboBox::activated, this, [this](int index) { setBatchGrows(index == 1); });
}

/// The remedies' height follows only the page's, so that the chart does not jump as they come and go.
void LadderPage::resizeEvent(QResizeEvent* /*event*/) {
    // In the smallest window that the program is made for, this leaves three rows of one line.
    constexpr int leftToTheChart = 338;
    m_remedies->setMaximumHeight(
        std::clamp(height() - leftToTheChart, leastRemedyHeight, 17 * gap + std::max(0, height() - 500) / 3));
}

/// At first a batch grows only past the option in view, whose own figures therefore stay.
void LadderPage::setBatchGrows(bool grows) {
    constexpr Count firstGrowth = 4;
    const Result<> done = m_session.explore(tr("Change Batch"), [&](Design& design) {
        const Option& option = m_session.optionIn(design);
        Phase& phase = *std::ranges::find(findById(design.workloads, option.workload)->phases, PhaseKind::Transformer,
                                          &Phase::kind);
        if (phase.hasGrowingBatch() == grows) {
            return Result<>();
        }
        Count& remembered = m_largestBatches[option.workload];
        if (grows && remembered <= phase.globalBatch) {
            remembered = firstGrowth * phase.globalBatch;
            phase.batchGrowsFrom = ranksAskedFor(option, design.catalog);
        }
        remembered = grows ? remembered : phase.largestBatch;
        phase.largestBatch = grows ? remembered : 0;
        phase.sources.erase("largest_batch");
        return Result<>();
    });
    if (!done) {
        Q_EMIT m_session.failure(qText(done.error().message));
    }
}

void LadderPage::refresh(const std::string& whyNoResult) {
    const Explorer& chosen = m_session.design().explorer;
    const Phase* transformer = transformerOf(m_session.workload());
    m_figure->setCurrentIndex(static_cast<int>(chosen.figure));
    m_against->setCurrentIndex(static_cast<int>(chosen.against));
    m_against->setEnabled(chosen.figure != LadderFigure::StepSplit);
    m_batch->setVisible(transformer != nullptr);
    m_batch->setCurrentIndex(transformer != nullptr && transformer->hasGrowingBatch() ? 1 : 0);
    m_remedies->refresh();
    if (std::exchange(m_isDrawn, true)) {
        return;
    }

    const OptionAssessment* assessed = m_session.assessed();
    if (assessed == nullptr || assessed->work.ladder() == nullptr) {
        m_baseline->setText({});
        m_chart->setFigure(whyNoResult, m_session.theme());
        return;
    }
    const auto& [design, assessment] = *m_session.evaluation();
    const Explorer& shown = design.explorer;
    m_baseline->setText(shown.figure == LadderFigure::Efficiency ? "100% is " + baselineText(assessed->work.result)
                                                                 : "");
    std::optional<Plot> plot =
        ladderChart(design, assessment, *assessed, shown.figure, shown.against, m_session.ghost());
    m_chart->setFigure(
        plot ? FigureView::Figure(std::move(*plot))
             : "No option has this figure at any size: none spends capital, or can be resized and priced.",
        m_session.theme());
}

} // namespace scalewright
