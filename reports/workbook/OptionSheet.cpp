#include "reports/workbook/OptionSheet.h"

#include "models/core/Ids.h"
#include "models/design/inputs/Overrides.h"
#include "reports/content/memo/Assumptions.h"
#include "reports/wording/CostWording.h"

namespace scalewright {
namespace {

constexpr std::array economicsInWorkbook{"discount_rate", "life",         "electricity_price", "pue",
                                         "load",          "idle_load",    "colocation",        "support",
                                         "staff",         "installation", "spare_parts",       "residual_value"};

struct OrderCells {
    Formula gpus, kilowatts, hardware, fabric, extras, installed, supportPaid, rentFactor, ordered, from, until,
        capital, liquidKilowatts;
};

struct PaymentCells {
    CostItem item;
    Formula inYear, amount, presentValue, itemName;
};

/// The years of a span that lie in a year, which is counted from 1.
Formula yearsWithin(const Formula& number, const Formula& from, const Formula& until) {
    return mostOf(0, leastOf(until, number) - mostOf(from, number - 1));
}

class OptionSheetWriter {
public:
    OptionSheetWriter(Sheet& sheet, const Design& design, const OptionAssessment& option)
        : m_sheet(sheet), m_own(*findById(design.options, option.id)), m_design(withOverrides(design, m_own)),
          m_cost(option.score->tco), m_detail(option.cost.detail), m_owns(ownsHardware(option.cost.tenure)),
          m_buildsHall(option.figures.basis.hallCost.value > 0), m_rewiring(option.figures.basis.rewiring) {}

    void addInputs(const InputCells& shared) {
        m_sheet.startRow(labelOf(m_own), CellStyle::Title);
        m_sheet.startRow("Inputs", CellStyle::Title, 1);
        for (const std::string key : economicsKeys()) {
            const std::string path = "economics." + key;
            const bool isOwn = std::ranges::any_of(
                m_own.overrides, [&](const Override& each) { return each.path == path && !each.value.empty(); });
            if (m_owns || key == "discount_rate") {
                m_inputs.emplace(key, addInputRow(m_sheet, m_design, path, isOwn ? nullptr : &shared.at(path)));
            }
        }
        const std::vector<std::string> terms =
            m_owns
                ? std::vector<std::string>{"other_capital", "trade_in", "paid_at_order", "held_back", "acceptance_time"}
                : std::vector<std::string>{"stored", "storage_price", "egress", "egress_price", "support"};
        for (const std::string& key : terms) {
            m_inputs.emplace(key, addInputRow(m_sheet, m_design, pathOf(m_own) + ".terms." + key));
        }
        if (m_buildsHall) {
            m_inputs.emplace("build_cost", addInputRow(m_sheet, m_design, "site.build_cost"));
        }
        if (hasLiquidPue()) {
            m_inputs.emplace("liquid_pue", addInputRow(m_sheet, m_design, "economics.liquid_pue"));
        }
        addFigure("on_demand", "Rent on demand, a GPU-hour", m_cost.onDemandRent.value);
        addFigure("horizon", "Horizon, years", m_cost.horizon / year);
        if (!m_owns) {
            addFigure("committed", "Rent for the term, a GPU-hour", m_cost.committedRent.value);
            addFigure("stored_from", "Data is stored from, years", m_detail.ledger.storing.from / year);
            addFigure("stored_until", "Data is stored until, years", m_detail.ledger.storing.until / year);
        }
    }

    void addOrders() {
        if (m_detail.tranches.empty()) {
            return;
        }
        m_sheet.startRow(m_owns ? "Hardware" : "Commitments", CellStyle::Title, 1);
        m_sheet.headings({"Order", "GPUs", "Rating, kW", "Hardware", "Of which network", "Extras",
                          "Installation is among the extras (1 or 0)", "Support paid for, years", "Rent multiplier",
                          "Ordered, years", "From, years", "Until, years", "Capital", "Liquid-cooled, kW"});
        for (std::size_t index = 0; index < m_detail.tranches.size(); ++index) {
            const Tranche& tranche = m_detail.tranches[index];
            const HardwareLot& lot = tranche.lot;
            const HeldSpan held = m_detail.ledger.held[index];
            m_sheet.startRow(trancheLabelOf(m_own, tranche));
            OrderCells order{m_sheet.number(lot.gpus, CellStyle::Whole),
                             m_sheet.number(lot.rating / kilowatt, CellStyle::Number),
                             m_sheet.number(lot.hardware.value, CellStyle::Whole),
                             m_sheet.number(lot.fabric.value, CellStyle::Whole),
                             m_sheet.number(lot.extras.value, CellStyle::Whole),
                             m_sheet.number(lot.hasInstallation ? 1 : 0, CellStyle::Whole),
                             m_sheet.number(lot.supportPaidFor / year, CellStyle::Number),
                             m_sheet.number(m_owns ? 1 : tranche.rentFactor, CellStyle::Number),
                             m_sheet.number(tranche.ordered / year, CellStyle::Number),
                             m_sheet.number(held.from / year, CellStyle::Number),
                             m_owns ? m_sheet.formula(in("horizon"), CellStyle::Number)
                                    : m_sheet.number(held.until / year, CellStyle::Number),
                             0,
                             0};
            if (m_owns) {
                order.capital = m_sheet.formula(order.hardware * (1 + in("installation") * (1 - order.installed)) +
                                                    order.fabric * in("spare_parts") + order.extras,
                                                CellStyle::Whole);
                order.liquidKilowatts =
                    m_sheet.number(std::min(lot.liquidRating, lot.rating) / kilowatt, CellStyle::Number);
            }
            m_orders.push_back(std::move(order));
        }
    }

