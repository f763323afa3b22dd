#include "reports/slides/Slides.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/decision/BuiltOption.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/decision/SizingContent.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/money/MoneyContent.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/FleetPlots.h"
#include "reports/content/scale/LadderContent.h"
#include "reports/content/scale/SharingContent.h"
#include "reports/content/topology/Diagrams.h"
#include "reports/content/topology/NetworkContent.h"

namespace scalewright {
namespace {

constexpr std::size_t mostOptionsOnASlide = 5;
constexpr std::size_t mostSwingsOnASlide = 4;
constexpr std::size_t mostFlipsOnASlide = 3;

std::vector<Headline> pickedHeadlines(const OptionAssessment& option, std::initializer_list<std::string_view> labels) {
    std::vector<Headline> picked = headlinesOf(option);
    std::erase_if(picked, [&](const Headline& headline) { return std::ranges::count(labels, headline.label) == 0; });
    for (Headline& headline : picked) {
        headline.note =
            headline.low.empty() ? headline.note : fmt::format("80%: {} to {}", headline.low, headline.high);
    }
    return picked;
}

Slide topologySlide(const Design& design, const OptionAssessment& assessed) {
    const BuiltOption built = asBuilt(design, *findById(design.options, assessed.id), assessed);
    Slide slide{.topic = "Topology of " + assessed.name};
    if (built.option.cluster.groups.empty()) {
        slide.statement = "Nothing is drawn yet";
        return slide;
    }
    if (built.assessed.fabric) {
        slide.statement = clusterSummary(built.option, built.assessed);
    }
    if (assessed.isTimed()) {
        slide.notes = {fabricFinding(built.option, built.assessed)};
    }
    slide.figure = topologyDiagram(built.option, design.catalog, built.assessed.problems, loadsOf(built.assessed));
    return slide;
}

/// The plot's finding becomes the slide's statement.
void leadWith(Slide& slide, Plot plot) {
    slide.statement = std::exchange(plot.title, "");
    slide.figure = std::move(plot);
}

Slide ladderSlide(const OptionAssessment& option) {
    if (option.serving) {
        Slide slide{.topic = "The fleet of " + option.name,
                    .figures = fleetHeadlines(option),
                    .notes = {fleetFinding(*option.serving)}};
        leadWith(slide, option.sharing ? sharedDayPlot(*option.sharing) : latencyByReplicasPlot(*option.serving));
        return slide;
    }
    if (!option.performance) {
        return {"Scaling", "The job cannot be timed until the design's problems are mended"};
    }
    const Ladder& ladder = option.performance->ladder;
    const ConstraintText& binds = textOf(ladder.target.bottleneck);
    Slide slide{.topic = "Scaling of " + option.name,
                .figures =
                    pickedHeadlines(option, {"GPUs", "Step time", "Run time", "Slowest run", "Efficiency", "Knee"})};
    if (option.sizing) {
        leadWith(slide, sizingPlot(option));
    } else {
        leadWith(slide, efficiencyPlot(ladder));
        slide.notes = {fmt::format("What binds at this size: {}. {}", binds.title, binds.remedy)};
    }
    return slide;
}

Slide moneySlide(const Assessment& assessment, const OptionAssessment& option) {
    Slide slide{.topic = "Money", .figure = lifetimeChart(assessment)};
    if (option.isTimed()) {
        const Tco& cost = option.score->tco;
        slide.statement = fmt::format("{} on {} costs {}", capitalised(option.runName()), option.name, text(cost.run));
        slide.figures = {{"Capital", text(cost.capital())},
                         {"Lifetime cost", text(cost.lifetime.total())},
                         {"Present value", text(cost.presentValue)},
                         {"A GPU-hour", text(cost.gpuHour)}};
        if (option.serving) {
            slide.figures.push_back({millionLabel(option.serving->service), text(option.serving->costPerMillion)});
        } else if (const auto& tokens = option.performance->costPerMillionTokens) {
            slide.figures.push_back({"A million tokens", text(*tokens)});
        }
    }
    return slide;
}

Slide riskSlide(const Assessment& assessment, const OptionAssessment& option) {
    const OptionRisk* risk = riskOf(assessment, option);
    if (!risk) {
        return {"Risk", "There is no risk to draw until the design's problems are mended"};
    }
    Slide slide{.topic = "Risk",
                .statement = riskFinding(assessment, option),
                .notes = waysToBeWrong(assessment, mostFlipsOnASlide)};
    const Percentiles& cost = risk->sampled.runCost;
    slide.figures = {{"Cost, P10", text(Money(cost.p10))},
                     {"Cost, P50", text(Money(cost.p50))},
                     {"Cost, P90", text(Money(cost.p90))}};
    if (!option.limits.empty()) {
        slide.figures.push_back({"Chance of meeting every limit", chanceText(risk->sampled.passes)});
    }
    if (BarChart chart = tornadoChart(option, *risk, FigureTopic::Cost); !chart.rows.empty()) {
        chart.rows.resize(std::min(chart.rows.size(), mostSwingsOnASlide));
        slide.figure = std::move(chart);
    }
    return slide;
}

/// `option` is the assessment's own.
std::vector<Slide> storyOf(const Evaluation& evaluation, const OptionAssessment& option) {
    const auto& [design, assessment] = evaluation;
    Slide decision{.topic = "Decision",
                   .statement = assessment.verdict.summary,
                   .figures = decisionFigures(design, assessment),
                   .notes = {askText(design, assessment)}};
    if (assessment.options.size() > 1) {
        decision.figure = alternativesTable(design, assessment, mostOptionsOnASlide);
    }
    return {decision, topologySlide(design, option), ladderSlide(option), moneySlide(assessment, option),
            riskSlide(assessment, option)};
}

void addGhost(BarChart& chart, const BarChart& was) {
    bool hasAny = false;
    for (BarRow& row : chart.rows) {
        const auto same = std::ranges::find(was.rows, row.label, &BarRow::label);
        if (same != was.rows.end() && same->figure != row.figure && !same->segments.empty()) {
            const double from = std::ranges::min(same->segments, {}, &BarSegment::from).from;
            row.segments.push_back(
                {from, std::ranges::max(same->segments, {}, &BarSegment::to).to, Ink::Text, Mark::Dashes});
            chart.start = std::min(chart.start, from);
            hasAny = true;
        }
    }
    if (hasAny) {
        chart.legend.push_back({"Baseline", Mark::Dashes, Ink::Muted});
    }
}

/// Each line that has moved leaves dashes in its own ink.
void addGhost(Plot& plot, const Plot& was) {
    if (plot.y.label(1) != was.y.label(1)) {
        return;
    }
    std::vector<Series> ghosts;
    for (const Series& before : was.series) {
        const auto now = std::ranges::find_if(plot.series, [&](const Series& series) {
            return series.look.mark == Mark::Line && series.look.ink == before.look.ink;
        });
        if (before.look.mark == Mark::Line && now != plot.series.end() && now->points != before.points) {
            const std::string label = ghosts.empty() ? "Baseline" : "";
            ghosts.push_back({{label, Mark::Dashes, before.look.ink}, before.points});
            plot.y.max = std::max(plot.y.max, was.y.max);
        }
    }
    plot.series.insert(plot.series.end(), ghosts.begin(), ghosts.end());
}

void addGhost(Table& table, const Table& was) {
    for (Row& row : table.rows) {
        const auto same = std::ranges::find(was.rows, row.cells.front().text,
                                            [](const Row& each) { return each.cells.front().text; });
        for (std::size_t column = 1; same != was.rows.end() && column < row.cells.size(); ++column) {
            if (table.columns[column].isFigure && same->cells[column].text != row.cells[column].text) {
                row.cells[column].text += fmt::format(" (was {})", same->cells[column].text);
            }
        }
    }
}

template <class Figure>
void addGhostOf(Slide& slide, const Slide& was) {
    if (auto* figure = std::get_if<Figure>(&slide.figure);
        figure != nullptr && std::holds_alternative<Figure>(was.figure)) {
        addGhost(*figure, std::get<Figure>(was.figure));
    }
}

void addGhosts(Slide& slide, const Slide& was) {
    for (Headline& figure : slide.figures) {
        if (const auto same = std::ranges::find(was.figures, figure.label, &Headline::label);
            same != was.figures.end() && same->text != figure.text) {
            figure.note = "was " + same->text;
        }
    }
    addGhostOf<BarChart>(slide, was);
    addGhostOf<Plot>(slide, was);
    addGhostOf<Table>(slide, was);
}

} // namespace

std::vector<Slide> slidesOf(const Evaluation& evaluation, const Evaluation* baseline) {
    const CurrencyScope scope(evaluation.design.catalog.currency);
    const Assessment& assessment = evaluation.assessment;
    std::vector<Slide> slides = storyOf(evaluation, assessment.options[assessment.featured()]);
    if (baseline) {
        const Assessment& before = baseline->assessment;
        const std::vector<Slide> ghosts = storyOf(*baseline, before.options[assessment.featured()]);
        for (std::size_t index = 0; index < slides.size(); ++index) {
            addGhosts(slides[index], ghosts[index]);
        }
        if (before.verdict.choice != assessment.verdict.choice) {
            slides.front().topic += before.verdict.choice.empty() ? " (at the baseline, none passed)"
                                                                  : fmt::format(" (at the baseline it was {})",
                                                                                before.options[before.featured()].name);
        }
    }
    const std::string prices = examplePriceNote(assessment);
    for (Slide& slide : slides) {
        slide.footer = prices;
    }
    return slides;
}

} // namespace scalewright
