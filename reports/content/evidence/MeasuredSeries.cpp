#include "reports/content/evidence/MeasuredSeries.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/PartFindings.h"

namespace scalewright {
namespace {

constexpr std::size_t mostPointsOfSeries = 400;
constexpr std::size_t mostGpusPlotted = 4;

Axis linearAxis(std::string title, TextUnit unit) {
    return {std::move(title), 0, 0, [unit](double value) { return value == 0 ? "0" : roundedText(value, unit); }};
}

/// A long series is drawn by the highest point of each stretch, so that no spike is lost.
void addThinned(Plot& plot, LegendEntry look, std::span<const QPointF> points) {
    Series series{.look = std::move(look), .dotSize = points.size() > 60 ? 6.0 : 9.0};
    const std::size_t stride = (points.size() + mostPointsOfSeries - 1) / mostPointsOfSeries;
    for (std::size_t first = 0; first < points.size(); first += stride) {
        const QPointF& point = series.points.emplace_back(
            std::ranges::max(points.subspan(first, std::min(stride, points.size() - first)), {}, &QPointF::y));
        plot.x.max = std::max(plot.x.max, point.x());
        plot.y.max = std::max(plot.y.max, point.y() * 1.02);
    }
    plot.series.push_back(std::move(series));
}

void addLevel(Plot& plot, LegendEntry look, double value) {
    plot.levels.push_back({std::move(look), value});
    plot.y.max = std::max(plot.y.max, value * 1.02);
}

} // namespace

std::optional<Plot> stepTimePlot(const StoredResult& result) {
    const Kpi* median = result.figure(kpi::step);
    if (!median) {
        return std::nullopt;
    }
    const std::vector<LoggedStep>& steps = result.measured<JobRun>().steps;
    std::vector<QPointF> points;
    for (const LoggedStep& step : steps) {
        if (step.time) {
            points.emplace_back(real(step.number - steps.front().number), step.time->value);
        }
    }
    Plot plot{.title = fmt::format("{} takes {} a step", result.title, text(Seconds(median->measured))),
              .x = linearAxis("Steps since step " + countText(steps.front().number), Unit::None),
              .y = linearAxis("Step time", Unit::Time),
              .scale = PlotScale::Linear};
    addThinned(
        plot,
        {points.size() > mostPointsOfSeries ? "The slowest of each stretch" : "Measured", Mark::Dots, Ink::Bandwidth},
        points);
    for (const QPointF& point : plot.series.front().points) {
        plot.readouts.push_back(
            {point.x(),
             {"Step " + countText(std::llround(point.x()) + steps.front().number), text(Seconds(point.y()))}});
    }
    addLevel(plot, {"Median", Mark::Dashes, Ink::Muted}, median->measured);
    if (median->predicted) {
        addLevel(plot, {"Modelled " + text(Seconds(*median->predicted)), Mark::Line, Ink::First}, *median->predicted);
    }
    return plot;
}

std::optional<Plot> telemetryPlot(const StoredResult& result) {
    const Kpi* clock = result.figure(kpi::clock);
    const Kpi* mean = clock ? clock : result.figure(kpi::tensorActive);
    if (!mean) {
        return std::nullopt;
    }
    Plot plot{.title = fmt::format("{}: {} on average", mean->label(), roundedText(mean->measured, mean->kind.unit)),
              .x = linearAxis("Sample", Unit::None),
              .y = linearAxis(mean->label(), mean->kind.unit),
              .scale = PlotScale::Linear};
    // A share is drawn against the whole, so that an idle GPU looks idle.
    plot.y.max = clock ? 0 : 1;
    for (const DeviceSeries& device : result.measured<DeviceTelemetry>().devices) {
        std::vector<QPointF> points;
        for (const DeviceSample& sample : device.samples) {
            if (const auto value = clock ? sample.smClockMegahertz : sample.tensorActive) {
                points.emplace_back(real(std::ssize(points)), *value);
            }
        }
        if (points.size() > 1 && plot.series.size() < mostGpusPlotted) {
            addThinned(plot, {"GPU " + device.gpu, Mark::Line, seriesInk(plot.series.size())}, points);
        }
    }
    return plot.series.empty() ? std::nullopt : std::optional(std::move(plot));
}

Plot surveyPlot(const StoredResult& result) {
    const auto& survey = result.measured<NodeSurvey>();
    const TextUnit unit = result.figures.front().kind.unit;
    const std::vector<NodeFigure> nodes = worstFirst(survey);
    const double median = result.figures.front().measured;
    Plot plot{.title = fmt::format("The worst of {}, {}, gives {}", counted(std::ssize(nodes), "node"),
                                   nodes.front().node, roundedText(nodes.front().value, unit)),
              .x = linearAxis("Nodes, the worst first", Unit::None),
              .y = linearAxis(survey.name, unit),
              .scale = PlotScale::Linear};
    std::vector<QPointF> points;
    // The worst are all drawn, and the rest ever more thinly.
    for (std::size_t index = 0; index < nodes.size(); index += 1 + index / 32) {
        points.emplace_back(static_cast<double>(index + 1), nodes[index].value);
        plot.readouts.push_back({points.back().x(), {nodes[index].node, roundedText(nodes[index].value, unit)}});
    }
    addThinned(plot, {"Measured", Mark::Dots, Ink::Bandwidth}, points);
    addLevel(plot, {"Median " + roundedText(median, unit), Mark::Dashes, Ink::Muted}, median);
    return plot;
}

Plot latencyPlot(const StoredResult& result) {
    const std::vector<Seconds>& times = result.measured<LatencySamples>().times;
    std::vector<QPointF> points;
    points.reserve(times.size());
    for (const Seconds time : times) {
        points.emplace_back(100 * real(std::ssize(points) + 1) / real(std::ssize(times)), time.value);
    }
    Plot plot{.title = fmt::format("The median is {}, and the slowest of {} takes {}",
                                   text(Seconds(result.figures.front().measured)), countText(std::ssize(times)),
                                   text(times.back())),
              .x = linearAxis("Percentile", Unit::None),
              .y = linearAxis("Latency", Unit::Time),
              .scale = PlotScale::Linear};
    addThinned(plot, {"Measured", Mark::Dots, Ink::Latency}, points);
    for (const QPointF& point : plot.series.front().points) {
        plot.readouts.push_back({point.x(), {fmt::format("p{:.4g}", point.x()), text(Seconds(point.y()))}});
    }
    return plot;
}

} // namespace scalewright
