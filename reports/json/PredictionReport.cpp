#include "reports/json/PredictionReport.h"

#include "models/core/QuantityText.h"
#include "reports/content/Table.h"
#include "reports/content/scale/CurveContent.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace scalewright {
namespace {

using CollectiveCases = std::span<const CollectiveCase>;
using CollectivePredictions = std::span<const CollectivePrediction>;
using TrainingCases = std::span<const TrainingCase>;
using TrainingPredictions = std::span<const TrainingPrediction>;
using ServingCases = std::span<const ServingCase>;
using ServingPredictions = std::span<const ServingPrediction>;

std::string scoreLines(const std::vector<std::pair<std::string, Score>>& scores) {
    Table table{{{""},
                 {"Rows", true},
                 {"Median error", true},
                 {"Mean", true},
                 {"90th percentile", true},
                 {"Within the 80% range", true}}};
    for (const auto& [name, score] : scores) {
        if (score.rows > 0) {
            table.add({name, countCell(score.rows), shareCell(score.median), shareCell(score.mean),
                       shareCell(score.p90), shareCell(score.covered)});
        }
    }
    return table.rows.empty() ? "" : "\n" + alignedText(table);
}

std::string scoreText(CollectiveCases cases, CollectivePredictions predictions) {
    return scoreLines({{"All", scoreOf(cases, predictions)},
                       {"From " + binarySizeText(largeMessage), scoreOf(cases, predictions, largeMessage)}});
}

std::string scoreText(TrainingCases cases, TrainingPredictions predictions) {
    return scoreLines({{"All", scoreOf(cases, predictions)}});
}

std::string scoreText(ServingCases cases, ServingPredictions predictions) {
    std::vector<std::pair<std::string, Score>> scores;
    scores.reserve(benchmarkFigures.size() + 1);
    for (const ServingFigure& figure : benchmarkFigures) {
        scores.emplace_back(figure.label, scoreOf(cases, predictions, figure));
    }
    scores.emplace_back("p99 TTFT", scoreOfTails(cases, predictions));
    return scoreLines(scores);
}

nlohmann::ordered_json scoreJson(const Score& score) {
    if (score.rows == 0) {
        return nullptr;
    }
    return {{"rows", score.rows},
            {"median_error", score.median},
            {"mean_error", score.mean},
            {"p90_error", score.p90},
            {"within_range", score.covered}};
}

template <class Case>
nlohmann::ordered_json rowJson(const Case& run, const char* column, Seconds unit, Seconds value, Seconds low,
                               Seconds high) {
    nlohmann::ordered_json row;
    if (!run.id.empty()) {
        row["id"] = run.id;
    }
    row[column] = {{"value", value / unit}, {"low", low / unit}, {"high", high / unit}};
    if (run.measured) {
        row["error"] = value / *run.measured - 1;
    }
    return row;
}

nlohmann::ordered_json rowsAndScores(CollectiveCases cases, CollectivePredictions predictions) {
    auto rows = nlohmann::ordered_json::array();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto& [time, range, isExtrapolated] = predictions[index];
        auto& row =
            rows.emplace_back(rowJson(cases[index], "time_us", microsecond, time.total(), range.low, range.high));
        row["algorithm"] = time.algorithm;
        row["extrapolated"] = isExtrapolated;
    }
    return {{"kind", "collectives"},
            {"rows", rows},
            {"score", scoreJson(scoreOf(cases, predictions))},
            {"score_large", scoreJson(scoreOf(cases, predictions, largeMessage))}};
}

nlohmann::ordered_json rowsAndScores(TrainingCases cases, TrainingPredictions predictions) {
    auto rows = nlohmann::ordered_json::array();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const TrainingPrediction& made = predictions[index];
        auto& row =
            rows.emplace_back(rowJson(cases[index], "step_seconds", Seconds(1), made.step, made.low, made.high));
        row["memory_gib"] = made.memory.total() / gibibyte;
        row["memory_low_gib"] = made.memoryRange.low / gibibyte;
        row["memory_high_gib"] = made.memoryRange.high / gibibyte;
        row["fits"] = made.fits;
        row["stack"] = made.stack;
    }
    return {{"kind", "training"}, {"rows", rows}, {"score", scoreJson(scoreOf(cases, predictions))}};
}