    void addPayments() {
        if (!m_owns) {
            return;
        }
        m_sheet.startRow("Payments for hardware", CellStyle::Title, 1);
        m_sheet.headings({"Payment", "Item", "When, years", "In year", "Amount", "Present value"});
        for (std::size_t index = 0; index < m_orders.size(); ++index) {
            addStages(index);
            addLife(index);
        }
        const auto bought = std::ranges::min_element(
            m_detail.tranches, {}, [](const Tranche& each) { return std::pair(each.isSunk, each.ordered); });
        const auto delivered = std::ranges::min_element(
            m_detail.tranches, {}, [](const Tranche& each) { return std::pair(each.isSunk, each.delivered); });
        pay({PaymentKind::OtherCapital}, m_orders[bought - m_detail.tranches.begin()].ordered, in("other_capital"));
        if (m_buildsHall) {
            pay({PaymentKind::Hall}, m_orders[bought - m_detail.tranches.begin()].ordered, in("build_cost"));
        }
        if (m_rewiring.value > 0) {
            pay({PaymentKind::Rewiring}, 0, m_rewiring.value);
        }
        pay({PaymentKind::TradeIn}, m_orders[delivered - m_detail.tranches.begin()].from, -in("trade_in"));
    }

    OptionTotals addYears() {
        m_sheet.startRow("Cash by year", CellStyle::Title, 1);
        std::vector<std::string> headings{"", "Year", "Utilisation", "GPU-hours rented on demand"};
        for (const CostItem item : itemsInOrder) {
            headings.push_back(titleOf(item));
        }
        headings.insert(headings.end(), {"Running costs", "Total"});
        m_sheet.headings(headings);
        // One more than the ledger has, for a payment that a changed input moves past the end.
        for (std::size_t index = 0; index <= m_detail.ledger.years.size(); ++index) {
            addYear(index);
        }
        const auto totalRow = [&](const char* label, const Formula& formula, int emptyRows = 0) {
            m_sheet.startRow(label, CellStyle::Heading, emptyRows);
            return m_sheet.formula(formula, CellStyle::Whole);
        };
        const Formula capital = totalRow("Capital", totalOf(m_byItem[CostItem::Capital]), 1);
        const Formula total = totalRow("Total cost of ownership", totalOf(m_totals));
        const Formula spend = totalRow("Total spend", total - totalOf(m_byItem[CostItem::Residual]));
        return {capital, spend, total, totalRow("Net present value (NPV)", presentValue())};
    }

private:
    /// The payments for hardware come first, so that the running costs are one range.
    static constexpr std::array itemsInOrder{
        CostItem::Capital, CostItem::Replacement, CostItem::Residual, CostItem::Energy, CostItem::Colocation,
        CostItem::Staff,   CostItem::Rent,        CostItem::Support,  CostItem::Data,   CostItem::PresentCluster};
    static constexpr std::size_t paymentItems = 3;

    const Formula& in(std::string_view key) const { return m_inputs.find(key)->second; }

    void addFigure(const char* key, const char* label, double value) {
        m_sheet.startRow(label);
        m_inputs.emplace(key, m_sheet.number(value, CellStyle::Number));
    }

    void pay(std::string label, CostItem item, const Formula& when, const Formula& amount) {
        m_sheet.startRow(std::move(label));
        const Formula name = m_sheet.text(titleOf(item));
        const Formula at = m_sheet.formula(when, CellStyle::Number);
        const Formula inYear = m_sheet.formula(yearAt(at), CellStyle::Whole);
        const Formula paid = m_sheet.formula(amount, CellStyle::Whole);
        m_payments.push_back(
            {item, inYear, paid, m_sheet.formula(paid / powerOf(1 + in("discount_rate"), at), CellStyle::Whole), name});
    }

