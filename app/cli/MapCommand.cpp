#include "app/cli/AssessArguments.h"
#include "app/cli/Command.h"
#include "models/core/Text.h"
#include "models/project/BuiltIn.h"
#include "reports/content/scale/MapContent.h"
#include "reports/json/MapJson.h"

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

struct MapArguments {
    std::string option;
    std::string x;
    std::string y;
    std::string colour;
    std::size_t steps = 0;
    bool isTidy = false;
};

/// `typed` is PATH, or PATH=LOW:HIGH. If it is empty, the axis stays as it is.
Result<> readMapAxis(std::string_view flag, std::string_view typed, MapAxisChoice& axis) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string_view::npos) {
        axis = typed.empty() ? axis : MapAxisChoice{std::string(trimmed(typed))};
        return {};
    }
    const std::string_view range = typed.substr(equals + 1);
    const std::size_t colon = range.find(':');
    if (std::ranges::count(range, ':') != 1 || trimmed(range.substr(0, colon)).empty() ||
        trimmed(range.substr(colon + 1)).empty()) {
        return fail("{}: '{}' is not of the form PATH=LOW:HIGH", flag, excerpt(typed));
    }
    axis = {std::string(trimmed(typed.substr(0, equals))), std::string(range.substr(0, colon)),
            std::string(range.substr(colon + 1))};
    return {};
}

Result<MapRequest> requestFor(const Design& design, const MapArguments& arguments) {
    const Result<const Option*> named = optionNamed(design, arguments.option);
    if (!named) {
        return passOn(named);
    }
    const Option& option = *named != nullptr ? **named : design.options.front();
    MapChoice choice = mapChoiceFor(design, option, design.explorer.map);
    const bool isOfProject = arguments.x.empty() && arguments.y.empty();
    // A map that is given on the command line does not depend on the one that the window shows.
    choice.colour = isOfProject ? choice.colour : mapChoiceFor(design, option, {}).colour;
    choice.colour = arguments.colour.empty() ? choice.colour : arguments.colour;
    return readMapAxis("--x", arguments.x, choice.x)
        .and_then([&] { return readMapAxis("--y", arguments.y, choice.y); })
        .and_then([&] {
            return mapRequestOf(design, option, choice, arguments.steps > 0 ? arguments.steps : usualMapSteps(design),
                                arguments.isTidy || isOfProject ? MapSpacing::Tidy : MapSpacing::Even);
        });
}

Result<Output> printMap(const Project& project, const MapArguments& arguments) {
    const Design& design = project.design;
    return requestFor(design, arguments)
        .and_then([&](MapRequest&& request) {
            return drawMap(design, AssessCache().studyOf(design, project.readings()).value(), std::move(request),
                           builtInLibrary().catalog);
        })
        .map([&](const BoundaryMap& map) {
            Output output{fmt::format("{}.\n\n{}", mapPicture(design, map).title, alignedText(mapTable(design, map))),
                          mapJson(map)};
            if (std::ranges::none_of(map.cells, &MapCell::runs)) {
                output.warnings.push_back("No cell can run. In the last: " + map.cells.back().whyNot);
            }
            return output;
        });
}

} // namespace

Run declareMap(CLI::App& parser) {
    const auto file = declareAssessArguments(parser);
    const auto arguments = std::make_shared<MapArguments>();
    parser.add_option("--option", arguments->option, "The option to map; by default the first")->type_name("ID");
    parser.add_option("--x", arguments->x, "The input on the x axis; by default the project's")
        ->type_name("PATH=LOW:HIGH");
    parser.add_option("--y", arguments->y, "The input on the y axis; by default the project's")
        ->type_name("PATH=LOW:HIGH");
    parser.add_option("--steps", arguments->steps, "The values along each axis; by default 32, or 8 with a service")
        ->check(CLI::Range(std::size_t{2}, mostMapSteps));
    parser.add_option("--colour", arguments->colour, "Also give the winner, or a metric such as present_value")
        ->type_name("ID");
    parser.add_flag("--tidy", arguments->isTidy,
                    "Take round values, and sizes that the job divides, as the window does");
    return [file, arguments] {
        return openWithSettings(*file).and_then(
            [&](const OpenedProject& opened) { return printMap(opened.project, *arguments); });
    };
}

} // namespace scalewright
