#include "models/decision/whatif/FloorQuestion.h"

#include "models/core/QuantityText.h"
#include "models/cost/Purchases.h"
#include "models/decision/CommonWork.h"
#include "models/decision/sizing/ApplyRules.h"
#include "models/design/OptionSize.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Parameters.h"

#include <cmath>

namespace scalewright {
namespace {

/// Moves a number and the ends of its range alike, so that the risk simulations still vary it.
Result<> moveWithRange(Design& design, const std::string& path, const std::function<double(double)>& moved) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    const Provenance was = view->provenance();
    const auto movedEnd = [&](std::optional<double> end) {
        return end ? std::optional(std::min(moved(*end), view->parameter->max)) : std::nullopt;
    };
    // A multiple of an example price is still an example.
    Provenance range = was.isExample() ? was : Provenance();
    range.low = movedEnd(was.low);
    range.high = movedEnd(was.high);
    return setValue(design, path, moved(std::get<double>(view->value()))).and_then([&] {
        return view->takesSource() ? setProvenance(design, path, range) : Result<>();
    });
}

/// The options' own figures for the input are multiplied with it.
Result<> multiplyInput(Design& design, const std::string& path, double factor) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    const auto multiplied = [&](double value) {
        const bool isWhole = view->parameter->kind == ValueKind::WholeNumber;
        return isWhole && value > 0 ? std::max(1.0, std::round(value * factor)) : toDigits(value * factor, 12);
    };
    for (Option& option : design.options) {
        for (Override& own : option.overrides) {
            if (const auto value = parseQuantity(own.value, view->unit()); own.path == path && value) {
                own.value = exactText(multiplied(*value), view->unit());
            }
        }
    }
    return moveWithRange(design, path, multiplied);
}

/// Whether resizing the drawing leaves the purchase as it is.
bool isBesideDrawing(const Purchase& purchase, const Option& option) {
    return !isOfDrawnType(purchase, option) || (option.terms.tenure == Tenure::Existing && !purchase.isDrawn);
}

Count nodesBesideDrawing(const Option& option) {
    Count nodes = 0;
    for (const Purchase& purchase : option.purchases) {
        nodes += isBesideDrawing(purchase, option) ? purchase.nodes : 0;
    }
    return nodes;
}

Count shareOfNodes(Count nodes, double share) {
    return std::max<Count>(1, std::llround(std::floor(real(nodes) * share + 1e-6)));
}

void scaleBesideDrawing(Option& option, double share) {
    for (Purchase& purchase : option.purchases) {
        if (isBesideDrawing(purchase, option) && purchase.nodes > 0) {
            const Count nodes = shareOfNodes(purchase.nodes, share);
            purchase.price = purchase.price * (real(nodes) / real(purchase.nodes));
            purchase.nodes = nodes;
            purchase.sources.erase("nodes");
            purchase.sources.erase("price");
        }
    }
}

/// Without the additional work that a stated utilisation brings.
double plannedGpuHoursOf(const OptionAssessment& option) {
    double hours = 0;
    for (const Ask& ask : option.cost.detail.asks) {
        hours += ask.kind == AskKind::Further ? 0 : ask.gpuHours();
    }
    return hours;
}

SizeLimits sizeLimitSetBy(const InputQuestion& question) {
    const auto figureOf = [&](std::string_view path) {
        const auto* figure = std::get_if<double>(&question.value);
        return figure != nullptr && question.path == path ? *figure : 0;
    };
    return {Money(figureOf("limits.budget")), Watts(figureOf("limits.power")), std::llround(figureOf("limits.racks"))};
}

/// Gives the design that one question leaves. An error message is a clause.
class QuestionApplier {
public:
    QuestionApplier(const Design& design, const Readings& readings, const Catalog& library, AssessCache& cache,
                    const std::stop_token& stop)
        : m_design(design), m_readings(readings), m_library(library), m_cache(cache), m_stop(stop) {}

