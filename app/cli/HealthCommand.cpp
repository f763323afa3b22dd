#include "app/cli/Command.h"
#include "models/core/QuantityText.h"
#include "models/project/BuiltIn.h"
#include "models/schema/ValueText.h"
#include "reports/content/Table.h"
#include "reports/json/AssessmentJson.h"
#include "reports/wording/findings/FindingWording.h"

#include <CLI/CLI.hpp>

#include <map>

namespace scalewright {
namespace {

/// A number in the unit that the flag's name gives.
struct HealthFlag {
    Parameter rule;
    void (*apply)(JobFigures&, double);
    bool isRequired = true;
};

const std::vector<HealthFlag>& healthFlags() {
    constexpr ValueKind whole = ValueKind::WholeNumber;
    constexpr ValueKind number = ValueKind::Number;
    // clang-format off
    static const std::vector<HealthFlag> flags{
        {{"--gpus", "", "The job's size", whole, Unit::None, 1, real(maxGpus)},
         [](JobFigures& job, double value) { job.gpus = static_cast<Count>(value); }},
        {{"--params-billions", "", "The active parameters per token, in billions", number, Unit::None, 1e-9, 1e5},
         [](JobFigures& job, double value) { job.parameters = value * 1e9; }},
        {{"--global-batch", "", "The sequences of one step", whole, Unit::None, 1, 1e9},
         [](JobFigures& job, double value) { job.globalBatch = static_cast<Count>(value); }},
        {{"--seq-len", "", "The tokens of one sequence", whole, Unit::None, 1, 1e9},
         [](JobFigures& job, double value) { job.sequenceLength = static_cast<Count>(value); }},
        {{"--step-seconds", "", "The measured step", number, Unit::None, 1e-9, 1e9},
         [](JobFigures& job, double value) { job.step = Seconds(value); }},
        {{"--peak-tflops", "", "One GPU's dense peak, in TFLOP/s", number, Unit::None, 1e-3, 1e9},
         [](JobFigures& job, double value) { job.peak = value * teraflopPerSecond; }},
        {{"--comm-seconds", "", "The part of the step that only communication takes", number, Unit::None, 0, 1e9},
         [](JobFigures& job, double value) { job.communication = Seconds(value); }, false}};
    // clang-format on
    return flags;
}

std::string healthText(const JobHealth& health) {
    Table table{{{"Figure"}, {"Value", true}}};
    table.add({"Status", std::string(nameOf(health.status()))});
    table.add({"MFU, by 6 × parameters × tokens", shareCell(health.mfu)});
    table.add({"A GPU's rate", quantityCell(health.ratePerGpu)});
    table.add({"Tokens/s per GPU", numberCell(health.tokensPerGpuSecond, Unit::None)});
    table.add({"Communication", health.communicationShare ? shareCell(*health.communicationShare) : Cell{"not given"}});
    std::string report = alignedText(table);
    for (const Finding& finding : health.findings) {
        report += fmt::format("\n{} {}\n", findingText(finding), nextStepText(finding));
    }
    return report;
}

} // namespace

Run declareHealth(CLI::App& parser) {
    const auto typed = std::make_shared<std::map<std::string_view, std::string>>();
    for (const HealthFlag& flag : healthFlags()) {
        parser.add_option(std::string(flag.rule.key), (*typed)[flag.rule.key], std::string(flag.rule.help))
            ->type_name("NUMBER")
            ->required(flag.isRequired);
    }
    return [typed]() -> Result<Output> {
        JobFigures job;
        for (const HealthFlag& flag : healthFlags()) {
            const std::string& entry = typed->at(flag.rule.key);
            if (entry.empty() && !flag.isRequired) {
                continue;
            }
            const auto value = parseValue(flag.rule, entry, noCurrency);
            if (!value) {
                return fail("{}: {}", flag.rule.key, value.error().message);
            }
            flag.apply(job, std::get<double>(*value));
        }
        return checkHealth(job, builtInLibrary().defaults.rules)
            .map_error(impossibleJobError)
            .map([](const JobHealth& health) { return Output{healthText(health), healthJson(health)}; });
    };
}

} // namespace scalewright
