#include "reports/memo/sections/MoneySection.h"

#include "reports/content/money/BillContent.h"
#include "reports/content/money/CashContent.h"
#include "reports/content/money/CostCells.h"
#include "reports/content/money/TcoContent.h"
#include "reports/memo/sections/QuoteSection.h"
#include "reports/wording/OptionWording.h"

#include <algorithm>

namespace scalewright {
namespace {

/// Options that buy the same parts share one table.
void addBills(BlockList& memo, const MemoSubject& subject) {
    struct SharedBill {
        const OptionAssessment* option;
        Table table;
        std::string names;
    };
    std::vector<SharedBill> bills;
    for (const OptionAssessment& option : subject.assessment.options) {
        if (!option.cost.buys || option.cost.bill.lines.empty()) {
            continue;
        }
        Table table = billTable(option, subject.design);
        const auto same = std::ranges::find(bills, tabSeparatedText(table),
                                            [](const SharedBill& bill) { return tabSeparatedText(bill.table); });
        if (same == bills.end()) {
            bills.push_back({&option, std::move(table), quotedName(option)});
        } else {
            same->names += ", " + quotedName(option);
        }
    }
    std::ranges::stable_partition(bills, [&](const SharedBill& bill) { return bill.option == &subject.assessed; });
    if (bills.size() > 1) {
        addBars(memo, capitalChart(subject.assessment, subject.design.limits, subject.format()));
    }
    for (const SharedBill& bill : bills) {
        memo.subheading("Bill of materials: " + bill.names);
        memo.table(bill.table);
        const OptionCost& cost = bill.option->cost;
        const std::string capital = subject.format().money(cost.capital);
        memo.caption((capital == subject.format().money(cost.bill.capital())
                          ? ""
                          : fmt::format("This is the bill at today's prices. With each order at its own price, and any "
                                        "building work, the capital is {}. ",
                                        capital)) +
                     gpuHourNote(*bill.option, subject.format()));
    }
}

} // namespace

void moneySection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.score) {
        return;
    }
    memo.heading("What it costs");
    addPassages(memo, tcoPassages(subject.assessment, subject.format()));
    addPassages(memo, cashPassages(subject.assessed, subject.format()));
    if (subject.assessed.cost.byUse.onDemand.value > 0 && !comparesOwningWithRenting(subject.assessment)) {
        addPassages(memo, ownOrRentPassages(subject.assessment, subject.assessed, subject.format()));
    }
    addBills(memo, subject);
    addQuotes(memo, subject);
}

} // namespace scalewright