    Result<Design> operator()(const InputQuestion& question) const {
        Design next = m_design;
        if (const Result<> set = setValue(next, question.path, question.value).and_then([&] {
                return settleEdit(m_design, next, m_library);
            });
            !set) {
            return passOn(set);
        }
        if (refitsOptions(question)) {
            return refitted(next, sizeLimitSetBy(question));
        }
        followSizesInNames(m_design, next);
        return next;
    }

    Result<Design> operator()(const SlipQuestion& question) const {
        if (std::ranges::none_of(m_design.options, buysHardware)) {
            return fail("no option buys hardware");
        }
        const auto before = assess(m_design, m_readings, m_cache, m_stop);
        if (!before) {
            return passOn(before);
        }
        Design next = m_design;
        std::vector<std::string> leadTimes{std::string(sharedLeadTime)};
        for (std::size_t index = 0; index < next.options.size(); ++index) {
            if (Option& option = next.options[index]; buysHardware(option)) {
                addOwnLeadTimes(option, leadTimes);
                delayOverride(option, question.by);
                rentTheGap(option, before->options[index]);
            }
        }
        for (const std::string& path : leadTimes) {
            if (const Result<> moved = moveWithRange(next, path, [&](double time) { return time + question.by.value; });
                !moved) {
                return passOn(moved);
            }
        }
        if (workStartOf(next) != before->basis.workStart) {
            // Zero would leave the start to the deliveries again.
            next.workStart = std::max(before->basis.workStart, Seconds(1));
        }
        return settleEdit(m_design, next, m_library).map([&] { return std::move(next); });
    }

    Result<Design> operator()(const PurchaseQuestion& question) {
        const auto before = assess(m_design, m_readings, m_cache, m_stop);
        if (!before) {
            return passOn(before);
        }
        const std::size_t featured = before->featured();
        if (!before->options[featured].isSound()) {
            return fail("no option can run as it is drawn");
        }
        const Option& own = m_design.options[featured];
        const bool orders = buysHardware(own) || own.terms.tenure == Tenure::Committed;
        Design next = m_design;
        bool hasAny = false;
        for (std::size_t index = 0; index < next.options.size(); ++index) {
            if (orders ? index != featured : !buysHardware(next.options[index]) || !before->options[index].isSound()) {
                continue;
            }
            Result<Option> sized = withShareOrdered(index, *before, question.share);
            if (!sized) {
                return fail("“{}” cannot have that size: {}", before->options[index].name, sized.error().message);
            }
            next.options[index] = std::move(*sized);
            hasAny = true;
        }
        if (!hasAny) {
            return fail("no option buys hardware");
        }
        m_boughtNothing = orders ? "" : before->options[featured].name;
        return withSameWork(m_design, *before, std::move(next));
    }

    Result<Design> operator()(const ScaleQuestion& question) const {
        const auto paths = inputsOf(m_design, question.figure);
        if (!paths) {
            return passOn(paths);
        }
        Design next = m_design;
        for (const std::string& path : *paths) {
            if (const Result<> moved = multiplyInput(next, path, question.factor); !moved) {
                const std::string& message = moved.error().message;
                const auto view = findParameter(m_design, path);
                return view && message.starts_with(path)
                           ? fail("{}{}", qualifiedLabel(m_design, *view), message.substr(path.size()))
                           : fail("{}", message);
            }
        }
        if (const Result<> settled = settleEdit(m_design, next, m_library); !settled) {
            return passOn(settled);
        }
        if (question.figure != ScaledFigure::Work || next.economics.utilisation == 0) {
            return next;
        }
        return assess(m_design, m_readings, m_cache, m_stop).and_then([&](const Assessment& before) {
            return withUtilisationFollowing(before, std::move(next));
        });
    }

    /// As in QuestionedDesign.
    const std::string& boughtNothing() const { return m_boughtNothing; }

private:
    static constexpr std::string_view sharedLeadTime = "economics.purchase_lead_time";

