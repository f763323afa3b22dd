// The subcommand that replays profiler traces.

#include "app/cli/AssessArguments.h"
#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/replay/ReplayJob.h"
#include "models/diagnosis/replay/TraceToPhases.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/TraceFiles.h"
#include "reports/content/evidence/ReplayContent.h"
#include "reports/content/workload/PhaseContent.h"
#include "reports/json/ReplayJson.h"
#include "reports/wording/OptionWording.h"

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

struct ReplayArguments {
    std::vector<std::string> paths;
    std::string bandwidth = "1";
    std::string doubled;
    std::optional<Count> ranks;
    AssessArguments design;
    std::string option;
    std::string tracedOn;
    bool becomesWorkload = false;
    std::string output;
};

Result<ReplayChange> replayChangeOf(const ReplayArguments& arguments) {
    constexpr double mostFactor = 1000;
    ReplayChange change{parseQuantity(arguments.bandwidth, Unit::None).value_or(0)};
    if (change.bandwidth < 1 / mostFactor || change.bandwidth > mostFactor) {
        return fail("--bandwidth: '{}' is not a factor from {} to {}", excerpt(arguments.bandwidth), 1 / mostFactor,
                    mostFactor);
    }
    if (!arguments.doubled.empty()) {
        change.doubled = static_cast<ReplayResource>(std::ranges::find(replayResourceNames, arguments.doubled) -
                                                     replayResourceNames.begin());
    }
    return change;
}

/// Without --design, a design with the built-in constants and no options.
Result<OpenedProject> openForReplay(const ReplayArguments& arguments) {
    if (arguments.design.file.empty()) {
        return OpenedProject{{Design{.profile = builtInLibrary().defaults.profile}}};
    }
    auto opened = openWithSettings(arguments.design);
    for (const auto& [id, flag] : {std::pair{arguments.option, "--option"}, {arguments.tracedOn, "--traced-on"}}) {
        if (const auto named = opened ? optionNamed(opened->project.design, id, flag) : nullptr; !named) {
            return passOn(named);
        }
    }
    return opened;
}

Result<TracedJob> replayFiles(TraceFiles& files, const Design& design, const ReplayArguments& arguments,
                              const ReplayChange& change) {
    if (const auto sized = arguments.ranks ? files.job.setRanks(*arguments.ranks) : Result<>(); !sized) {
        return fail("--ranks: {}", sized.error().message);
    }
    const Option* tracedOn = findById(design.options, arguments.tracedOn);
    return (tracedOn != nullptr ? statedSystem(files.job, *tracedOn, design.catalog, labelOf(*tracedOn))
                                : assumedSystem(files.job, builtInLibrary()))
        .and_then([&](const TracedSystem& system) { return replayJob(files.name, files.job, system, design, change); });
}

/// A terminal has no charts, so the bars of the critical path become rows.
std::string replayAsText(Passages passages) {
    for (Passage& passage : passages) {
        if (const auto* chart = std::get_if<BarChart>(&passage)) {
            Table table{{{"Critical path"}, {"Time", true}}};
            for (const BarRow& row : chart->rows) {
                table.add({row.label, row.figure});
            }
            passage = std::move(table);
        }
    }
    return plainText(passages).substr(1);
}

Result<Output> reportReplay(const TracedJob& job, OpenedProject& opened, const ReplayArguments& arguments) {
    const OptionReplay* shown = findById(job.options, arguments.option);
    if (shown != nullptr && !shown->replay && !arguments.becomesWorkload) {
        return fail("the trace cannot be replayed on {}: {}{}", quotedName(shown->name), shown->replay.error().message,
                    job.system.basis == TracedBasis::Unknown ? "; give the option that it ran on with --traced-on"
                                                             : "");
    }
    shown = shown != nullptr && shown->replay ? shown : nullptr;
    Passages passages = replayPassages(job, arguments.option);
    std::string written;
    if (arguments.becomesWorkload && arguments.option.empty()) {
        return fail("--as-workload needs the id of an option in --option");
    }
    if (arguments.becomesWorkload) {
        const OptionReplay& replayed = *findById(job.options, arguments.option);
        Option& option = *findById(opened.project.design.options, arguments.option);
        useTraceAsWorkload(opened.project.design, option, replayed.phases, builtInLibrary());
        if (const auto stored = storeChanged(opened, arguments.design.file, arguments.output); !stored) {
            return passOn(stored);
        }
        written = arguments.output.empty() ? arguments.design.file : arguments.output;
        passages.emplace_back(Prose{ProseRole::Finding, tracedWorkloadText(job, replayed) +
                                                            workloadSharersText(opened.project.design, option)});
        passages.emplace_back(Prose{ProseRole::Body, "Wrote " + written});
    }
    return Output{replayAsText(std::move(passages)), replayJson(job, shown, written)};
}

Result<Output> runReplay(const ReplayArguments& arguments) {
    const Result<ReplayChange> change = replayChangeOf(arguments);
    Result<OpenedProject> opened = change ? openForReplay(arguments) : passOn(change);
    QStringList paths;
    std::ranges::transform(arguments.paths, std::back_inserter(paths), qText);
    Result<TraceFiles> files = opened ? readTraceFiles(paths) : passOn(opened);
    if (!files) {
        return passOn(files);
    }
    return replayFiles(*files, opened->project.design, arguments, *change)
        .and_then([&](const TracedJob& job) { return reportReplay(job, *opened, arguments); })
        .map([&](Output&& output) {
            output.warnings = std::move(files->warnings);
            return std::move(output);
        });
}

} // namespace

Run declareReplay(CLI::App& parser) {
    const auto arguments = std::make_shared<ReplayArguments>();
    parser.add_option("TRACE_OR_FOLDER", arguments->paths, "PyTorch profiler traces of one job, one for each rank")
        ->required();
    CLI::Option* bandwidth =
        parser.add_option("--bandwidth", arguments->bandwidth, "Multiply the rate of every link between GPUs")
            ->type_name("FACTOR");
    CLI::Option* doubled =
        parser.add_option("--double", arguments->doubled, "Double one resource")
            ->type_name("RESOURCE")
            ->check(CLI::IsMember(std::vector<std::string>(replayResourceNames.begin(), replayResourceNames.end())));
    parser.add_option("--ranks", arguments->ranks, "The size of the job, if its traces do not say")->type_name("N");
    CLI::Option* design =
        parser.add_option("--design", arguments->design.file, "Replay on each option of this project or design")
            ->type_name("FILE");
    parser.add_option("--set", arguments->design.settings, "Change an input of the design")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false)
        ->needs(design);
    CLI::Option* option = parser.add_option("--option", arguments->option, "The option to show in detail")
                              ->type_name("ID")
                              ->needs(design);
    parser.add_option("--traced-on", arguments->tracedOn, "The option that the job ran on")
        ->type_name("ID")
        ->needs(design);
    CLI::Option* workload =
        parser.add_flag("--as-workload", arguments->becomesWorkload, "Make the traced step the workload of --option")
            ->needs(option)
            ->excludes(bandwidth)
            ->excludes(doubled);
    parser.add_option("-o,--output", arguments->output, "Write the changed design here, and leave FILE as it is")
        ->type_name("OUT.json")
        ->needs(workload);
    return [arguments] { return runReplay(*arguments); };
}

} // namespace scalewright
