// The subcommands that hold the model against tables of runs.

#include "app/cli/Command.h"
#include "models/calibration/runs/RunColumns.h"
#include "models/evidence/Warnings.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/json/PredictionReport.h"

#include <QFile>
#include <QFileInfo>

#include <CLI/CLI.hpp>

namespace scalewright {
namespace {

constexpr qint64 largestTableBytes = qint64{64} << 20;

Result<QByteArray> tableBytes(const QString& path) {
    QFile file(path);
    if (QFileInfo(path).isDir() || !file.open(QIODevice::ReadOnly)) {
        return fail("it cannot be opened ({})",
                    QFileInfo(path).isDir() ? "it is a folder" : file.errorString().toStdString());
    }
    QByteArray bytes = file.read(largestTableBytes + 1);
    return bytes.size() > largestTableBytes ? fail("it is over 64 MiB") : Result<QByteArray>(std::move(bytes));
}

/// A table with no row to predict is bad input.
tl::unexpected<Error> refusalOfAll(RefusedRows refused) {
    return fail("line {}: {}{}", refused.front().line, refused.front().cause,
                refused.size() > 1 ? "; no other row can be predicted either" : "");
}

Output outputOf(PredictionReport report, RefusedRows refused) {
    Warnings warnings;
    for (const RefusedRow& row : refused) {
        warnings.add("line {} is not predicted: {}", row.line, row.cause);
    }
    return {std::move(report.text), std::move(report.json), warnings.list()};
}

template <class Predictor>
Result<Output> predictWith(TextTable& table, bool calibrates) {
    const auto make = [](const TextTable& rows) { return Predictor::make(rows, builtInLibrary()); };
    auto predictor = make(table);
    std::vector<RefusedRow> refused;
    if (!predictor) {
        refused =
            takeRefusedRows(table, [&](const TextTable& rows) { return make(rows).map([](const Predictor&) {}); });
        if (table.size() == 0) {
            return refusalOfAll(refused);
        }
        predictor = make(table);
    }
    return predictor.map([&](const Predictor& made) {
        return outputOf(
            reportOn(made.cases(), calibrates ? made.predictCalibrated() : made.predict(made.design()), refused),
            refused);
    });
}

Result<Output> predictSweeps(TextTable& table) {
    std::vector<RefusedRow> refused = takeRefusedRows(
        table, [](const TextTable& rows) { return readSweepCases(rows).map([](const std::vector<SweepCase>&) {}); });
    const std::vector<SweepCase> cases = readSweepCases(table).value();
    const auto outcomes = forecastSweeps(cases, builtInLibrary().defaults.profile.calibration);
    std::vector<SweepCase> predicted;
    std::vector<SweepForecast> forecasts;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (outcomes[index]) {
            predicted.push_back(cases[index]);
            forecasts.push_back(*outcomes[index]);
        } else {
            refused.push_back({cases[index].line, cases[index].id, outcomes[index].error().message});
        }
    }
    std::ranges::sort(refused, {}, &RefusedRow::line);
    if (predicted.empty()) {
        return refusalOfAll(refused);
    }
    return outputOf(reportOn(predicted, forecasts, refused), refused);
}

Result<Output> predictRuns(RunTable& runs, bool calibrates) {
    switch (runs.kind) {
    case RunKind::Training:
        return predictWith<TrainingPredictor>(runs.table, calibrates);
    case RunKind::Serving:
        return predictWith<ServingPredictor>(runs.table, calibrates);
    case RunKind::Collectives:
        return predictWith<CollectivePredictor>(runs.table, calibrates);
    case RunKind::Sweeps:
        break;
    }
    return predictSweeps(runs.table);
}

Result<Output> runPredict(const std::string& path, bool calibrates) {
    return tableBytes(QString::fromStdString(path))
        .and_then(
            [](const QByteArray& bytes) { return readRunTable(std::string_view(bytes.constData(), bytes.size())); })
        .and_then([&](RunTable runs) {
            return predictRuns(runs, calibrates).map([&](Output output) {
                output.warnings.insert(output.warnings.begin(), runs.warnings.begin(), runs.warnings.end());
                return output;
            });
        })
        .map_error([&](const Error& error) { return Error{fmt::format("{}: {}", path, error.message)}; });
}

template <class Predictor>
Result<Output> fitWith(const std::string& runs, const std::string& priors, const std::string& heldOutPath) {
    auto predictor = TextTable::read(sourceOf(resourceText(runs)), {"source"}).and_then([](const TextTable& table) {
        return Predictor::make(table, builtInLibrary());
    });
    if constexpr (std::is_same_v<Predictor, TrainingPredictor>) {
        if (predictor) {
            predictor->keepMeasured();
        }
    }
    const auto fit = predictor.and_then([&](const Predictor& made) {
        return readPriors(sourceOf(resourceText(priors)), made.design()).and_then([&](const std::vector<Prior>& read) {
            return fitAndValidate(made, read);
        });
    });
    if (!fit) {
        return passOn(fit);
    }
    if constexpr (std::is_same_v<Predictor, TrainingPredictor>) {
        if (!heldOutPath.empty()) {
            const std::string table = heldOutTable(heldOutRuns(predictor->cases(), *fit));
            const auto written = writeWholeFile(QString::fromStdString(heldOutPath), [&](QIODevice& file) {
                file.write(table.c_str());
                return Result<>();
            });
            if (!written) {
                return passOn(written);
            }
        }
    }
    auto [text, json] = reportOn(predictor->cases(), *fit);
    return Output{std::move(text), std::move(json)};
}

Result<Output> fitMemory() {
    const auto table = TextTable::read(sourceOf(resourceText("measured/training.csv")), {"source"});
    const auto predictor =
        table.and_then([](const TextTable& read) { return TrainingPredictor::make(read, builtInLibrary()); });
    const auto measured = table.and_then(readMeasuredMemory);
    if (!predictor || !measured) {
        return predictor ? passOn(measured) : passOn(predictor);
    }
    return readPriors(sourceOf(resourceText("measured/training_memory_priors.csv")), predictor->design())
        .and_then([&](const std::vector<Prior>& priors) { return fitAndValidate(*predictor, *measured, priors); })
        .map([&](const MemoryFit& fit) {
            auto [text, json] = reportOn(predictor->cases(), *measured, fit);
            return Output{std::move(text), std::move(json)};
        });
}

} // namespace

