// The subcommand that adds a job history to the demand plan.

#include "app/cli/AssessArguments.h"
#include "models/core/Ids.h"
#include "models/demand/HistoryStream.h"
#include "models/project/BuiltIn.h"
#include "models/project/Templates.h"
#include "models/project/files/JobHistoryFile.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/json/AssessmentJson.h"
#include "reports/wording/HistoryWording.h"

#include <QFileInfo>

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

struct HistoryArguments {
    std::string file;
    std::string history;
    std::string output;
};

Result<Output> importHistoryInto(OpenedProject& opened, const JobHistory& history, const HistoryArguments& arguments) {
    Design& design = opened.project.design;
    const std::string name = QFileInfo(QString::fromStdString(arguments.history)).fileName().toStdString();
    return streamOf(history, name, design.rules.decision).and_then([&](Demand&& stream) {
        const std::string id = addStream(design, std::move(stream), likeAnyJob());
        adoptParts(design, builtInLibrary().catalog);
        return storeChanged(opened, arguments.file, arguments.output).map([&] {
            return Output{
                alignedText(demandTable(design, nullptr)) + historyImportNote(design, design.demand.size() - 1) + "\n",
                writtenJson(arguments.output.empty() ? arguments.file : arguments.output, {id}), history.warnings};
        });
    });
}

} // namespace

Run declareImportHistory(CLI::App& parser) {
    const auto arguments = std::make_shared<HistoryArguments>();
    parser.add_option("FILE", arguments->file, "A project or a design")->required();
    parser.add_option("HISTORY", arguments->history, "The output of sacct, or a table of jobs")->required();
    parser.add_option("-o,--output", arguments->output, "Write the changed design here, and leave FILE as it is")
        ->type_name("OUT.json");
    return [arguments] {
        return openProject(QString::fromStdString(arguments->file)).and_then([&](OpenedProject&& opened) {
            return readJobHistoryFile(QString::fromStdString(arguments->history))
                .and_then([&](const JobHistory& history) { return importHistoryInto(opened, history, *arguments); });
        });
    };
}

} // namespace scalewright