    Result<Option> withShareOrdered(std::size_t index, const Assessment& before, double share) const {
        const Option& option = m_design.options[index];
        const Count owned = option.terms.tenure == Tenure::Existing ? ownedNodesOf(option) : 0;
        const Count ordered =
            (option.purchases.empty() ? before.options[index].cost.nodes : option.cluster.nodeCount()) - owned;
        Result<Option> sized =
            ordered > 0 ? largestWithin({}, m_design, index, before, owned + shareOfNodes(ordered, share)) : option;
        if (sized) {
            scaleBesideDrawing(*sized, share);
        }
        return sized;
    }

    static void addOwnLeadTimes(const Option& option, std::vector<std::string>& paths) {
        if (option.terms.leadTime.value > 0) {
            paths.push_back(pathOf(option) + ".terms.lead_time");
        }
        for (const Purchase& purchase : option.purchases) {
            if (purchase.leadTime.value > 0) {
                paths.push_back(pathOf(option, purchase) + ".lead_time");
            }
        }
    }

    static void delayOverride(Option& option, Seconds by) {
        for (Override& own : option.overrides) {
            if (const auto time = parseQuantity(own.value, Unit::Time); own.path == sharedLeadTime && time) {
                own.value = exactText(*time + by.value, Unit::Time);
            }
        }
    }

    /// The wait for a later phase is rented as overflow, unless that would also rent work that was undone before.
    void rentTheGap(Option& option, const OptionAssessment& before) const {
        if (!before.score || before.score->tco.onDemandRent.value == 0) {
            return;
        }
        Procurement& terms = option.terms;
        // Another option's offer for the same GPU holds for the gap too.
        if (const Money rent = before.score->tco.onDemandRent;
            !terms.mayRent() && std::ranges::any_of(m_design.options, [&](const Option& other) {
                return other.terms.tenure == Tenure::OnDemand && other.terms.rentPerGpuHour == rent;
            })) {
            terms.rentPerGpuHour = rent;
        }
        terms.rentsUntilDelivery = terms.rentsUntilDelivery || terms.tenure == Tenure::Own;
        if (!terms.mayOverflow() && before.cost.detail.tranches.size() > 1 &&
            before.schedule.timeline.total().undone == 0) {
            terms.rentsOverflow = true;
        }
    }

    /// A cluster that would grow back to hold its work is given a purchase, which fixes its size.
    Result<Option> largestWithin(const SizeLimits& limits, const Design& design, std::size_t index,
                                 const Assessment& assessment, Count most) const {
        return fitOption(limits, design, index, assessment, most, m_cache, m_stop).map([](FittedOption&& fitted) {
            Option& option = fitted.option;
            if (fitted.assessed.cost.nodes > option.cluster.nodeCount() && option.purchases.empty() &&
                option.terms.tenure != Tenure::Existing) {
                option.purchases = {{.id = "order", .name = "The order", .nodes = option.cluster.nodeCount()}};
            }
            return std::move(option);
        });
    }

    /// What is already owned stays, and fewer nodes are added to it.
    Result<Option> withFewerAdded(const SizeLimits& limits, Design design, std::size_t index,
                                  const Assessment& assessment) const {
        const Option whole = design.options[index];
        const Count added = nodesBesideDrawing(whole);
        Result<Option> best = fail("even one more node would be over the limit");
        for (Count within = 0, beyond = added; within + 1 < beyond && !m_stop.stop_requested();) {
            const Count tried = (within + beyond) / 2;
            design.options[index] = whole;
            scaleBesideDrawing(design.options[index], real(tried) / real(added));
            const OptionAssessment smaller =
                assessAlone(design, index, *assessment.study, assessment.basis, Sizes::OnlyItsOwn, m_cache, m_stop);
            const bool fits = smaller.score && isWithin(limits, *smaller.score, smaller.power());
            (fits ? within : beyond) = tried;
            if (fits) {
                best = design.options[index];
            }
        }
        return best;
    }

