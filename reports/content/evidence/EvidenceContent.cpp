#include "reports/content/evidence/EvidenceContent.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/judge/NotJudged.h"
#include "reports/wording/findings/CaveatWording.h"
#include "reports/wording/findings/FindingWording.h"

#include <map>
#include <ranges>

namespace scalewright {
namespace {

constexpr const char* notStated = "not stated";

Cell statedCountCell(const std::optional<Count>& count) {
    return count ? countCell(*count) : Cell{notStated};
}

Cell kpiCell(const Kpi& figure, std::optional<double> value) {
    return value ? numberCell(*value, figure.kind.unit) : Cell{noFigure};
}

std::string runAsText(const ResultLabel& label) {
    const std::string purpose = label.purpose == Purpose::Production ? "production" : "benchmark";
    return label.isBaseline ? "baseline " + purpose : purpose;
}

/// A plain number or a share is shown with its label, since it has no unit to say what it is.
Cell headlineKpiCell(const Kpi& figure) {
    Cell cell = kpiCell(figure, figure.measured);
    if (figure.kind.unit == Unit::None || figure.kind.unit == Unit::Share) {
        cell.text = fmt::format("{} {}", figure.kind.label, cell.text);
    }
    return cell;
}

std::vector<ListedCell> resultCells(const StoredResult& result) {
    const ResultLabel& label = result.label;
    return {label.number > 1 ? fmt::format("{}, {}", label.fileName, label.number) : label.fileName,
            result.title,
            result.figures.empty() ? Cell{noFigure} : headlineKpiCell(result.figures.front()),
            result.comparison.share ? shareCell(*result.comparison.share) : Cell{noFigure},
            statusOf(result),
            label.system.empty() ? "not stated" : result.comparison.against,
            label.date.empty() ? noFigure : label.date};
}

} // namespace

Ink inkOf(Health health) {
    // In the order of Health.
    constexpr std::array inks{Ink::Muted, Ink::Good, Ink::Warning, Ink::Error, Ink::Warning, Ink::Error};
    return inks.at(static_cast<std::size_t>(health));
}

Table runTable(std::span<const CollectiveRun> runs) {
    Table table{
        {{"Run", true}, {"Collective"}, {"Ranks", true}, {"Nodes", true}, {"Rows", true}, {"Peak busbw", true}}};
    for (const CollectiveRun& run : runs) {
        table.add({countCell(std::ssize(table.rows) + 1), run.collective ? nameOf(*run.collective) : notStated,
                   statedCountCell(run.ranks), statedCountCell(run.nodes), countCell(std::ssize(run.rows)),
                   quantityCell(run.peakBusbw())});
    }
    return table;
}

std::string statusOf(const StoredResult& result) {
    if (!result.counts()) {
        return result.label.isLeftOut ? "left out" : "superseded";
    }
    return result.has(FindingKind::Question) ? "question" : std::string(nameOf(result.health()));
}

bool matches(const StoredResult& result, std::string_view search) {
    std::string all = fmt::format("{} {} {} {} {}", nameOf(result.kind), result.division, result.hosts,
                                  result.label.software, runAsText(result.label));
    for (const ListedCell& listed : resultCells(result)) {
        all += " " + listed.cell.text;
    }
    for (const Finding& finding : result.findings) {
        all += fmt::format(" {} {}", nameOf(finding.kind), findingText(finding));
    }
    const QString haystack = qText(all);
    return std::ranges::all_of(qText(search).split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return haystack.contains(word, Qt::CaseInsensitive); });
}

Table resultTable(std::span<const StoredResult* const> results) {
    constexpr std::size_t statusColumn = 4;
    Table table{{{"File"},
                 {"Result"},
                 {"Headline", true},
                 {"Share of predicted", true},
                 {"Status"},
                 {"Measured on"},
                 {"Date"}}};
    for (const StoredResult* result : results) {
        Row& row = table.add(resultCells(*result));
        row.path = result->path();
        const Ink ink = result->has(FindingKind::Question) ? Ink::Warning : inkOf(result->health());
        row.cells[statusColumn].ink = result->counts() ? ink : Ink::Muted;
        row.cells[statusColumn + 1].ink = result->label.system.empty() ? Ink::Muted : Ink::Text;
    }
    return table;
}

std::vector<const StoredResult*> resultsOf(const EvidenceReview& review) {
    std::vector<const StoredResult*> results;
    results.reserve(review.results.size());
    for (const ReviewedResult& each : review.results) {
        results.push_back(each.result.get());
    }
    return results;
}

Table findingTable(std::span<const StoredResult* const> results) {
    std::vector<std::pair<const StoredResult*, const Finding*>> all;
    for (const StoredResult* result : results) {
        for (const Finding& finding : result->findings) {
            all.emplace_back(result, &finding);
        }
    }
    std::ranges::stable_sort(all, std::greater(), [](const auto& each) { return healthWith(each.second->kind); });
    Table table{{{"Result"}, {"Finding"}, {"Next step"}}};
    for (const auto& [result, finding] : all) {
        table
            .add({fmt::format("{} ({})", result->title, result->name()), findingText(*finding), nextStepText(*finding)})
            .path = result->path();
    }
    return table;
}

