#include "models/decision/OptionScore.h"

#include "models/cost/SettleFleets.h"
#include "models/decision/CommonWork.h"
#include "models/design/demand/DemandPlan.h"

namespace scalewright {
namespace {

double gpusIn(std::span<const Tranche> tranches) {
    double gpus = 0;
    for (const Tranche& tranche : tranches) {
        gpus += tranche.lot.gpus * tranche.lot.speed;
    }
    return gpus;
}

/// One run, or one year of a service.
double unitGpuHoursOf(const EntryNeed& entry, const Ask& ask) {
    return (entry.need.fleet ? ask.load : real(entry.heldGpus())) * (entry.need.held / hour);
}

class LimitHolder {
public:
    LimitHolder(const OptionFigures& figures, const Design& design, const ScoreDetail& detail, OptionScore& score)
        : m_figures(figures), m_design(design), m_detail(detail), m_score(score) {}

    /// When an entry's service starts, its one run ends, or the first of its runs could end.
    Seconds finishOf(std::size_t entry) const {
        const Ask& ask = m_detail.asks[entry];
        if (ask.kind == AskKind::OneRun) {
            return m_detail.timeline.asks[entry].finish;
        }
        if (ask.kind == AskKind::Service) {
            return std::max(m_score.tco.leadTime, ask.start);
        }
        // GPUs that are rented until a delivery are not taken before the day on which the work is stated to start.
        const std::vector<Supply::Delivery>& deliveries = m_detail.supply.deliveries;
        const Seconds ownStart = m_design.demand.empty() ? Seconds() : m_design.demand[entry].start;
        const Seconds bridgedFrom =
            deliveries.empty() || ownStart.value > 0
                ? Seconds()
                : std::min(m_design.workStart, std::ranges::min(deliveries, {}, &Supply::Delivery::at).at);
        return std::max({m_score.tco.leadTime, ownStart, bridgedFrom}) +
               (m_figures.needs[entry].need.run ? m_figures.needs[entry].need.held : Seconds());
    }

    void holdMoneyAndSite(bool isOnSite) {
        const Limits& limits = m_design.limits;
        const Tco& tco = m_score.tco;
        hold(LimitKind::Budget, {(tco.capital() + tco.committed).value, limits.budget.value});
        hold(LimitKind::TotalSpend, {tco.spend().value, limits.totalSpend.value});
        hold(LimitKind::Power, {isOnSite ? tco.rating.value : 0, limits.power.value});
        hold(LimitKind::Racks, {real(tco.racks), real(limits.racks)});
        if (isOnSite && m_design.site.hasHall()) {
            Count positions = 0;
            for (const HallRow& row : m_design.site.rows) {
                positions += row.positions;
            }
            // A limit of zero would mean none.
            const double placed = std::max(1e-6, real(tco.racks - tco.racksWithoutPlace));
            hold(LimitKind::Hall, {real(tco.racks), tco.racksWithoutPlace > 0 ? placed : real(positions)});
        }
        const double storage = m_figures.needs.size() > 1 ? m_detail.timeline.peak.storage.value : 0;
        hold(LimitKind::SharedStorage, {storage, storage > 0 ? m_figures.basis.storageRate.value : 0});
    }

    /// The design's deadline, window and run budget are for the first entry.
    void holdFirstEntry() {
        const Limits& limits = m_design.limits;
        const EntryNeed& first = m_figures.needs.front();
        const Ask& ask = m_detail.asks.front();
        const bool recurs = first.need.run && ask.kind != AskKind::OneRun;
        const Seconds finish = std::max(finishOf(0), recurs ? ask.start + first.need.held : Seconds());
        hold(LimitKind::Deadline, {(finish + ask.margin).value, limits.deadline.value});
        hold(LimitKind::RunBudget, {m_score.tco.gpuHour.value * unitGpuHoursOf(first, ask), limits.runBudget.value});
        if (first.need.run) {
            hold(LimitKind::Window, {first.need.run->limiting.value, limits.window.value * (1 - limits.reserve)});
        }
    }

    void holdEntry(std::size_t entry) {
        const Ask& ask = m_detail.asks[entry];
        if (const auto& fleet = m_figures.needs[entry].need.fleet) {
            constexpr std::array kinds{LimitKind::FirstToken, LimitKind::BetweenTokens, LimitKind::WholeRequest};
            for (std::size_t latency = 0; latency < kinds.size(); ++latency) {
                hold(kinds.at(latency),
                     {fleet->latencies.at(latency).figure, fleet->latencies.at(latency).limit, entry});
            }
        }
        if (ask.kind == AskKind::OneRun && !m_design.demand.empty()) {
            hold(LimitKind::DueDates, {(finishOf(entry) + ask.margin).value, m_design.demand[entry].due.value, entry});
        }
        const double grown = std::max(1.0, ask.growthAt(ask.end));
        hold(LimitKind::BatchWindows, {(ask.duration + ask.margin).value * grown, ask.window.value, entry});
    }

