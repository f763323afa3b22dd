#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace scalewright {

/// What a subcommand prints when it succeeds. The text is wrapped to the terminal, unless it is the JSON itself.
struct Output {
    std::string text;
    /// Printed in place of the text when --json is given.
    std::string json;
    /// Printed to standard error.
    std::vector<std::string> warnings;
    /// Commands in the text that people copy, which are never wrapped. The arguments, such as paths, never are either.
    std::vector<std::string> keptWhole;
};

using Run = std::function<Result<Output>()>;

struct Command {
    const char* name;
    const char* summary;
    /// Declares the arguments, and returns what to run once they are parsed.
    Run (*declare)(CLI::App& parser);
    /// Whether it may open a design, and so takes --allow-outside-files.
    bool opensDesign = false;
    /// Whether it paints, and so needs a QApplication.
    bool paints = false;
};

/// The option that a flag names; null if the id is empty. The error lists the ids.
Result<const Option*> optionNamed(const Design& design, const std::string& id, std::string_view flag = "--option");

Run declareNew(CLI::App& parser);
Run declareExport(CLI::App& parser);
Run declareSchema(CLI::App& parser);
Run declareImport(CLI::App& parser);
Run declareImportTopology(CLI::App& parser);
Run declareImportQuote(CLI::App& parser);
Run declareImportHistory(CLI::App& parser);
Run declareImportRequests(CLI::App& parser);
Run declareExportTopology(CLI::App& parser);
Run declareCompareCables(CLI::App& parser);
Run declareEvaluate(CLI::App& parser);
Run declareResize(CLI::App& parser);
Run declareSearch(CLI::App& parser);
Run declareMap(CLI::App& parser);
Run declareSimulate(CLI::App& parser);
Run declareReplay(CLI::App& parser);
Run declareReference(CLI::App& parser);
Run declareMemo(CLI::App& parser);
Run declareSlides(CLI::App& parser);
Run declareWorkbook(CLI::App& parser);
Run declareRevisions(CLI::App& parser);
Run declarePredict(CLI::App& parser);
Run declareFit(CLI::App& parser);
Run declareInspect(CLI::App& parser);
Run declareBoundary(CLI::App& parser);
Run declareFabric(CLI::App& parser);
Run declareHealth(CLI::App& parser);
Run declareAcceptance(CLI::App& parser);
Run declareSpecification(CLI::App& parser);

} // namespace scalewright
