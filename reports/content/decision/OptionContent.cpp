#include "reports/content/decision/OptionContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/design/RecordTypes.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Overrides.h"
#include "models/schema/RecordView.h"
#include "models/schema/ValueText.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/wording/BottleneckWording.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/LimitWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// In the order of Outcome.
constexpr std::array outcomeInks{Ink::Good, Ink::Warning, Ink::Error};

Cell limitCell(const OptionAssessment& option, LimitKind kind, Formatter format) {
    constexpr std::array words{"Pass", "If confirmed", "Fail"};
    const auto check = std::ranges::find(option.limits, kind, &LimitCheck::kind);
    if (check == option.limits.end()) {
        return {};
    }
    // What the work needs is not known, so neither is the size that would be held to the limit.
    if (!option.isTimed() && check->outcome() != Outcome::Fail) {
        return {"Not evaluated", Ink::Muted};
    }
    const auto outcome = static_cast<std::size_t>(check->outcome());
    return {fmt::format("{}: {}", words.at(outcome), shortMarginText(*check, format)), outcomeInks.at(outcome)};
}

FigureTopic topicOfLimit(LimitKind kind) {
    using enum LimitKind;
    if (kind == Budget || kind == Power || kind == Racks || kind == Hall) {
        return FigureTopic::Capital;
    }
    return kind == TotalSpend || kind == RunBudget || kind == Work ? FigureTopic::Cost : FigureTopic::Time;
}

/// A row for each entry that the options do not all do in the same way. A service's formats have a row of their own.
void addWayRows(SideBySide& table, const Design& design) {
    for (std::size_t entry = 0; entry < entryCountOf(design); ++entry) {
        for (const Option& other : design.options) {
            const auto kind = differenceIn(entry, design, design.options.front(), other);
            const bool serves = serviceOf(design, deployedFor(design, other, entry)) != nullptr;
            if (kind && (*kind == OtherWay::Kind::Workload || !serves)) {
                table.add(entryCountOf(design) > 1 ? entryLabelOf(design, entry) + " is done with"
                                                   : "The work is done with",
                          {}, [&](const OptionAssessment& option) {
                              const Option& own = *findById(design.options, option.id);
                              return Cell{wayText(design, own, entry, *kind), Ink::Warning};
                          });
                break;
            }
        }
    }
}

/// Empty unless the option serves a language model for this entry.
std::string servingSoftwareText(const Design& design, const Option& option, std::size_t entry) {
    const Option user = deployedFor(design, option, entry);
    const Service* service = serviceOf(design, user);
    if (service == nullptr || !service->isLanguage() || leavesOut(design, option, entry)) {
        return {};
    }
    const auto formatAt = [&](std::string_view key) {
        const ParameterView format = *findParameter(RecordView{&servingPlanType(), &user.serving}, key);
        return std::ranges::find(format.parameter->choices, format.text(), &Choice::key)->label;
    };
    const std::string id = engineIdOf(user.serving);
    const auto* engine = findById(design.catalog.engines, id);
    const ServingPlan& plan = user.serving;
    std::string text =
        fmt::format("{}{}{}, {}, {}", engine ? labelOf(*engine) : id, plan.engineVersion.empty() ? "" : " ",
                    plan.engineVersion, formatAt("weights"), formatAt("kv_cache"));
    if (plan.draftTokens > 0) {
        text += "; drafts " + counted(plan.draftTokens, "token");
    }
    if (const NodeType* node = plan.isDisaggregated() ? findById(design.catalog.nodes, plan.prefillNode) : nullptr) {
        text += "; prefill on " + labelOf(*node);
    }
    return text;
}

/// A row for each language service. An option that differs from the first one that serves it is marked.
void addServingSoftwareRows(SideBySide& table, const Design& design) {
    for (std::size_t entry = 0; entry < entryCountOf(design); ++entry) {
        const std::string label = "Engine, weights, KV cache";
        std::string first;
        table.add(entryCountOf(design) > 1 ? fmt::format("{} for {}", label, entryLabelOf(design, entry)) : label, {},
                  [&](const OptionAssessment& option) {
                      const std::string own = servingSoftwareText(design, *findById(design.options, option.id), entry);
                      first = first.empty() ? own : first;
                      return Cell{own, own == first ? Ink::Text : Ink::Warning};
                  });
    }
}

