// The subcommands that print an assessment.

#include "app/cli/AssessArguments.h"
#include "models/core/Ids.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/ReviewContent.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SizingContent.h"
#include "reports/content/evidence/AcceptanceContent.h"
#include "reports/content/evidence/CalibrationContent.h"
#include "reports/content/evidence/EvidenceContent.h"
#include "reports/content/money/MoneyContent.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/scale/SharingContent.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/json/AssessmentJson.h"

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

Result<Evaluation> evaluateFile(const AssessArguments& arguments) {
    return openWithSettings(arguments).and_then(
        [](const OpenedProject& opened) { return evaluateWhole(opened.project); });
}

std::string unlessEmpty(const Table& table) {
    return table.rows.empty() ? "" : "\n" + alignedText(table);
}

std::string evidenceText(const Study& study, const EvidenceReview& review) {
    const std::vector<const StoredResult*> results = resultsOf(review);
    return fmt::format("{}{}{}\n{}\n\n{}\n", unlessEmpty(resultTable(results)), findingsText(results),
                       unlessEmpty(correctionTable(review)), calibrationNote(study, review), moneyText(review.money));
}

std::string acceptanceText(const OptionAssessment& option) {
    std::string report =
        fmt::format("== {} ==\n\n{}.\n{}{}", option.name, acceptanceFinding(option.review),
                    unlessEmpty(checklistTable(option.review)), unlessEmpty(renewalTable(option.review)));
    for (const PlannedTest& test : option.review.tests) {
        report += fmt::format("\n# {}. {}. {}.\n{}\n", test.step, test.what, test.expected, test.command);
    }
    return fmt::format("{}\n{}\n", report, testPlanNote);
}

std::string servingText(const OptionAssessment& option) {
    std::string shared = option.sharing ? fmt::format("\n{}.\n{}", sharedDayPlot(*option.sharing).title,
                                                      plainText(sharingPassages(option)))
                                        : "";
    if (!option.serving) {
        return shared;
    }
    const ServiceResult& serving = *option.serving;
    return fmt::format("{}\n{}\n{}{}{}", shared, fleetFinding(serving), plainText(fleetSizePassages(serving)),
                       plainText(latencyPassages(serving)), plainText(replicaPassages(serving)));
}

std::string reportText(const Evaluation& evaluation) {
    const auto& [design, assessment] = evaluation;
    std::string report =
        fmt::format("{}\n\n{}", assessment.verdict.summary, alignedText(comparisonTable(design, assessment)));
    report += plainText(tcoPassages(assessment)) +
              plainText(riskPassages(design, assessment, assessment.options[assessment.featured()])) +
              plainText(flipPassages(assessment));
    for (const OptionAssessment& option : assessment.options) {
        report += fmt::format("\n== {} ==\n", option.name);
        if (const Table fabric = fabricTable(option); !fabric.rows.empty()) {
            report += fmt::format("\n{}{}\n", alignedText(fabric),
                                  fabricFinding(*findById(design.options, option.id), option));
        }
        if (option.performance) {
            const Ladder& ladder = option.performance->ladder;
            report += fmt::format("\n{}{}\n", alignedText(ladderTable(ladder)), ladderNote(ladder));
            if (const Table plans = rungPlanTable(ladder); !plans.rows.empty()) {
                report += "\n" + alignedText(plans);
            }
        }
        report += servingText(option);
        if (option.sizing) {
            report +=
                fmt::format("\n{}.\n{}", sizingPlot(option).title, plainText(sizingPassages(option, design.limits)));
        }
        report += fmt::format("\n{}\n\n{}{}\n", billTitle(option), alignedText(billTable(option, design)),
                              gpuHourNote(option));
        report +=
            plainText(resourcePassages(assessment, option)) + plainText(reviewPassages(design, assessment, option));
        if (!design.evidence.empty()) {
            report += evidenceText(*assessment.study, option.review);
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
                        output.text += (options.empty() ? "" : "\n") + acceptanceText(option);
                        options.push_back(&option);
                    }
                }
                output.json = acceptanceJson(options);
                return output;
            });
        });
    };
}

} // namespace scalewright
