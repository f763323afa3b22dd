#include "reports/content/decision/FrontierContent.h"

#include "models/core/QuantityText.h"
#include "models/workload/training/PlanRules.h"
#include "reports/wording/FleetWording.h"

namespace scalewright {

namespace {

bool isOfFleets(const SearchProgress& progress) {
    return progress.subject == SearchSubject::Service;
}

std::string costAndTime(const FoundDesign& found, Formatter format) {
    const OptionScore& score = found.score;
    if (!found.fleet) {
        return fmt::format("{}, finishing in {}", format.money(score.tco.presentValue), text(score.finish));
    }
    return fmt::format("{}, serving {}", format.money(score.tco.presentValue),
                       score.finish.value > 0 ? "after " + text(score.finish) : "at once");
}

} // namespace

std::string frontierFinding(const SearchProgress& progress, Formatter format) {
    const std::vector<FoundDesign>& frontier = progress.frontier;
    if (frontier.empty()) {
        return progress.done < progress.clusters ? "Nothing meets the limits so far"
                                                 : "No cluster that was tried meets the limits";
    }
    if (frontier.size() == 1) {
        return "One design is both the soonest and the cheapest: " + costAndTime(frontier.back(), format);
    }
    return fmt::format("From {} to {}", costAndTime(frontier.back(), format), costAndTime(frontier.front(), format));
}

Plot frontierPlot(const SearchProgress& progress, const Assessment& assessment, Formatter format) {
    const double scale = displayScaleOf(progress.frontier.back().score.finish.value, Unit::Time);
    Plot plot{.title = frontierFinding(progress, format),
              .x = {isOfFleets(progress) ? "From the order until it serves" : "From the order to the finish", 0, 0,
                    [scale](double time) { return time == 0 ? "0" : text(Seconds(time * scale)); }},
              .y = {"Present value", 0, 0, [format](double amount) { return format.money(Money(amount)); }},
              .series = {{{"", Mark::Line, Ink::First}},
                         {{"Your options", Mark::Dots, Ink::Third}},
                         {{"Found", Mark::Dots, Ink::First}}},
              .scale = PlotScale::Linear};
    const auto place = [&](const OptionScore& score) {
        const QPointF point(score.finish.value / scale, score.tco.presentValue.value);
        plot.x.max = std::max(plot.x.max, point.x());
        plot.y.max = std::max(plot.y.max, point.y());
        return point;
    };
    for (const FoundDesign& found : progress.frontier) {
        const QPointF point = place(found.score);
        plot.series[0].points.push_back(point);
        plot.series[2].points.push_back(point);
        plot.readouts.push_back(
            {point.x(), {found.name, costAndTime(found, format), "Click to add it as an option"}, point.y()});
    }
    Series failing{{"Your options that miss a limit", Mark::Dots, Ink::Variance}};
    for (const OptionAssessment& option : assessment.options) {
        if (option.isSound() && (option.work.service() != nullptr) == isOfFleets(progress)) {
            (option.passes() ? plot.series[1] : failing).points.push_back(place(*option.score));
        }
    }
    plot.series.insert(plot.series.begin() + 2, std::move(failing));
    std::erase_if(plot.series, [](const Series& series) { return series.points.empty(); });
    return plot;
}

Table frontierTable(const SearchProgress& progress, Formatter format) {
    Table table{{{"Design"},
                 {isOfFleets(progress) ? "Serves in" : "Finish in", true},
                 {"Present value", true},
                 {"Capital", true},
                 {"Prices", true}}};
    const bool hasPlans = progress.subject == SearchSubject::Transformer;
    if (progress.subject != SearchSubject::Job) {
        table.columns.push_back({hasPlans ? "Plan" : "Fleet"});
    }
    for (const FoundDesign& found : progress.frontier) {
        const OptionScore& score = found.score;
        const std::string fleet = found.fleet ? fleetText(*found.fleet) : "";
        table
            .add({found.name, quantityCell(score.finish), moneyCell(score.tco.presentValue, format),
                  moneyCell(score.tco.capital(), format), found.hasExamplePrices ? "examples" : "quoted",
                  hasPlans ? planText(found.plan, found.ranks) : fleet})
            .cells[4]
            .ink = found.hasExamplePrices ? Ink::Warning : Ink::Text;
    }
    return table;
}

std::string frontierNote(const SearchProgress& progress) {
    const std::string_view how = isOfFleets(progress) ? "sized by simulation" : "timed with their best plan";
    const std::string_view why = isOfFleets(progress) ? "; the rest cannot be built or hold no replica"
                                                      : "; a limit or a bound ruled out the rest";
    return fmt::format(
        "{} of {} tried, and {} {}{}. Terms are those of your first option with the same GPU, or else the catalog's.",
        countText(progress.done), counted(progress.clusters, "cluster"), countText(progress.timed), how,
        progress.timed < progress.done ? why : "");
}

} // namespace scalewright
