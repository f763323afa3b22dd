// The subcommands that make and unpack projects.

#include "app/cli/Command.h"
#include "models/design/json/JsonSchema.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/drawing/Theme.h"
#include "reports/json/AssessmentJson.h"

#include <QFileInfo>

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

struct Paths {
    std::string source;
    std::string target;
};

Output wrote(const std::string& path) {
    return {fmt::format("Wrote {}\n", path), writtenJson(path)};
}

Result<Output> makeProject(const Paths& paths) {
    const QFileInfo target(qText(paths.target));
    if (target.exists() || target.isSymLink()) {
        return fail("{}: it already exists; choose another name, or remove it first", paths.target);
    }
    return openProject(qText(paths.source))
        .and_then([&](const OpenedProject& opened) {
            return saveProject(target.filePath(), opened.project, SaveMode::Replace);
        })
        .map([&] { return wrote(paths.target); });
}

} // namespace

Run declareNew(CLI::App& parser) {
    const auto paths = std::make_shared<Paths>();
    parser.add_option("PROJECT", paths->target, "The project file to make")->required();
    parser.add_option("--from", paths->source, "The design to make it from")->required();
    return [paths] { return makeProject(*paths); };
}

Run declareSchema(CLI::App& /*parser*/) {
    return [] { return Result<Output>(Output{designSchemaJson(), designSchemaJson()}); };
}

Run declareExport(CLI::App& parser) {
    const auto paths = std::make_shared<Paths>();
    parser.add_option("PROJECT", paths->source, "The project to read")->required();
    parser.add_option("-o,--output", paths->target, "The JSON design to write")->required();
    return [paths] {
        return openProject(qText(paths->source))
            .and_then([&](const OpenedProject& opened) { return exportDesign(qText(paths->target), opened.project); })
            .map([&] { return wrote(paths->target); });
    };
}

} // namespace scalewright
