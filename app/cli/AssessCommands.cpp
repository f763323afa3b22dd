// The subcommands that print an assessment.

#include "app/cli/AssessArguments.h"
#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/ReviewContent.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SizingContent.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/content/evidence/AcceptanceContent.h"
#include "reports/content/evidence/CalibrationContent.h"
#include "reports/content/evidence/EvidenceContent.h"
#include "reports/content/money/BillContent.h"
#include "reports/content/money/PurchaseContent.h"
#include "reports/content/money/TcoContent.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/scale/PoolContent.h"
#include "reports/content/scale/ScalingContent.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/json/AssessmentJson.h"
#include "reports/wording/RemedyWording.h"
#include "reports/wording/VerdictWording.h"
#include "reports/wording/acceptance/TestPlanWording.h"

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

Result<Evaluation> evaluateFile(const AssessArguments& arguments) {
    return openWithSettings(arguments).and_then([](const OpenedProject& opened) {
        AssessCache cache;
        return evaluateWithRisk(opened.project, cache);
    });
}

std::string unlessEmpty(const Table& table) {
    return table.rows.empty() ? "" : "\n" + alignedText(table);
}

std::string evidenceText(const Study& study, const EvidenceReview& review, Formatter format) {
    const std::vector<const StoredResult*> results = resultsOf(review);
    return fmt::format("{}{}{}\n{}\n\n{}\n", unlessEmpty(resultTable(results)), findingsText(results),
                       unlessEmpty(correctionTable(review)), calibrationNote(study, review), moneyText(review, format));
}

std::string verdictLines(const Design& design, const Assessment& assessment) {
    const VerdictWords verdict = verdictWords(design, assessment);
    std::string lines = verdict.sentence + "\n";
    for (const std::string& reason : verdict.reasons) {
        lines += fmt::format("- {}\n", reason);
    }
    return lines;
}

/// Adds each command of the test plan to `commands`.
std::string acceptanceText(const OptionAssessment& option, std::vector<std::string>& commands) {
    std::string report =
        fmt::format("== {} ==\n\n{}.\n{}{}", option.name, acceptanceFinding(option.review),
                    unlessEmpty(checklistTable(option.review)), unlessEmpty(renewalTable(option.review)));
    for (const TestPlanLine& test : testPlanLines(option.review)) {
        report += fmt::format("\n# {}. {}. {}.\n{}\n", test.step, test.what, test.expected, test.command);
        commands.push_back(test.command);
    }
    return fmt::format("{}\n{}\n", report, testPlanNote);
}

std::string ladderReportText(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const Ladder& ladder = *option.work.ladder();
    return fmt::format("\n{}{}\n{}\n{}\n{}", alignedText(ladderTable(ladder)), ladderNote(design, option),
                       unlessEmpty(rungPlanTable(ladder)), bottleneckText(design, option),
                       unlessEmpty(remedyTable(*remediesOf(assessment, option), Formatter(design))));
}

std::string sizingReportText(const SweepResult& swept, const Limits& limits) {
    return swept.sizing ? fmt::format("\n{}.\n{}", sizingPlot(swept).title, plainText(sizingPassages(swept, limits)))
                        : "";
}

std::string fleetReportText(const ServiceResult& service) {
    return fmt::format("\n{}\n{}{}{}", fleetFinding(service), plainText(fleetSizePassages(service)),
                       plainText(latencyPassages(service)), plainText(poolPassages(service)));
}

std::string workReportText(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const std::string shared =
        hasTimeline(design, option)
            ? fmt::format("\n{}.\n{}{}{}", demandPlot(design, option).title, plainText(demandPassages(design, option)),
                          unlessEmpty(purchaseTable(design, option)), unlessEmpty(paymentTable(design, option)))
            : "";
    return std::visit(
        Overloaded{[&](const Untimed&) { return std::string(shared); },
                   [&](const SteppedResult&) { return ladderReportText(design, assessment, option) + shared; },
                   [&](const SweepResult& swept) {
                       return ladderReportText(design, assessment, option) + shared +
                              sizingReportText(swept, design.limits);
                   },
                   [&](const ServiceResult& service) { return shared + fleetReportText(service); }},
        option.work.result);
}

std::string reportText(const Evaluation& evaluation) {
    const auto& [design, assessment] = evaluation;
    const Formatter format(design);
    std::string report =
        fmt::format("{}\n{}", verdictLines(design, assessment), alignedText(comparisonTable(design, assessment)));
    report += plainText(tcoPassages(assessment, format)) +
              plainText(riskPassages(design, assessment, assessment.options[assessment.featured()])) +
              plainText(flipPassages(assessment, format));
    for (const OptionAssessment& option : assessment.options) {
        report += fmt::format("\n== {} ==\n", option.name);
        if (const Table fabric = fabricTable(option); !fabric.rows.empty()) {
            report += fmt::format("\n{}{}\n", alignedText(fabric),
                                  fabricFinding(*findById(design.options, option.id), option));
        }
        report += workReportText(design, assessment, option);
        report += fmt::format("\n{}\n\n{}{}\n", billTitle(option), alignedText(billTable(option, design)),
                              gpuHourNote(option, format));
        report += plainText(resourcePassages(assessment, option, format)) +
                  plainText(reviewPassages(design, assessment, option));
        if (!assessment.study->results.empty()) {
            report += evidenceText(*assessment.study, option.review, format);
        }
    }
    return report;
}

} // namespace

Run declareEvaluate(CLI::App& parser) {
    return [arguments = declareAssessArguments(parser)] {
        return evaluateFile(*arguments).map([](const Evaluation& evaluation) {
            return Output{reportText(evaluation), assessmentJson(evaluation.design, evaluation.assessment),
                          problemLines(evaluation.assessment)};
        });
    };
}

Run declareAcceptance(CLI::App& parser) {
    const auto arguments = declareAssessArguments(parser);
    const auto id = std::make_shared<std::string>();
    parser.add_option("--option", *id, "Show only the option with this id")->type_name("ID");
    return [arguments, id] {
        return evaluateFile(*arguments).and_then([&](const Evaluation& evaluation) {
            return optionNamed(evaluation.design, *id).map([&](const Option* chosen) {
                Output output{.warnings = problemLines(evaluation.assessment)};
                std::vector<const OptionAssessment*> options;
                for (const OptionAssessment& option : evaluation.assessment.options) {
                    if (chosen == nullptr || option.id == chosen->id) {
                        output.text += (options.empty() ? "" : "\n") + acceptanceText(option, output.keptWhole);
                        options.push_back(&option);
                    }
                }
                output.json = acceptanceJson(options, Formatter(evaluation.design));
                return output;
            });
        });
    };
}

} // namespace scalewright
