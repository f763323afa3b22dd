#include "reports/json/AssessmentJson.h"

#include "models/core/Ids.h"
#include "models/decision/risk/Funding.h"
#include "reports/content/workload/PlanSearchContent.h"
#include "reports/json/DecisionJson.h"
#include "reports/json/EvidenceJson.h"
#include "reports/json/LadderJson.h"
#include "reports/json/OptionJson.h"
#include "reports/wording/VerdictWording.h"

namespace scalewright {
namespace {

ReportJson listedJson(const ListedPlans& listed) {
    const PlanComparison& comparison = listed.comparison;
    const auto placedJson = [&](const PlacedPlan& placed) {
        ReportJson json{{"place", placed.place}};
        json.update(plannedJson(placed.plan, comparison.site.ranks));
        json.update(ReportJson{{"global_batch", placed.batch},
                               {"step_seconds", placed.step.value},
                               {"step_seconds_range",
                                timeRangeJson(placed.step * comparison.range.low, placed.step * comparison.range.high)},
                               {"slower_by", placed.slowerThan(comparison.best())},
                               {"memory_gib", placed.memory / gibibyte},
                               {"why_it_loses", whyItLoses(comparison, placed)}});
        return json;
    };
    ReportJson refused = ReportJson::object();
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
            {"in_use", comparison.inUse() ? placedJson(*comparison.inUse()) : ReportJson()},
            {"plans", jsonArrayOf(listed.plans, placedJson)}};
}

ReportJson fundingJson(const Funding& funding) {
    return {{"total", funding.ask().value},
            {"capital", funding.capital.value},
            {"running", funding.running.value},
            {"contingency", funding.contingency.value},
            {"reserve", funding.reserve.value}};
}

} // namespace

std::string assessmentJson(const Design& design, const Assessment& assessment) {
    const Verdict& verdict = assessment.verdict;
    const auto evidenceJson = [&](const EvidenceSummary& file) {
        const EvidenceRef& about = *findById(design.evidence, file.id);
        const auto said = [](const std::string& text) { return text.empty() ? ReportJson() : ReportJson(text); };
        return ReportJson{{"id", file.id},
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
    const VerdictWords words = verdictWords(design, assessment);
    const std::optional<Funding> funding =
        verdict.choice.empty() ? std::nullopt : fundingOf(assessment, assessment.options[assessment.featured()]);
    return printedJson({{"verdict",
                         {{"summary", verdictText(design, assessment)},
                          {"sentence", words.sentence},
                          {"reasons", words.reasons},
                          {"choice", verdict.choice.empty() ? ReportJson() : ReportJson(verdict.choice)}}},
                        {"ask", funding && assessment.risk ? fundingJson(*funding) : ReportJson()},
                        {"options", jsonArrayOf(assessment.options,
                                                [&](const OptionAssessment& option) {
                                                    return optionJson(design, assessment, option);
                                                })},
                        {"currency", design.catalog.currency},
                        {"evidence", jsonArrayOf(assessment.study->files, evidenceJson)},
                        {"calibration", fitRecordsJson(*assessment.study)}});
}

std::string acceptanceJson(std::span<const OptionAssessment* const> options, Formatter format) {
    return printedJson({{"options", jsonArrayOf(options, [&](const OptionAssessment* option) {
                             return ReportJson{{"id", option->id},
                                               {"name", option->name},
                                               {"evidence", reviewJson(option->review, format)}};
                         })}});
}

std::string healthJson(const JobHealth& health) {
    return printedJson(
        {{"mfu_percent", 100 * health.mfu},
         {"tflops_per_gpu", health.ratePerGpu / teraflopPerSecond},
         {"tokens_per_gpu_second", health.tokensPerGpuSecond},
         {"comm_percent", health.communicationShare ? ReportJson(100 * *health.communicationShare) : ReportJson()},
         {"status", nameOf(health.status())},
         {"findings", findingsJson(health.findings)}});
}

std::string searchJson(const std::vector<ListedPlans>& options, const SearchProgress* designs) {
    ReportJson json{{"options", jsonArrayOf(options, listedJson)}, {"designs", nullptr}};
    if (designs) {
        json["designs"] = {{"clusters", designs->clusters},
                           {"timed", designs->timed},
                           {"frontier", jsonArrayOf(designs->frontier, [&](const FoundDesign& found) {
                                ReportJson point = foundJson(found);
                                point["plan"] = designs->subject == SearchSubject::Transformer ? planJson(found.plan)
                                                                                               : ReportJson();
                                return point;
                            })}};
    }
    return printedJson(json);
}

std::string memoJson(const std::string& path, const std::string& revisionId) {
    return printedJson({{"file", path}, {"revision", revisionId.empty() ? ReportJson() : ReportJson(revisionId)}});
}

std::string tablesJson(const std::vector<KeyedTable>& tables) {
    ReportJson json = ReportJson::object();
    for (const KeyedTable& table : tables) {
        json[table.key] = jsonArrayOf(table.rows, [&](const std::vector<std::string>& row) {
            ReportJson cells;
            for (std::size_t column = 0; column < row.size(); ++column) {
                cells[table.columnKeys.at(column)] = row[column];
            }
            return cells;
        });
    }
    return printedJson(json);
}

std::string boundaryJson(const Ladder& ladder, bool explain) {
    ReportJson json = ladderJson(ladder);
    if (explain) {
        json["explanation"] = jsonArrayOf(ladder.derivation, [](const DerivationLine& line) {
            return ReportJson{
                {"subject", line.subject}, {"figure", line.label}, {"formula", line.formula}, {"value", line.value}};
        });
    }
    return printedJson(json);
}

std::string writtenJson(const std::string& path, const std::vector<std::string>& added,
                        const std::vector<std::string>& alreadyStored, const std::vector<std::string>& skipped) {
    ReportJson json{{"file", path}};
    if (!added.empty() || !alreadyStored.empty()) {
        json["added"] = added;
        json["already_stored"] = alreadyStored;
        json["skipped"] = skipped;
    }
    return printedJson(json);
}

} // namespace scalewright