nlohmann::ordered_json rowsAndScores(ServingCases cases, ServingPredictions predictions) {
    const auto inMilliseconds = [](const RangedTime& time) -> nlohmann::ordered_json {
        return {
            {"value", time.value / millisecond}, {"low", time.low / millisecond}, {"high", time.high / millisecond}};
    };
    auto rows = nlohmann::ordered_json::array();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const ServingPrediction& made = predictions[index];
        nlohmann::ordered_json& row = rows.emplace_back();
        if (!cases[index].id.empty()) {
            row["id"] = cases[index].id;
        }
        row["ttft_ms"] = inMilliseconds(made.firstToken);
        row["itl_ms"] = inMilliseconds(made.betweenTokens);
        row["output_tokens_per_s"] = {{"value", 1 / made.perToken.value.value},
                                      {"low", 1 / made.perToken.high.value},
                                      {"high", 1 / made.perToken.low.value}};
        row["fits"] = made.fits;
        row["engine"] = made.engine;
        if (cases[index].requestsPerSecond > 0) {
            row["overloaded"] = made.isOverloaded;
            row["ttft_p99_ms"] = made.firstTokenTail ? inMilliseconds(*made.firstTokenTail) : nullptr;
        }
    }
    nlohmann::ordered_json scores;
    for (const ServingFigure& figure : benchmarkFigures) {
        scores[std::string(figure.column)] = scoreJson(scoreOf(cases, predictions, figure));
    }
    scores["ttft_p99_ms"] = scoreJson(scoreOfTails(cases, predictions));
    return {{"kind", "serving"}, {"rows", rows}, {"scores", scores}};
}

std::string dumped(const nlohmann::ordered_json& json) {
    return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

Cell powerOfTwoSizeCell(Bytes size) {
    return numberCell(size.value, Unit::Data, binarySizeText(size));
}

/// Starts a row with its name, and ends it with the prediction beside the measurement.
template <class Case>
void addPredictionRow(Table& table, const Case& run, std::vector<ListedCell> cells, const ScoredTime& time,
                      std::string remark) {
    cells.insert(cells.begin(), run.id.empty() ? fmt::format("line {}", run.line) : run.id);
    cells.insert(cells.end(), {quantityCell(time.predicted), fmt::format("{} to {}", text(time.low), text(time.high))});
    if (run.measured) {
        const double error = time.predicted / *run.measured - 1;
        cells.insert(cells.end(), {quantityCell(*run.measured),
                                   numberCell(error, Unit::Share, fmt::format("{:+.1f}%", 100 * error))});
    } else {
        cells.insert(cells.end(), 2, Cell());
    }
    cells.emplace_back(std::move(remark));
    table.add(cells);
}

Table predictionTable(std::vector<Column> columns) {
    columns.insert(columns.begin(), {"Row"});
    columns.insert(columns.end(),
                   {{"Predicted", true}, {"80% range", true}, {"Measured", true}, {"Error", true}, {"Note"}});
    return {std::move(columns)};
}

/// `table` and the JSON's rows are parallel to the cases, and the table's last column is for notes.
template <class Cases>
PredictionReport withRefusals(Cases cases, RefusedRows refused, Table table, const std::string& scores,
                              nlohmann::ordered_json json) {
    std::vector<Row> predicted = std::exchange(table.rows, {});
    auto rows = nlohmann::ordered_json::array();
    for (std::size_t index = 0; index < cases.size() || !refused.empty();) {
        if (refused.empty() || (index < cases.size() && cases[index].line < refused.front().line)) {
            table.rows.push_back(std::move(predicted[index]));
            rows.push_back(std::move(json["rows"][index++]));
            continue;
        }
        const auto& [line, id, cause] = refused.front();
        std::vector<ListedCell> cells(table.columns.size(), Cell());
        cells.front() = id.empty() ? fmt::format("line {}", line) : id;
        cells.back() = "refused: " + cause;
        table.add(cells);
        nlohmann::ordered_json& row = rows.emplace_back();
        if (!id.empty()) {
            row["id"] = id;
        }
        row["refused"] = cause;
        refused = refused.subspan(1);
    }
    json["rows"] = std::move(rows);
    return {alignedText(table) + scores, dumped(json)};
}

template <class Fit>
PredictionReport reportOnFit(const Fit& fit, const std::string& scores, const nlohmann::ordered_json& heldOut) {
    Table table{{{"Constant"}, {"Prior", true}, {"Fitted", true}}};
    nlohmann::ordered_json constants;
    for (const FittedConstant& constant : fit.constants) {
        const TextUnit unit(constant.unit, noCurrency);
        const bool isCount = constant.unit == Unit::None && constant.value == std::floor(constant.value);
        const Cell value = isCount ? countCell(std::llround(constant.value)) : numberCell(constant.value, unit);
        table.add({constant.path, constant.prior > 0 ? numberCell(constant.prior, unit) : Cell(), value});
        constants[constant.path] = value.text;
    }
    return {
        fmt::format("{}\nLeft out in turn: {}\n\nEach of those, predicted by constants that were fitted without it:{}",
                    alignedText(table), fmt::join(fit.sources, ", "), scores),
        dumped({{"constants", constants}, {"sources", fit.sources}, {"held_out", heldOut}})};
}

} // namespace

PredictionReport reportOn(CollectiveCases cases, CollectivePredictions predictions, RefusedRows refused) {
    Table table = predictionTable({{"Collective"}, {"Ranks", true}, {"Size", true}, {"Algorithm"}});
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const CollectiveCase& run = cases[index];
        const auto& [time, range, isExtrapolated] = predictions[index];
        addPredictionRow(table, run,
                         {std::string(nameOf(run.collective)), countCell(run.ranks), powerOfTwoSizeCell(run.size),
                          fmt::format("{} {}", algorithmText(time.algorithm), time.protocol)},
                         {{}, time.total(), range.low, range.high}, isExtrapolated ? "extrapolated" : "");
    }
    return withRefusals(cases, refused, std::move(table), scoreText(cases, predictions),
                        rowsAndScores(cases, predictions));
}