Table notJudgedTable(std::span<const StoredResult* const> results) {
    std::vector<std::string> reasons;
    std::map<std::string, std::vector<const StoredResult*>> byReason;
    for (const StoredResult* result : results) {
        if (const std::string reason = reasonBesideFindings(*result); !reason.empty() && result->counts()) {
            if (!byReason.contains(reason)) {
                reasons.push_back(reason);
            }
            byReason[reason].push_back(result);
        }
    }
    Table table{{{"Result"}, {"Why it is not evaluated"}}};
    for (const std::string& reason : reasons) {
        const std::vector<const StoredResult*>& alike = byReason.at(reason);
        const std::string others = alike.size() > 1 ? fmt::format(" and {} more", alike.size() - 1) : "";
        table.add({fmt::format("{} ({}){}", alike.front()->title, alike.front()->name(), others), reason}).path =
            alike.front()->path();
    }
    return table;
}

std::string findingsText(std::span<const StoredResult* const> results) {
    std::string lines;
    for (const Row& row : findingTable(results).rows) {
        lines += fmt::format("\n{}\n  {}\n  Next: {}\n", row.cells[0].text, row.cells[1].text, row.cells[2].text);
    }
    for (const Row& row : notJudgedTable(results).rows) {
        lines += fmt::format("\n{}\n  Not evaluated: {}\n", row.cells[0].text, row.cells[1].text);
    }
    return lines;
}

Table scorecard(const StoredResult& result, const ReviewRules& rules) {
    const auto hasAny = [&](auto member) {
        return std::ranges::any_of(result.figures, [&](const Kpi& figure) { return (figure.*member).has_value(); });
    };
    Table table{{{"Figure"}, {"Measured", true}}};
    for (const Kpi& figure : result.figures) {
        table.add({figure.label(), kpiCell(figure, figure.measured)});
    }
    for (const auto& [heading, member] : {std::pair{"Predicted", &Kpi::predicted}, {"Baseline", &Kpi::baseline}}) {
        if (!hasAny(member)) {
            continue;
        }
        table.columns.push_back({heading, true});
        for (std::size_t index = 0; index < table.rows.size(); ++index) {
            const Kpi& figure = result.figures[index];
            std::vector<Cell>& cells = table.rows[index].cells;
            cells.push_back(kpiCell(figure, figure.*member));
            cells[1].ink =
                figure.*member && figure.isWorseThan(*(figure.*member), rules.regression) ? Ink::Warning : cells[1].ink;
        }
    }
    return table;
}

std::string scorecardNote(const StoredResult& result, const ReviewRules& rules) {
    if (std::ranges::none_of(result.figures, [](const Kpi& figure) { return figure.predicted.has_value(); })) {
        return "";
    }
    const std::string note =
        fmt::format("The predictions are from the uncalibrated model, for “{}”.", result.comparison.against);
    const auto moved = std::ranges::find_if(result.figures, [&](const Kpi& figure) {
        return figure.predicted && figure.isWorseThan(*figure.predicted, rules.regression);
    });
    return moved == result.figures.end()
               ? note
               : fmt::format("{} {} falls short of it. {}", note, moved->label(), firstChecks(moved->kind.symptom));
}

Table sweepTable(const StoredResult& result) {
    /// The rest are in the plot.
    constexpr std::size_t mostSizesListed = 40;
    const auto& sweep = result.measured<ScalingSweep>();
    const std::span<const SweepSize> sizes = result.fit->sizes();
    const auto span = [](Seconds low, Seconds high) {
        return low == high ? noFigure : fmt::format("{} to {}", text(low), text(high));
    };
    Table table{{{sweep.countsNodes ? "Nodes" : "GPUs", true},
                 {"Runs", true},
                 {"Median", true},
                 {"Range", true},
                 {"Speedup", true},
                 {"Efficiency", true}}};
    for (const SweepSize& each : sizes.last(std::min(sizes.size(), mostSizesListed))) {
        table.add({countCell(each.size), countCell(each.repeats), quantityCell(each.median),
                   span(each.fastest, each.slowest), numberCell(each.speedup, Unit::None), shareCell(each.efficiency)});
    }
    for (const Count factor : {2, 4}) {
        const SweepSize& last = sizes.back();
        const SweepForecast forecast = result.fit->at(real(last.size * factor));
        const double gain = last.median / forecast.time * (sweep.isWeak ? real(factor) : 1);
        Row& row = table.add({countCell(last.size * factor), "fit", quantityCell(forecast.time),
                              span(forecast.low, forecast.high), numberCell(last.speedup * gain, Unit::None),
                              shareCell(last.efficiency * gain / real(factor))});
        for (Cell& cell : row.cells) {
            cell.ink = Ink::Muted;
        }
    }
    return table;
}

std::string originNote(const StoredResult& result) {
    const ResultLabel& label = result.label;
    const ModelComparison& comparison = result.comparison;
    std::string note =
        fmt::format("{}: a {}{}{}{}.", capitalised(result.name()),
                    runAsText(label) + (label.purpose == Purpose::Production ? " run" : ""),
                    result.run.device.empty() ? "" : " on " + result.run.device,
                    label.software.empty() ? "" : ", with " + label.software,
                    result.division.empty() ? "" : fmt::format(", in MLPerf's {} division", result.division));
    if (label.system.empty()) {
        note +=
            comparison.curve
                ? fmt::format(
                      " It does not say what it ran on, so it is compared with “{}”, and does not calibrate the model.",
                      comparison.against)
                : " It does not say what it ran on, so it has no prediction, and does not calibrate the model.";
    }
    if (std::ranges::any_of(result.run.rows, [](const CollectiveRow& row) { return row.size.value < 1; })) {
        note += " Rows of zero bytes are not drawn.";
    }
    // The reason why it is not judged is shown with its findings.
    return comparison.caveats.empty() || whyNotJudged(result) == NotJudgedReason::InCaveats
               ? note
               : note + " " + caveatText(comparison);
}

} // namespace scalewright