    void pay(const Payment& payment, const Formula& when, const Formula& amount) {
        pay(paymentText(m_own, m_detail.tranches, payment), itemOf(payment.kind), when, amount);
    }

    void addStages(std::size_t index) {
        if (const OrderCells& order = m_orders[index]; !m_detail.tranches[index].isSunk) {
            const Formula atOrder = leastOf(in("paid_at_order"), 1 - in("held_back"));
            pay({.kind = PaymentKind::AtOrder, .tranche = index}, order.ordered, order.capital * atOrder);
            pay({.kind = PaymentKind::OnDelivery, .tranche = index}, order.from,
                order.capital * (1 - in("held_back") - atOrder));
            pay({.kind = PaymentKind::AtAcceptance, .tranche = index}, order.from + in("acceptance_time"),
                order.capital * in("held_back"));
        }
    }

    /// The number of replacements is the program's. Their dates and amounts follow the inputs.
    void addLife(std::size_t index) {
        const OrderCells& order = m_orders[index];
        bool isSunk = m_detail.tranches[index].isSunk;
        const Formula firstEnd =
            isSunk && m_own.terms.lifeLeft.value > 0 ? Formula(m_own.terms.lifeLeft / year) : order.from + in("life");
        double lives = 0;
        const auto ends = [&] { return lives == 0 ? firstEnd : firstEnd + in("life") * lives; };
        for (const Payment& payment : m_detail.ledger.payments) {
            if (payment.kind == PaymentKind::Replacement && payment.tranche == index) {
                pay(payment, ends(), order.capital);
                if (!std::exchange(isSunk, false)) {
                    pay({.kind = PaymentKind::Resale, .tranche = index}, ends(),
                        -(order.hardware * in("residual_value")));
                }
                ++lives;
            }
        }
        if (!isSunk) {
            const Formula lifeLeft = mostOf(0, leastOf(1, (ends() - in("horizon")) / in("life")));
            pay(trancheLabelOf(m_own, m_detail.tranches[index]) + ", residual value", CostItem::Residual,
                yearAt(in("horizon")),
                -(order.hardware * (in("residual_value") + (1 - in("residual_value")) * lifeLeft)));
        }
    }

    Formula paidIn(const Formula& number, CostItem item) const {
        if (m_payments.empty()) {
            return 0;
        }
        const auto column = [&](Formula PaymentCells::* cell) {
            return (m_payments.front().*cell).text + ":" + (m_payments.back().*cell).text;
        };
        double sum = 0;
        for (const PaymentCells& payment : m_payments) {
            sum += payment.item == item && payment.inYear.value == number.value ? payment.amount.value : 0;
        }
        return {fmt::format(R"(SUMIFS({},{},{},{},"{}"))", column(&PaymentCells::amount), column(&PaymentCells::inYear),
                            number.text, column(&PaymentCells::itemName), titleOf(item)),
                sum};
    }

    /// A figure of each order, times the years for which the order is held in that year.
    Formula overOrders(const Formula& number, const std::function<Formula(const OrderCells&)>& figure,
                       bool afterPaidSupport = false) const {
        std::vector<Formula> terms;
        terms.reserve(m_orders.size());
        for (const OrderCells& order : m_orders) {
            terms.push_back(figure(order) * yearsWithin(number,
                                                        afterPaidSupport ? order.from + order.supportPaid : order.from,
                                                        order.until));
        }
        return sumOf(terms);
    }

    Formula runningCost(CostItem item, const Formula& number, const Formula& use, const Formula& rented) {
        const double hours = year / hour;
        const double months = year / month;
        if (item == CostItem::Rent) {
            const Formula onDemand = in("on_demand") * rented;
            return m_owns ? onDemand
                          : onDemand + in("committed") * hours * overOrders(number, [](const OrderCells& each) {
                                           return each.gpus * each.rentFactor;
                                       });
        }
        if (!m_owns && item == CostItem::Support) {
            return m_byItem[CostItem::Rent].back() * in("support");
        }
        if (!m_owns && item == CostItem::Data) {
            return (in("stored") * in("storage_price") + in("egress") * in("egress_price")) * months *
                   yearsWithin(number, in("stored_from"), in("stored_until"));
        }
        if (!m_owns || item == CostItem::Data) {
            return 0;
        }
        if (item == CostItem::Support) {
            return in("support") * overOrders(number, &OrderCells::hardware, true);
        }
        if (item == CostItem::Staff) {
            return in("staff") * overOrders(number, &OrderCells::gpus);
        }
        if (item == CostItem::Colocation) {
            return in("colocation") * months * overOrders(number, &OrderCells::kilowatts);
        }
        Formula withCooling = in("pue") * overOrders(number, &OrderCells::kilowatts);
        if (hasLiquidPue()) {
            withCooling =
                withCooling + (in("liquid_pue") - in("pue")) * overOrders(number, &OrderCells::liquidKilowatts);
        }
        return in("electricity_price") * hours * (in("idle_load") + (in("load") - in("idle_load")) * use) * withCooling;
    }

