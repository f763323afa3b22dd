#include "reports/json/AssessmentJson.h"

#include "models/core/Ids.h"
#include "models/decision/review/DesignReview.h"
#include "models/design/inputs/Parameters.h"
#include "reports/content/workload/PlanSearchContent.h"
#include "reports/json/DecisionJson.h"
#include "reports/json/EvidenceJson.h"
#include "reports/json/FabricMetricsJson.h"
#include "reports/json/GoodputJson.h"
#include "reports/json/ServingJson.h"

#include <nlohmann/json.hpp>

#include <array>

namespace scalewright {
namespace {

using Json = nlohmann::ordered_json;

std::string printed(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class List, class Convert>
Json arrayOf(const List& list, Convert convert) {
    Json array = Json::array();
    for (const auto& item : list) {
        array.push_back(convert(item));
    }
    return array;
}

Json rangeJson(Seconds low, Seconds high) {
    return {{"low", low.value}, {"high", high.value}};
}

Json dateJson(const std::optional<std::chrono::sys_days>& date) {
    if (!date) {
        return {};
    }
    const std::chrono::year_month_day parts(*date);
    return fmt::format("{:04}-{:02}-{:02}", int{parts.year()}, unsigned{parts.month()}, unsigned{parts.day()});
}

std::string_view faultName(PlanFault fault) {
    // In the order of PlanFault.
    constexpr std::array<std::string_view, 11> names{"none",    "ranks",     "stages", "batch_too_small",
                                                     "experts", "shards",    "heads",  "sequence",
                                                     "batch",   "precision", "memory"};
    return names.at(static_cast<std::size_t>(fault));
}

/// With the keys and values of a design's `plan`.
Json planJson(const ParallelPlan& plan) {
    Json json;
    for (const Parameter& parameter : planType().parameters) {
        const Value value = parameter.get(&plan);
        json[std::string(parameter.key)] = parameter.isNumber() ? Json(static_cast<Count>(std::get<double>(value)))
                                                                : Json(std::get<std::string>(value));
    }
    return json;
}

Json plannedJson(const ParallelPlan& plan, Count ranks) {
    return {{"plan", planJson(plan)}, {"plan_text", planText(plan, ranks)}, {"replicas", ranks / plan.replicaRanks()}};
}

Json rungJson(const Rung& rung) {
    Json terms;
    for (const Term term : allTerms) {
        terms[std::string(nameOf(term))] = rung.step.terms[term].value;
    }
    Json json{
        {"ranks", rung.ranks},
        {"step_seconds", rung.step.total().value},
        {"step_seconds_range", rangeJson(rung.step.total() * rung.range.low, rung.step.total() * rung.range.high)},
        {"efficiency", rung.efficiency},
        {"binding", textOf(rung.bottleneck).name},
        {"remedy", textOf(rung.bottleneck).remedy},
        {"terms", terms},
        {"hidden_seconds", rung.step.hidden.value},
        {"expected_interruptions", rung.run.interruptions},
        {"goodput", rung.run.goodput},
        {"grown", rung.isGrown}};
    if (rung.tokens > 0) {
        json.update(plannedJson(rung.plan, rung.ranks));
        json["global_batch"] = rung.step.batch;
        json["memory_gib"] = rung.step.memory / gibibyte;
        json["tokens_per_gpu_second"] = rung.tokensPerGpuSecond();
    }
    return json;
}

Json trainingJson(const Rung& target, const TrainingDetail& detail) {
    const auto stageJson = [](const StageDetail& stage) {
        const StageMemory& memory = stage.memory;
        return Json{{"layers", stage.layers},
                    {"memory_gib", memory.total() / gibibyte},
                    {"weights_gib", memory.weights / gibibyte},
                    {"gradients_gib", memory.gradients / gibibyte},
                    {"optimizer_gib", memory.optimizer / gibibyte},
                    {"activations_gib", memory.activations / gibibyte},
                    {"workspace_gib", memory.workspace / gibibyte}};
    };
    Json json = plannedJson(target.plan, target.ranks);
    json.update(Json{{"global_batch", target.step.batch},
                     {"micro_batches", detail.microBatches},
                     {"tokens_per_gpu_second", target.tokensPerGpuSecond()},
                     {"mfu", detail.modelUtilisation(target.step.total())},
                     {"hfu", detail.hardwareUtilisation(target.step.total())},
                     {"memory_gib", target.step.memory / gibibyte},
                     {"capacity_gib", detail.capacity / gibibyte},
                     {"stages", arrayOf(detail.stages, stageJson)}});
    return json;
}

Json troubleJson(const PlanTrouble& trouble) {
    Json nearest;
    if (const auto& offer = trouble.nearest) {
        nearest = plannedJson(offer->plan, offer->ranks);
        nearest["ranks"] = offer->ranks;
        nearest["step_seconds"] = offer->step.value;
    }
    return {{"fault", faultName(trouble.fault)}, {"reason", trouble.reason}, {"nearest", nearest}};
}

/// The keys that are null without a performance, or without a date or a transformer.
Json forecastJson(const std::optional<Performance>& performance) {
    Json json{{"step_seconds_range", nullptr},
              {"run_seconds_range", nullptr},
              {"finish_date", nullptr},
              {"finish_date_range", nullptr},
              {"training", nullptr}};
    if (!performance) {
        return json;
    }
    const Rung& target = performance->ladder.target;
    json["step_seconds_range"] =
        rangeJson(target.step.total() * target.range.low, target.step.total() * target.range.high);
    json["run_seconds_range"] = rangeJson(target.shortestRun(), target.longestRun());
    if (performance->finishDate) {
        json["finish_date"] = dateJson(performance->finishDate);
        json["finish_date_range"] = {{"low", dateJson(performance->earliestFinish)},
                                     {"high", dateJson(performance->latestFinish)}};
    }
    if (const auto& detail = performance->ladder.record.training) {
        json["training"] = trainingJson(target, *detail);
    }
    return json;
}

Json listedJson(const ListedPlans& listed) {
    const PlanComparison& comparison = listed.comparison;
    const auto placedJson = [&](const PlacedPlan& placed) {
        Json json{{"place", placed.place}};
        json.update(plannedJson(placed.plan, comparison.site.ranks));
        json.update(Json{
            {"global_batch", placed.batch},
            {"step_seconds", placed.step.value},
            {"step_seconds_range", rangeJson(placed.step * comparison.range.low, placed.step * comparison.range.high)},
            {"slower_by", placed.slowerThan(comparison.best())},
            {"memory_gib", placed.memory / gibibyte},
            {"why_it_loses", whyItLoses(comparison, placed)}});
        return json;
    };
    Json refused = Json::object();
    for (const auto& [fault, count] : comparison.ranking.refused) {
        refused[std::string(faultName(fault))] = count;
    }
    return {{"id", comparison.option().id},
            {"name", labelOf(comparison.option())},
            {"ranks", comparison.site.ranks},
            {"summary", planFinding(comparison)},
            {"tried", comparison.ranking.tried()},
            {"valid", comparison.ranking.running},
            {"refused", refused},
            {"layouts_within_error", comparison.closeLayouts()},
            {"in_use", comparison.inUse() ? placedJson(*comparison.inUse()) : Json()},
            {"plans", arrayOf(listed.plans, placedJson)}};
}

Json ladderJson(const Ladder& ladder) {
    return {{"ranks", ladder.target.ranks},
            {"step_seconds", ladder.target.step.total().value},
            {"efficiency", ladder.target.efficiency},
            {"knee_ranks", ladder.kneeRanks},
            {"knee_is_lower_bound", ladder.kneeIsLowerBound},
            {"ladder_stop_reason", ladder.stopReason.empty() ? Json() : Json(ladder.stopReason)},
            {"expected_interruptions", ladder.target.run.interruptions},
            {"ladder", arrayOf(ladder.rungs, rungJson)}};
}

Json reportJson(const FabricReport& report, const Cluster& cluster) {
    Json json{{"working_gpus", report.workingGpus},
              {"all_reduce_busbw_gbs", report.allReduce / gigabytePerSecond},
              {"alltoall_busbw_gbs", report.allToAll / gigabytePerSecond}};
    if (report.metrics) {
        json.update(metricsJson(*report.metrics));
    }
    if (const auto& loads = report.loads) {
        json["bottleneck"] = loads->bottleneck ? Json(cluster.bundles[*loads->bottleneck].id) : Json();
        json["loads"] = Json::object();
        for (std::size_t index = 0; index < cluster.bundles.size(); ++index) {
            json["loads"][cluster.bundles[index].id] = loads->bundles[index];
        }
    }
    return json;
}

Json optionJson(const OptionAssessment& option, const Design& design, const Assessment& assessment) {
    Json json{{"id", option.id}, {"name", option.name}};
    json.update(ladderJson(option.performance ? option.performance->ladder : Ladder()));
    if (const auto& performance = option.performance) {
        json.update(option.isStepped() ? goodputJson(*performance)
                                       : Json{{"goodput", 1},
                                              {"run_seconds", performance->ladder.target.run.wallTime.value},
                                              {"run", nullptr}});
        json["cost_per_run"] = performance->costPerRun.value;
    } else {
        for (Json& value : json) {
            value = value.is_number() || value.is_boolean() ? Json() : value;
        }
        json["goodput"] = json["run_seconds"] = json["run"] = json["cost_per_run"] = nullptr;
    }
    json.update(forecastJson(option.performance));
    json.update(servingJson(option));
    json["plan_trouble"] = option.planTrouble ? troubleJson(*option.planTrouble) : Json();
    json["fabric"] = option.fabric ? reportJson(*option.fabric, findById(design.options, option.id)->cluster) : Json();
    json["bill_of_materials"] = arrayOf(option.bill.lines, [](const BillLine& line) {
        return Json{{"item", line.item},
                    {"quantity", line.quantity},
                    {"unit_price", line.unitPrice.value},
                    {"total", line.total().value},
                    {"price_path", line.pricePath}};
    });
    json["capex"] = option.bill.capital().value;
    json["power_kw"] = option.bill.power() / kilowatt;
    json["cost_per_gpu_hour"] = option.score ? Json(option.score->tco.gpuHour.value) : Json();
    json["evidence"] = reviewJson(option.review);
    json.update(decisionJson(assessment, option));
    json["review"] = arrayOf(reviewOption(design, assessment, option), [](const ReviewPoint& point) {
        return Json{{"finding", point.title},
                    {"at_stake", point.damage ? Json(point.damage->value) : Json()},
                    {"reason", point.reason},
                    {"mend", point.fix}};
    });
    json["problems"] = arrayOf(option.problems, [](const Problem& problem) {
        return Json{{"severity", problem.severity == Severity::Error ? "error" : "warning"},
                    {"message", problem.message},
                    {"path", problem.path}};
    });
    return json;
}

} // namespace

std::string assessmentJson(const Design& design, const Assessment& assessment) {
    const Verdict& verdict = assessment.verdict;
    const auto evidenceJson = [&](const EvidenceSummary& file) {
        const EvidenceRef& about = *findById(design.evidence, file.id);
        const auto said = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
        return Json{{"id", file.id},
                    {"name", file.name},
                    {"sha256", file.sha256},
                    {"format", file.format},
                    {"runs", file.runs},
                    {"warnings", file.warnings},
                    {"system", said(about.system)},
                    {"date", said(about.date)},
                    {"software", said(about.software)},
                    {"purpose", about.purpose == Purpose::Production ? "production" : "benchmark"},
                    {"baseline", about.isBaseline}};
    };
    return printed(
        {{"verdict",
          {{"summary", verdict.summary}, {"choice", verdict.choice.empty() ? Json() : Json(verdict.choice)}}},
         {"options", arrayOf(assessment.options,
                             [&](const OptionAssessment& option) { return optionJson(option, design, assessment); })},
         {"currency", design.catalog.currency},
         {"evidence", arrayOf(assessment.study->files, evidenceJson)},
         {"calibration", fitRecordsJson(*assessment.study)}});
}

std::string acceptanceJson(std::span<const OptionAssessment* const> options) {
    return printed({{"options", arrayOf(options, [](const OptionAssessment* option) {
                         return Json{
                             {"id", option->id}, {"name", option->name}, {"evidence", reviewJson(option->review)}};
                     })}});
}

std::string healthJson(const JobHealth& health) {
    return printed({{"mfu_percent", 100 * health.mfu},
                    {"tflops_per_gpu", health.ratePerGpu / teraflopPerSecond},
                    {"tokens_per_gpu_second", health.tokensPerGpuSecond},
                    {"comm_percent", health.communicationShare ? Json(100 * *health.communicationShare) : Json()},
                    {"status", nameOf(health.status())},
                    {"findings", findingsJson(health.findings)}});
}

std::string searchJson(const std::vector<ListedPlans>& options, const SearchProgress* designs) {
    Json json{{"options", arrayOf(options, listedJson)}, {"designs", nullptr}};
    if (designs) {
        json["designs"] = {{"clusters", designs->clusters},
                           {"timed", designs->timed},
                           {"frontier", arrayOf(designs->frontier, [&](const FoundDesign& found) {
                                Json point = foundJson(found);
                                point["plan"] =
                                    designs->subject == SearchSubject::Transformer ? planJson(found.plan) : Json();
                                return point;
                            })}};
    }
    return printed(json);
}

std::string memoJson(const std::string& path, const std::string& revisionId) {
    return printed({{"file", path}, {"revision", revisionId.empty() ? Json() : Json(revisionId)}});
}

std::string tablesJson(const std::vector<KeyedTable>& tables) {
    Json json = Json::object();
    for (const KeyedTable& table : tables) {
        json[table.key] = arrayOf(table.rows, [&](const std::vector<std::string>& row) {
            Json cells;
            for (std::size_t column = 0; column < row.size(); ++column) {
                cells[table.columnKeys.at(column)] = row[column];
            }
            return cells;
        });
    }
    return printed(json);
}

std::string boundaryJson(const Ladder& ladder, bool explain) {
    Json json = ladderJson(ladder);
    if (explain) {
        json["explanation"] = arrayOf(ladder.derivation, [](const DerivationLine& line) {
            return Json{
                {"subject", line.subject}, {"figure", line.label}, {"formula", line.formula}, {"value", line.value}};
        });
    }
    return printed(json);
}

std::string writtenJson(const std::string& path, const std::vector<std::string>& added,
                        const std::vector<std::string>& alreadyStored, const std::vector<std::string>& skipped) {
    Json json{{"file", path}};
    if (!added.empty() || !alreadyStored.empty()) {
        json["added"] = added;
        json["already_stored"] = alreadyStored;
        json["skipped"] = skipped;
    }
    return printed(json);
}

} // namespace scalewright
