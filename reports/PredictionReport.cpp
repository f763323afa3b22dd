#include "reports/PredictionReport.h"

#include "models/design/QuantityText.h"
#include "reports/content/Table.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

using Cases = std::span<const CollectiveCase>;
using Predictions = std::span<const CasePrediction>;

std::string scoreText(Cases cases, Predictions predictions) {
    Table table{{{"Sizes"},
                 {"Rows", true},
                 {"Median error", true},
                 {"Mean", true},
                 {"90th percentile", true},
                 {"Within the 80% range", true}}};
    for (const Bytes from : {Bytes(), largeMessage}) {
        if (const Score score = scoreOf(cases, predictions, from); score.rows > 0) {
            table.add({from.value > 0 ? "From " + binarySizeText(from) : "All", countText(score.rows),
                       percentText(score.median), percentText(score.mean), percentText(score.p90),
                       percentText(score.covered)});
        }
    }
    return table.rows.empty() ? "" : "\n" + alignedText(table);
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

nlohmann::ordered_json rowsAndScores(Cases cases, Predictions predictions) {
    auto rows = nlohmann::ordered_json::array();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const CasePrediction& predicted = predictions[index];
        auto& row = rows.emplace_back();
        if (!cases[index].id.empty()) {
            row["id"] = cases[index].id;
        }
        row["time_us"] = {{"value", predicted.time.total() / microsecond},
                          {"low", predicted.range.low / microsecond},
                          {"high", predicted.range.high / microsecond}};
        row["algorithm"] = predicted.time.algorithm;
        row["extrapolated"] = predicted.isExtrapolated;
        if (cases[index].measured) {
            row["error"] = predicted.time.total() / *cases[index].measured - 1;
        }
    }
    return {{"kind", "collectives"},
            {"rows", rows},
            {"score", scoreJson(scoreOf(cases, predictions))},
            {"score_large", scoreJson(scoreOf(cases, predictions, largeMessage))}};
}

std::string dumped(const nlohmann::ordered_json& json) {
    return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

} // namespace

std::string predictionText(Cases cases, Predictions predictions) {
    Table table{{{"Row"},
                 {"Collective"},
                 {"Ranks", true},
                 {"Size", true},
                 {"Algorithm"},
                 {"Predicted", true},
                 {"80% range", true},
                 {"Measured", true},
                 {"Error", true},
                 {""}}};
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const CollectiveCase& run = cases[index];
        const auto& [time, range, isExtrapolated] = predictions[index];
        table.add({run.id.empty() ? fmt::format("line {}", run.line) : run.id, std::string(nameOf(run.collective)),
                   countText(run.ranks), binarySizeText(run.size), fmt::format("{} {}", time.algorithm, time.protocol),
                   text(time.total()), fmt::format("{} to {}", text(range.low), text(range.high)),
                   run.measured ? text(*run.measured) : "",
                   run.measured ? fmt::format("{:+.1f}%", 100 * (time.total() / *run.measured - 1)) : "",
                   isExtrapolated ? "extrapolated" : ""});
    }
    return alignedText(table) + scoreText(cases, predictions);
}

std::string predictionJson(Cases cases, Predictions predictions) {
    return dumped(rowsAndScores(cases, predictions));
}

std::string fitText(Cases cases, const CollectiveFit& fit) {
    Table table{{{"Constant"}, {"Prior", true}, {"Fitted", true}}};
    for (const FittedConstant& constant : fit.constants) {
        for (const std::string& path : constant.paths) {
            table.add({path, constant.prior > 0 ? roundedText(constant.prior, constant.unit) : "",
                       roundedText(constant.value, constant.unit)});
        }
    }
    return fmt::format("{}\nSources: {}\n\nEach source, predicted by constants that were fitted without it:{}",
                       alignedText(table), fmt::join(fit.sources, ", "), scoreText(cases, fit.heldOut));
}

std::string fitJson(Cases cases, const CollectiveFit& fit) {
    nlohmann::ordered_json constants;
    for (const FittedConstant& constant : fit.constants) {
        for (const std::string& path : constant.paths) {
            constants[path] = roundedText(constant.value, constant.unit);
        }
    }
    return dumped(
        {{"constants", constants}, {"sources", fit.sources}, {"held_out", rowsAndScores(cases, fit.heldOut)}});
}

} // namespace scalewright
