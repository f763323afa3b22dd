#include "reports/json/DemandJson.h"

#include "models/core/Ids.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/wording/DemandWording.h"

#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

using PlanJson = nlohmann::ordered_json;

PlanJson askJson(const Design& design, const OptionAssessment& option, std::size_t index) {
    const Ask& ask = option.cost.detail.asks[index];
    const AskOutcome& outcome = option.schedule.timeline.asks[index];
    const PlacedWork& work = outcome.work;
    const bool isEntry = index < entryCountOf(design);
    const bool runs = !isEntry || option.work.entries[index].runs();
    const std::optional<QueueWaits>& queue = option.schedule.queues[index];
    const double doneIfNoneAsked = runs ? 1 : 0;
    return {{"id", isEntry ? entryFor(design, design.options.front(), index).id : "economics.utilisation"},
            {"name", askLabelOf(design, index)},
            {"ranks", isEntry && runs ? PlanJson(option.work.entries[index].need.gpus) : PlanJson()},
            {"most_gpus", outcome.mostGpus},
            {"gpu_hours", work.asked()},
            {"done_share", work.asked() > 0 ? work.done() / work.asked() : doneIfNoneAsked},
            {"rented_share", work.asked() > 0 ? work.rented / work.asked() : 0},
            {"wait_seconds", option.schedule.meanWaitOf(index).value},
            {"wait_p95_seconds", queue ? PlanJson(queue->atPercentile.value) : PlanJson()},
            {"finish_seconds",
             ask.kind == AskKind::OneRun && !ask.isLeftOut ? PlanJson(outcome.finish.value) : PlanJson()}};
}

PlanJson monthsJson(const Timeline& timeline) {
    PlanJson months = PlanJson::array();
    for (std::size_t index = 0; index < timeline.capacity.size(); ++index) {
        std::vector<double> done(timeline.asks.size());
        for (std::size_t ask = 0; ask < done.size(); ++ask) {
            done[ask] = timeline.at(index, ask).done();
        }
        months.push_back({{"capacity_gpu_hours", timeline.capacity[index]},
                          {"done_gpu_hours", done},
                          {"rented_gpu_hours", timeline.in(index).rented},
                          {"present_cluster_gpu_hours", timeline.in(index).onPresent},
                          {"undone_gpu_hours", timeline.in(index).undone}});
    }
    return months;
}

PlanJson trancheJson(const Option& own, const OptionAssessment& option, const Tranche& tranche) {
    const auto& latestOrders = option.cost.advice.latestOrders;
    PlanJson latest;
    if (tranche.purchase && !latestOrders.empty() && latestOrders[*tranche.purchase]) {
        latest = latestOrders[*tranche.purchase]->value;
    }
    return {{"id", tranche.purchase ? PlanJson(own.purchases[*tranche.purchase].id) : PlanJson()},
            {"gpus", std::llround(tranche.lot.gpus)},
            {"speed", tranche.lot.speed},
            {"hardware", tranche.lot.hardware.value},
            {"ordered_seconds", tranche.ordered.value},
            {"delivered_seconds", tranche.delivered.value},
            {"latest_order_seconds", latest}};
}

} // namespace

PlanJson demandJson(const Design& design, const OptionAssessment& option) {
    PlanJson json{{"demand", PlanJson::array()},
                  {"timeline", nullptr},
                  {"purchases", PlanJson::array()},
                  {"next_purchase", nullptr}};
    if (!option.score) {
        return json;
    }
    for (std::size_t index = 0; index < option.cost.detail.asks.size(); ++index) {
        json["demand"].push_back(askJson(design, option, index));
    }
    const ResourceUse& peak = option.schedule.timeline.peak;
    json["timeline"] = {{"peak",
                         {{"gpus", peak.gpus},
                          {"memory_gib", peak.memory / gibibyte},
                          {"fabric_gbs", peak.fabric / gigabytePerSecond},
                          {"storage_gbs", peak.storage / gigabytePerSecond}}},
                        {"months", monthsJson(option.schedule.timeline)}};
    for (const Tranche& tranche : option.cost.detail.tranches) {
        if (!tranche.isSunk) {
            json["purchases"].push_back(trancheJson(*findById(design.options, option.id), option, tranche));
        }
    }
    if (const auto& next = option.cost.advice.next) {
        json["next_purchase"] = {{"nodes", next->nodes}, {"order_by_seconds", next->orderBy.value}};
    }
    return json;
}

} // namespace scalewright
