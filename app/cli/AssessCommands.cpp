// The subcommands that assess a project or a design.

#include "app/cli/Command.h"
#include "models/design/Ids.h"
#include "models/design/Parameters.h"
#include "models/design/QuantityText.h"
#include "models/design/Validation.h"
#include "models/project/BuiltIn.h"
#include "reports/AssessmentJson.h"
#include "reports/content/EvidenceContent.h"
#include "reports/content/LadderContent.h"
#include "reports/content/NetworkContent.h"
#include "reports/content/OptionContent.h"
#include "reports/memo/Memo.h"

#include <QFileInfo>

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

struct AssessArguments {
    std::string file;
    std::vector<std::string> settings;
    std::string output;
};

std::shared_ptr<AssessArguments> declareAssessArguments(CLI::App& parser) {
    auto arguments = std::make_shared<AssessArguments>();
    parser.add_option("FILE", arguments->file, "A project or a design")->required();
    parser.add_option("--set", arguments->settings, "Change an input for this run only, such as limits.budget=45M")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
    return arguments;
}

Result<> applySettings(Design& design, const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) {
            return fail("'{}' is not of the form PATH=VALUE", excerpt(setting));
        }
        const std::string_view path = trimmed(std::string_view(setting).substr(0, equals));
        if (isWithin(path, "evidence") && path.ends_with(".sha256")) {
            return fail("{} follows from the file, and cannot be set", path);
        }
        if (auto done = setParameter(design, path, setting.substr(equals + 1)); !done) {
            return done;
        }
        adoptParts(design, builtInLibrary().catalog);
    }
    return validate(design);
}

Result<Evaluation> evaluateFile(const AssessArguments& arguments) {
    auto opened = openProject(qText(arguments.file));
    if (!opened) {
        return passOn(opened);
    }
    if (const auto applied = applySettings(opened->project.design, arguments.settings); !applied) {
        return fail("--set: {}", applied.error().message);
    }
    FabricCache cache;
    return evaluate(opened->project, cache);
}

std::vector<std::string> problemLines(const Assessment& assessment) {
    std::vector<std::string> lines;
    for (const OptionAssessment& option : assessment.options) {
        for (const Problem& problem : option.problems) {
            lines.push_back(fmt::format("{}: {}", option.name, problem.message));
        }
    }
    return lines;
}

std::string reportText(const Evaluation& evaluation) {
    const auto& [design, assessment] = evaluation;
    std::string report = fmt::format("{}\n\n{}", assessment.verdict.summary, alignedText(comparisonTable(assessment)));
    for (const OptionAssessment& option : assessment.options) {
        report += fmt::format("\n== {} ==\n", option.name);
        if (const Table fabric = fabricTable(option); !fabric.rows.empty()) {
            report += fmt::format("\n{}{}\n", alignedText(fabric),
                                  fabricFinding(*findById(design.options, option.id), option));
        }
        if (option.performance) {
            const Ladder& ladder = option.performance->ladder;
            report += fmt::format("\n{}{}\n", alignedText(ladderTable(ladder)), ladderNote(ladder));
        }
        report +=
            fmt::format("\n{}{}\n", alignedText(billTable(option, design)), gpuHourNote(option, design.economics));
        if (!assessment.evidence.empty()) {
            report += "\n" + alignedText(runTable(assessment, option));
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

Run declareMemo(CLI::App& parser) {
    const auto arguments = declareAssessArguments(parser);
    parser.add_option("-o,--output", arguments->output, "The PDF to write")->required();
    return [arguments] {
        return evaluateFile(*arguments).and_then([&](const Evaluation& evaluation) -> Result<Output> {
            const std::string& path = arguments->output;
            if (QFileInfo(qText(path)) == QFileInfo(qText(arguments->file))) {
                return fail("{}: the memo would replace the file that it is about; choose another name", path);
            }
            return writeWholeFile(qText(path), [&](QIODevice& pdf) { return writeMemo(evaluation, pdf); }).map([&] {
                return Output{fmt::format("Wrote {}\n", path), writtenJson(path), problemLines(evaluation.assessment)};
            });
        });
    };
}

} // namespace scalewright
