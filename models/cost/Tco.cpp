#include "models/cost/Tco.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr double hoursInYear = year / hour;

/// The years of a span that lie in year `index`, which is counted from 1.
double yearsIn(std::size_t index, HeldSpan span) {
    const auto end = static_cast<double>(index);
    return std::max(0.0, std::min(span.until / year, end) - std::max(span.from / year, end - 1));
}

/// The year in which a moment lies. The start date itself is year 0.
std::size_t yearOf(Seconds time) {
    return static_cast<std::size_t>(std::max(0.0, std::ceil(time / year - 1e-9)));
}

/// Adds what the lot costs to run in year `index`, at that year's utilisation.
void addOwning(CashYear& cash, std::size_t index, const HardwareLot& lot, HeldSpan held, const Economics& rates) {
    const double years = yearsIn(index, held);
    const double kilowatts = lot.rating / kilowatt;
    cash.cash[CostItem::Energy] += rates.pricePerKilowattHour * kilowatts * years * hoursInYear * lot.pue(rates) *
                                   std::lerp(rates.idleLoad, rates.load, cash.use);
    cash.cash[CostItem::Colocation] += rates.colocationPerKilowattMonth * kilowatts * years * (year / month);
    cash.cash[CostItem::Support] +=
        lot.hardware * rates.supportShare * yearsIn(index, {held.from + lot.supportPaidFor, held.until});
    cash.cash[CostItem::Staff] += rates.staffPerGpuYear * lot.gpus * years;
}

class Costing {
public:
    Costing(const CostedWork& work, Ledger& ledger)
        : m_work(work), m_terms(work.terms), m_rates(work.economics), m_horizon(work.supply.horizon), m_ledger(ledger),
          m_owns(ownsHardware(work.terms.tenure)) {}

    Tco run() {
        setRents();
        m_ledger.years.assign(yearOf(m_horizon) + 1, {});
        for (const Tranche& tranche : m_work.tranches) {
            m_ledger.held.push_back(m_owns ? HeldSpan{tranche.delivered, m_horizon} : termOf(tranche));
            m_ledger.years.resize(std::max(m_ledger.years.size(), yearOf(m_ledger.held.back().until) + 1));
        }
        measureHardware();
        m_ledger.storing = {std::max(m_cost.leadTime, m_work.firstWork), m_owns ? Seconds() : m_work.timeline.lastWork};
        for (std::size_t index = 1; index < m_ledger.years.size(); ++index) {
            addRunning(index);
        }
        if (m_owns) {
            addHardware();
        }
        addUp();
        return m_cost;
    }

private:
    void setRents() {
        const CostBasis& basis = m_work.basis;
        const auto own = [](Money given, Money usual) { return given.value > 0 ? given : usual; };
        const bool isCommitted = m_terms.tenure == Tenure::Committed;
        m_cost.committedRent = isCommitted ? own(m_terms.rentPerGpuHour, basis.committedPrice) : Money();
        m_cost.onDemandRent = own(isCommitted ? m_terms.overflowRent : m_terms.rentPerGpuHour, basis.onDemandPrice);
    }

    /// The first term is paid in full. It is renewed until the work ends, and the last renewal ends at the horizon.
    HeldSpan termOf(const Tranche& tranche) const {
        const Seconds from = std::max(tranche.delivered, m_work.firstWork);
        const double terms = std::ceil((m_work.timeline.lastOwnWork - from) / m_terms.commitment - 1e-9);
        return {from, std::max(from + m_terms.commitment, std::min(from + m_terms.commitment * terms, m_horizon))};
    }

    void measureHardware() {
        const Supply& supply = m_work.supply;
        HardwareLot all = m_work.tranches.empty() ? m_work.basis.ordered : HardwareLot();
        m_cost.leadTime = supply.rentsFrom < supply.rentsUntil || m_work.tranches.empty()
                              ? supply.rentsFrom
                              : m_work.tranches.front().delivered;
        for (const Tranche& tranche : m_work.tranches) {
            all.gpus += tranche.lot.gpus;
            all.rating += tranche.lot.rating;
            all.liquidRating += tranche.lot.liquidRating;
            all.racks += tranche.lot.racks;
            all.racksWithoutPlace += tranche.lot.racksWithoutPlace;
            m_cost.leadTime = std::min(m_cost.leadTime, tranche.delivered);
            m_cost.committed +=
                m_cost.committedRent * tranche.rentFactor * tranche.lot.gpus * (m_terms.commitment / hour);
        }
        m_cost.horizon = m_horizon;
        m_cost.gpus = std::llround(all.gpus);
        m_cost.rating = all.rating;
        m_cost.racks = std::llround(std::ceil(all.racks - 1e-9));
        m_cost.racksWithoutPlace = std::llround(std::ceil(all.racksWithoutPlace - 1e-9));
        m_cost.pue = all.pue(m_rates);
    }

