#pragma once

#include "models/core/Derivation.h"
#include "models/cost/BillOfMaterials.h"
#include "models/cost/Purchases.h"

#include <array>
#include <optional>
#include <vector>

namespace scalewright {

enum class CostItem { Capital, Replacement, Energy, Colocation, Support, Staff, Rent, Data, PresentCluster, Residual };

inline constexpr std::array allCostItems{
    CostItem::Capital, CostItem::Replacement, CostItem::Energy, CostItem::Colocation,     CostItem::Support,
    CostItem::Staff,   CostItem::Rent,        CostItem::Data,   CostItem::PresentCluster, CostItem::Residual};

constexpr std::string_view nameOf(CostItem item) {
    constexpr std::array<std::string_view, allCostItems.size()> names{
        "capital", "replacement",        "energy",          "colocation", "support", "staff",
        "rent",    "storage_and_egress", "present_cluster", "residual"};
    return names.at(static_cast<std::size_t>(item));
}

/// Money for each item. The residual value is negative.
class CostItems {
public:
    Money& operator[](CostItem item) { return m_amounts.at(static_cast<std::size_t>(item)); }
    Money operator[](CostItem item) const { return m_amounts.at(static_cast<std::size_t>(item)); }

    Money total() const {
        Money sum;
        for (const Money amount : m_amounts) {
            sum += amount;
        }
        return sum;
    }

private:
    std::array<Money, allCostItems.size()> m_amounts{};
};

enum class PaymentKind {
    AtOrder,
    OnDelivery,
    AtAcceptance,
    OtherCapital,
    TradeIn,
    Replacement,
    Resale,
    Hall,
    Rewiring
};

constexpr CostItem itemOf(PaymentKind kind) {
    if (kind == PaymentKind::TradeIn || kind == PaymentKind::Resale) {
        return CostItem::Residual;
    }
    return kind == PaymentKind::Replacement ? CostItem::Replacement : CostItem::Capital;
}

/// Money for hardware, which is discounted from its own day. What comes in is negative.
struct Payment {
    PaymentKind kind = PaymentKind::AtOrder;
    Seconds at;
    Money amount;
    /// Unused for the other capital, the hall and the trade-in.
    std::size_t tranche = 0;
};

/// Year 0 is the start date. In any other, running costs and the last residual value count at the year's end, as in a
/// spreadsheet's NPV.
struct CashYear {
    CostItems cash;
    Money presentValue;
    double factorAtEnd = 1;
    /// The share of its own GPUs' time that has work, and the GPU-hours that are paid for on demand.
    double use = 0;
    double rentedGpuHours = 0;
};

/// From when until when a tranche is run, or its rent is paid.
struct HeldSpan {
    Seconds from;
    Seconds until;
};

/// All that an option pays, with its dates.
struct Ledger {
    std::vector<CashYear> years;
    /// The present value of each item.
    CostItems today;
    std::vector<Payment> payments;
    /// By tranche.
    std::vector<HeldSpan> held;
    /// For how long a provider keeps the data.
    HeldSpan storing;
};

/// The total cost of ownership (TCO) of all the work.
struct Tco {
    /// From the start date until its first GPUs run.
    Seconds leadTime;
    Seconds horizon;
    /// The GPUs that it owns or commits to in the end, or on demand those of its drawing; their rating and racks.
    Count gpus = 0;
    Watts rating;
    Count racks = 0;
    Count racksWithoutPlace = 0;
    double pue = 1;
    /// The utilisation: the share of those GPUs' time that the work fills.
    double use = 0;
    /// The total cost over the horizon, undiscounted.
    CostItems lifetime;
    Money presentValue;
    /// The rent of the first term of a commitment.
    Money committed;
    /// The present value divided by the discounted GPU-hours of work, which is the rent that would cost the same.
    Money gpuHour;
    /// The rent of a GPU-hour on demand and for a term. Each is zero if unknown.
    Money onDemandRent;
    Money committedRent;
    /// For one unit of the main work: its share of the cost, its energy with cooling, and its CO₂.
    Money run;
    double kilowattHours = 0;
    double carbonKilograms = 0;

    Money capital() const { return lifetime[CostItem::Capital]; }
    /// All that is paid out.
    Money spend() const { return lifetime.total() - lifetime[CostItem::Residual]; }
};

/// An option's hardware and terms, and its work as it was placed year by year.
struct CostedWork {
    const CostBasis& basis;
    std::span<const Tranche> tranches;
    const Procurement& terms;
    const Economics& economics;
    const Supply& supply;
    const Timeline& timeline;
    /// When the first work may start.
    Seconds firstWork;
    /// The GPUs that a job rents when it bursts, and the GPU-hours of one unit of the main work.
    double burstGpus = 0;
    double unitGpuHours = 0;
    /// Set if the present cluster runs until the first delivery, with the time for which it does.
    const PlanBasis::PresentCluster* present = nullptr;
    HeldSpan presentSpan;
};

/// The formulas are in docs/money.md.
Tco tcoOf(const CostedWork& work, Ledger* ledger = nullptr, const Derivation& derivation = {});

/// The energy, colocation, support and staff of hardware that has work for this share of a year.
Money yearlyRunningCostOf(const HardwareLot& lot, const Economics& economics, double use);

/// The cost of a GPU-hour if the option's own GPUs have work for this share of their time. On demand it is the rent.
Money gpuHourAtUse(double use, const CostBasis& basis, const Option& option, const Economics& economics,
                   Seconds horizon);

/// Adds the spare parts, the installation and the other capital, so that the bill sums to what the lot costs.
/// `termsPath` is the parameter path of the terms.
void addExtras(BillOfMaterials& bill, const Procurement& terms, const Economics& economics,
               const std::string& termsPath);

} // namespace scalewright
