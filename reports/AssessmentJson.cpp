#include "reports/AssessmentJson.h"

#include "models/design/Ids.h"
#include "reports/MetricsJson.h"

#include <nlohmann/json.hpp>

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

Json rungJson(const Rung& rung) {
    Json terms;
    for (const Term term : allTerms) {
        terms[std::string(nameOf(term))] = rung.step.terms[term].value;
    }
    return {{"ranks", rung.ranks},
            {"step_seconds", rung.step.total().value},
            {"efficiency", rung.efficiency},
            {"binding", textOf(rung.binding).name},
            {"remedy", textOf(rung.binding).remedy},
            {"terms", terms},
            {"hidden_seconds", rung.step.hidden.value},
            {"expected_interruptions", rung.run.interruptions},
            {"grown", rung.isGrown}};
}

Json ladderJson(const Ladder& ladder) {
    return {{"ranks", ladder.target.ranks},
            {"step_seconds", ladder.target.step.total().value},
            {"efficiency", ladder.target.efficiency},
            {"knee_ranks", ladder.kneeRanks},
            {"knee_is_lower_bound", ladder.kneeIsLowerBound},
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

Json optionJson(const OptionAssessment& option, const Design& design) {
    Json json{{"id", option.id}, {"name", option.name}};
    json.update(ladderJson(option.performance ? option.performance->ladder : Ladder()));
    if (const auto& performance = option.performance) {
        json["goodput"] = performance->ladder.target.run.goodput;
        json["run_seconds"] = performance->ladder.target.run.wallTime.value;
        json["cost_per_run"] = performance->costPerRun.value;
    } else {
        for (Json& value : json) {
            value = value.is_number() || value.is_boolean() ? Json() : value;
        }
        json["goodput"] = json["run_seconds"] = json["cost_per_run"] = nullptr;
    }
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
    json["cost_per_gpu_hour"] = option.gpuHour ? Json(option.gpuHour->total().value) : Json();
    json["limits"] = arrayOf(option.limits, [](const LimitCheck& check) {
        return Json{{"limit", check.label}, {"passes", check.passes()}, {"margin", check.margin}};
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
    const auto evidenceJson = [](const EvidenceSummary& file) {
        return Json{{"id", file.id},         {"name", file.name}, {"sha256", file.sha256},
                    {"format", file.format}, {"runs", file.runs}, {"warnings", file.warnings}};
    };
    return printed(
        {{"verdict",
          {{"summary", verdict.summary}, {"choice", verdict.choice.empty() ? Json() : Json(verdict.choice)}}},
         {"options",
          arrayOf(assessment.options, [&](const OptionAssessment& option) { return optionJson(option, design); })},
         {"evidence", arrayOf(assessment.evidence, evidenceJson)}});
}

std::string boundaryJson(const Ladder& ladder, bool explain) {
    Json json = ladderJson(ladder);
    if (explain) {
        json["explanation"] = arrayOf(ladder.working, [](const WorkingLine& line) {
            return Json{
                {"subject", line.subject}, {"figure", line.label}, {"formula", line.formula}, {"value", line.value}};
        });
    }
    return printed(json);
}

std::string writtenJson(const std::string& path, const std::vector<std::string>& added,
                        const std::vector<std::string>& alreadyStored) {
    Json json{{"file", path}};
    if (!added.empty() || !alreadyStored.empty()) {
        json["added"] = added;
        json["already_stored"] = alreadyStored;
    }
    return printed(json);
}

} // namespace scalewright