    Money presentClusterCostIn(std::size_t index) const {
        const PlanBasis::PresentCluster& present = *m_work.present;
        const double busyYears = m_work.timeline.presentWork[index - 1] / present.gpus / hoursInYear;
        return present.idleYear * yearsIn(index, m_work.presentSpan) +
               (present.busyYear - present.idleYear) * busyYears;
    }

    void addRunning(std::size_t index) {
        const Timeline& timeline = m_work.timeline;
        CashYear& cash = m_ledger.years[index];
        const bool isInHorizon = index <= timeline.capacity.size();
        const PlacedWork work = isInHorizon ? timeline.in(index - 1) : PlacedWork();
        cash.use = work.own > 0 ? std::min(1.0, work.own / timeline.capacity[index - 1]) : 0;
        cash.rentedGpuHours = std::max(work.rented, m_work.burstGpus * m_terms.peakShare * hoursInYear *
                                                        yearsIn(index, {m_cost.leadTime, m_horizon}));
        cash.cash[CostItem::Rent] = m_cost.onDemandRent * cash.rentedGpuHours;
        for (std::size_t each = 0; each < m_work.tranches.size(); ++each) {
            const Tranche& tranche = m_work.tranches[each];
            const double gpuHours = tranche.lot.gpus * yearsIn(index, m_ledger.held[each]) * hoursInYear;
            m_heldGpuHours += gpuHours * tranche.lot.speed;
            cash.cash[CostItem::Rent] += m_cost.committedRent * tranche.rentFactor * gpuHours;
            if (m_owns) {
                addOwning(cash, index, tranche.lot, m_ledger.held[each], m_rates);
            }
        }
        if (!m_owns) {
            cash.cash[CostItem::Support] = cash.cash[CostItem::Rent] * m_terms.rentalSupportShare;
            cash.cash[CostItem::Data] = (m_terms.storagePerTerabyteMonth * (m_terms.stored / terabyte) +
                                         m_terms.egressPerTerabyte * (m_terms.egressAMonth / terabyte)) *
                                        yearsIn(index, m_ledger.storing) * (year / month);
        }
        if (m_work.present != nullptr && isInHorizon) {
            cash.cash[CostItem::PresentCluster] = presentClusterCostIn(index);
        }
        cash.factorAtEnd = m_yearEnd /= 1 + m_rates.discountRate;
        cash.presentValue = cash.cash.total() * m_yearEnd;
        for (const CostItem item : allCostItems) {
            m_ledger.today[item] += cash.cash[item] * m_yearEnd;
        }
        m_discountedWork += work.done() * m_yearEnd;
        m_discountedAsk += work.asked() * m_yearEnd;
    }

    void pay(PaymentKind kind, Seconds at, Money amount, std::size_t tranche = 0) {
        if (amount.value == 0) {
            return;
        }
        m_ledger.payments.push_back({kind, at, amount, tranche});
        book(itemOf(kind), at, amount);
    }

    void book(CostItem item, Seconds at, Money amount) {
        m_ledger.years.resize(std::max(m_ledger.years.size(), yearOf(at) + 1));
        CashYear& cash = m_ledger.years[yearOf(at)];
        const Money today = amount * std::pow(1 + m_rates.discountRate, -(at / year));
        cash.cash[item] += amount;
        cash.presentValue += today;
        m_ledger.today[item] += today;
    }