void addLimitRows(SideBySide& table, const Assessment& assessment, Formatter format) {
    for (const LimitKind kind : allLimitKinds) {
        std::string label;
        for (const OptionAssessment& option : assessment.options) {
            if (const auto check = std::ranges::find(option.limits, kind, &LimitCheck::kind);
                check != option.limits.end()) {
                label = fmt::format("{} ({})", titleOf(kind), limitText(*check, format));
            }
        }
        table.add(label, topicOfLimit(kind),
                  [&](const OptionAssessment& option) { return limitCell(option, kind, format); });
    }
    table.add("Largest size that fits", FigureTopic::Capital, [&](const OptionAssessment& option) {
        const std::optional<LargestFit>& fit = option.largestFit;
        if (!fit) {
            return Cell();
        }
        const std::string missed = fit->missed ? "then " + marginText(*fit->missed, format) : "too few for the work";
        return Cell{fmt::format("{}: {}", counted(fit->nodes, "node"), fit->passes() ? "passes" : missed),
                    fit->passes() ? Ink::Text : Ink::Warning};
    });
    table.add("To confirm it", {}, [](const OptionAssessment& option) {
        return option.confirmation() ? Cell{capitalised(confirmationText(*option.confirmation()))} : Cell();
    });
}

void addTermRows(SideBySide& table, const Design& design, const Assessment& assessment) {
    if (std::ranges::any_of(assessment.options, &OptionAssessment::usesWhatIf)) {
        table.add("Figures are", {}, [](const OptionAssessment& option) {
            return option.usesWhatIf ? Cell{"a what-if", Ink::Warning} : Cell{"as designed"};
        });
    }
    if (std::ranges::any_of(assessment.options,
                            [](const OptionAssessment& each) { return each.gpus.billed != each.gpus.drawn; })) {
        table.add("GPUs paid for", FigureTopic::Capital, [](const OptionAssessment& option) {
            const GpuCounts& gpus = option.gpus;
            return gpus.billed == gpus.drawn
                       ? countCell(gpus.billed)
                       : Cell{fmt::format("{}; the design has {}", countText(gpus.billed), countText(gpus.drawn)),
                              Ink::Warning};
        });
    }
    table.add("Its own figures", FigureTopic::Cost, [&](const OptionAssessment& option) {
        return Cell{overridesText(design, *findById(design.options, option.id)), Ink::Warning};
    });
    table.add("Prices are", FigureTopic::Capital, [](const OptionAssessment& option) {
        const bool isAllOwned = option.cost.tenure == Tenure::Existing && !option.cost.buys;
        if ((isAllOwned && !option.cost.hasExamplePrices) || option.gpus.drawn == 0) {
            return Cell();
        }
        const bool hasQuote = option.cost.buys && std::ranges::any_of(option.cost.bill.lines, &BillLine::isQuoted);
        return option.cost.hasExamplePrices ? Cell{hasQuote ? "quoted in part" : "examples", Ink::Warning}
                                            : Cell{"quoted"};
    });
}

void addTransportRow(SideBySide& table, const Design& design) {
    table.add("Network transport", {}, [&](const OptionAssessment& option) {
        const auto* transport =
            findById(design.catalog.transports, findById(design.options, option.id)->cluster.transport);
        return Cell{transport != nullptr && option.gpus.drawn > 0 ? labelOf(*transport) : ""};
    });
}

/// Whether the strip shows a dash for the metric while work of this kind cannot be timed.
bool holdsPlaceFor(const Metric& metric, Timing timing) {
    if (timing != Timing::Service) {
        return metric.holdsPlace;
    }
    return metric.id == "ranks" || metric.id == "replicas" || (metric.holdsPlace && metric.topic != FigureTopic::Time);
}

