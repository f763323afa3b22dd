#include "reports/memo/sections/DecisionSections.h"

#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/decision/risk/Risk.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SizingContent.h"

namespace scalewright {
namespace {

void addOptionsTable(BlockList& memo, const MemoSubject& subject) {
    memo.heading(subject.design.options.size() > 1 ? "The options against the limits"
                                                   : "The design against the limits");
    addPassages(memo, {comparisonTable(subject.design, subject.assessment)});
}

void addJobOptions(BlockList& memo, const MemoSubject& subject) {
    const Design& design = subject.design;
    addOptionsTable(memo, subject);
    memo.caption(fmt::format("Efficiency is against an option's own baseline. The knee is the largest size that is {} "
                             "efficient. Power is the hardware's rating, before cooling. {}",
                             percentText(design.limits.efficiencyTarget), scoreNote(design.score)));
    // When the first of many runs ends says nothing, unless each must fit a window.
    if (subject.assessed.work.need->period.value == 0 || design.limits.window.value > 0) {
        addBars(memo, runTimeChart(subject.assessment, design.limits));
    }
}

} // namespace

void optionsSection(BlockList& memo, const MemoSubject& subject) {
    std::visit(Overloaded{[](const Untimed&) {}, [&](const SteppedResult&) { addJobOptions(memo, subject); },
                          [&](const SweepResult&) { addJobOptions(memo, subject); },
                          [&](const ServiceResult&) { addOptionsTable(memo, subject); }},
               subject.assessed.work.result);
}

void sizingSection(BlockList& memo, const MemoSubject& subject) {
    if (const SweepResult* swept = subject.assessed.work.swept(); swept != nullptr && swept->sizing) {
        memo.heading("Sizing for the window");
        addPassages(memo, sizingPassages(*swept, subject.design.limits));
    }
}

void riskSection(BlockList& memo, const MemoSubject& subject) {
    if (riskOf(subject.assessment, subject.assessed)) {
        memo.heading("Risk in detail");
        addPassages(memo, riskPassages(subject.design, subject.assessment, subject.assessed));
        addPassages(memo, flipPassages(subject.assessment, subject.format()));
        addPassages(memo, resourcePassages(subject.assessment, subject.assessed, subject.format()));
    }
}

} // namespace scalewright
