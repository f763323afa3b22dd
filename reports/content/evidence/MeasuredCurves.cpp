#include "reports/content/evidence/MeasuredCurves.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/SweepFindings.h"
#include "reports/content/scale/CurveContent.h"

namespace scalewright {
namespace {

/// Past this many dots, a plot has no read-outs for them.
constexpr std::size_t mostDotsRead = 200;
constexpr std::size_t mostDotsDrawn = 2000;

LegendEntry lookOfEarlier(const StoredResult& earlier) {
    const ResultLabel& label = earlier.label;
    return {fmt::format("{}{}", label.isBaseline ? "Baseline" : "The run before",
                        label.date.empty() ? "" : ", " + label.date),
            Mark::Dots, Ink::Muted};
}

Series lineOf(const SCurve& curve, LegendEntry look) {
    Series line{std::move(look)};
    for (const SCurvePoint& point : curve.points) {
        line.points.emplace_back(point.size.value, point.busbw.value);
    }
    return line;
}

/// A modelled curve with its ceiling, and no measurement.
Plot modelPlot(const SCurve& model) {
    Plot plot = emptySCurve();
    plot.y.max = model.ceiling.value * 1.02;
    for (const SCurvePoint& point : model.points) {
        if (const double doublings = std::log2(point.size.value); doublings == std::round(doublings)) {
            readoutAt(plot, point.size)
                .lines.push_back(fmt::format("Modelled {} ({})", text(point.busbw), algorithmText(point.algorithm)));
        }
    }
    plot.series = {lineOf(model, {model.isExtrapolated ? "Extrapolated" : "Modelled", Mark::Line, Ink::First})};
    plot.levels = {{{"Modelled ceiling, " + text(model.ceiling), Mark::Dashes, Ink::Muted}, model.ceiling.value}};
    addRangeAndWinners(plot, model, Ink::First);
    return plot;
}

/// The x of a point is a size in bytes. Points of zero bytes are left out, since the axis is logarithmic.
void addDots(Plot& plot, LegendEntry look, std::vector<QPointF> points, TextUnit unit) {
    std::erase_if(points, [](QPointF point) { return point.x() < 1; });
    Series dots{std::move(look)};
    const std::size_t stride = points.size() / mostDotsDrawn + 1;
    for (std::size_t index = 0; index < points.size(); index += stride) {
        const QPointF point = dots.points.emplace_back(points[index]);
        if (points.size() <= mostDotsRead) {
            readoutAt(plot, Bytes(point.x()))
                .lines.push_back(fmt::format("{}: {}", dots.look.label, roundedText(point.y(), unit)));
        }
        plot.x.min = std::min(plot.x.min, point.x());
        plot.x.max = std::max(plot.x.max, point.x());
        plot.y.max = std::max(plot.y.max, point.y() * 1.02);
    }
    plot.series.push_back(std::move(dots));
}

std::vector<QPointF> busbwPoints(const CollectiveRun& run) {
    std::vector<QPointF> points;
    points.reserve(run.rows.size());
    for (const CollectiveRow& row : run.rows) {
        points.emplace_back(row.size.value, row.timing().busbw.value);
    }
    return points;
}

std::vector<QPointF> transferPoints(const StoredResult& result, bool ofBandwidth) {
    std::vector<QPointF> points;
    for (const TransferPoint& point : result.measured<TransferCurve>().points) {
        const auto time = point.meanTime ? point.meanTime : point.medianTime;
        if (point.size.value >= 1 && (ofBandwidth ? point.bandwidth.has_value() : time.has_value())) {
            points.emplace_back(point.size.value, ofBandwidth ? point.bandwidth->value : time->value);
        }
    }
    return points;
}

/// "Healthy: it…", or "It…" if it is not judged.
std::string withHealth(const StoredResult& result, const std::string& clause) {
    return capitalised(result.health() == Health::Unjudged ? clause
                                                           : fmt::format("{}: {}", nameOf(result.health()), clause));
}

} // namespace

Plot collectivePlot(const StoredResult& result, const StoredResult* earlier) {
    const ModelComparison& comparison = result.comparison;
    Plot plot = comparison.curve ? modelPlot(*comparison.curve) : emptySCurve();
    if (comparison.calibrated) {
        plot.series.push_back(lineOf(*comparison.calibrated, {"Calibrated", Mark::Line, Ink::Second}));
        plot.y.max = std::max(plot.y.max, comparison.calibrated->ceiling.value);
    }
    if (earlier) {
        addDots(plot, lookOfEarlier(*earlier), busbwPoints(earlier->run), Unit::DataRate);
    }
    addDots(plot, {"Measured", Mark::Dots, Ink::Bandwidth}, busbwPoints(result.run), Unit::DataRate);
    Bytes largest;
    for (const CollectiveRow& row : result.run.rows) {
        largest = std::max(largest, row.size);
    }
    if (largest.value > 0 && largest.value < plot.x.max / 1.5) {
        plot.shadeFrom = {largest.value, "Beyond the measurements"};
    }
    plot.title =
        withHealth(result, comparison.share ? fmt::format("at {}, it reaches {} of what is predicted for “{}”",
                                                          binarySizeText(largest), percentText(*comparison.share),
                                                          comparison.against)
                                            : fmt::format("the run peaks at {}", text(result.run.peakBusbw())));
    return plot;
}

std::optional<Plot> transferPlot(const StoredResult& result, const StoredResult* earlier) {
    const bool ofBandwidth = result.figure(kpi::bandwidth) != nullptr;
    const TextUnit unit = (ofBandwidth ? kpi::bandwidth : kpi::messageTime).unit;
    const std::vector<QPointF> points = transferPoints(result, ofBandwidth);
    if (points.empty() || result.figures.empty()) {
        return std::nullopt;
    }
    const Kpi& headline = result.figures.front();
    Plot plot = emptySCurve();
    plot.title = withHealth(result, fmt::format("it gives {} {}", roundedText(headline.measured, unit), headline.of));
    plot.x.max = plot.x.min = points.front().x();
    plot.y = {ofBandwidth ? "Bandwidth" : "Time", 0, 0,
              [unit](double value) { return value == 0 ? "0" : roundedText(value, unit); }};
    if (earlier) {
        addDots(plot, lookOfEarlier(*earlier), transferPoints(*earlier, ofBandwidth), unit);
    }
    addDots(plot, {"Measured", Mark::Dots, Ink::Bandwidth}, points, unit);
    if (const auto expected = headline.predicted) {
        plot.levels = {{{"Expected " + roundedText(*expected, unit), Mark::Dashes, Ink::Muted}, *expected}};
        plot.y.max = std::max(plot.y.max, *expected * 1.02);
    }
    return plot;
}

Plot sweepPlot(const StoredResult& result, const StoredResult* earlier) {
    constexpr int pointsOfFit = 96;
    const auto& sweep = result.measured<ScalingSweep>();
    const std::span<const SweepSize> sizes = result.fit->sizes();
    const SweepSize& first = sizes.front();
    const SweepSize& last = sizes.back();
    const auto pointAt = [&](double size, Seconds time) {
        return QPointF(size, first.median / time * (sweep.isWeak ? 1 : real(first.size) / size));
    };
    Plot plot{fmt::format("On {} it is {} efficient, against {}", sweepSizeText(sweep.countsNodes, last.size),
                          percentText(last.efficiency), countText(first.size)),
              {sweep.countsNodes ? "Nodes" : "GPUs", real(first.size), 4 * real(last.size), binaryCountText},
              {"Efficiency", 0, 1, percentText}};
    plot.shadeFrom = {real(last.size), "Beyond the measurements"};

    Series range{{"80% range", Mark::Outline, Ink::First}};
    Series line{{"Fit", Mark::Line, Ink::First}};
    for (int index = 0; index <= pointsOfFit; ++index) {
        const double size = plot.x.min * std::pow(plot.x.max / plot.x.min, real(index) / pointsOfFit);
        const SweepForecast forecast = result.fit->at(size);
        line.points.push_back(pointAt(size, forecast.time));
        range.points.push_back(pointAt(size, forecast.low));
        range.lower.push_back(pointAt(size, forecast.high));
        plot.y.max = std::max(plot.y.max, line.points.back().y());
    }
    plot.series = {std::move(range), std::move(line)};
    const auto addRuns = [&](LegendEntry look, const ScalingSweep& runs) {
        Series& dots = plot.series.emplace_back(Series{std::move(look)});
        for (std::size_t index = 0; index < runs.points.size(); index += runs.points.size() / mostDotsDrawn + 1) {
            dots.points.push_back(pointAt(real(runs.points[index].size), runs.points[index].time));
            plot.y.max = std::max(plot.y.max, dots.points.back().y());
        }
    };
    if (earlier) {
        addRuns(lookOfEarlier(*earlier), earlier->measured<ScalingSweep>());
    }
    addRuns({"Measured", Mark::Dots, Ink::Bandwidth}, sweep);
    for (const SweepSize& each : sizes.first(std::min(sizes.size(), mostDotsRead))) {
        plot.readouts.push_back({real(each.size),
                                 {sweepSizeText(sweep.countsNodes, each.size),
                                  fmt::format("Median {} of {}", text(each.median), counted(each.repeats, "run")),
                                  "Efficiency " + percentText(each.efficiency)}});
    }
    return plot;
}

} // namespace scalewright
