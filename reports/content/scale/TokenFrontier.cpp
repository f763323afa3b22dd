#include "reports/content/scale/TokenFrontier.h"

#include "models/core/QuantityText.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/OptionWording.h"

#include <set>

namespace scalewright {
namespace {

/// What the y axis shows.
struct TokenMeasure {
    /// The figure of an option's GPU that makes so many output tokens a second, and that of its fleet.
    std::function<double(const OptionAssessment&, double)> ofRate;
    std::function<double(const OptionAssessment&)> ofFleet;
    std::function<std::string(double)> text;
};

std::string tokenRateText(double tokens) {
    return countText(std::llround(tokens));
}

bool servesTokens(const OptionAssessment& option) {
    const ServiceResult* serving = option.work.service();
    return serving != nullptr && option.score && !serving->fleet->frontier.empty();
}

/// The tokens a second that the target gives a user. Zero if there is none.
double targetRateOf(const OptionAssessment& option) {
    const Seconds target = option.work.service()->service.betweenTokens;
    return target.value > 0 ? 1 / target.value : 0;
}

/// The most tokens for each GPU at which a user gets that many. Zero if none does.
double perGpuAt(const OptionAssessment& option, double perUser) {
    const std::vector<FrontierPoint>& frontier = option.work.service()->fleet->frontier;
    const auto faster = std::ranges::lower_bound(frontier, perUser, {}, &FrontierPoint::perUser);
    if (faster == frontier.begin() || faster == frontier.end()) {
        return faster == frontier.end() ? 0 : faster->perGpu;
    }
    const FrontierPoint& slower = *std::prev(faster);
    return std::lerp(slower.perGpu, faster->perGpu, (perUser - slower.perUser) / (faster->perUser - slower.perUser));
}

class TokenPlotter {
public:
    explicit TokenPlotter(TokenMeasure measure) : m_measure(std::move(measure)) {}

    void add(const OptionAssessment& option, Ink ink, const Study& study) {
        const FleetOutlook& fleet = *option.work.service()->fleet;
        const ServingPlan& plan = option.work.service()->plan;
        const bool isSet = plan.tensor + plan.expert + plan.prefillTensor + plan.prefillExpert > 0;
        Series line{{option.name + (isSet ? ", shapes as set" : ""), Mark::Line, ink}};
        for (const FrontierPoint& point : fleet.frontier) {
            line.points.push_back(place(point.perUser, m_measure.ofRate(option, point.perGpu), option.name,
                                        fmt::format("A batch of {}: {}", point.batch, poolsText(point.pools))));
        }
        m_plot.series.push_back(std::move(line));
        if (const Seconds between = fleet.whole.latencies[Latency::BetweenTokens].mean.value; between.value > 0) {
            const QPointF own =
                place(1 / between.value, m_measure.ofFleet(option), option.name, "As sized: " + fleetText(fleet.size));
            m_plot.series.push_back({{"", Mark::Dots, ink}, {own}});
        }
        const ServingCalibration* measured = study.serving.find(option.review.calibrationKey);
        if (measured == nullptr || !m_shown.insert(measured).second) {
            return;
        }
        for (const MeasuredServing& run : measured->runs) {
            if (run.means.betweenTokens && run.outputTokensPerSecond > 0) {
                const double perGpu = run.outputTokensPerSecond / real(footprintOf(run.pools, run.replicas).gpus);
                m_measured.points.push_back(place(1 / run.means.betweenTokens->value, m_measure.ofRate(option, perGpu),
                                                  "Measured on " + quotedName(option), poolsText(run.pools)));
            }
        }
    }

    Plot plot(double target) && {
        if (!m_measured.points.empty()) {
            m_plot.series.push_back(std::move(m_measured));
        }
        if (target > 0) {
            m_plot.markers = {{target, "Target"}};
        }
        m_plot.x = {"Output tokens a second for each user", 0, 1.05 * std::max(m_plot.x.max, target), tokenRateText};
        m_plot.scale = PlotScale::Linear;
        return std::move(m_plot);
    }

private:
    QPointF place(double perUser, double figure, const std::string& heading, const std::string& how) {
        m_plot.x.max = std::max(m_plot.x.max, perUser);
        m_plot.y.max = std::max(m_plot.y.max, figure);
        m_plot.readouts.push_back(
            {perUser,
             {heading, fmt::format("{}, at {} tokens/s per user", m_measure.text(figure), tokenRateText(perUser)), how},
             figure});
        return {perUser, figure};
    }

