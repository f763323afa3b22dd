#include "reports/content/scale/CurveContent.h"

#include "models/core/QuantityText.h"
#include "reports/wording/OptionWording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// The stretches of sizes, from 1 KiB on, over which one algorithm wins.
std::vector<Stretch> winnersOf(const SCurve& curve) {
    std::vector<Stretch> stretches;
    for (const SCurvePoint& point : curve.points) {
        if (point.size < kibibyte) {
            continue;
        }
        if (!stretches.empty()) {
            stretches.back().to = point.size.value;
        }
        if (stretches.empty() || stretches.back().label != algorithmText(point.algorithm)) {
            stretches.push_back(
                {stretches.empty() ? 0 : point.size.value, point.size.value, algorithmText(point.algorithm)});
        }
    }
    return stretches;
}

std::span<const SCurve> modelledCurvesOf(const OptionAssessment& option) {
    return option.drawing ? std::span(option.drawing->curves) : std::span<const SCurve>();
}

Bytes halfwaySize(const SCurve& curve) {
    const auto point =
        std::ranges::find_if(curve.points, [&](const SCurvePoint& each) { return each.busbw >= curve.ceiling / 2; });
    return point == curve.points.end() ? Bytes() : point->size;
}

std::string overlayFinding(std::span<const NamedCurve> curves) {
    const auto [slowest, fastest] =
        std::ranges::minmax(curves, {}, [](const NamedCurve& each) { return each.curve->points.back().busbw; });
    const auto rateOf = [](const NamedCurve& each) { return text(each.curve->points.back().busbw); };
    const std::string subject = fmt::format("At {}, {} reaches", binarySizeText(fastest.curve->points.back().size),
                                            nameOf(fastest.curve->collective));
    if (rateOf(slowest) == rateOf(fastest)) {
        return fmt::format("{} {} on {}", subject, rateOf(fastest),
                           curves.size() == 1 ? quotedName(fastest.name) : "each of these");
    }
    return fmt::format("{} {} on {} and {} on {}", subject, rateOf(fastest), quotedName(fastest.name), rateOf(slowest),
                       quotedName(slowest.name));
}

} // namespace

std::string algorithmText(std::string_view algorithm) {
    if (algorithm == "in-switch") {
        return "NVLink SHARP";
    }
    return std::string(algorithm == "in-network" ? "network SHARP" : algorithm);
}

Plot emptySCurve() {
    return {.x = {"Message size", kibibyte.value, 16 * gibibyte.value,
                  [](double size) { return binarySizeText(Bytes(size)); }},
            .y = {"Bus bandwidth", 0, 0, [](double rate) { return rate == 0 ? "0" : text(BytesPerSecond(rate)); }}};
}

Readout& readoutAt(Plot& plot, Bytes size) {
    const auto found = std::ranges::find_if(
        plot.readouts, [&](const Readout& each) { return std::abs(each.x / size.value - 1) < 0.02; });
    return found != plot.readouts.end() ? *found
                                        : plot.readouts.emplace_back(Readout{size.value, {binarySizeText(size)}});
}

void addRangeAndWinners(Plot& plot, const SCurve& curve, Ink ink) {
    Series range{{"80% range", Mark::Outline, ink}};
    for (const SCurvePoint& point : curve.points) {
        range.points.emplace_back(point.size.value, point.high.value);
        range.lower.emplace_back(point.size.value, point.low.value);
        plot.y.max = std::max(plot.y.max, point.high.value);
    }
    plot.series.insert(plot.series.begin(), std::move(range));
    plot.stretches = winnersOf(curve);
}

std::vector<NamedCurve> overlaidCurves(const Assessment& assessment, const OptionAssessment& focus, Overlay overlay) {
    std::vector<NamedCurve> curves;
    if (overlay == Overlay::Sizes) {
        for (const SCurve& curve : modelledCurvesOf(focus)) {
            curves.push_back({counted(curve.ranks, "rank"), &curve});
        }
        return curves;
    }
    for (const OptionAssessment& option : assessment.options) {
        if (const std::span<const SCurve> own = modelledCurvesOf(option); !own.empty()) {
            curves.insert(&option == &focus ? curves.begin() : curves.end(), {option.name, &own.front()});
        }
    }
    return curves;
}

Plot overlayPlot(std::span<const NamedCurve> curves) {
    Plot plot = emptySCurve();
    plot.title = overlayFinding(curves);
    for (const auto& [name, curve] : curves) {
        Series& line = plot.series.emplace_back(Series{
            {curve->isExtrapolated ? name + " (extrapolated)" : name, Mark::Line, seriesInk(plot.series.size())}});
        for (const SCurvePoint& point : curve->points) {
            line.points.emplace_back(point.size.value, point.busbw.value);
            plot.y.max = std::max(plot.y.max, point.busbw.value);
            if (const double doublings = std::log2(point.size.value); doublings == std::round(doublings)) {
                readoutAt(plot, point.size)
                    .lines.push_back(
                        fmt::format("{}: {} ({})", name, text(point.busbw), algorithmText(point.algorithm)));
            }
        }
    }
    addRangeAndWinners(plot, *curves.front().curve, seriesInk(0));
    return plot;
}

Table winnerTable(std::span<const NamedCurve> curves) {
    Table table{{{"Curve"}, {"Ranks", true}, {"Ceiling", true}, {"Half the ceiling at", true}, {"Fastest algorithm"}}};
    for (const auto& [name, curve] : curves) {
        std::vector<std::string> winners;
        for (const Stretch& stretch : winnersOf(*curve)) {
            winners.push_back(winners.empty()
                                  ? stretch.label
                                  : fmt::format("{} from {}", stretch.label, binarySizeText(Bytes(stretch.from))));
        }
        const Bytes halfway = halfwaySize(*curve);
        table.add({name, countCell(curve->ranks), quantityCell(curve->ceiling),
                   halfway.value > 0 ? numberCell(halfway.value, Unit::Data, binarySizeText(halfway))
                                     : Cell{"over " + binarySizeText(curve->points.back().size)},
                   fmt::format("{}", fmt::join(winners, ", "))});
    }
    return table;
}

std::string overlayNote(std::span<const NamedCurve> curves, const Profile& profile) {
    const bool isAnyExtrapolated =
        std::ranges::any_of(curves, [](const NamedCurve& each) { return each.curve->isExtrapolated; });
    return fmt::format("These curves are modelled. The range, and the algorithms along the top, are those of {}.{}",
                       quotedName(curves.front().name),
                       isAnyExtrapolated ? fmt::format(" The published runs cover four transports, and only one site's "
                                                       "go past {} ranks. Curves beyond those runs are extrapolated.",
                                                       profile.calibration.fitting.largestFittedRanks)
                                         : "");
}

} // namespace scalewright
