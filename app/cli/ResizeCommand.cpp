#include "app/cli/AssessArguments.h"
#include "models/core/Ids.h"
#include "models/design/inputs/Parameters.h"
#include "models/project/BuiltIn.h"
#include "reports/content/topology/ResizingContent.h"
#include "reports/json/FacilityJson.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/SizeWording.h"

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

struct ResizeArguments {
    std::shared_ptr<AssessArguments> input;
    std::string option;
    std::string output;
    std::optional<std::string> nodes;
    std::optional<std::string> power;
    std::optional<std::string> budget;
    bool fitsHall = false;
};

Result<SizeTarget> targetOf(const ResizeArguments& arguments, const Design& design, const Option& option) {
    Result<> outcome;
    const auto read = [&](const char* flag, const std::optional<std::string>& typed, const std::string& like) {
        const auto value = typed ? findParameter(design, like)->parse(*typed) : Result<Value>(0.0);
        if (typed && (!value || std::get<double>(*value) == 0)) {
            outcome = fail("{}: {}", flag, value ? "must be more than 0" : value.error().message);
        }
        return std::get<double>(value.value_or(0.0));
    };
    const SizeTarget target{std::llround(read("--nodes", arguments.nodes, pathOf(option) + ".cluster.nodes")),
                            {.budget = Money(read("--budget", arguments.budget, "limits.budget")),
                             .power = Watts(read("--power", arguments.power, "limits.power")),
                             .fitsHall = arguments.fitsHall}};
    if (!arguments.nodes && !arguments.power && !arguments.budget && !arguments.fitsHall) {
        return fail("give --nodes, or one or more of --power, --budget and --hall");
    }
    if (arguments.fitsHall && hallOf(design, option) == nullptr) {
        return fail("--hall: {}",
                    design.site.hasHall() ? "the option rents, so it is not in the hall" : "the project has no hall");
    }
    return outcome.map([&] { return target; });
}

Result<Output> resizeFile(const ResizeArguments& arguments) {
    auto opened = openWithSettings(*arguments.input);
    if (!opened) {
        return passOn(opened);
    }
    Design& design = opened->project.design;
    const auto named = optionNamed(design, arguments.option);
    if (!named || (*named == nullptr && design.options.size() > 1)) {
        return named ? fail("give --option, since there are {} options", design.options.size()) : passOn(named);
    }
    const Option& option = *named != nullptr ? **named : design.options.front();
    const auto target = targetOf(arguments, design, option);
    if (!target) {
        return passOn(target);
    }
    AssessCache cache;
    const auto resized =
        resizeOption(design, opened->project.readings(), option.id, *target, builtInLibrary().catalog, cache);
    if (!resized) {
        return fail("{} cannot be resized: {}", quotedName(labelOf(option)), resized.error().message);
    }
    const Formatter format(design);
    const std::string& path = arguments.output.empty() ? arguments.input->file : arguments.output;
    Output output{fmt::format("{}\n\n{}\nWrote {}\n", resizedText(*resized, format),
                              alignedText(resizingTable(resized->parts, format)), path),
                  resizedJson(*resized, path)};
    std::ranges::transform(resized->after.problems, std::back_inserter(output.warnings), &Problem::message);
    design = resized->design;
    return storeChanged(*opened, arguments.input->file, arguments.output).map([&] { return output; });
}

} // namespace

Run declareResize(CLI::App& parser) {
    const auto arguments = std::make_shared<ResizeArguments>(ResizeArguments{declareAssessArguments(parser)});
    parser.add_option("--option", arguments->option, "The option to resize")->type_name("ID");
    parser.add_option("-o,--output", arguments->output, "Write the result as a JSON design, and leave FILE as it is");
    CLI::Option* nodes = parser.add_option("--nodes", arguments->nodes, "Make it exactly this size")->type_name("N");
    parser.add_option("--power", arguments->power, "The largest size that draws no more, such as '1.5 MW'")
        ->type_name("P")
        ->excludes(nodes);
    parser
        .add_option("--budget", arguments->budget,
                    "The largest size whose capital or commitment is no more, such as 40M")
        ->type_name("B")
        ->excludes(nodes);
    parser.add_flag("--hall", arguments->fitsHall, "The largest size that the hall's rows hold")->excludes(nodes);
    return [arguments] { return resizeFile(*arguments); };
}

} // namespace scalewright
