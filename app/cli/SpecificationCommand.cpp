#include "app/cli/AssessArguments.h"
#include "reports/content/scale/SpecificationContent.h"
#include "reports/wording/OptionWording.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

Result<Output> specify(const Evaluation& evaluation, const Option* chosen, const std::string& path) {
    const auto& [design, assessment] = evaluation;
    const OptionAssessment& option =
        assessment.options[chosen ? static_cast<std::size_t>(chosen - design.options.data()) : assessment.featured()];
    if (const Problem* error = firstError(option.problems)) {
        return fail("{}: {}", option.name, error->message);
    }
    const Table table = specificationTable(design, option);
    if (table.rows.empty()) {
        return fail("{} has neither a service nor several kinds of work, so there is nothing to specify",
                    quotedName(option));
    }
    auto rows = nlohmann::ordered_json::array();
    for (const Row& row : table.rows) {
        rows.push_back({{"item", row.cells[0].text}, {"required", row.cells[1].text}, {"basis", row.cells[2].text}});
    }
    Output output{alignedText(table), nlohmann::ordered_json{{"option", option.id}, {"rows", rows}}.dump(2) + "\n"};
    if (path.empty()) {
        return output;
    }
    const auto write = [&](QIODevice& file) {
        file.write(QByteArray::fromStdString(commaSeparatedText(table)));
        return Result<>();
    };
    return writeWholeFile(QString::fromStdString(path), write).map([&] { return output; });
}

} // namespace

Run declareSpecification(CLI::App& parser) {
    const auto arguments = declareAssessArguments(parser);
    const auto id = std::make_shared<std::string>();
    const auto path = std::make_shared<std::string>();
    parser.add_option("--option", *id, "The id of the option; by default the verdict's")->type_name("ID");
    parser.add_option("-o,--output", *path, "Also write it as a CSV file")->type_name("OUT.csv");
    return [arguments, id, path]() -> Result<Output> {
        if (!path->empty() && !QString::fromStdString(*path).endsWith(".csv", Qt::CaseInsensitive)) {
            return fail("{}: the specification is a CSV table; give a name that ends in .csv", *path);
        }
        return openWithSettings(*arguments)
            .and_then([](const OpenedProject& opened) {
                AssessCache cache;
                return evaluate(opened.project, cache);
            })
            .and_then([&](const Evaluation& evaluation) {
                return optionNamed(evaluation.design, *id).and_then([&](const Option* chosen) {
                    return specify(evaluation, chosen, *path);
                });
            });
    };
}

} // namespace scalewright