    /// An option that no smaller size brings within the limits stays as it is, and fails them.
    Result<Design> refitted(const Design& design, const SizeLimits& changed) const {
        const auto before = assess(design, m_readings, m_cache, m_stop);
        if (!before) {
            return passOn(before);
        }
        Design next = design;
        for (std::size_t index = 0; index < design.options.size(); ++index) {
            const Option& option = design.options[index];
            const OptionAssessment& assessed = before->options[index];
            const SizeLimits limits = ownsHardware(option.terms.tenure) ? changed : SizeLimits{changed.budget};
            if (!assessed.isSound() || !assessed.score || isWithin(limits, *assessed.score, assessed.power())) {
                continue;
            }
            const Count most = std::max(option.cluster.nodeCount(), assessed.cost.nodes) - 1;
            const bool addsToOwned = option.terms.tenure == Tenure::Existing && nodesBesideDrawing(option) > 0;
            next.options[index] = (addsToOwned ? withFewerAdded(limits, design, index, *before)
                                               : largestWithin(limits, design, index, *before, most))
                                      .value_or(option);
        }
        return withSameWork(design, *before, std::move(next));
    }

    Result<Design> withSameWork(const Design& was, const Assessment& before, Design next) const {
        if (const Result<> settled = settleEdit(was, next, m_library); !settled) {
            return passOn(settled);
        }
        followSizesInNames(was, next);
        if (next.economics.utilisation == 0 || next.options[before.baseline] == was.options[before.baseline]) {
            return next;
        }
        return withUtilisationFollowing(before, std::move(next));
    }

    /// A stated utilisation is a share of the baseline option's GPUs, so it must follow the share that the planned work
    /// takes of them.
    Result<Design> withUtilisationFollowing(const Assessment& before, Design next) const {
        const std::size_t index = before.baseline;
        const PlanBasis basis = basisOf(next, *before.study, m_cache, m_stop);
        const OptionAssessment resized =
            assessAlone(next, index, *before.study, basis, Sizes::OnlyItsOwn, m_cache, m_stop);
        const double plannedBefore = plannedGpuHoursOf(before.options[index]) * basis.baselineGpus;
        const double plannedNow = plannedGpuHoursOf(resized) * before.basis.baselineGpus;
        if (plannedBefore == 0 || plannedNow == 0) {
            return next;
        }
        const auto rescaled = [&](double share) {
            return std::clamp(toDigits(share * plannedNow / plannedBefore, 6), 0.01, 1.0);
        };
        return moveWithRange(next, "economics.utilisation", rescaled).map([&] { return std::move(next); });
    }

    const Design& m_design;
    const Readings& m_readings;
    const Catalog& m_library;
    AssessCache& m_cache;
    const std::stop_token& m_stop;
    std::string m_boughtNothing;
};

} // namespace

bool refitsOptions(const InputQuestion& question) {
    const SizeLimits limit = sizeLimitSetBy(question);
    return limit.budget.value > 0 || limit.power.value > 0 || limit.racks > 0;
}

Result<QuestionedDesign> applyQuestions(const Design& design, std::span<const FloorQuestion> questions,
                                        const Readings& readings, const Catalog& library, AssessCache& cache,
                                        const std::stop_token& stop) {
    QuestionedDesign result{design};
    for (std::size_t index = 0; index < questions.size(); ++index) {
        QuestionApplier applier(result.design, readings, library, cache, stop);
        Result<Design> next = std::visit(applier, questions[index]);
        if (stop.stop_requested()) {
            return cancelled();
        }
        if (next) {
            result.design = std::move(*next);
            result.boughtNothing = applier.boughtNothing().empty() ? result.boughtNothing : applier.boughtNothing();
        } else {
            result.refused.push_back({index, next.error().message});
        }
    }
    return result;
}

} // namespace scalewright
