#include "views/decision/DecisionWorkspace.h"

#include "models/design/inputs/Parameters.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/ReviewContent.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SizingContent.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/SpecificationContent.h"
#include "views/common/PassageView.h"
#include "views/common/ServicePages.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/decision/ClaimsPage.h"
#include "views/decision/SearchPage.h"
#include "views/decision/VerdictPage.h"

#include <QBoxLayout>
#include <QFrame>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {
namespace {

/// In the order of the tabs.
enum class DecisionPage { Verdict, Comparison, Sizing, Risk, Flips, Review, Search, Claims };

Passages comparisonPassages(const Design& design, const Assessment& assessment) {
    return {comparisonTable(design, assessment),
            Prose{ProseRole::Caption, "Double-click a figure to see its arithmetic. " + scoreNote(design.score)}};
}

Passages withSpecification(Passages passages, const Design& design, const OptionAssessment& option) {
    append(passages, {Prose{ProseRole::Finding, "Specification for vendors"}, specificationTable(design, option),
                      Prose{ProseRole::Caption, "Right-click the table to save it as CSV."}});
    return passages;
}

/// For one job whose size is set, and not found: how long each option takes, and when it has the GPUs for it.
Passages schedulePassages(const Evaluation& evaluation, const OptionAssessment& option) {
    return {runTimeChart(evaluation.assessment, evaluation.design.limits), demandPlot(evaluation.design, option),
            Prose{ProseRole::Caption, "To size a batch for its window, import its measured run times under Evidence, "
                                      "choose them under “Timed by”, and set a window."}};
}

/// Requires an option whose work is timed.
Passages sizingPagePassages(const Evaluation& evaluation, const OptionAssessment& option) {
    const Design& design = evaluation.design;
    if (option.work.entries.size() > 1 && option.figures.allRun()) {
        return withSpecification(demandPassages(design, option), design, option);
    }
    if (const ServiceResult* service = option.work.service()) {
        return withSpecification(fleetSizePassages(*service), design, option);
    }
    const SweepResult* swept = option.work.swept();
    return swept != nullptr && swept->sizing ? sizingPassages(*swept, design.limits)
                                             : schedulePassages(evaluation, option);
}

Passages passagesOf(DecisionPage page, const Evaluation& evaluation, const OptionAssessment& option) {
    const auto& [design, assessment] = evaluation;
    if (page == DecisionPage::Comparison) {
        return comparisonPassages(design, assessment);
    }
    if (page == DecisionPage::Sizing) {
        return sizingPagePassages(evaluation, option);
    }
    if (page == DecisionPage::Risk) {
        return riskPassages(design, assessment, option);
    }
    if (page == DecisionPage::Review) {
        return reviewPassages(design, assessment, option);
    }
    Passages passages = flipPassages(assessment, Formatter(design));
    append(passages, resourcePassages(assessment, option, Formatter(design)));
    return passages;
}

} // namespace

DecisionWorkspace::DecisionWorkspace(Session& session)
    : Workspace(session, tr("Decision"), "decision"), m_verdict(new VerdictPage(session)),
      m_search(new SearchPage(session)), m_claims(new ClaimsPage(session)), m_tabs(new QTabWidget) {
    m_tabs->tabBar()->setAccessibleName(tr("Decision pages"));
    QWidget* verdict = makeScrollingPage(m_verdict);
    m_veils.push_back(new StaleVeil(verdict));
    m_tabs->addTab(verdict, tr("Verdict"));
    for (const QString& name : {tr("Comparison"), tr("Sizing"), tr("Risk"), tr("What would change it"), tr("Review")}) {
        auto* page = new PassageView(session, name);
        m_veils.push_back(new StaleVeil(page));
        m_tabs->addTab(page, name);
    }
    m_tabs->addTab(m_search, tr("Search"));
    m_tabs->addTab(m_claims, tr("Vendors' claims"));
    QFrame* pages = makeCard({m_tabs});
    pages->layout()->setContentsMargins(2 * gap, gap / 4, gap, gap);
    column().addWidget(pages, 1);

    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        refresh();
        Q_EMIT inspectionChanged();
    });
    connect(m_verdict, &VerdictPage::comparisonRequested, this,
            [this] { m_tabs->setCurrentIndex(static_cast<int>(DecisionPage::Comparison)); });
    connect(m_claims, &ClaimsPage::claimChosen, this, &Workspace::inspectionChanged);
    connect(&session.evaluator(), &Evaluator::stateChanged, this, &DecisionWorkspace::followStaleness);
    connect(&session.evaluator(), &Evaluator::riskArrived, this, [this] {
        const auto page = static_cast<DecisionPage>(m_tabs->currentIndex());
        if (isVisible() && (page == DecisionPage::Verdict || page >= DecisionPage::Risk)) {
            refresh();
        }
    });
}

Inspection DecisionWorkspace::inspection() const {
    const std::string option = pathOf(session().option());
    switch (static_cast<DecisionPage>(m_tabs->currentIndex())) {
    case DecisionPage::Verdict:
    case DecisionPage::Comparison:
        return {.paths = {"", "limits", option, option + ".terms.tenure"}, .morePaths = {"score"}};
    case DecisionPage::Sizing: {
        const std::string workload = pathOf(session().workload());
        if (session().design().demand.size() > 1) {
            return {{option + ".terms", "horizon", option + ".queue_batch_work"}};
        }
        if (isShownAsFleet(session().workload())) {
            return {{workload + ".service", workload + ".daily_profile", option + ".serving"}};
        }
        return {{"limits", option + ".ranks", workload + ".sweep", workload + ".period", workload + ".growth"}};
    }
    case DecisionPage::Search:
        return {{"search", "limits"}};
    case DecisionPage::Claims:
        return {{m_claims->chosenPath().empty() ? "limits" : m_claims->chosenPath()}};
    default:
        return {{option + ".terms", "economics"}};
    }
}

bool DecisionWorkspace::reveal(const std::string& path) {
    const bool isHere = path.empty() || isWithin(path, "limits");
    if (isHere) {
        m_tabs->setCurrentIndex(static_cast<int>(DecisionPage::Verdict));
    }
    return isHere;
}

void DecisionWorkspace::followStaleness() {
    const Evaluator& evaluator = session().evaluator();
    const bool hasRisk = evaluator.latest() != nullptr && evaluator.latest()->assessment.risk != nullptr;
    for (std::size_t page = 0; page < m_veils.size(); ++page) {
        m_veils[page]->setStale(!evaluator.isCurrent() ||
                                (static_cast<DecisionPage>(page) >= DecisionPage::Risk && !hasRisk));
    }
}

void DecisionWorkspace::refresh() {
    const auto page = static_cast<DecisionPage>(m_tabs->currentIndex());
    if (page == DecisionPage::Search) {
        m_search->refresh();
        return;
    }
    if (page == DecisionPage::Claims) {
        m_claims->refresh();
        return;
    }
    followStaleness();
    if (page == DecisionPage::Verdict) {
        m_verdict->refresh(whyNoResult());
        return;
    }
    auto* view = static_cast<PassageView*>(m_tabs->currentWidget());
    const OptionAssessment* assessed = session().assessed();
    const bool awaitsRisk =
        assessed != nullptr && page >= DecisionPage::Risk && !session().evaluation()->assessment.risk;
    if (assessed == nullptr || (page == DecisionPage::Sizing && !assessed->isTimed())) {
        view->setMessage(whyNoResult());
    } else if (!awaitsRisk) {
        view->setPassages(passagesOf(page, *session().evaluation(), *assessed));
    }
}

} // namespace scalewright
