#include "app/cli/CommandLine.h"

#include "app/cli/Command.h"
#include "app/window/MainWindow.h"
#include "models/core/Version.h"
#include "models/project/files/InputFiles.h"
#include "reports/terminal/Wrapping.h"

#include <QApplication>
#include <QFileInfo>
#include <QIcon>
#include <QRegularExpression>

#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <sstream>

namespace scalewright {
namespace {

constexpr int badInput = 2;
constexpr bool opensDesign = true;
constexpr bool paints = true;

constexpr auto commands = std::to_array<Command>({
    {"new", "Make a project from a JSON design", declareNew, opensDesign},
    {"export", "Write a project's design as JSON, with its evidence beside it", declareExport, opensDesign},
    {"import", "Store benchmark results in a project", declareImport},
    {"import-topology", "Draw a cluster from a Slurm, ibnetdiscover or nvidia-smi topology", declareImportTopology,
     opensDesign},
    {"import-quote", "Price an option from a vendor's quote", declareImportQuote, opensDesign},
    {"import-history", "Add the jobs of a Slurm sacct history to the demand plan", declareImportHistory, opensDesign},
    {"import-requests", "Give a language service the traffic of a request log", declareImportRequests, opensDesign},
    {"export-topology", "Write a cluster for Slurm or NetBox, or as a cable schedule or a diagram",
     declareExportTopology, opensDesign, paints},
    {"compare-cables", "List the cables of an InfiniBand fabric that are missing, miswired, extra or slow",
     declareCompareCables, opensDesign},
    {"evaluate", "Assess a project or a design", declareEvaluate, opensDesign},
    {"search", "Rank a transformer's parallel plans, and find the clusters that nothing beats on cost and time",
     declareSearch, opensDesign},
    {"map", "Evaluate an option over a grid of two inputs", declareMap, opensDesign},
    {"simulate", "Play one step as flows on the cabled fabric", declareSimulate, opensDesign},
    {"replay", "Replay profiler traces, as they are or on other hardware", declareReplay, opensDesign},
    {"reference", "Study a TOP500, Green500 or HPCG list, and set an option among its entries", declareReference,
     opensDesign},
    {"acceptance", "Show the acceptance checklist, the renewal and the test plan", declareAcceptance, opensDesign},
    {"specification", "Show what vendors quote against, for a fleet or a shared cluster", declareSpecification,
     opensDesign},
    {"memo", "Write the PDF memo, and freeze it as a revision of a project", declareMemo, opensDesign, paints},
    {"slides", "Write the presentation as a 16:9 PDF", declareSlides, opensDesign, paints},
    {"resize", "Make an option a given size, or the largest within a limit", declareResize, opensDesign},
    {"workbook", "Write the cost model as a spreadsheet with live formulas", declareWorkbook, opensDesign},
    {"revisions", "List, show or compare the revisions of a project", declareRevisions, opensDesign},
    {"predict", "Predict a table of runs, and score those that carry a measurement", declarePredict},
    {"fit", "Fit the model's constants to the published runs, and report the held-out error", declareFit},
    {"inspect", "Show what is read from a results file", declareInspect},
    {"schema", "Print the JSON Schema of designs", declareSchema},
    {"boundary", "Find where a textbook data-parallel job stops scaling", declareBoundary},
    {"fabric", "Count the switches and cables of a generated fabric", declareFabric},
    {"health", "Check a training job's MFU and communication from a few figures", declareHealth},
});

void printLine(std::string_view prefix, std::string message) {
    std::ranges::replace_if(message, [](unsigned char byte) { return byte < ' '; }, ' ');
    static_cast<void>(std::fputs(fmt::format("{}: {}\n", prefix, message).c_str(), stderr));
}

int refuse(const std::string& message) {
    printLine("scalewright", message);
    return badInput;
}

/// Returns the exit status.
int printOutput(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
        return 0;
    }
    return refuse(fmt::format("standard output cannot be written ({})", std::generic_category().message(errno)));
}

/// A subcommand's inputs are named by its positional arguments. The files that a design names are noted as they are
/// read.
void noteInputsOf(const CLI::App& subcommand) {
    for (const CLI::Option* option :
         subcommand.get_options([](const CLI::Option* each) { return each->get_positional(); })) {
        for (const std::string& path : option->results()) {
            noteInputFile(QString::fromStdString(path));
        }
    }
}

/// The output's text, within the terminal's width.
std::string terminalTextOf(const Output& output, const CLI::App& subcommand) {
    if (output.text == output.json) {
        return output.text;
    }
    std::vector<std::string> keptWhole = output.keptWhole;
    for (const CLI::Option* option : subcommand.get_options()) {
        keptWhole.insert(keptWhole.end(), option->results().begin(), option->results().end());
    }
    return wrappedText(output.text, terminalWidth(), keptWhole);
}

/// CLI11 lists a flag's choices with no spaces, which would leave nowhere to wrap them. It starts each description in
/// column 30, where one that is only a space away from its flag would not be seen to start.
std::string helpTextOf(const std::string& help) {
    static const QRegularExpression betweenChoices(R"(,(?=[\w,-]+\}))");
    static const QRegularExpression crowdedFlag(R"((\n  -.{25}\S) (?=[A-Z][a-z ]))");
    QString spaced = QString::fromStdString(help);
    spaced.replace(crowdedFlag, "\\1\n" + QString(30, ' ')).replace(betweenChoices, ", ");
    return wrappedText(spaced.toStdString(), terminalWidth());
}

/// Qt is given only the program's name, so that it takes none of the arguments for its own.
template <class Application>
std::unique_ptr<QCoreApplication> startQt(char** argv) {
    static int nameOnly = 1;
    auto application = std::make_unique<Application>(nameOnly, argv);
    QCoreApplication::setOrganizationName("Scalewright");
    QCoreApplication::setApplicationName("Scalewright");
    return application;
}

int runCommand(const Command& command, const CLI::App& subcommand, const Run& run, bool asJson, char** argv) {
    // The next file to be opened would take the place of a standard output that is closed.
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0) {
        return refuse("standard output cannot be written (it is closed)");
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Standard error is for this program's own lines, and Qt would add remarks on the locale and the desktop.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        if (type == QtFatalMsg) {
            printLine("scalewright", message.toStdString());
        }
    });
    const auto application = command.paints ? startQt<QApplication>(argv) : startQt<QCoreApplication>(argv);
    const Result<Output> output = run();
    if (!output) {
        return refuse(output.error().message);
    }
    for (const std::string& warning : output->warnings) {
        printLine("warning", warning);
    }
    return printOutput(asJson ? output->json : terminalTextOf(*output, subcommand));
}

