#include "reports/content/workload/PlanSearchContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/workload/training/schedules/Schedule.h"

#include <algorithm>
#include <array>

namespace scalewright {
namespace {

std::string_view spentOn(const std::optional<Activity>& activity) {
    // In the order of Activity.
    constexpr std::array<std::string_view, activityCount> phrases{"in attention's projections",
                                                                  "in attention",
                                                                  "in the MLPs",
                                                                  "in norms and residuals",
                                                                  "in the output layer",
                                                                  "in recomputation",
                                                                  "in the optimizer",
                                                                  "waiting for tensor traffic",
                                                                  "waiting for context traffic",
                                                                  "waiting for expert traffic",
                                                                  "waiting for pipeline sends",
                                                                  "waiting for weights and gradients",
                                                                  "idle in the pipeline bubble",
                                                                  "waiting for the host",
                                                                  "waiting for offloaded activations"};
    return activity ? phrases.at(static_cast<std::size_t>(*activity)) : "in the other phases";
}

bool mayTrimBatch(const PlanComparison& comparison) {
    return jobOf(comparison.design, comparison.option(), comparison.correction).transformer->batchTolerance > 0;
}

bool isInUse(const PlanComparison& comparison, const TimedPlan& timed) {
    return comparison.inUse() != nullptr && comparison.inUse()->plan == timed.plan;
}

std::string cautionsOn(const PlanComparison& comparison) {
    const Job job = jobOf(comparison.design, comparison.option(), comparison.correction);
    const bool overlaps = job.stack->overlapsExperts || scheduleOf(comparison.best().plan).isMirrored;
    if (job.transformer->model.expertLayers() == 0 || (job.stack->dispatcher == Dispatcher::DeepEp && overlaps)) {
        return "";
    }
    return job.stack->dispatcher == Dispatcher::DeepEp
               ? " This stack does not overlap the experts' traffic; one that does would favour wider EP."
               : " This stack sends tokens to experts by a plain alltoall; DeepEP would favour wider EP.";
}

std::string slowerText(double share) {
    return share < 0.001 ? "under 0.1%" : fmt::format("{:.{}f}%", 100 * share, share < 1 ? 1 : 0);
}

} // namespace

std::string planFinding(const PlanComparison& comparison) {
    const PlacedPlan& best = comparison.best();
    const PlacedPlan* used = comparison.inUse();
    const std::string gpus = counted(comparison.site.ranks, "GPU");
    if (!used) {
        return fmt::format("The best plan on {} takes {} a step; the plan as set cannot run there", gpus,
                           text(best.step));
    }
    if (used->pace.whole <= best.pace.whole) {
        const std::string kind = used->plan.pipeline > 1 ? fmt::format("{} plan", scheduleOf(used->plan).name) : "plan";
        return fmt::format("No {} on {} beats the one in use, at {} a step", kind, gpus, text(used->step));
    }
    return fmt::format("The best plan on {} takes {} a step; the one in use is {} slower", gpus, text(best.step),
                       slowerText(used->slowerThan(best)));
}

std::string planSearchNote(const PlanComparison& comparison) {
    const PlanRanking& ranking = comparison.ranking;
    std::string note = fmt::format("Of {}, {} can run, ranked by their time for the same tokens.",
                                   counted(ranking.tried(), "plan"), countText(ranking.running));
    note += " The precision and the pipeline's schedule stay as set, since they depend on your software.";
    if (!ranking.refused.empty()) {
        note += fmt::format(" The search ruled out {}.", refusalText(ranking));
    }
    note += cautionsOn(comparison);
    const Seconds step = comparison.best().step;
    note += fmt::format(" The best step's 80% range is {} to {}", text(step * comparison.range.low),
                        text(step * comparison.range.high));
    if (const Count close = comparison.closeLayouts(); close > 0) {
        return note + fmt::format(", which also covers {} of TP, PP, CP and EP. The leaders are closer than the "
                                  "model's error, so time a few of them before you choose.",
                                  counted(close, "other layout"));
    }
    return note + ", and every other layout of TP, PP, CP and EP lies beyond it.";
}

std::string whyItLoses(const PlanComparison& comparison, const TimedPlan& timed) {
    const PlacedPlan& best = comparison.best();
    if (timed.plan == best.plan) {
        return "The best";
    }
    if (timed.pace.whole <= best.pace.whole) {
        return timed.pace == best.pace ? "As fast" : "As fast: other phases set the step";
    }
    const PlanLoss loss = comparison.lossToBest(timed);
    const Job job = jobOf(comparison.design, comparison.option(), comparison.correction);
    const bool isStateSpace = loss.activity == Activity::Attention &&
                              std::ranges::count(layerGroupsOf(job.transformer->model), AttentionKind::StateSpace,
                                                 &LayerGroup::attention) > 0;
    return fmt::format("{} more {}", text(loss.time),
                       isStateSpace ? "in attention or state space" : spentOn(loss.activity));
}

std::vector<Column> planColumns(const PlanComparison& comparison) {
    std::vector<Column> columns{{"Rank", true},      {"Plan"},         {"Step", true},
                                {"Slower by", true}, {"Memory", true}, {"Why it loses"}};
    if (mayTrimBatch(comparison)) {
        columns.insert(columns.begin() + 2, {"Batch", true});
    }
    return columns;
}

Row planRow(const PlanComparison& comparison, const PlacedPlan& placed) {
    const bool isUsed = isInUse(comparison, placed);
    const double slower = placed.slowerThan(comparison.best());
    Row row{{countCell(placed.place),
             {planText(placed.plan, comparison.site.ranks) + (isUsed ? " (in use)" : "")},
             quantityCell(placed.step),
             slower > 0 ? numberCell(slower, Unit::Share, slowerText(slower)) : Cell(),
             quantityCell(placed.memory),
             {whyItLoses(comparison, placed)}},
            isUsed};
    if (mayTrimBatch(comparison)) {
        row.cells.insert(row.cells.begin() + 2, countCell(placed.batch));
    }
    return row;
}

Table planTable(const PlanComparison& comparison, std::span<const PlacedPlan> plans) {
    Table table{planColumns(comparison)};
    for (const PlacedPlan& placed : plans) {
        table.rows.push_back(planRow(comparison, placed));
    }
    if (comparison.inUse() != nullptr && std::ranges::none_of(table.rows, &Row::isStressed)) {
        table.rows.push_back(planRow(comparison, *comparison.inUse()));
    }
    return table;
}

} // namespace scalewright
