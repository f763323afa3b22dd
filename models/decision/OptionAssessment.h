#pragma once

#include "models/decision/LimitCheck.h"
#include "models/decision/OptionCost.h"
#include "models/demand/FabricReport.h"
#include "models/demand/OptionWork.h"
#include "models/diagnosis/EvidenceReview.h"

#include <chrono>

namespace scalewright {

/// The day on which the first run ends, and the ends of its 80% range.
struct FinishDates {
    std::chrono::sys_days expected;
    std::chrono::sys_days earliest;
    std::chrono::sys_days latest;
};

/// The drawn cluster under the option's job.
struct DrawingReport {
    FabricReport fabric;
    /// The same if nothing had failed. Empty if nothing has.
    std::optional<FabricReport> repaired;
    /// The curves that the design chooses, the largest job first.
    std::vector<SCurve> curves;
};

/// The GPUs of the drawing; those that are paid for in the end, with spares and pods; and those of the largest job or
/// fleet.
struct GpuCounts {
    Count drawn = 0;
    Count billed = 0;
    Count used = 0;
};

/// The largest size of an option that is within its budget, its power limit, its rack limit and its hall.
struct LargestFit {
    Count nodes = 0;
    Count gpus = 0;
    /// Whether the work runs there, with no more nodes than these.
    bool holdsWork = false;
    /// The other limit that it then fails by the most. Empty if it fails none.
    std::optional<LimitCheck> missed;

    bool passes() const { return holdsWork && !missed; }
};

/// What the main job costs on the option's cluster, resized to it.
struct SizeCost {
    Watts power;
    Money capital;
    /// Zero if the run does not end within the horizon.
    Money run;
    /// Whether it meets the deadline and the window.
    bool isInTime = true;
};

struct OptionAssessment {
    std::string id;
    std::string name;
    bool usesWhatIf = false;
    /// The errors come first.
    std::vector<Problem> problems;
    OptionWork work;
    OptionFigures figures;
    OptionCost cost;
    WorkSchedule schedule;
    // Both are empty if the cluster has no working fabric.
    std::optional<OptionScore> score;
    std::optional<DrawingReport> drawing;
    /// Empty if the design has no order date, or the work does not end within a century.
    std::optional<FinishDates> finish;
    /// The day on which a service starts. Empty for other work, and if the design has no start date.
    std::optional<std::chrono::sys_days> inService;
    EvidenceReview review;
    std::vector<LimitCheck> limits;
    /// See conditionsOn.
    std::vector<Confirmation> conditions;
    GpuCounts gpus;
    /// Set if it misses one of those four limits, and a smaller size of it would not.
    std::optional<LargestFit> largestFit;
    /// Parallel to the ladder's rungs with its knee, and empty where the cluster cannot be resized. There are none
    /// unless the design's chart shows costs.
    std::vector<std::optional<SizeCost>> sizeCosts;

    /// The rating of all its hardware in the end. If that is rented, of the cluster that holds its work.
    Watts power() const { return score && ownsHardware(cost.tenure) ? score->tco.rating : cost.bill.power(); }
    bool isTimed() const { return work.need.has_value(); }
    /// The ends of the 80% range of the main work's finish. Requires work that ends.
    std::array<Seconds, 2> finishRange() const {
        if (const auto& ends = cost.atRangeEnds) {
            return {std::min(ends->front().finish, score->finish), std::max(ends->back().finish, score->finish)};
        }
        const RunTimes& run = *work.need->run;
        return {score->finish - std::min(score->run, score->finish) * (1 - run.shortest / run.expected),
                score->finish + score->run * (run.longest / run.expected - 1)};
    }
    /// Whether it can run: it is timed, and has no error.
    bool isSound() const { return isTimed() && firstError(problems) == nullptr; }
    bool passes() const { return outcome() != Outcome::Fail; }

    Outcome outcome() const {
        Outcome worst = conditions.empty() ? Outcome::Pass : Outcome::PassIfConfirmed;
        worst = isSound() ? worst : Outcome::Fail;
        for (const LimitCheck& check : limits) {
            worst = std::max(worst, check.outcome());
        }
        return worst;
    }

    /// The check that it comes nearest to failing, or fails by the most. Requires at least one.
    const LimitCheck& tightestLimit() const { return *std::ranges::max_element(limits, {}, &LimitCheck::ratio); }

    /// What would confirm an option that passes only if confirmed. Null for any other.
    const Confirmation* confirmation() const {
        if (!conditions.empty() && passes()) {
            return &conditions.front();
        }
        const auto unsure = std::ranges::find(limits, Outcome::PassIfConfirmed, &LimitCheck::outcome);
        return passes() && unsure != limits.end() ? &*unsure->test : nullptr;
    }
};

} // namespace scalewright
