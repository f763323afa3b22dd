#include "reports/wording/MetricWording.h"

#include "models/schema/ValueText.h"
#include "reports/wording/FleetWording.h"

#include <array>
#include <cmath>

namespace scalewright {
namespace {

using Qualifier = void (*)(Headline&, const OptionAssessment&);

void qualifyCapital(Headline& headline, const OptionAssessment& option) {
    if (!option.cost.buys) {
        headline.note = ownsHardware(option.cost.tenure) ? "GPUs already owned" : "all rented";
    } else if (option.cost.hasExamplePrices) {
        headline.note =
            std::ranges::any_of(option.cost.bill.lines, &BillLine::isQuoted) ? "quoted in part" : "example prices";
    }
}

void qualifyFinish(Headline& headline, const OptionAssessment& option) {
    if (const auto& dates = option.finish) {
        headline.text = dateText(dates->expected);
        headline.low = dateText(dates->earliest);
        headline.high = dateText(dates->latest);
    } else {
        headline.text = "in " + headline.text;
    }
}

template <Latency Of>
void qualifyLatency(Headline& headline, const OptionAssessment& option) {
    const ServiceResult& result = *option.work.service();
    headline.label = fmt::format("{}, {}", titleOf(Of), percentileText(result.service.percentile));
    if (result.fleet->degraded.isOverloaded) {
        headline.text = "overloaded";
    } else if (const Seconds target = targetOf(result.service, Of); target.value > 0) {
        headline.note = text(target) + " target";
    }
}

void qualifyMillion(Headline& headline, const OptionAssessment& option) {
    headline.label = millionLabel(option.work.service()->service);
}

/// For the metrics that need more words than their number. A metric that needs none is not listed.
constexpr auto metricQualifiers = std::to_array<std::pair<std::string_view, Qualifier>>({
    {"capital", qualifyCapital},
    {"finish", qualifyFinish},
    {"ranks",
     [](Headline& headline, const OptionAssessment& option) {
         if (const ServiceResult* serving = option.work.service(); serving != nullptr && serving->grown) {
             const FleetSize& last = serving->grown->size;
             headline.note = fmt::format("in use at first; {} at the end",
                                         countText(serving->gpusHeldBy(last.pools, last.replicas)));
         }
     }},
    {"in_service",
     [](Headline& headline, const OptionAssessment& option) {
         headline.text = option.inService ? dateText(*option.inService) : "in " + headline.text;
     }},
    {"run_time",
     [](Headline& headline, const OptionAssessment& option) {
         headline.note = option.work.swept()->target.isMeasured ? "as measured" : "from the fit";
     }},
    {"knee_ranks",
     [](Headline& headline, const OptionAssessment& option) {
         const Ladder& ladder = *option.work.ladder();
         headline.text = ladder.knee ? headline.text + (ladder.kneeIsLowerBound ? " or more" : "") : "none";
     }},
    {"replicas",
     [](Headline& headline, const OptionAssessment& option) {
         const FleetSize& size = option.work.service()->size();
         headline.note = counted(size.shape().gpus(), "GPU") + " each";
         if (size.isDisaggregated()) {
             headline.text = fmt::format("{} + {}", countText(size.replicas.front()), countText(size.replicas.back()));
             headline.note = "prefill + decode";
         }
     }},
    {"first_token", qualifyLatency<Latency::FirstToken>},
    {"between_tokens", qualifyLatency<Latency::BetweenTokens>},
    {"whole_request", qualifyLatency<Latency::WholeRequest>},
    {"most_load",
     [](Headline& headline, const OptionAssessment& option) {
         headline.text = headline.value > 0 ? loadText(option.work.service()->service,
                                                       option.work.service()->fleet->withinTargets.load)
                                            : "none";
     }},
    {"break_even_load",
     [](Headline& headline, const OptionAssessment& option) {
         const Service& service = option.work.service()->service;
         headline.text =
             headline.value ? loadText(service, *headline.value / peakLoadOf(service)) : "no load that it carries";
     }},
    {"cost_per_million_tokens", qualifyMillion},
    {"cost_per_million_requests", qualifyMillion},
    {"power",
     [](Headline& headline,
        const OptionAssessment& option) { headline.note = ownsHardware(option.cost.tenure) ? "" : "off site"; }},
});

} // namespace

std::optional<Headline> headlineOf(const Metric& metric, const OptionAssessment& option, Formatter format) {
    const std::optional<MetricValue> figure = metric.read(option);
    if (!figure) {
        return std::nullopt;
    }
    const auto written = [&](double value) {
        return metric.isCount ? countText(std::llround(value)) : format.rounded(value, metric.unit);
    };
    Headline headline{.label = std::string(metric.label),
                      .text = written(figure->value),
                      .value = figure->isComparable ? std::optional(figure->value) : std::nullopt,
                      .metric = &metric};
    if (figure->range) {
        headline.low = written(figure->range->first);
        headline.high = written(figure->range->second);
    }
    for (const auto& [id, qualify] : metricQualifiers) {
        if (id == metric.id) {
            qualify(headline, option);
        }
    }
    if (headline.low == headline.high) {
        headline.low = headline.high = "";
    }
    return headline;
}

} // namespace scalewright