bool hasDisplay() {
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

int runWindow(const std::string& file, char** argv) {
    const QString path = QString::fromStdString(file);
    if (!path.isEmpty() && !QFileInfo::exists(path)) {
        return refuse(fmt::format("'{}' is neither a subcommand nor a file; --help lists the subcommands", file));
    }
    if (!hasDisplay()) {
        return refuse("there is no display to open the window on; the subcommands need none (see --help)");
    }
    const auto application = startQt<QApplication>(argv);
    QApplication::setWindowIcon(QIcon(":/resources/icons/scalewright.svg"));
    QApplication::setDesktopFileName("scalewright");
    MainWindow window(QCoreApplication::applicationFilePath());
    window.start(path);
    return QApplication::exec();
}

} // namespace

int runProgram(int argc, char** argv) {
    // With these ignored, a write to a closed pipe or past the limit on a file's size fails, and can be reported.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    CLI::App parser("A workbench for GPU-cluster architects. With no subcommand it opens the window.", "scalewright");
    parser.set_version_flag("--version", fmt::format("Scalewright {}", programVersion()));
    parser.require_subcommand(0, 1);
    std::string file;
    parser.add_option("FILE", file, "A project or a design to open in the window");
    bool asJson = false;
    std::vector<Run> runs;
    for (const Command& command : commands) {
        CLI::App* subcommand = parser.add_subcommand(command.name, command.summary);
        runs.push_back(command.declare(*subcommand));
        subcommand->add_flag("--json", asJson, "Print one JSON object");
        if (command.opensDesign) {
            subcommand->add_flag_callback("--allow-outside-files", allowOutsideFiles,
                                          "Read the files that a design names outside its own folder");
        }
    }
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != 0) {
            return refuse(fmt::format("{} (see --help)", error.what()));
        }
        std::ostringstream help;
        parser.exit(error, help);
        return printOutput(helpTextOf(help.str()));
    }
    for (std::size_t index = 0; index < commands.size(); ++index) {
        if (parser.got_subcommand(commands.at(index).name)) {
            const CLI::App& subcommand = *parser.get_subcommand(commands.at(index).name);
            noteInputsOf(subcommand);
            return runCommand(commands.at(index), subcommand, runs[index], asJson, argv);
        }
    }
    return runWindow(file, argv);
}

} // namespace scalewright
