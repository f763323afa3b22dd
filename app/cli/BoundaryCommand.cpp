#include "app/cli/Command.h"
#include "models/core/QuantityText.h"
#include "models/project/BuiltIn.h"
#include "models/scaling/Textbook.h"
#include "models/schema/ValueText.h"
#include "reports/content/scale/DerivationContent.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/json/AssessmentJson.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <map>

namespace scalewright {
namespace {

/// A number in the unit that the flag's name gives.
struct NumberFlag {
    Parameter rule;
    void (*apply)(TextbookJob&, double);
};

const std::vector<NumberFlag>& boundaryFlags() {
    constexpr ValueKind whole = ValueKind::WholeNumber;
    constexpr ValueKind number = ValueKind::Number;
    // clang-format off
    static const std::vector<NumberFlag> flags{
        {{"--ranks", "", "The job's size", whole, Unit::None, 1, real(maxGpus)},
         [](TextbookJob& job, double value) { job.ranks = static_cast<Count>(value); }},
        {{"--model-bytes", "", "Bytes summed in each step", number, Unit::Data, 0, 1e18},
         [](TextbookJob& job, double value) { job.modelBytes = Bytes(value); }},
        {{"--compute-ms", "", "One step on one rank, in milliseconds", number, Unit::None, 1e-6, 1e15},
         [](TextbookJob& job, double value) { job.compute = value * millisecond; }},
        {{"--serial-fraction", "", "The serial share of that step", number, Unit::Share, 0, 1},
         [](TextbookJob& job, double value) { job.serialFraction = value; }},
        {{"--alpha-us", "", "The latency of one hop, in microseconds", number, Unit::None, 0, 1e9},
         [](TextbookJob& job, double value) { job.alpha = value * microsecond; }},
        {{"--bandwidth-gbs", "", "One rank's bandwidth, in GB/s", number, Unit::None, 1e-6, 1e9},
         [](TextbookJob& job, double value) { job.bandwidth = value * gigabytePerSecond; }},
        {{"--gpus-per-node", "", "Ranks that fail together", whole, Unit::None, 1, 1024},
         [](TextbookJob& job, double value) { job.gpusPerNode = static_cast<Count>(value); }},
        {{"--node-mtbf-hours", "", "Mean hours between failures of one node", number, Unit::None, 1e-3, 1e15},
         [](TextbookJob& job, double value) { job.nodeMtbf = value * hour; }},
        {{"--job-hours", "", "How long the job runs", number, Unit::None, 0, 1e9},
         [](TextbookJob& job, double value) { job.jobTime = value * hour; }},
        {{"--efficiency-target", "", "The efficiency that the knee must reach (0.5)", number, Unit::Share, 1e-6, 1},
         [](TextbookJob& job, double value) { job.efficiencyTarget = value; }}};
    // clang-format on
    return flags;
}

struct BoundaryArguments {
    std::string preset{textbookPresets().front().name};
    /// By flag, as typed.
    std::map<std::string_view, std::string> typed;
    bool explains = false;
};

std::string boundaryText(const Ladder& ladder, bool explains) {
    Table table = ladderTable(ladder);
    // The textbook model counts interruptions without costing them, and has no drawing to grow.
    for (const char* heading : {"Goodput", "Cluster"}) {
        const auto column = std::ranges::find(table.columns, heading, &Column::heading) - table.columns.begin();
        table.columns.erase(table.columns.begin() + column);
        for (Row& row : table.rows) {
            row.cells.erase(row.cells.begin() + column);
        }
    }
    return fmt::format("Knee: {} ranks at {} efficiency. Expected interruptions: {}.\n\n{}\n{}{}", kneeText(ladder),
                       percentText(ladder.efficiencyTarget), roundedText(ladder.target.run.interruptions, Unit::None),
                       alignedText(table), alignedText(regimeTable(ladder)),
                       explains ? "\n" + alignedText(derivationTable(ladder, Formatter(noCurrency))) : "");
}

Result<Output> runBoundary(const BoundaryArguments& arguments) {
    TextbookJob job = std::ranges::find(textbookPresets(), arguments.preset, &TextbookPreset::name)->job;
    for (const NumberFlag& flag : boundaryFlags()) {
        if (const auto typed = arguments.typed.find(flag.rule.key); typed != arguments.typed.end()) {
            const auto value = parseValue(flag.rule, typed->second, noCurrency);
            if (!value) {
                return fail("{}: {}", flag.rule.key, value.error().message);
            }
            flag.apply(job, std::get<double>(*value));
        }
    }
    return textbookLadder(job, builtInLibrary().textbookProfile).map([&](const Ladder& ladder) {
        return Output{boundaryText(ladder, arguments.explains), boundaryJson(ladder, arguments.explains)};
    });
}

} // namespace

Run declareBoundary(CLI::App& parser) {
    const auto arguments = std::make_shared<BoundaryArguments>();
    std::vector<std::string> presets;
    for (const TextbookPreset& preset : textbookPresets()) {
        presets.emplace_back(preset.name);
    }
    parser.add_option("--preset", arguments->preset, "The job that the other flags change")
        ->check(CLI::IsMember(presets))
        ->capture_default_str();
    for (const NumberFlag& flag : boundaryFlags()) {
        const auto keep = [arguments, key = flag.rule.key](const std::string& typed) { arguments->typed[key] = typed; };
        parser.add_option_function<std::string>(std::string(flag.rule.key), keep, std::string(flag.rule.help))
            ->type_name("NUMBER")
            ->take_last();
    }
    parser.add_flag("--explain", arguments->explains, "Show the arithmetic of the largest size");
    parser.footer("The model and the presets follow scale_boundary.py in gahan9/ParallelProgramming.");
    return [arguments] { return runBoundary(*arguments); };
}

} // namespace scalewright