PredictionReport reportOn(TrainingCases cases, TrainingPredictions predictions, RefusedRows refused) {
    Table table = predictionTable({{"GPUs", true}, {"Stack"}, {"Memory", true}});
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const TrainingPrediction& made = predictions[index];
        addPredictionRow(table, cases[index],
                         {countCell(cases[index].ranks), made.stack, powerOfTwoSizeCell(made.memory.total())},
                         {{}, made.step, made.low, made.high}, made.fits ? "" : "does not fit");
    }
    return withRefusals(cases, refused, std::move(table), scoreText(cases, predictions),
                        rowsAndScores(cases, predictions));
}

PredictionReport reportOn(std::span<const SweepCase> cases, std::span<const SweepForecast> forecasts,
                          RefusedRows refused) {
    Table table = predictionTable({{"Series"}, {"Count", true}});
    auto rows = nlohmann::ordered_json::array();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const auto& [time, low, high, isExtrapolated] = forecasts[index];
        addPredictionRow(table, cases[index], {cases[index].series, countCell(cases[index].size)},
                         {{}, time, low, high}, isExtrapolated ? "extrapolated" : "");
        rows.emplace_back(rowJson(cases[index], "seconds", Seconds(1), time, low, high))["extrapolated"] =
            isExtrapolated;
    }
    return withRefusals(cases, refused, std::move(table), "", {{"kind", "sweeps"}, {"rows", rows}});
}

PredictionReport reportOn(ServingCases cases, ServingPredictions predictions, RefusedRows refused) {
    Table table{{{"Row"},
                 {"Engine"},
                 {"Load", true},
                 {"TTFT", true},
                 {"p99 TTFT", true},
                 {"TPOT", true},
                 {"Tokens/s", true},
                 {"80% range", true},
                 {"Note"}}};
    const auto loadOf = [](const ServingCase& run) -> std::string {
        if (run.requestsPerSecond > 0) {
            return roundedText(run.requestsPerSecond, Unit::None) + " requests/s";
        }
        return run.concurrency > 0 ? counted(run.concurrency, "client") : "offline";
    };
    const auto rateText = [](Seconds perToken) { return roundedText(1 / perToken.value, Unit::None); };
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const ServingCase& run = cases[index];
        const ServingPrediction& made = predictions[index];
        const char* ifFits = made.isOverloaded ? "overloaded" : "";
        table.add({run.id.empty() ? fmt::format("line {}", run.line) : run.id, made.engine, loadOf(run),
                   quantityCell(made.firstToken.value),
                   made.firstTokenTail ? quantityCell(made.firstTokenTail->value) : Cell{noFigure},
                   quantityCell(made.betweenTokens.value), numberCell(1 / made.perToken.value.value, Unit::None),
                   fmt::format("{} to {}", rateText(made.perToken.high), rateText(made.perToken.low)),
                   made.fits ? ifFits : "does not fit"});
    }
    return withRefusals(cases, refused, std::move(table), scoreText(cases, predictions),
                        rowsAndScores(cases, predictions));
}

PredictionReport reportOn(ServingCases cases, const ServingFit& fit) {
    nlohmann::ordered_json json = rowsAndScores(cases, fit.heldOut);
    json["scores_without_engine"] = rowsAndScores(cases, fit.withoutEngine)["scores"];
    return reportOnFit(fit,
                       fmt::format("{}\nWith each engine left out whole:{}", scoreText(cases, fit.heldOut),
                                   scoreText(cases, fit.withoutEngine)),
                       json);
}

PredictionReport reportOn(CollectiveCases cases, const CollectiveFit& fit) {
    return reportOnFit(fit, scoreText(cases, fit.heldOut), rowsAndScores(cases, fit.heldOut));
}

PredictionReport reportOn(TrainingCases cases, std::span<const MeasuredMemory> measured, const MemoryFit& fit) {
    const MemoryScore score = scoreOf(measured, fit.heldOut);
    nlohmann::ordered_json json = rowsAndScores(cases, fit.heldOut);
    json["score"] = scoreJson(score.peaks);
    json["out_of_memory"] = {{"rows", score.overflows}, {"said_to_fit", score.saidToFit}};
    json["ran"] = {{"rows", score.ran}, {"said_not_to_fit", score.saidToOverflow}};
    return reportOnFit(
        fit,
        fmt::format("{}Of {} that ran out of memory, {} are said to fit. Of {} that ran, {} are said not to.\n",
                    scoreLines({{"Peaks", score.peaks}}), counted(score.overflows, "run"), score.saidToFit,
                    countText(score.ran), score.saidToOverflow),
        json);
}

PredictionReport reportOn(TrainingCases cases, const TrainingFit& fit) {
    return reportOnFit(fit, scoreText(cases, fit.heldOut), rowsAndScores(cases, fit.heldOut));
}

} // namespace scalewright
