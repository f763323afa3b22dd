#include "reports/memo/sections/PlanSection.h"

#include "reports/content/scale/LadderContent.h"
#include "reports/content/workload/PlanSearchContent.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr std::size_t mostLayoutsListed = 5;

} // namespace

void planSection(BlockList& memo, const MemoSubject& subject) {
    const Result<PlanComparison> comparison =
        comparePlans(subject.design, subject.option, subject.assessed.review.correction(), 1);
    if (!comparison) {
        return;
    }
    const std::span layouts(comparison->ranking.layouts);
    memo.heading("The plan against the best");
    memo.subheading(planFinding(*comparison));
    memo.table(planTable(*comparison, layouts.first(std::min(layouts.size(), mostLayoutsListed))));
    memo.caption("The best plan of each leading layout. " + planSearchNote(*comparison));
    if (const SteppedResult* stepped = subject.assessed.work.stepped();
        stepped != nullptr && subject.option.replanning != Replanning::Never) {
        memo.subheading("The plan at each size");
        memo.table(rungPlanTable(stepped->ladder));
    }
}

} // namespace scalewright
