#include "reports/memo/sections/DecisionSections.h"

#include "models/core/QuantityText.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SizingContent.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/money/MoneyContent.h"

namespace scalewright {
namespace {

constexpr std::size_t mostOptionsOnPageOne = 6;
constexpr std::size_t mostFlipsOnPageOne = 4;

constexpr double signatureHeight = 44;

void paintSignatureLines(const Pen& pen, const QRectF& area) {
    constexpr std::array labels{"Approved by", "Signature", "Date"};
    const double pitch = (area.width() + 3 * gap) / labels.size();
    double left = area.left();
    for (const char* label : labels) {
        pen.line({left, area.bottom() - 2 * gap}, {left + pitch - 3 * gap, area.bottom() - 2 * gap}, Ink::Muted, 0.75);
        pen.label({left, area.bottom() - gap + 1}, label, captionStyle);
        left += pitch;
    }
}

/// Options that buy the same share one table.
void addBills(BlockList& memo, const MemoSubject& subject) {
    struct SharedBill {
        const OptionAssessment* option;
        Table table;
        std::string names;
    };
    std::vector<SharedBill> bills;
    for (const OptionAssessment& option : subject.assessment.options) {
        if (!buysHardware(option.tenure) || option.bill.lines.empty()) {
            continue;
        }
        Table table = billTable(option, subject.design);
        const auto same = std::ranges::find(bills, tabSeparatedText(table),
                                            [](const SharedBill& bill) { return tabSeparatedText(bill.table); });
        if (same == bills.end()) {
            bills.push_back({&option, std::move(table), option.name});
        } else {
            same->names += "; " + option.name;
        }
    }
    std::ranges::stable_partition(bills, [&](const SharedBill& bill) { return bill.option == &subject.assessed; });
    if (bills.size() > 1) {
        addBars(memo, capitalChart(subject.assessment, subject.design.limits));
    }
    for (const SharedBill& bill : bills) {
        memo.subheading("Bill of materials: " + bill.names);
        memo.table(bill.table);
        memo.caption(gpuHourNote(*bill.option));
    }
}

} // namespace

void decisionSection(BlockList& memo, const MemoSubject& subject) {
    const Assessment& assessment = subject.assessment;
    const bool hasChoice = !assessment.verdict.choice.empty();
    memo.callout(assessment.verdict.summary, hasChoice ? Ink::Accent : Ink::Warning);
    memo.subheading("The ask");
    memo.paragraph(askText(subject.design, assessment));
    if (const std::vector<Headline> figures = decisionFigures(subject.design, assessment); !figures.empty()) {
        memo.tiles(figures);
        memo.caption(decisionFiguresNote(subject.design, assessment));
    }
    if (assessment.options.size() > 1) {
        memo.subheading(assessment.options.size() > mostOptionsOnPageOne
                            ? fmt::format("The best {} of {} options", mostOptionsOnPageOne, assessment.options.size())
                            : "The alternatives");
        memo.table(alternativesTable(subject.design, assessment, mostOptionsOnPageOne));
    }
    if (const std::vector<std::string> ways = waysToBeWrong(assessment, mostFlipsOnPageOne); !ways.empty()) {
        memo.subheading(hasChoice ? "What would make this the wrong choice" : "What would change this");
        memo.bullets(ways);
    }
    if (hasChoice) {
        memo.subheading("The condition for releasing the money");
        memo.paragraph(releaseCondition(assessment));
    }
    if (subject.assessed.isTimed()) {
        memo.subheading("What was measured, and what was only modelled");
        memo.paragraph(basisText(subject.design, assessment));
    }
    if (!subject.design.description.empty()) {
        memo.subheading("The request");
        memo.paragraph(subject.design.description);
    }
    if (hasChoice) {
        memo.figure(signatureHeight, paintSignatureLines);
    }
}

void optionsSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.isTimed()) {
        return;
    }
    const Design& design = subject.design;
    memo.heading(design.options.size() > 1 ? "The options against the limits" : "The design against the limits");
    addPassages(memo, {comparisonTable(design, subject.assessment)});
    if (subject.assessed.serving) {
        return;
    }
    memo.caption(fmt::format("Efficiency is against an option's own baseline. The knee is the largest size that is {} "
                             "efficient. Power is the hardware's rating, before cooling. {}",
                             percentText(design.limits.efficiencyTarget), scoreNote(design.score)));
    addBars(memo, runTimeChart(subject.assessment, design.limits));
}

void sizingSection(BlockList& memo, const MemoSubject& subject) {
    if (subject.assessed.sizing) {
        memo.heading("Sizing for the window");
        addPassages(memo, sizingPassages(subject.assessed, subject.design.limits));
    }
}

void moneySection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.score) {
        return;
    }
    memo.heading("What it costs");
    addPassages(memo, tcoPassages(subject.assessment));
    addPassages(memo, cashPassages(subject.assessed));
    if (subject.assessed.byUse.onDemand.value > 0) {
        addPassages(memo, ownOrRentPassages(subject.assessed));
    }
    addBills(memo, subject);
}

void riskSection(BlockList& memo, const MemoSubject& subject) {
    if (riskOf(subject.assessment, subject.assessed)) {
        memo.heading("Risk");
        addPassages(memo, riskPassages(subject.design, subject.assessment, subject.assessed));
        addPassages(memo, flipPassages(subject.assessment));
        addPassages(memo, resourcePassages(subject.assessment, subject.assessed));
    }
}

} // namespace scalewright
