#include "app/cli/AssessArguments.h"
#include "models/project/BuiltIn.h"
#include "reports/content/topology/LoadContent.h"
#include "reports/content/topology/NeighbourContent.h"
#include "reports/content/topology/TransportContent.h"
#include "reports/json/SimulationJson.h"
#include "reports/wording/OptionWording.h"

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

struct SimulateArguments {
    std::string option;
    bool withNeighbours = false;
};

Result<Output> printSimulation(const Evaluation& evaluation, std::size_t index, bool withNeighbours) {
    const auto& [design, assessment] = evaluation;
    const Option& option = design.options[index];
    const Result<SimulatedStep> simulated = simulateStep(design, option, assessment.options[index]);
    const Result<Neighbours> neighbours = simulated && withNeighbours
                                              ? simulateNeighbours(design, index, assessment, builtInLibrary().catalog)
                                              : Neighbours();
    if (!simulated || !neighbours) {
        return fail("{} cannot be simulated. {}", quotedName(labelOf(option)),
                    simulated ? neighbours.error().message : simulated.error().message);
    }
    Passages passages{Prose{ProseRole::Finding,
                            fmt::format("{}: {}", quotedName(labelOf(option)), simulatedStepFinding(*simulated))}};
    if (!simulated->load.exchanges.empty()) {
        passages.emplace_back(hottestLinksTable(*simulated, design));
        append(passages, transportPassages(option, design.catalog));
    }
    append(passages, withNeighbours ? neighbourPassages(*neighbours, design) : Passages());
    return Output{plainText(passages),
                  simulationJson(design, option, *simulated, withNeighbours ? &*neighbours : nullptr)};
}

} // namespace

Run declareSimulate(CLI::App& parser) {
    const auto file = declareAssessArguments(parser);
    const auto arguments = std::make_shared<SimulateArguments>();
    parser.add_option("--option", arguments->option, "The option to simulate; by default the first")->type_name("ID");
    parser.add_flag("--neighbours", arguments->withNeighbours,
                    "Also run the demand's jobs together, packed and fragmented, at several oversubscription ratios");
    return [file, arguments] {
        return openWithSettings(*file).and_then([&](const OpenedProject& opened) {
            const Design& design = opened.project.design;
            return optionNamed(design, arguments->option).and_then([&](const Option* named) {
                const auto index = static_cast<std::size_t>(named != nullptr ? named - design.options.data() : 0);
                AssessCache cache;
                return evaluate(opened.project, cache).and_then([&](const Evaluation& evaluation) {
                    return printSimulation(evaluation, index, arguments->withNeighbours);
                });
            });
        });
    };
}

} // namespace scalewright