    /// A design with no demand plan lists this limit only if it is missed.
    void holdWork() {
        const std::vector<AskOutcome>& outcomes = m_detail.timeline.asks;
        const PlacedWork work = m_detail.timeline.total();
        const auto worst =
            std::ranges::max_element(outcomes, {}, [](const AskOutcome& each) { return each.work.undone; });
        if (work.undone > 0 || !m_design.demand.empty()) {
            // A limit of zero would mean none.
            hold(LimitKind::Work, {work.asked(), std::max(work.done(), work.asked() * 1e-12),
                                   static_cast<std::size_t>(worst - outcomes.begin())});
        }
    }

private:
    void hold(LimitKind kind, LimitValue value) {
        LimitValue& held = m_score.limits.at(static_cast<std::size_t>(kind));
        if (held.limit == 0 || (value.limit > 0 && value.figure / value.limit > held.figure / held.limit)) {
            held = value;
        }
    }

    const OptionFigures& m_figures;
    const Design& m_design;
    const ScoreDetail& m_detail;
    OptionScore& m_score;
};

/// The present cluster stays until the first delivery, or the end of its life, if any recurring work can use it.
void keepPresentCluster(const PlanBasis::PresentCluster& present, std::span<const Ask> asks, Supply& supply) {
    if (supply.deliveries.empty()) {
        return;
    }
    const Seconds delivery = std::ranges::min(supply.deliveries, {}, &Supply::Delivery::at).at;
    const Seconds until = std::min({delivery, present.lifeLeft, supply.horizon});
    Seconds from = until;
    for (const Ask& ask : asks) {
        from = ask.againstPresent > 0 && ask.load > 0 && !ask.isLeftOut ? std::min(from, ask.start) : from;
    }
    if (from < until) {
        supply.presentGpus = present.gpus;
        supply.presentFrom = from;
        supply.presentUntil = until;
    }
}

/// Recurring work that begins before the option has GPUs, and finds no room on the present cluster, is rented until it
/// has. Work that is under way cannot pause, so that needs no term and has no lead time. Other work is rented only as
/// overflow.
void bridgeToFirstGpus(const Design& design, const Procurement& terms, Supply& supply, std::span<Ask> asks) {
    const bool isUnderWay = isWorkUnderWay(design);
    if (!isUnderWay && !terms.rentsOverflow) {
        return;
    }
    Seconds from = supply.horizon;
    for (const Ask& ask : asks) {
        from = ask.kind == AskKind::OneRun || ask.isLeftOut ? from : std::min(from, ask.start);
    }
    from = isUnderWay ? from : std::max(from, design.economics.rentalLeadTime);
    const bool rents = supply.rentsFrom < supply.rentsUntil;
    Seconds firstGpus = rents ? supply.rentsFrom : supply.horizon;
    for (const Supply::Delivery& delivery : supply.deliveries) {
        firstGpus = std::min(firstGpus, delivery.at);
    }
    if (from >= (rents ? supply.rentsFrom : firstGpus)) {
        return;
    }
    supply.rentsFrom = from;
    supply.rentsUntil = rents ? supply.rentsUntil : firstGpus;
    // A single run is new work, and still waits for the option's GPUs.
    for (Ask& ask : asks) {
        ask.start = ask.kind == AskKind::OneRun ? std::max(ask.start, firstGpus) : ask.start;
    }
}

/// `ordered` is the supply before any bridge, which gives the lead time.
Tco costOf(const OptionFigures& figures, const Option& option, const Design& design, const PlanBasis& basis,
           const Supply& ordered, ScoreDetail& detail, bool records) {
    const std::size_t main = mainEntryOf(design);
    CostedWork work{.basis = figures.basis,
                    .tranches = detail.tranches,
                    .terms = option.terms,
                    .economics = design.economics,
                    .supply = ordered,
                    .timeline = detail.timeline,
                    .firstWork = std::ranges::min_element(detail.asks, {}, &Ask::start)->start,
                    .unitGpuHours = unitGpuHoursOf(figures.needs[main], detail.asks[main])};
    if (basis.present && detail.supply.presentGpus > 0) {
        work.present = &*basis.present;
        work.presentSpan = {detail.supply.presentFrom, detail.supply.presentUntil};
    }
    for (const Ask& ask : detail.asks) {
        work.burstGpus = std::max(work.burstGpus, ask.gpus * ask.burstRatio);
    }
    return records ? tcoOf(work, &detail.ledger, Derivation(detail.derivation)) : tcoOf(work);
}

} // namespace

OptionScore scoreOf(const OptionFigures& figures, const Option& option, const Design& design, const PlanBasis& basis,
                    ScoreDetail* detail) {
    if (hasUnsettledFleet(figures)) {
        return scoreOf(settledFleets(figures), option, design, basis, detail);
    }
    if (figures.leastFleetGpus && growsWithLoad(design, option)) {
        if (const auto holding = holdingLoad(figures, mostGrowthOf(design, option, 0, basis.workStart))) {
            return scoreOf(*holding, option, design, basis, detail);
        }
    }
    ScoreDetail unwanted;
    ScoreDetail& own = detail ? *detail : unwanted;
    own.tranches = tranchesOf(figures.basis, option, design.economics);
    const Supply ordered = supplyOf(own.tranches, option.terms, design.economics, horizonOf(design));
    own.supply = ordered;
    own.asks = asksOf(design, option, figures.needs, basis, gpusIn(own.tranches));
    if (basis.present && option.terms.tenure != Tenure::Existing) {
        keepPresentCluster(*basis.present, own.asks, own.supply);
    }
    bridgeToFirstGpus(design, option.terms, own.supply, own.asks);
    own.timeline = placeWork(own.asks, own.supply, year, design.rules.decision);
    OptionScore score{costOf(figures, option, design, basis, ordered, own, detail != nullptr)};

    LimitHolder holder(figures, design, own, score);
    const std::size_t main = mainEntryOf(design);
    score.finish = holder.finishOf(main);
    score.run = own.asks[main].kind == AskKind::OneRun ? score.finish - own.timeline.asks[main].started
                                                       : own.asks[main].duration;
    holder.holdMoneyAndSite(ownsHardware(option.terms.tenure));
    for (std::size_t entry = 0; entry < figures.needs.size(); ++entry) {
        if (figures.needs[entry].runs() && !own.asks[entry].isLeftOut) {
            holder.holdEntry(entry);
        }
    }
    if (figures.needs.front().runs()) {
        holder.holdFirstEntry();
    }
    if (figures.allRun()) {
        holder.holdWork();
    }
    const Tco& tco = score.tco;
    const bool rents = option.terms.mayRent() || own.timeline.total().rented > 0;
    const bool hasPrices = (!rents || tco.onDemandRent.value > 0) &&
                           (option.terms.tenure != Tenure::Committed || tco.committedRent.value > 0);
    score.passes = figures.allRun() && hasPrices && std::ranges::all_of(score.limits, &LimitValue::passes);
    return score;
}

void addToBasis(PlanBasis& basis, const OptionFigures& figures, const Option& option, const Economics& economics) {
    const bool isOwned = option.terms.tenure == Tenure::Existing;
    const bool isPresent = isOwned && !basis.present && std::ranges::any_of(figures.needs, &EntryNeed::runs);
    const bool isBaseline = basis.units.empty() && figures.allRun();
    if (!isPresent && !isBaseline) {
        return;
    }
    if (hasUnsettledFleet(figures)) {
        addToBasis(basis, settledFleets(figures), option, economics);
        return;
    }
    const HardwareLot& owned = figures.basis.owned;
    if (isPresent) {
        basis.present = {owned.gpus, option.terms.lifeLeft.value > 0 ? option.terms.lifeLeft : economics.life,
                         yearlyRunningCostOf(owned, economics, 0), yearlyRunningCostOf(owned, economics, 1),
                         unitsOf(figures.needs)};
    }
    if (isBaseline) {
        const std::vector<Tranche> tranches = tranchesOf(figures.basis, option, economics);
        const double gpus = isOwned ? owned.gpus : gpusIn(tranches);
        basis.baselineGpus = tranches.empty() ? figures.basis.ordered.gpus : gpus;
        basis.units = unitsOf(figures.needs);
    }
}

std::optional<std::size_t> cheapestPassing(std::span<const OptionScore> scores) {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        if (scores[index].passes && (!best || scores[index].tco.presentValue < scores[*best].tco.presentValue)) {
            best = index;
        }
    }
    return best;
}

} // namespace scalewright