void addScoreRows(SideBySide& table, const Scoring& scoring, const std::map<std::string, BlendedScore>& scores) {
    const bool isGeometric = scoring.method == ScoreMethod::Geometric;
    const auto scoreCell = [](double score) { return numberCell(score, Unit::None, fmt::format("{:.3g}", score)); };
    table.add("Blended score", {}, [&](const OptionAssessment& option) {
        return scores.contains(option.id) ? scoreCell(scores.at(option.id).value) : Cell();
    });
    const std::array parts{std::pair{"Time", scoring.timeWeight},
                           std::pair{isGeometric ? "Cost" : "GPUs", scoring.costWeight},
                           std::pair{"Energy", isGeometric ? scoring.energyWeight : 0}};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const double weight = parts.at(part).second;
        table.add(fmt::format("{} in the score (weight {:g})", parts.at(part).first, weight), {},
                  [&](const OptionAssessment& option) {
                      Cell cell = scores.contains(option.id) && weight > 0
                                      ? scoreCell(scores.at(option.id).parts.at(part))
                                      : Cell();
                      cell.ink = Ink::Muted;
                      return cell;
                  });
    }
}

std::string unbroken(const std::string& text) {
    return qText(text).replace(' ', QChar::Nbsp).toStdString();
}

void addRunTimeRanges(BarChart& chart, const Assessment& assessment, bool countsLead) {
    bool hasAny = false;
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        const OptionAssessment& option = assessment.options[index];
        const std::optional<RunTimes> run = option.work.need ? option.work.need->run : std::nullopt;
        if (run && run->shortest < run->longest) {
            const auto [earliest, latest] = countsLead ? option.finishRange() : std::array{run->shortest, run->longest};
            const Seconds lead = countsLead ? option.score->finish - run->expected : Seconds();
            const Seconds slowest = option.work.swept() ? option.work.swept()->target.slowest : Seconds();
            chart.rows[index].segments.push_back(
                {earliest.value, std::max(latest, lead + slowest).value, Ink::Text, Mark::Line});
            hasAny = true;
        }
    }
    if (hasAny) {
        const bool isSwept = std::ranges::none_of(
            assessment.options, [](const OptionAssessment& option) { return option.work.stepped() != nullptr; });
        chart.legend.push_back({isSwept ? "Fastest to slowest run" : "80% range", Mark::Line, Ink::Text});
    }
}

} // namespace

Cell outcomeCell(const OptionAssessment& option, const Verdict& verdict) {
    if (!option.isSound()) {
        return {"Has problems", Ink::Warning};
    }
    const Outcome outcome = option.outcome();
    const std::string passes = option.id == verdict.choice ? "Recommended" : "Passes";
    const std::array<std::string, 3> words{passes, passes + " if confirmed", "Fails"};
    return {words.at(static_cast<std::size_t>(outcome)), outcomeInks.at(static_cast<std::size_t>(outcome))};
}

std::vector<Headline> headlinesOf(const OptionAssessment& option, Formatter format, Timing timing) {
    std::vector<Headline> headlines;
    for (const Metric& metric : allMetrics()) {
        if (auto headline = metric.stripPlace > 0 ? headlineOf(metric, option, format) : std::nullopt) {
            headlines.push_back(std::move(*headline));
        } else if (holdsPlaceFor(metric, timing) && !option.isTimed()) {
            headlines.push_back({.label = std::string(metric.label), .text = noFigure, .metric = &metric});
        }
    }
    std::ranges::stable_sort(headlines, {}, [](const Headline& each) { return each.metric->stripPlace; });
    return headlines;
}

Table summaryTable(const Design& design, const Assessment& assessment) {
    const Formatter format(design);
    SideBySide table(assessment);
    table.add("Outcome", {}, [&](const OptionAssessment& option) { return outcomeCell(option, assessment.verdict); });
    table.stressLast();
    table.addMetric(metricOf("total_spend"), format);
    table.addMetric(metricOf("capital"), format);
    if (entryCountOf(design) > 1 || std::ranges::count(design.demand, DemandPattern::Stream, &Demand::pattern) > 0) {
        table.addMetric(metricOf("utilisation"), format);
    } else {
        // Each kind of work has one of these.
        for (const char* id : {"finish", "slowest_run", "cost_per_million_tokens", "cost_per_million_requests"}) {
            table.addMetric(metricOf(id), format);
        }
    }
    table.addMetric(metricOf("power"), format);
    return table.done();
}