    /// Hardware that reaches the end of its life before the horizon is sold and bought again. At the horizon it is
    /// worth its price, written down in a straight line to the residual value. What was owned at the start is sunk.
    void addLife(std::size_t index) {
        const Tranche& tranche = m_work.tranches[index];
        const HardwareLot& lot = tranche.lot;
        const Seconds life = m_rates.life;
        Seconds ends = tranche.isSunk && m_terms.lifeLeft.value > 0 ? m_terms.lifeLeft : tranche.delivered + life;
        bool isSunk = tranche.isSunk;
        for (; ends < m_horizon * (1 - 1e-9); ends += life, isSunk = false) {
            pay(PaymentKind::Replacement, ends, lot.capital(m_rates), index);
            pay(PaymentKind::Resale, ends, isSunk ? Money() : lot.hardware * -m_rates.residualShare, index);
        }
        const double lifeLeft = std::min(1.0, (ends - m_horizon) / life);
        const Money worth = isSunk ? Money() : lot.hardware * std::lerp(m_rates.residualShare, 1.0, lifeLeft);
        book(CostItem::Residual, year * static_cast<double>(yearOf(m_horizon)), worth * -1);
    }

    void addHardware() {
        Seconds firstOrder = m_horizon;
        Seconds firstDelivery = m_horizon;
        for (std::size_t index = 0; index < m_work.tranches.size(); ++index) {
            if (const Tranche& tranche = m_work.tranches[index]; !tranche.isSunk) {
                const Money capital = tranche.lot.capital(m_rates);
                const double heldBack = std::min(m_terms.heldBack, 1.0);
                const double atOrder = std::min(m_terms.paidAtOrder, 1 - heldBack);
                pay(PaymentKind::AtOrder, tranche.ordered, capital * atOrder, index);
                pay(PaymentKind::OnDelivery, tranche.delivered, capital * (1 - heldBack - atOrder), index);
                pay(PaymentKind::AtAcceptance, tranche.delivered + m_terms.acceptanceTime, capital * heldBack, index);
                firstOrder = std::min(firstOrder, tranche.ordered);
                firstDelivery = std::min(firstDelivery, tranche.delivered);
            }
            addLife(index);
        }
        const bool buys = firstOrder < m_horizon;
        pay(PaymentKind::OtherCapital, buys ? firstOrder : Seconds(), m_terms.otherCapital);
        pay(PaymentKind::Hall, buys ? firstOrder : Seconds(), m_work.basis.hallCost);
        pay(PaymentKind::Rewiring, {}, m_work.basis.rewiring);
        pay(PaymentKind::TradeIn, buys ? firstDelivery : Seconds(), m_terms.tradeIn * -1);
    }

    void addUp() {
        for (const CashYear& each : m_ledger.years) {
            for (const CostItem item : allCostItems) {
                m_cost.lifetime[item] += each.cash[item];
            }
            m_cost.presentValue += each.presentValue;
        }
        const PlacedWork work = m_work.timeline.total();
        const double drawnGpuHours = m_work.basis.ordered.gpus * ((m_horizon - m_cost.leadTime) / hour);
        const double used = m_work.tranches.empty() ? work.rented : work.own;
        m_cost.use = used > 0 ? std::min(1.0, used / (m_work.tranches.empty() ? drawnGpuHours : m_heldGpuHours)) : 0;
        // An option that does no work is costed as if it did what was asked, or were always busy.
        const double asked = m_discountedAsk > 0 ? m_discountedAsk : m_heldGpuHours;
        const double gpuHours = m_discountedWork > 0 ? m_discountedWork : asked;
        const bool paysByTheHour = m_work.tranches.empty() && m_discountedWork == 0;
        m_cost.gpuHour = gpuHours > 0 && !paysByTheHour ? m_cost.presentValue / gpuHours : m_cost.onDemandRent;
        m_cost.run = m_cost.gpuHour * m_work.unitGpuHours;
        m_cost.kilowattHours = m_cost.rating / kilowatt / real(std::max<Count>(1, m_cost.gpus)) * m_rates.load *
                               m_cost.pue * m_work.unitGpuHours;
        m_cost.carbonKilograms = m_cost.kilowattHours * m_rates.kilogramsPerKilowattHour;
    }

    const CostedWork& m_work;
    const Procurement& m_terms;
    const Economics& m_rates;
    Seconds m_horizon;
    Ledger& m_ledger;
    bool m_owns;
    Tco m_cost;
    /// The discount factor at the end of the last year that was added.
    double m_yearEnd = 1;
    double m_heldGpuHours = 0;
    double m_discountedWork = 0;
    double m_discountedAsk = 0;
};

