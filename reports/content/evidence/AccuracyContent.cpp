#include "reports/content/evidence/AccuracyContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/project/BuiltIn.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace scalewright {
namespace {

constexpr std::size_t missesListed = 8;
/// The half-width of the band about the diagonal.
constexpr double accuracyBand = 0.2;
/// Room round the outermost dots, as a factor.
constexpr double scatterMargin = 1.4;

std::string errorText(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::string signedErrorText(const HeldOutRun& run) {
    return fmt::format("{}{:.0f}%", relativeError(run) < 0 ? "−" : "+", 100 * std::abs(relativeError(run)));
}

std::string wholePercentText(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

template <class Entry>
std::string nameIn(const std::vector<Entry>& entries, const std::string& id) {
    const Entry* entry = findById(entries, id);
    return entry ? labelOf(*entry) : id;
}

Readout readoutOfRun(const HeldOutRun& run) {
    const Catalog& catalog = builtInLibrary().catalog;
    return {
        run.measured.value,
        {run.id,
         fmt::format("{} on {} × {}", run.model, countText(run.gpus), nameIn(catalog.accelerators, run.accelerator)),
         nameIn(catalog.stacks, run.stack),
         fmt::format("Measured {}, predicted {} ({})", text(run.measured), text(run.predicted), signedErrorText(run)),
         fmt::format("80% range {} to {}", text(run.low), text(run.high))},
        run.predicted.value};
}

Table scoreTable(const std::string& heading, const std::vector<GroupScore>& scores) {
    Table table{{{heading}, {"Runs", true}, {"Median", true}, {"90th pct.", true}, {"In range", true}}};
    for (const auto& [group, score] : scores) {
        table.add({group, countCell(score.rows), numberCell(score.median, Unit::Share, errorText(score.median)),
                   numberCell(score.p90, Unit::Share, errorText(score.p90)),
                   numberCell(score.covered, Unit::Share, wholePercentText(score.covered))});
    }
    return table;
}

std::string matchText(const std::string& what, const Score& score) {
    if (score.rows == 0) {
        return fmt::format("{}: none", what);
    }
    return fmt::format("{}: {}, median error {}", what, counted(score.rows, "run"), errorText(score.median));
}

/// What the option has that no published run had.
std::vector<std::string> unprecedented(const Precedent& precedent, Count gpus) {
    std::vector<std::string> gaps;
    if (precedent.onAccelerator.rows == 0) {
        gaps.emplace_back("no published run has its accelerator");
    }
    if (precedent.onStack.rows == 0) {
        gaps.emplace_back("no published run has its stack");
    }
    if (gaps.empty() && precedent.onBoth.rows == 0) {
        gaps.emplace_back("no published run has its stack on its accelerator");
    }
    const bool hasAccelerator = precedent.onAccelerator.rows > 0;
    if (const Count most = hasAccelerator ? precedent.mostGpusOnAccelerator : precedent.mostGpus; gpus > most) {
        gaps.push_back(fmt::format("it has {} GPUs, and the largest run{} had {}", countText(gpus),
                                   hasAccelerator ? " on its accelerator" : "", countText(most)));
    } else if (precedent.atSize.rows == 0) {
        gaps.emplace_back("no published run is near its size");
    }
    return gaps;
}

} // namespace

Plot accuracyPlot(std::span<const HeldOutRun> runs) {
    const Score score = scoreOf(runs);
    Series inside{.look = {"Within its 80% range", Mark::Dots, Ink::First}, .dotSize = 6};
    Series outside{.look = {"Outside it", Mark::Dots, Ink::Warning}, .dotSize = 7};
    Plot plot{.title = fmt::format("Half of {} are predicted within {}, and nine in ten within {}",
                                   counted(score.rows, "published run"), errorText(score.median), errorText(score.p90)),
              .scale = PlotScale::Decades};
    double least = runs.front().measured.value;
    double most = least;
    for (const HeldOutRun& run : runs) {
        (isWithinRange(run) ? inside : outside).points.emplace_back(run.measured.value, run.predicted.value);
        plot.readouts.push_back(readoutOfRun(run));
        least = std::min({least, run.measured.value, run.predicted.value});
        most = std::max({most, run.measured.value, run.predicted.value});
    }
    least /= scatterMargin;
    most *= scatterMargin;
    const auto label = [](double seconds) { return fmt::format("{:g} s", seconds); };
    plot.x = {"Measured step", least, most, label};
    plot.y = {"Predicted step", least, most, label};
    // Each edge of the band runs along the frame where it would leave it.
    const double over = 1 + accuracyBand;
    const double under = 1 - accuracyBand;
    plot.series = {{{"±" + percentText(accuracyBand), Mark::Outline, Ink::Muted},
                    {{least, least * over}, {most / over, most}, {most, most}},
                    {{least, least}, {least / under, least}, {most, most * under}}},
                   {{"", Mark::Dashes, Ink::Muted}, {{least, least}, {most, most}}},
                   std::move(inside),
                   std::move(outside)};
    for (const HeldOutRun& run : largestMisses(runs, missesListed)) {
        plot.tags.push_back({{run.measured.value, run.predicted.value}, std::to_string(plot.tags.size() + 1)});
    }
    return plot;
}

std::string accuracyNote(std::span<const HeldOutRun> runs) {
    std::set<std::string> organisations;
    for (const HeldOutRun& run : runs) {
        organisations.insert(run.organisation);
    }
    return fmt::format(
        "The runs come from {}, and each organisation's are predicted with constants fitted only to the others' runs. "
        "Above the diagonal, the prediction is too long. {} of the measurements lie within their 80% range. These are "
        "steps of healthy jobs, and the model's form was chosen with them in view, so the errors are optimistic.",
        counted(std::ssize(organisations), "organisation"), wholePercentText(scoreOf(runs).covered));
}

Table missTable(std::span<const HeldOutRun> runs) {
    Table table{{{"#"}, {"Largest misses"}, {"Error", true}}};
    for (const HeldOutRun& run : largestMisses(runs, missesListed)) {
        table.add({std::to_string(table.rows.size() + 1),
                   fmt::format("{}: {} on {}", run.id, run.model, counted(run.gpus, "GPU")),
                   numberCell(relativeError(run), Unit::Share, signedErrorText(run))});
    }
    return table;
}

Table organisationScoreTable(std::span<const HeldOutRun> runs) {
    return scoreTable("Error by organisation", scoresBy(runs, &HeldOutRun::organisation));
}

Table stackScoreTable(std::span<const HeldOutRun> runs) {
    std::vector<GroupScore> scores = scoresBy(runs, &HeldOutRun::stack);
    for (GroupScore& each : scores) {
        each.group = nameIn(builtInLibrary().catalog.stacks, each.group);
    }
    return scoreTable("Error by stack", scores);
}

std::string precedentNote(std::span<const HeldOutRun> runs, const Design& design, const OptionAssessment& assessed) {
    const Option& option = *findById(design.options, assessed.id);
    const auto* accelerator = acceleratorOf(option.cluster, design.catalog);
    const Ladder* ladder = assessed.work.ladder();
    if (ladder == nullptr || accelerator == nullptr || transformerOf(design, option) == nullptr) {
        return {};
    }
    const Count gpus = ladder->target.ranks;
    const Count likeSizeFactor = design.profile.calibration.fitting.likeSizeFactor;
    const Precedent precedent =
        precedentOf(runs, {accelerator->id, stackIdOf(option, design.catalog), gpus}, likeSizeFactor);
    const std::vector<std::string> gaps = unprecedented(precedent, gpus);
    const std::string score = gaps.empty()
                                  ? "is covered by published runs with its accelerator, stack and size"
                                  : fmt::format("is not covered by the published runs, so its error may be larger: {}",
                                                fmt::join(gaps, "; "));
    const std::string sizes = fmt::format("On {} to {} GPUs", countText(divideRoundingUp(gpus, likeSizeFactor)),
                                          countText(gpus * likeSizeFactor));
    return fmt::format(
        "“{}” {}. {}. {}. {}.", assessed.name, score,
        matchText("Published on " + labelOf(*accelerator), precedent.onAccelerator),
        matchText("With " + nameIn(design.catalog.stacks, stackIdOf(option, design.catalog)), precedent.onStack),
        matchText(sizes, precedent.atSize));
}

} // namespace scalewright