Table comparisonTable(const Design& design, const Assessment& assessment) {
    const Formatter format(design);
    SideBySide table(assessment);
    table.add("Outcome", {}, [&](const OptionAssessment& option) { return outcomeCell(option, assessment.verdict); });
    table.stressLast();
    addLimitRows(table, assessment, format);
    table.addMetrics(MetricGroup::Totals, format);
    addServingSoftwareRows(table, design);
    addWayRows(table, design);
    addTransportRow(table, design);
    addTermRows(table, design, assessment);
    if (entryCountOf(design) > 1) {
        table.add("The rows below are for", {},
                  [&](const OptionAssessment&) { return Cell{entryLabelOf(design, mainEntryOf(design)), Ink::Muted}; });
    }
    table.addMetrics(MetricGroup::Finish, format);
    table.add("Finish, 80% range", FigureTopic::Time, [&](const OptionAssessment& option) {
        const Headline finish = headlineOf(metricOf("finish"), option, format).value_or(Headline());
        return Cell{finish.low.empty() ? "" : unbroken(finish.low) + " to " + unbroken(finish.high)};
    });
    table.addMetrics(MetricGroup::Speed, format);
    table.add("Bottleneck", FigureTopic::Time, [](const OptionAssessment& option) {
        return Cell{option.work.ladder() ? std::string(textOf(option.work.ladder()->target.bottleneck).title) : ""};
    });
    table.addMetrics(MetricGroup::Losses, format);
    table.add("Fleet", FigureTopic::Time, [](const OptionAssessment& option) {
        return Cell{option.work.service() ? fleetText(option.work.service()->size()) : ""};
    });
    for (const MetricGroup group : {MetricGroup::Fleet, MetricGroup::UnitCost, MetricGroup::Site}) {
        table.addMetrics(group, format);
    }
    addScoreRows(table, design.score, assessment.blended);
    return table.done();
}

std::string scoreNote(const Scoring& scoring) {
    // In the order of ScoreMethod.
    constexpr std::array notes{"",
                               "The score is the weighted geometric mean of its parts, each being the best option's "
                               "figure divided by this one's. It does not decide the verdict.",
                               "The score is CCL-Bench's weighted sum of the first option's time and GPUs over this "
                               "one's, so its winner depends on which is first. It does not decide the verdict."};
    return notes.at(static_cast<std::size_t>(scoring.method));
}

BarChart runTimeChart(const Assessment& assessment, const Limits& limits) {
    // A window is about one run, and a deadline about the time from the order.
    const bool isByWindow = limits.window.value > 0;
    const Seconds limit = isByWindow ? limits.window * (1 - limits.reserve) : limits.deadline;
    BarChart chart{.unit = Unit::Time, .limit = limit.value};
    for (const OptionAssessment& option : assessment.options) {
        chart.rows.push_back({option.name, {}, noFigure});
        if (const Ladder* ladder = option.work.ladder()) {
            const Rung& target = ladder->target;
            const Seconds lead = isByWindow ? Seconds() : option.score->finish - target.run.wallTime;
            const double stepping = target.run.wallTime.value * target.run.goodput;
            const double computing = stepping * (target.step.terms[Term::Compute] / target.step.total());
            const Seconds delivery = std::min(lead, option.score->tco.leadTime);
            stack(chart, delivery.value, {"Waiting for delivery", Mark::Outline, Ink::Muted});
            stack(chart, lead - delivery > minute ? (lead - delivery).value : 0,
                  {"Waiting for other work", Mark::Fill, Ink::Muted});
            stack(chart, computing, {"Compute", Mark::Fill, Ink::Compute});
            stack(chart, stepping - computing, {"Overheads", Mark::Fill, Ink::Variance});
            stack(chart, target.run.wallTime.value - stepping, {"Failures", Mark::Fill, Ink::Error});
            chart.rows.back().figure = text(lead + target.run.wallTime);
        }
    }
    if (chart.limit > 0) {
        chart.legend.push_back({(isByWindow ? "Allowed " : "Deadline ") + text(limit), Mark::Dashes, Ink::Text});
    }
    chart.title = leastFinding(chart, "finishes first", "Run time");
    addRunTimeRanges(chart, assessment, !isByWindow);
    return chart;
}

} // namespace scalewright