void noteCost(const Tco& cost, const CostedWork& work, const Derivation& derivation) {
    // In the order of CostItem.
    constexpr std::array<std::string_view, allCostItems.size()> formulas{
        "hardware × (1 + installation) + fabric × spare parts + extras + other capital + the hall",
        "the same again, for hardware whose life ends before the horizon",
        "rating × (utilisation × load + (1 − utilisation) × idle load) × PUE × hours × price",
        "rating × months × price",
        "hardware × its share × years; or for a rental, rent × its share",
        "GPUs × staff × years",
        "price × GPU-hours: every hour of a term, and on demand those of the work",
        "(data stored × price + egress × price) × months",
        "the energy, colocation, support and staff of the cluster that it replaces, until the first delivery",
        "− hardware × its residual share at the horizon, and any trade-in"};
    const Derivation time = derivation.about("Horizon");
    time.note("lead time", "until its first GPUs run", cost.leadTime);
    time.note("horizon", "the project's, or else the service life", cost.horizon);
    const PlacedWork placed = work.timeline.total();
    time.note("GPU-hours of work", "from the timeline: on its own GPUs, and rented", placed.done());
    time.note("use", "the work on its GPUs / their time", cost.use, Unit::Share);
    const Derivation whole = derivation.about("Over the horizon");
    for (const CostItem item : allCostItems) {
        if (cost.lifetime[item].value != 0) {
            std::string name(nameOf(item));
            std::ranges::replace(name, '_', ' ');
            whole.note(name, formulas.at(static_cast<std::size_t>(item)), cost.lifetime[item]);
        }
    }
    const Derivation today = derivation.about("Present value");
    today.note("present value", "payments for hardware from their day, and the rest from each year's end, discounted",
               cost.presentValue);
    today.note("a GPU-hour", "present value / the discounted GPU-hours of work", cost.gpuHour);
    const Derivation unit = derivation.about("One run, or a year of a service");
    unit.note("GPU-hours", "its GPUs, with those that stand by, × its hours", work.unitGpuHours);
    unit.note("cost", "GPU-hours × a GPU-hour", cost.run);
    unit.note("energy, kWh", "rating per GPU × load × PUE × GPU-hours", cost.kilowattHours);
    unit.note("CO₂, kg", "energy × the grid's intensity", cost.carbonKilograms);
}

} // namespace

Tco tcoOf(const CostedWork& work, Ledger* ledger, const Derivation& derivation) {
    Ledger unwanted;
    const Tco cost = Costing(work, ledger ? *ledger : unwanted).run();
    if (ledger) {
        noteCost(cost, work, derivation);
    }
    return cost;
}

Money yearlyRunningCostOf(const HardwareLot& lot, const Economics& economics, double use) {
    CashYear cash{.use = use};
    addOwning(cash, 1, lot, {{}, year}, economics);
    return cash.cash.total();
}

Money gpuHourAtUse(double use, const CostBasis& basis, const Option& option, const Economics& economics,
                   Seconds horizon) {
    const std::vector<Tranche> tranches = tranchesOf(basis, option, economics);
    const Supply supply = supplyOf(tranches, {}, economics, horizon);
    Timeline timeline = placeWork(std::array{Ask()}, supply, year, {});
    for (std::size_t period = 0; period < timeline.capacity.size(); ++period) {
        timeline.asks.front().work.own += timeline.placed[period].own = use * timeline.capacity[period];
    }
    timeline.lastOwnWork = timeline.lastWork = horizon;
    return tcoOf({basis, tranches, option.terms, economics, supply, timeline}).gpuHour;
}

void addExtras(BillOfMaterials& bill, const Procurement& terms, const Economics& economics,
               const std::string& termsPath) {
    const auto add = [&](const char* item, Money amount, std::string path) {
        if (amount.value > 0) {
            bill.lines.push_back({item, CostCategory::Extras, 1, amount, Watts(), std::move(path)});
        }
    };
    add("Spare switches, cables and optics", bill.fabricCapital() * economics.sparePartsShare, "economics.spare_parts");
    add("Installation", bill.hardware() * (bill.hasInstallation ? 0 : economics.installationShare),
        "economics.installation");
    add("Other capital", terms.otherCapital, termsPath + ".other_capital");
}

} // namespace scalewright
