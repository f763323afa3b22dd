#include "views/workload/TrainingCard.h"

#include "models/core/Ids.h"
#include "reports/content/workload/TrainingContent.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/workload/KeptPlanHint.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace scalewright {

namespace {

/// The search may leave some of the drawn GPUs out, and then the option must ask for its size.
PlanOffer offerOf(const Ladder& ladder) {
    const Rung& target = ladder.target;
    return {target.plan, target.ranks, target.step.total(), target.ranks != ladder.drawnRanks};
}

} // namespace

TrainingCard::TrainingCard(Session& session)
    : m_session(session), m_finding(makeLabel(LabelRole::Statement)), m_facts(makeLabel(LabelRole::Body)),
      m_offer(makeButton({}, {})), m_question(new TuningQuestion(session)) {
    m_finding->setObjectName("trainingFinding");
    m_facts->setObjectName("trainingFacts");
    for (QLabel* label : {m_finding, m_facts}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    m_offer->setProperty("role", "primary");
    connect(m_offer, &QPushButton::clicked, this, &TrainingCard::takeOffer);

    auto* details = new QWidget;
    auto* row = new QHBoxLayout(details);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_facts, 1);
    row->addWidget(m_offer);
    QFrame* card = makeCard({m_finding, details, new KeptPlanHint(session), m_question});
    card->layout()->setSpacing(gap / 2);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(0, 0, 0, 0);
    whole->addWidget(veiledWhenStale(card, session.evaluator()));
}

void TrainingCard::refresh(const std::string& whyNoResult) {
    m_question->refresh();
    const OptionAssessment* assessed = m_session.assessed();
    if (const auto trained = assessed ? trainingOf(m_session.evaluation()->design, *assessed) : std::nullopt) {
        m_finding->setText(qText(trainingFinding(*trained)));
        m_facts->setText(qText(trainingFacts(*trained)));
        makeOffer(tr("Keep this plan"), tr("Make the plan that the search chose the option's own, to edit it."),
                  trained->option.replanning == Replanning::EverySize ? std::optional(offerOf(*assessed->work.ladder()))
                                                                      : std::nullopt);
    } else if (const PlanTrouble* trouble = assessed ? assessed->work.planTrouble() : nullptr) {
        m_finding->setText(qText(troubleFinding(*trouble)));
        m_facts->setText(qText(troubleFacts(*trouble)));
        makeOffer(tr("Use the nearest plan"),
                  tr("Take the plan that runs with the fewest changes, here and in each other option that needs one."),
                  trouble->nearest);
    } else {
        m_finding->setText(tr("No step yet"));
        m_facts->setText(qText(whyNoResult));
        makeOffer({}, {}, std::nullopt);
    }
}

void TrainingCard::makeOffer(const QString& text, const QString& help, std::optional<PlanOffer> offer) {
    m_offered = offer;
    m_offer->setText(text);
    m_offer->setToolTip(help);
    m_offer->setVisible(offer.has_value());
}

void TrainingCard::takeOffer() {
    if (!m_offered || !m_session.evaluator().isCurrent()) {
        Q_EMIT m_session.notice(tr("The plan was not taken: these figures are out of date."));
        return;
    }
    m_session.edit(tr("Take Plan"), [this, offer = *m_offered](Design& design) {
        offer.applyTo(m_session.optionIn(design));
        // A change of model or batch breaks the plans of all the options together.
        for (const OptionAssessment& other : m_session.evaluation()->assessment.options) {
            const PlanTrouble* trouble = other.work.planTrouble();
            if (m_session.assessed()->work.planTrouble() != nullptr && trouble != nullptr && trouble->nearest) {
                trouble->nearest->applyTo(*findById(design.options, other.id));
            }
        }
        return Result<>();
    });
}

} // namespace scalewright
