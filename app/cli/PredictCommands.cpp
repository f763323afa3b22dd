// The subcommands that hold the model against tables of runs.

#include "app/cli/Command.h"
#include "models/project/BuiltIn.h"
#include "reports/PredictionReport.h"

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

Result<CasePredictor> predictorOf(std::string_view table) {
    return readCollectiveCases(sourceOf(table)).and_then([](std::vector<CollectiveCase> cases) {
        return CasePredictor::make(std::move(cases), builtInLibrary());
    });
}

Result<Output> runPredict(const std::string& path) {
    const auto predictor = tableBytes(QString::fromStdString(path)).and_then([](const QByteArray& bytes) {
        return predictorOf(bytes.toStdString());
    });
    if (!predictor) {
        return fail("{}: {}", path, predictor.error().message);
    }
    const std::vector<CasePrediction> predictions = predictor->predict();
    return Output{predictionText(predictor->cases(), predictions), predictionJson(predictor->cases(), predictions)};
}

Result<Output> runFit() {
    return predictorOf(resourceText("measured/collectives.csv")).and_then([](CasePredictor predictor) {
        return readPriors(sourceOf(resourceText("measured/collective_priors.csv")), predictor.design())
            .map([&](const std::vector<FittedConstant>& priors) {
                const CollectiveFit fit = fitAndValidate(predictor, priors);
                return Output{fitText(predictor.cases(), fit), fitJson(predictor.cases(), fit)};
            });
    });
}

} // namespace

Run declarePredict(CLI::App& parser) {
    const auto path = std::make_shared<std::string>();
    parser.add_option("TABLE", *path, "A CSV table of collective runs")->required();
    return [path] { return runPredict(*path); };
}

Run declareFit(CLI::App& /*parser*/) {
    return runFit;
}

} // namespace scalewright
