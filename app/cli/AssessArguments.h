#pragma once

#include "app/cli/Command.h"
#include "models/project/Evaluator.h"
#include "models/project/files/ProjectFiles.h"

// What the subcommands that assess a project or a design share.

namespace scalewright {

struct AssessArguments {
    std::string file;
    std::vector<std::string> settings;
};

std::shared_ptr<AssessArguments> declareAssessArguments(CLI::App& parser);

/// From then on, money is read and written in the design's currency.
Result<OpenedProject> openWithSettings(const AssessArguments& arguments);

/// With its risk.
Result<Evaluation> evaluateWhole(const Project& project);

std::vector<std::string> problemLines(const Assessment& assessment);

} // namespace scalewright