    TokenMeasure m_measure;
    Plot m_plot;
    Series m_measured{.look = {"Measured", Mark::Dots, Ink::Text}, .dotSize = 6};
    std::set<const ServingCalibration*> m_shown;
};

/// The options that serve tokens, with the one in view always among them. There are as many as there are inks.
std::vector<const OptionAssessment*> optionsToPlot(const Assessment& assessment, const OptionAssessment& inView) {
    constexpr std::size_t most = 4;
    std::vector<const OptionAssessment*> options;
    std::size_t others = 0;
    for (const OptionAssessment& option : assessment.options) {
        if (servesTokens(option) && (option.id == inView.id || ++others < most)) {
            options.push_back(&option);
        }
    }
    return options;
}

Plot tokenPlot(const Assessment& assessment, const OptionAssessment& inView, TokenMeasure measure) {
    constexpr std::array inks{Ink::First, Ink::Second, Ink::Third, Ink::Fourth};
    TokenPlotter plotter(std::move(measure));
    std::size_t index = 0;
    for (const OptionAssessment* option : optionsToPlot(assessment, inView)) {
        plotter.add(*option, inks.at(index++), *assessment.study);
    }
    return std::move(plotter).plot(targetRateOf(inView));
}

std::string tokenFinding(const Assessment& assessment, const OptionAssessment& inView) {
    const double target = targetRateOf(inView);
    const auto rateOf = [&](const OptionAssessment* option) { return perGpuAt(*option, target); };
    const OptionAssessment* best = std::ranges::max(optionsToPlot(assessment, inView), {}, rateOf);
    if (rateOf(best) == 0) {
        return fmt::format("No option gives a user {} tokens a second", tokenRateText(target));
    }
    return fmt::format("{}{} has the highest throughput: {} tokens/s per GPU",
                       target > 0 ? fmt::format("At {} tokens/s per user, ", tokenRateText(target)) : "",
                       quotedName(*best), tokenRateText(rateOf(best)));
}

Money costOfFleet(const OptionAssessment& option) {
    return costPerMillionOf(*option.work.service(), option.score->tco.run);
}

std::string apiSentence(const OptionAssessment& option, const ApiComparison& api, Formatter format) {
    const Service& service = option.work.service()->service;
    const std::string price = fmt::format("With their prompts, a million output tokens cost {} from the API.",
                                          format.rounded(api.perMillion.value, Unit::Currency));
    if (!api.isWithinReach) {
        return fmt::format("{} That is less than {} costs at any load that it carries within its targets.", price,
                           quotedName(option));
    }
    return fmt::format("{} {} breaks even with it at a peak of {}, which is {} of the planned load.", price,
                       quotedName(option), loadText(service, api.breakEvenLoad), percentText(api.breakEvenLoad));
}

} // namespace

Passages tokenFrontierPassages(const Assessment& assessment, const OptionAssessment& inView) {
    if (!servesTokens(inView)) {
        return {};
    }
    Plot plot = tokenPlot(assessment, inView,
                          {[](const OptionAssessment& /*option*/, double perGpu) { return perGpu; },
                           [](const OptionAssessment& option) {
                               const FleetOutlook& fleet = *option.work.service()->fleet;
                               return fleet.outputTokensPerGpu();
                           },
                           [](double perGpu) { return tokenRateText(perGpu) + " tokens/s per GPU"; }});
    plot.title = tokenFinding(assessment, inView);
    plot.y = {"Output tokens a second for each GPU", 0, 1.08 * plot.y.max, tokenRateText};
    return {std::move(plot),
            Prose{ProseRole::Caption, "A line is the best of an option's shapes, pools and batch sizes, with every GPU "
                                      "busy, as in a benchmark. A large dot is its fleet at the peak, which keeps "
                                      "headroom for tail latency and for a node that is down."}};
}

Passages tokenCostPassages(const Assessment& assessment, const OptionAssessment& inView, Formatter format) {
    if (!servesTokens(inView)) {
        return {};
    }
    const auto moneyText = [format](double amount) { return format.rounded(amount, Unit::Currency); };
    Plot plot = tokenPlot(assessment, inView,
                          {[](const OptionAssessment& option, double perGpu) {
                               return option.score->tco.gpuHour.value / (perGpu * hour.value / 1e6);
                           },
                           [](const OptionAssessment& option) { return costOfFleet(option).value; },
                           [moneyText](double amount) { return moneyText(amount) + " a million tokens"; }});
    const std::optional<ApiComparison> api = compareWithApi(*inView.work.service(), inView.score->tco.run);
    double top = api ? api->perMillion.value : 0;
    for (const OptionAssessment* option : optionsToPlot(assessment, inView)) {
        top = std::max(top, costOfFleet(*option).value);
    }
    // The cost of a lone user is many times that of any fleet, and would flatten the rest.
    plot.y = {"Cost of a million output tokens", 0, std::min(2 * top, 1.08 * std::max(top, plot.y.max)), moneyText};
    plot.title =
        fmt::format("A million output tokens cost {} on {}{}", moneyText(costOfFleet(inView).value), quotedName(inView),
                    api ? fmt::format(", and {} from the API", moneyText(api->perMillion.value)) : "");
    if (api) {
        plot.levels = {{{"API", Mark::Dashes, Ink::Text}, api->perMillion.value}};
    }
    Passages passages{std::move(plot)};
    if (api) {
        passages.emplace_back(Prose{ProseRole::Body, apiSentence(inView, *api, format)});
    }
    passages.emplace_back(Prose{ProseRole::Caption,
                                "A line is the frontier at the option's cost of a GPU-hour of work. "
                                "A large dot is its fleet, over the day's load."});
    return passages;
}

} // namespace scalewright