    bool hasLiquidPue() const { return m_owns && m_design.economics.liquidPue > 0; }

    void addYear(std::size_t index) {
        const CashYear cash = index < m_detail.ledger.years.size() ? m_detail.ledger.years[index] : CashYear();
        m_sheet.startRow(index == 0 ? "The start date" : "");
        const Formula number = m_sheet.formula(static_cast<double>(index), CellStyle::Whole);
        const Formula use = m_sheet.number(cash.use, CellStyle::Share);
        const Formula rented = m_sheet.number(cash.rentedGpuHours, CellStyle::Whole);
        std::vector<Formula> cells;
        for (const CostItem item : itemsInOrder) {
            if (item == CostItem::PresentCluster) {
                m_byItem[item].push_back(cells.emplace_back(m_sheet.number(cash.cash[item].value, CellStyle::Whole)));
                continue;
            }
            const Formula amount =
                cells.size() < paymentItems ? paidIn(number, item) : runningCost(item, number, use, rented);
            m_byItem[item].push_back(cells.emplace_back(m_sheet.formula(amount, CellStyle::Whole)));
        }
        m_running.push_back(m_sheet.formula(totalOf(std::span(cells).subspan(paymentItems)), CellStyle::Whole));
        m_totals.push_back(m_sheet.formula(totalOf(cells), CellStyle::Whole));
    }

    Formula presentValue() const {
        const Formula& rate = in("discount_rate");
        double running = 0;
        for (std::size_t index = 1; index < m_running.size(); ++index) {
            running += m_running[index].value / std::pow(1 + rate.value, index);
        }
        std::vector<Formula> payments;
        std::ranges::transform(m_payments, std::back_inserter(payments), &PaymentCells::presentValue);
        const Formula ofRunning(fmt::format("NPV({},{})", rate.text, rangeOf(std::span(m_running).subspan(1))),
                                running);
        return payments.empty() ? ofRunning : totalOf(payments) + ofRunning;
    }

    Sheet& m_sheet;
    const Option& m_own;
    Design m_design;
    const Tco& m_cost;
    const ScoreDetail& m_detail;
    bool m_owns;
    bool m_buildsHall;
    Money m_rewiring;
    /// By key. An option has the support of either the economics or its terms.
    InputCells m_inputs;
    std::vector<OrderCells> m_orders;
    std::vector<PaymentCells> m_payments;
    // These are by year.
    std::map<CostItem, std::vector<Formula>> m_byItem;
    std::vector<Formula> m_running;
    std::vector<Formula> m_totals;
};

} // namespace

Formula addInputRow(Sheet& sheet, const Design& design, const std::string& path, const Formula* shared) {
    const ParameterView view = *findParameter(design, path);
    const Unit unit = view.parameter->unit;
    double value = std::get<double>(view.value());
    std::string label(view.parameter->label);
    if (unit == Unit::Time || unit == Unit::Data) {
        value /= unit == Unit::Time ? year.value : terabyte.value;
        label += unit == Unit::Time ? ", years" : ", TB";
    }
    const CellStyle style = unit == Unit::Share ? CellStyle::Share : CellStyle::Number;
    sheet.startRow(std::move(label));
    Formula cell = shared ? sheet.formula(*shared, style) : sheet.number(value, style);
    if (const Provenance provenance = view.provenance(); shared == nullptr && value != 0) {
        sheet.text(std::string(nameOf(provenance.basis)));
        sheet.text(sourceText(provenance));
    }
    return cell;
}

std::span<const char* const> economicsKeys() {
    return economicsInWorkbook;
}

OptionTotals fillOptionSheet(Sheet& sheet, const Design& design, const OptionAssessment& option,
                             const InputCells& shared) {
    OptionSheetWriter writer(sheet, design, option);
    writer.addInputs(shared);
    writer.addOrders();
    writer.addPayments();
    return writer.addYears();
}

} // namespace scalewright
