#include "reports/memo/sections/PhaseSection.h"

#include "reports/content/workload/PhaseContent.h"

#include <algorithm>

namespace scalewright {

void phaseSection(BlockList& memo, const MemoSubject& subject) {
    constexpr std::size_t mostAbreast = 4;
    const BarChart steps = stepsChart(subject.assessment);
    if (steps.rows.size() < 2) {
        return;
    }
    memo.heading("The options, phase by phase");
    addBars(memo, steps);
    for (const PhaseComparison& comparison : comparePhases(subject.design, subject.assessment)) {
        memo.subheading(comparison.finding);
        for (const Table& part : splitByColumns(comparison.table, mostAbreast)) {
            memo.table(part);
        }
    }
    const bool anyIsGrown = std::ranges::any_of(subject.assessment.options, [](const OptionAssessment& option) {
        const Ladder* ladder = option.work.ladder();
        return ladder != nullptr && ladder->target.isGrown;
    });
    memo.caption(
        std::string("Each cell gives the phase's time in one step, and what it waits for. Hidden time runs behind "
                    "compute. The whole step also waits for its slowest rank.") +
        (anyIsGrown ? " Where a cluster is grown to hold the job, the links are those that limit it as it is drawn."
                    : ""));
}

} // namespace scalewright