Run declarePredict(CLI::App& parser) {
    const auto path = std::make_shared<std::string>();
    parser.add_option("TABLE", *path, "A CSV table of collectives, training runs, serving runs or scaling tests")
        ->required();
    const auto calibrates = std::make_shared<bool>();
    parser.add_flag("--calibrate", *calibrates, "Let the rows that carry a measurement correct the rest");
    return [path, calibrates] { return runPredict(*path, *calibrates); };
}

Run declareFit(CLI::App& parser) {
    const auto kind = std::make_shared<std::string>();
    const auto heldOut = std::make_shared<std::string>();
    parser.add_option("RUNS", *kind, "The published runs to fit to")
        ->required()
        ->check(CLI::IsMember({"collectives", "training", "memory", "serving"}));
    parser.add_option("--held-out", *heldOut, "Write each training run's held-out prediction to this CSV file");
    return [kind, heldOut]() -> Result<Output> {
        if (*kind == "training") {
            return fitWith<TrainingPredictor>("measured/training.csv", "measured/training_priors.csv", *heldOut);
        }
        if (!heldOut->empty()) {
            return fail("--held-out is for training runs; --json gives the other held-out predictions");
        }
        if (*kind == "memory") {
            return fitMemory();
        }
        if (*kind == "serving") {
            return fitWith<ServingPredictor>("measured/serving.csv", "measured/serving_priors.csv", {});
        }
        return fitWith<CollectivePredictor>("measured/collectives.csv", "measured/collective_priors.csv", {});
    };
}

} // namespace scalewright
