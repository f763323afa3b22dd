#include "models/decision/PlanChecks.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/demand/DemandPlan.h"

namespace scalewright {
namespace {

bool asksForNothing(const Demand& entry) {
    return (entry.pattern == DemandPattern::Runs && entry.runsPerYear == 0) ||
           (entry.pattern == DemandPattern::Stream && entry.jobsPerDay == 0) ||
           (entry.pattern == DemandPattern::Steady && entry.jobsAtOnce == 0);
}

class PlanChecker {
public:
    PlanChecker(const Design& design, const Option& option, const OptionScore& score, const ScoreDetail& detail)
        : m_design(design), m_option(option), m_terms(option.terms), m_score(score), m_detail(detail) {}

    void checkEntry(std::size_t index) {
        const Workload& planned = plannedWorkloadOf(m_design, index);
        const std::string& label = entryLabelOf(m_design, index);
        if (findById(m_design.workloads, entryFor(m_design, m_option, index).workload)->isService() !=
            planned.isService()) {
            add(Severity::Error, pathOf(m_option),
                "{} is a {}, and this option runs a {} in its place. Options are compared on the same work.", label,
                planned.isService() ? "service" : "job", planned.isService() ? "job" : "service");
        }
        if (m_design.demand.empty()) {
            return;
        }
        const Demand& entry = m_design.demand[index];
        if (const Ask& ask = m_detail.asks[index]; ask.start >= ask.end) {
            add(Severity::Error, pathOf(entry), "{} starts after {}, and {} ends after {}. Move one of them.", label,
                text(ask.start), ask.end < horizonOf(m_design) ? "it" : "the horizon", text(ask.end));
        } else if (!planned.isService() && asksForNothing(entry)) {
            add(Severity::Warning, pathOf(entry), "{} asks for no jobs. Give their number, or remove it.", label);
        }
    }

    void checkPurchase(const Purchase& purchase) {
        const std::string path = pathOf(m_option, purchase);
        if (m_terms.tenure == Tenure::OnDemand) {
            add(Severity::Error, path,
                "GPUs that are rented on demand are not ordered ahead. Remove {}, or change the terms.",
                labelOf(purchase));
        } else if (nodesOf(purchase, m_option) == 0) {
            add(Severity::Error, path, "{} has no nodes. Give their number.", labelOf(purchase));
        } else if (purchase.ordered >= horizonOf(m_design)) {
            add(Severity::Error, path, "{} is ordered after the horizon ends. Order it sooner, or remove it.",
                labelOf(purchase));
        } else if (m_terms.tenure == Tenure::Committed && purchase.price.value > 0) {
            add(Severity::Error, path, "{} is rented, so its hardware has no price. Give its rent against today's.",
                labelOf(purchase));
        }
    }

    void checkTerms() {
        const std::string path = pathOf(m_option) + ".terms";
        const Tco& cost = m_score.tco;
        if ((m_terms.mayRent() && cost.onDemandRent.value == 0) ||
            (m_terms.tenure == Tenure::Committed && cost.committedRent.value == 0)) {
            add(Severity::Error, path, "The catalog has no such rent for this GPU. Enter one in the option's terms.");
        } else if (cost.onDemandRent.value == 0 && m_detail.timeline.total().rented > 0) {
            add(Severity::Error, path,
                "Work that the present cluster cannot do is rented until the delivery, and the catalog has no rent for "
                "this GPU. Turn on “Rent until delivery”, and enter one.");
        }
        if (m_terms.tenure == Tenure::OwnAndBurst && m_detail.timeline.total().rented == 0) {
            add(Severity::Warning, path,
                "The job fits the owned cluster, so nothing bursts. Give the option more ranks than are drawn.");
        }
        if (m_terms.tenure == Tenure::Committed && m_detail.asks.size() == 1 &&
            m_detail.asks[0].kind == AskKind::OneRun && m_detail.asks[0].duration > m_terms.commitment) {
            add(Severity::Warning, path,
                "The run outlasts the term, so a further whole term is paid for. A term that fits the run may cost "
                "less.");
        }
        if (m_design.limits.racks > 0 && ownsHardware(m_terms.tenure) && m_option.cluster.rack.empty() &&
            !m_design.site.hasHall()) {
            add(Severity::Error, path,
                "The cluster has no rack type, so it cannot be checked against the rack limit. Choose one.");
        }
        if (!ownsHardware(m_terms.tenure) &&
            ((m_terms.stored.value > 0) != (m_terms.storagePerTerabyteMonth.value > 0) ||
             (m_terms.egressAMonth.value > 0) != (m_terms.egressPerTerabyte.value > 0))) {
            add(Severity::Warning, path,
                "Storage and egress each cost nothing until they have both an amount and a price.");
        }
    }

    void checkSize() {
        Count nodes = 0;
        for (const Purchase& purchase : m_option.purchases) {
            nodes += nodesOf(purchase, m_option);
        }
        if (const Count drawn = m_option.cluster.nodeCount();
            m_terms.tenure != Tenure::Existing && nodes > 0 && nodes < drawn) {
            add(Severity::Warning, pathOf(m_option, m_option.purchases.front()),
                "The purchases cover {} of the design's {}. The rest are neither paid for nor used.", countText(nodes),
                counted(drawn, "node"));
        }
    }

    void checkRewiring() {
        const std::vector<Payment>& payments = m_detail.ledger.payments;
        if (const auto paid = std::ranges::find(payments, PaymentKind::Rewiring, &Payment::kind);
            paid != payments.end()) {
            add(Severity::Warning, pathOf(m_option) + ".terms",
                "Rewiring what is already owned takes {} of new parts, at the catalog's prices. If you only corrected "
                "the drawing, set “Rewired parts are owned”.",
                text(paid->amount, currencyOf(m_design)));
        }
    }

    void checkUtilisation(double shared) {
        if (m_design.economics.utilisation < shared) {
            add(Severity::Error, pathOf(m_option) + ".terms",
                "Its own utilisation leaves out further work that the other options do. Remove that figure, or lower "
                "the project's.");
        }
    }

    std::vector<Problem> done() { return std::move(m_problems); }

private:
    template <class... Parts>
    void add(Severity severity, std::string path, fmt::format_string<Parts...> message, Parts&&... parts) {
        m_problems.push_back({severity, fmt::format(message, std::forward<Parts>(parts)...), std::move(path)});
    }

    const Design& m_design;
    const Option& m_option;
    const Procurement& m_terms;
    const OptionScore& m_score;
    const ScoreDetail& m_detail;
    std::vector<Problem> m_problems;
};

} // namespace

std::vector<Problem> checkPlanAndTerms(const Design& shared, const Design& priced, const Option& option,
                                       const OptionScore& score, const ScoreDetail& detail) {
    PlanChecker checker(priced, option, score, detail);
    for (std::size_t entry = 0; entry < entryCountOf(priced); ++entry) {
        checker.checkEntry(entry);
    }
    for (const Purchase& purchase : option.purchases) {
        checker.checkPurchase(purchase);
    }
    checker.checkSize();
    checker.checkRewiring();
    checker.checkTerms();
    checker.checkUtilisation(shared.economics.utilisation);
    return checker.done();
}

} // namespace scalewright
